"""A column as a feature: its numbers, its two words as 0 and 1, or its logarithm."""

import re
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, InputError, Mask
from lrviz.files.cells import class_key
from lrviz.files.polarity import negative_then_positive
from lrviz.files.table import Column, Table
from lrviz.i18n import _


class Feature(NamedTuple):
    column: Column
    coding: tuple[str, str] | None  # the words for 0 and for 1
    logged: bool


def logarithm_name(name: str) -> str:
    return f"ln({name})"


def under_logarithm(name: str) -> str | None:
    """The x of “ln(x)”."""
    match = re.fullmatch(r"ln\((.+)\)", name)
    return match[1] if match else None


def coding_of(column: Column) -> tuple[str, str] | None:
    """The words for 0 and 1, if the column repeats two words."""
    if column.numeric or column.classes is None or not column.two_valued or len(column.head) <= 2:
        return None
    return negative_then_positive(*column.classes.names)


def coding_notices(features: list[Feature]) -> list[str]:
    notices = []
    for column, coding, _logged in features:
        if coding:
            sentence = _("“{column}” is 1 for “{one}” and 0 for “{zero}”.")
            notices.append(sentence.format(column=column.name, zero=coding[0], one=coding[1]))
        elif column.head.dtype == object and any(str(cell).rstrip().endswith(("%", "％")) for cell in column.head):
            notices.append(_("In “{column}”, 50% is read as 0.5.").format(column=column.name))
    return notices


def read_points(table: Table, features: list[Feature], wanted: Mask, usable: Mask) -> tuple[Array, Mask]:
    """The points of the rows that are `wanted`, `usable` and complete, and which rows those are."""
    columns = np.array([_values(table, feature, wanted) for feature in features])
    complete = ~np.isnan(columns).any(axis=0) & (usable if wanted.all() else usable[wanted])
    kept = complete
    if not wanted.all():
        kept = wanted.copy()
        kept[wanted] = complete
    if not complete.all():
        columns = columns.compress(complete, axis=1)
    for values, feature in zip(columns, features, strict=True):
        if feature.logged:
            if (values <= 0).any():
                first = int(np.argmax(values <= 0))
                place = table.place(feature.column, table.row_numbers[kept][first])
                raise InputError(_("{place}: {value:g} has no logarithm.").format(place=place, value=values[first]))
            np.log(values, out=values)
    return columns.T, kept


def _values(table: Table, feature: Feature, wanted: Mask) -> Array:
    column, coding = feature.column, feature.coding
    if coding is None or column.numeric or column.classes is None:
        return table.numbers(column, wanted)
    numbers = {class_key(word): number for number, word in enumerate(coding)}
    for code, word in enumerate(column.classes.names):
        if class_key(word) not in numbers and (rows := wanted & (column.classes.codes == code)).any():
            raise neither(table, column, int(rows.argmax()), word, coding)
    by_code = [numbers.get(class_key(word), np.nan) for word in column.classes.names]
    return np.array([*by_code, np.nan])[column.classes.codes[wanted]]  # a missing value's code is −1


def neither(table: Table, column: Column, index: int, word: str, known: tuple[str, ...]) -> InputError:
    return InputError(
        _("{place}: “{word}” is neither “{first}” nor “{second}”.").format(
            place=table.place(column, table.row_numbers[index]), word=word, first=known[0], second=known[1]
        )
    )
