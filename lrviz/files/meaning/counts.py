"""Rows that each stand for many points."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from lrviz.core.basics import Array, Indices
from lrviz.core.data.dataset import MOST_POINTS
from lrviz.core.numerals import plain
from lrviz.files.choices import ChoiceNeeded, Selection
from lrviz.files.meaning.cells import class_key, is_number
from lrviz.files.meaning.naming import find, find_each, named_features
from lrviz.files.meaning.roles import without_exported
from lrviz.files.table import Column, Table, Values
from lrviz.i18n import _

_SURE_NAME = re.compile(r"_?freqs?_?|counts?|[频頻][数數次]")
# These name a feature just as often, so the table must also look like a tally.
_POSSIBLE_NAME = re.compile(r"n|num(ber)?|frequenc(y|ies)|cnt|cases|anzahl|häufigkeit|[人例次个计]数|数量")


def with_counts(table: Table, selection: Selection) -> Selection:
    """The selection with the column of counts filled in, if it leaves that open and the table plainly has one."""
    columns = without_exported(table.columns)
    if selection.count is not None or len(columns) < 3:
        return selection
    for column in reversed(columns):
        title = plain(column.title).casefold()
        # In “count, size, label” it is in a feature's place.
        is_sure = _SURE_NAME.fullmatch(title) and (title != "count" or len(columns) > 3 or column is columns[-1])
        if not (_SURE_NAME.fullmatch(title) or _POSSIBLE_NAME.fullmatch(title)) or not _is_mostly_whole(column):
            continue
        changed = find_each(table, (*selection.log, *selection.categorical))
        is_taken = column in (*named_features(table, selection), *changed, find(table, selection.label))
        if not is_taken and (is_sure or _is_tally([other for other in columns if other is not column])):
            return replace(selection, count=column.position)
    return selection


def _is_mostly_whole(column: Column) -> bool:
    """One bad count must be refused, and not turn the counts into a feature."""
    numbers = [float(class_key(text)) for text in column.texts(len(column.head)) if is_number(text)]
    return column.numeric and sum(number >= 0 and number.is_integer() for number in numbers) > 0.7 * len(numbers)


def _is_tally(columns: list[Column]) -> bool:
    """Whether each column repeats its values, but no row repeats another."""
    head = pd.DataFrame({column.position: column.head for column in columns})
    return bool((head.nunique() <= 2 * len(head) / 3).all() and not head.duplicated().any())


def repeated_rows(table: Table, column: Column, counts: Array, rows: Values) -> Indices:
    """Each place in `counts`, as many times as it says."""
    if (bad := (counts < 0) | (counts % 1 > 0)).any():
        refusal = _("{place}: {value:.12g} is not a count, which is a whole number from 0 up.")
        question = refusal.format(place=table.place(column, rows[bad.argmax()]), value=counts[bad.argmax()])
    elif counts.sum() > MOST_POINTS:
        refusal = _("The counts in “{column}” of {file} add up to more than the limit of {limit:,} points.")
        question = refusal.format(column=column.name, file=table.name, limit=MOST_POINTS)
    else:
        return np.repeat(np.arange(len(counts)), counts.astype(int))
    raise ChoiceNeeded(question, _("If that column holds no counts, add --count none."))
