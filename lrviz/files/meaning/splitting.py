"""Which rows of a table are test points."""

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError, Mask
from lrviz.core.numerals import parse_number
from lrviz.files.choices import Rule
from lrviz.files.meaning.cells import class_key, is_missing, is_number
from lrviz.files.meaning.naming import find
from lrviz.files.table import Table
from lrviz.i18n import _

_COMPARISONS = {
    "<": np.less,
    "<=": np.less_equal,
    "=": np.equal,
    "!=": np.not_equal,
    ">=": np.greater_equal,
    ">": np.greater,
}


def rows_matching(table: Table, rule: Rule) -> tuple[Mask, Mask]:
    """Which rows meet the rule, and which have a value for it at all."""
    column, compare = find(table, rule.column), _COMPARISONS[rule.comparison]
    assert column
    codes_by_label = {class_key(word): code for code, word in (column.value_labels or {}).items()}
    wanted = str(codes_by_label.get(class_key(rule.value), rule.value))
    if column.numeric:
        values = table.numbers(column, np.ones(len(table.row_numbers), dtype=bool))
        value = class_key(wanted) if is_number(wanted) else parse_number(wanted)
        return compare(values, value), ~np.isnan(values)
    if rule.comparison not in ("=", "!="):
        raise InputError(_("“{column}” holds words, so compare it with = or !=.").format(column=column.name))
    codes, words = pd.factorize(column.values)  # an empty cell's code is −1
    same = np.array([*(class_key(str(word)) == class_key(wanted) for word in words), False])
    known = np.array([*(not is_missing(str(word), among_numbers=False) for word in words), False])
    return compare(same[codes], True), known[codes]
