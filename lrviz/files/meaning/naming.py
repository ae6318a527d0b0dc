"""The columns that the user names."""

import re
from collections.abc import Iterable

from lrviz.core.basics import InputError
from lrviz.core.numerals import plain
from lrviz.files.choices import ALL, NO_FEATURE, Selection
from lrviz.files.table import Column, Table
from lrviz.i18n import _, ngettext

_MOST_LISTED = 20


def takes_all(selection: Selection) -> bool:
    return isinstance(selection.use, str) and selection.use.strip().casefold() == ALL


def named_features(table: Table, selection: Selection) -> list[Column]:
    """The features that the selection names one by one, in its order."""
    names = selection.use
    if names is None:
        names = tuple(name for name in (selection.x, selection.y) if name and str(name).casefold() != NO_FEATURE)
    elif isinstance(names, str):
        names = () if takes_all(selection) else _split(table, names)
    return find_each(table, names)


def _split(table: Table, text: str) -> tuple[str, ...]:
    """At the commas, except those inside a column's name. The longest name wins."""
    titles = {tuple(_parts(column.title.casefold())): column.title for column in table.columns}
    longest, parts, names = max(map(len, titles)), _parts(text), []
    while parts:
        runs = (tuple(map(str.casefold, parts[:size])) for size in range(longest, 1, -1))
        run = next((run for run in runs if len(run) > 1 and run in titles), None)
        names.append(titles[run] if run else parts[0])
        parts = parts[len(run) if run else 1 :]
    return tuple(filter(None, names))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,，、]", text)]


def find_each(table: Table, names: Iterable[str | int]) -> list[Column]:
    places: dict[str | int, Column] = {column.position: column for column in table.columns}
    return [column for name in names if (column := places.get(name) or find(table, name))]


def find(table: Table, wanted: str | int | None) -> Column | None:
    """The column of this name, or at this position."""
    if wanted is None:
        return None
    text = plain(str(wanted))
    if isinstance(wanted, str):
        for same in (lambda title: title == wanted, lambda title: plain(title).casefold() == text.casefold()):
            found = [column for column in table.columns if same(column.title)]
            if len(found) > 1:
                raise InputError(
                    ngettext(
                        "{file} has {count} column named “{name}”; give a position instead.",
                        "{file} has {count} columns named “{name}”; give a position instead.",
                        len(found),
                    ).format(file=table.name, count=len(found), name=wanted)
                )
            if found:
                return found[0]
    for column in table.columns:
        if text in (str(column.position), column.name) or (text == f"column {column.position}" and not column.title):
            return column
    raise InputError(
        _("{file} has no column “{wanted}” with values in it, only {columns}.").format(
            file=table.name, wanted=wanted, columns=listed_columns(table)
        )
    )


def listed_columns(table: Table) -> str:
    return listed([f"{column.position} {column.title}".strip() for column in table.columns])


def listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= _MOST_LISTED else [*names[:_MOST_LISTED], "…"])
