"""A column of k categories as k − 1 columns of 0 and 1."""

import numpy as np

from lrviz.core.basics import Array, Indices, InputError, Mask
from lrviz.files.meaning.cells import class_key, is_missing, is_number
from lrviz.files.meaning.naming import listed
from lrviz.files.meaning.roles import has_levels
from lrviz.files.table import Column, Table, Values
from lrviz.i18n import _

Levels = dict[str, str]  # what the cells hold, and its name; the reference comes first


def is_category(table: Table, column: Column, marked: bool) -> bool:
    """Numbers are if they are `marked`, and words unless they are a yes and a no. Ids and free text are refused."""
    if (column.numeric and not marked) or (not column.numeric and column.two_valued):
        return False
    if has_levels(column):
        return True
    if marked:
        raise _too_many_levels(table, column)
    for row, cell in zip(table.row_numbers, column.texts(len(column.head)), strict=False):
        if not is_number(cell) and not is_missing(cell):
            refusal = _("{place}: “{cell}” is not a number, and ids or free text cannot be categories.")
            raise InputError(refusal.format(place=table.place(column, row), cell=cell[:40]))
    return False


def _too_many_levels(table: Table, column: Column) -> InputError:
    refusal = _("“{column}” in {file} has too many different values to be categorical.")
    return InputError(refusal.format(column=column.name, file=table.name))


def level_codes(table: Table, column: Column, wanted: Mask) -> Array:
    """Each `wanted` row's place among the column's values, or NaN where it has none."""
    if column.classes is None:
        raise _too_many_levels(table, column)
    codes = column.classes.codes[wanted]
    return np.where(codes < 0, np.nan, codes)


def levels_among(column: Column, codes: Array) -> Levels:
    assert column.classes
    return {column.classes.stored[code]: column.classes.names[code] for code in np.unique(codes).astype(int)}


def level_places(table: Table, column: Column, codes: Array, levels: Levels, rows: Values) -> Indices:
    """Each row's place among the training rows' `levels`. Either file may have only codes for the other's names."""
    assert column.classes
    known = {class_key(text): place for texts in (levels, levels.values()) for place, text in enumerate(texts)}
    pairs = zip(column.classes.names, column.classes.stored, strict=True)
    by_code = [known.get(class_key(name), known.get(class_key(stored), -1)) for name, stored in pairs]
    places = np.array(by_code, dtype=np.intp)[codes.astype(int)]
    if (places < 0).any():
        first = int(places.argmin())
        refusal = _("{place}: this test row has “{level}”, but the training rows have only {levels}.")
        level, place = column.classes.names[int(codes[first])], table.place(column, rows[first])
        raise InputError(refusal.format(place=place, level=level, levels=listed([*levels.values()])))
    return places


def reference_notice(column: Column, levels: Levels) -> str:
    reference, *others = levels.values()
    if others:
        notice = _("“{column}” is categorical: its reference level is “{reference}”, and 0/1 columns mark {others}.")
    else:
        notice = _("“{column}” is “{reference}” in every training row, so it gives no feature.")
    return notice.format(column=column.name, reference=reference, others=listed(others))
