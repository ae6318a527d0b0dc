"""Two files as one table: features and labels apart, or one file for each class."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.files.choices import LabelledFiles, Reading
from lrviz.files.columns import reading_notices
from lrviz.files.meaning.naming import listed
from lrviz.files.meaning.roles import has_few_classes, without_ids
from lrviz.files.reader import read_table
from lrviz.files.table import Column, Table, Values, refuse_too_many
from lrviz.i18n import _


def read_tables(
    sources: Sequence[Path | str], reading: Reading | None = None, progress: Progress = no_progress
) -> Table:
    """The table of one source, or of two files together."""
    if len(sources) == 1:
        return read_table(sources[0], reading, progress)
    if len(sources) != 2:
        raise InputError(_("lrviz opens one file or two together, not {count}.").format(count=len(sources)))
    paths = [Path(source) for source in sources]
    first, second = (read_table(path, reading, progress) for path in paths)
    if paths[0].samefile(paths[1]):
        raise InputError(_("{first} was given twice.").format(first=first.name))
    for table in (first, second):
        table.fetch(table.columns)
    for features, labels in ((first, second), (second, first)):
        if label := _lone_label(labels, features):
            return _side_by_side(features, labels, label)
    return _stacked(first, second, _class_names(paths))


def _lone_label(table: Table, other: Table) -> Column | None:
    """The labels of a file that holds nothing else: a column, perhaps beside ids, or one long row."""
    if len(table.row_numbers) == 1 and len(table.columns) == len(other.row_numbers) > len(other.columns):
        return Column("", 1, np.array([column.values[0] for column in table.columns], dtype=object))
    columns = without_ids(table.columns) if len(table.columns) == 2 else table.columns
    if len(columns) != 1:
        return None
    is_narrower = len(other.columns) > len(table.columns)
    return columns[0] if is_narrower or (has_few_classes(columns[0]) and not _is_alike(table, other)) else None


def _is_alike(table: Table, other: Table) -> bool:
    return [(c.title, c.numeric) for c in table.columns] == [(c.title, c.numeric) for c in other.columns]


def _side_by_side(features: Table, labels: Table, label: Column) -> Table:
    title, values, count = label.title, label.values, len(features.row_numbers)
    if not title and len(values) == count + 1 and isinstance(values[0], str) and values[0] not in values[1:]:
        title, values = values[0], values[1:]  # above a column of words, only the count tells a header
    if len(values) != count:
        raise InputError(
            _(
                "The rows of {features} ({count:,}) and the labels in {labels} ({label_count:,}) must be equally many."
            ).format(features=features.name, count=count, labels=labels.name, label_count=len(values))
        )
    steps = [np.diff(table.row_numbers) for table in (features, labels)]
    if all((step > 1).any() for step in steps) and not np.array_equal(steps[0][1:] > 1, steps[1][2 - count :] > 1):
        raise InputError(
            _("{features} and {labels} have blank rows in different places.").format(
                features=features.name, labels=labels.name
            )
        )
    ids = labels.columns[0]
    if len(labels.columns) == 2 and ids is not label and ids.title:
        for column in features.columns:
            if column.title == ids.title and not np.array_equal(column.values, ids.values):
                raise InputError(
                    _("“{column}” differs between {features} and {labels}; sort both by it.").format(
                        column=ids.title, features=features.name, labels=labels.name
                    )
                )
    columns = [
        Column(column.title, column.position, column.values, False, column.value_labels, column.notice)
        for column in features.columns
    ]
    columns.append(Column(title, columns[-1].position + 1, values, True, label.value_labels, label.notice))
    notice = _("Took the features from {features} and the labels from {labels}.").format(
        features=features.name, labels=labels.name
    )
    return _joined(features, labels, columns, features.row_numbers, notice)


def _stacked(first: Table, second: Table, class_names: list[str]) -> Table:
    columns = [
        Column(
            upper.title or lower.title,
            upper.position,
            np.concatenate([_read(first, upper), _read(second, lower)]),
            value_labels=upper.value_labels,
            notice=upper.notice or lower.notice,
        )
        for upper, lower in zip(first.columns, _matching_columns(first, second), strict=True)
    ]
    labels = np.repeat(np.array(class_names, dtype=object), [len(first.row_numbers), len(second.row_numbers)])
    columns.append(Column("file", columns[-1].position + 1, labels, is_marked_label=True))
    notice = _("Took {first} and {second} for one class each.").format(first=first.name, second=second.name)
    table = _joined(first, second, columns, np.concatenate([first.row_numbers, second.row_numbers]), notice)
    table.stacked = first.name, second.name
    return table


def _matching_columns(first: Table, second: Table) -> list[Column]:
    """The second's columns in the first's order: by name, or by position if either has no header."""
    ours, theirs = ([column.title.casefold() for column in table.columns] for table in (first, second))
    if len(ours) == len(theirs) and (ours == theirs or not any(ours) or not any(theirs)):
        return second.columns
    if sorted(ours) == sorted(theirs) and len(set(ours)) == len(ours):
        return [second.columns[theirs.index(title)] for title in ours]
    upper, lower = (listed([column.name for column in table.columns]) for table in (first, second))
    refusal = _("To be one class each, {first} ({upper}) and {second} ({lower}) must have the same columns.")
    raise LabelledFiles(
        refusal.format(first=first.name, upper=upper, second=second.name, lower=lower),
        _("If one of them is a test set, give it with --test."),
    )


def _read(table: Table, column: Column) -> Values:
    """Numbers are read file by file, since each file has its own decimal mark and row numbers."""
    return table.numbers(column, np.ones(len(column.values), dtype=bool)) if column.numeric else column.values


def _class_names(paths: list[Path]) -> list[str]:
    """The first part of the two paths that tells them apart."""
    for first, second in ([p.stem for p in paths], [p.name for p in paths], [p.absolute().parent.name for p in paths]):
        if first.casefold() != second.casefold():
            return [first, second]
    raise InputError(_("Both files are named {name}; name each after its class.").format(name=paths[0].name))


def _joined(first: Table, second: Table, columns: list[Column], row_numbers: Values, notice: str) -> Table:
    name = f"{first.name} + {second.name}"
    refuse_too_many(name, len(row_numbers))
    notices = [*reading_notices(first), *reading_notices(second), notice]
    return Table(
        name,
        columns,
        row_numbers,
        [],
        first.decimal,
        is_text=first.is_text or second.is_text,
        is_delimited=first.is_delimited or second.is_delimited,
        notices=notices,
    )
