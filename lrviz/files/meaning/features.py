"""A column as a feature: its numbers, its two words as 0 and 1, its logarithm, or its categories."""

import re
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, InputError, Mask
from lrviz.core.model.basis import MOST_TERMS
from lrviz.files.meaning.categories import Levels, level_codes, level_places, levels_among, reference_notice
from lrviz.files.meaning.cells import class_key
from lrviz.files.meaning.counts import repeated_rows
from lrviz.files.meaning.sentinels import sentinel_notices
from lrviz.files.table import Column, Table, Values
from lrviz.i18n import _, paragraph

_MOST_VALUES = 250_000_000  # 2 GB, which a small file of categories could ask for


class Feature(NamedTuple):
    column: Column
    coding: dict[str, float] | None  # the numbers for its two words, the lower first
    logged: bool
    levels: Levels | None = None  # of a category; empty until the training rows are known

    @property
    def width(self) -> int:
        """How many columns it gives."""
        return 1 if self.levels is None else max(len(self.levels) - 1, 0)


class Points(NamedTuple):
    points: Array
    rows: Mask | Indices | slice  # picks each point's row from a column
    skipped: int  # rows with a missing value
    notices: list[str]
    features: list[Feature]  # with their levels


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
    for column, coding, _logged, levels in features:
        if levels:
            notices.append(reference_notice(column, levels))
        elif coding:
            (lower, low), (higher, high) = coding.items()
            sentence = _("“{column}” is {high:g} for “{higher}” and {low:g} for “{lower}”.")
            notices.append(sentence.format(column=column.name, low=low, lower=lower, high=high, higher=higher))
        elif column.head.dtype == object and any(str(cell).rstrip().endswith(("%", "％")) for cell in column.head):
            notices.append(_("In “{column}”, 50% is read as 0.5.").format(column=column.name))
    return notices


def read_points(
    table: Table, features: list[Feature], count: Column | None, wanted: Mask, usable: Mask, test: Mask | None = None
) -> Points:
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
    for values, (column, _coding, logged, levels) in zip(columns, features, strict=False):
        notices += sentinel_notices(column, values, row_numbers) if levels is None else []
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
    if any(feature.levels is not None for feature in features) and columns.size:
        training = slice(None) if test is None or test[rows].all() else ~test[rows]
        features = [
            each._replace(levels=levels_among(each.column, codes[training])) if each.levels == {} else each
            for each, codes in zip(features, columns, strict=True)
        ]
        columns = _expanded(table, features, columns, table.row_numbers[rows])
    return Points(columns.T, rows, len(complete) - len(row_numbers), notices, features)


def refuse_too_wide(table: Table, features: list[Feature], points: int) -> None:
    width = sum(feature.width for feature in features)
    if width >= MOST_TERMS:
        refusal = _("These columns of {file} make {count:,} terms with the intercept, past the limit of {limit:,}.")
        sentences = [refusal.format(file=table.name, count=width + 1, limit=MOST_TERMS)]
    elif width * points > _MOST_VALUES:
        refusal = _("These columns of {file} make {count:,} numbers, past the limit of {limit:,}.")
        sentences = [refusal.format(file=table.name, count=width * points, limit=_MOST_VALUES)]
    else:
        return
    if (widest := max(features, key=lambda feature: feature.width)).width > 1:
        sentences.append(
            _("“{column}” has {count:,} levels.").format(column=widest.column.name, count=widest.width + 1)
        )
    raise InputError(paragraph(sentences))


def _expanded(table: Table, features: list[Feature], columns: Array, rows: Values) -> Array:
    """With each category's codes replaced by a column for every level but the reference."""
    refuse_too_wide(table, features, len(rows))
    if not any(feature.width for feature in features):
        raise InputError(paragraph(coding_notices(features)))
    blocks = []
    for feature, values in zip(features, columns, strict=True):
        if feature.levels:
            places = level_places(table, feature.column, values, feature.levels, rows)
            values = places == np.arange(1, len(feature.levels))[:, None]
        blocks.append(values)
    return np.vstack(blocks, dtype=float)


def _values(table: Table, feature: Feature, wanted: Mask) -> Array:
    column, coding = feature.column, feature.coding
    if feature.levels is not None:
        return level_codes(table, column, wanted)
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
