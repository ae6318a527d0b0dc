"""A column as a feature: its numbers, its two words as 0 and 1, or its logarithm."""

import re
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, InputError, Mask
from lrviz.files.meaning.cells import class_key
from lrviz.files.meaning.counts import repeated_rows
from lrviz.files.meaning.sentinels import sentinel_notices
from lrviz.files.table import Column, Table
from lrviz.i18n import _


class Feature(NamedTuple):
    column: Column
    coding: dict[str, float] | None  # the numbers for its two words, the lower first
    logged: bool


class Points(NamedTuple):
    points: Array
    rows: Mask | Indices | slice  # picks each point's row from a column
    skipped: int  # rows with a missing value
    notices: list[str]


def logarithm_name(name: str) -> str:
    return f"ln({name})"


def under_logarithm(name: str) -> str | None:
    """The x of “ln(x)”."""
    match = re.fullmatch(r"ln\((.+)\)", name)
    return match[1] if match else None


def coding_of(column: Column) -> dict[str, float] | None:
    """For a column that repeats two words: the file's own codes, or else 0 and 1."""
    if not column.is_worded or column.classes is None or not column.two_valued or len(column.head) <= 2:
        return None
    classes = column.classes
    if column.numeric:
        return {name: float(code) for name, code in zip(classes.names, classes.stored, strict=True)}
    return {classes.names[1 - classes.positive]: 0, classes.names[classes.positive]: 1}


def coding_notices(features: list[Feature]) -> list[str]:
    notices = []
    for column, coding, _logged in features:
        if coding:
            (lower, low), (higher, high) = coding.items()
            sentence = _("“{column}” is {high:g} for “{higher}” and {low:g} for “{lower}”.")
            notices.append(sentence.format(column=column.name, low=low, lower=lower, high=high, higher=higher))
        elif column.head.dtype == object and any(str(cell).rstrip().endswith(("%", "％")) for cell in column.head):
            notices.append(_("In “{column}”, 50% is read as 0.5.").format(column=column.name))
    return notices


def read_points(table: Table, features: list[Feature], count: Column | None, wanted: Mask, usable: Mask) -> Points:
    """The points of the rows that are `wanted`, `usable` and complete, each as many times as `count` says."""
    counts = [table.numbers(count, wanted)] if count else []
    columns = np.array([*(_values(table, feature, wanted) for feature in features), *counts])
    complete = ~np.isnan(columns).any(axis=0) & (usable if wanted.all() else usable[wanted])
    kept = complete
    if not wanted.all():
        kept = wanted.copy()
        kept[wanted] = complete
    if not complete.all():
        columns = columns.compress(complete, axis=1)
    rows: Mask | Indices | slice = slice(None) if kept.all() else kept  # a slice copies nothing
    row_numbers, notices = table.row_numbers[rows], []
    for values, (column, _coding, logged) in zip(columns, features, strict=False):
        notices += sentinel_notices(column, values, row_numbers)
        if logged:
            if (values <= 0).any():
                first = int(np.argmax(values <= 0))
                place = table.place(column, row_numbers[first])
                raise InputError(_("{place}: {value:g} has no logarithm.").format(place=place, value=values[first]))
            np.log(values, out=values)
    if count:
        repeats = repeated_rows(table, count, columns[-1], row_numbers)
        columns, rows = columns[:-1].take(repeats, axis=1), np.flatnonzero(kept)[repeats]
        notice = _(
            "Repeated each row of {file} by its count in “{column}”; "
            "if these are no counts, choose “none” under Columns… in the window, or add --count none."
        )
        notices.append(notice.format(file=table.name, column=count.name))
    return Points(columns.T, rows, len(complete) - len(row_numbers), notices)


def _values(table: Table, feature: Feature, wanted: Mask) -> Array:
    column, coding = feature.column, feature.coding
    if coding is None or not column.is_worded or column.classes is None:
        return table.numbers(column, wanted)
    numbers = {class_key(word): number for word, number in coding.items()}
    for code, word in enumerate(column.classes.names):
        if class_key(word) not in numbers and (rows := wanted & (column.classes.codes == code)).any():
            raise neither(table, column, int(rows.argmax()), word, tuple(coding))
    by_code = [numbers.get(class_key(word), np.nan) for word in column.classes.names]
    return np.array([*by_code, np.nan])[column.classes.codes[wanted]]  # a missing value's code is −1


def neither(table: Table, column: Column, index: int, word: str, known: tuple[str, ...]) -> InputError:
    return InputError(
        _("{place}: “{word}” is neither “{first}” nor “{second}”.").format(
            place=table.place(column, table.row_numbers[index]), word=word, first=known[0], second=known[1]
        )
    )
