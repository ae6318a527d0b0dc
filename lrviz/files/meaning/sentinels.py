"""Numbers such as 999 that stand for a missing value."""

import re

import numpy as np

from lrviz.core.basics import Array
from lrviz.files.meaning.naming import listed
from lrviz.files.table import Column, Values
from lrviz.i18n import _, ngettext

# As surveys and instruments write them: 99, 998, −999.9, 888, −1, 1e30, or the end of an integer's range.
_SENTINEL = re.compile(r"-?(9+[5-8]?|([6-8])\2+|10{3,}|1e\+\d+|3276[78]|65535)(\.9+)?|-\d")
_FEWEST_ORDINARY = 6  # rows; fewer show no range
_MOST_SENTINELS = 6


def sentinel_notices(column: Column, values: Array, rows: Values) -> list[str]:
    """Names the rows in which such a number lies far outside the others. It may be true, so it stays."""
    if not (far := _far_sentinels(values)):
        return []
    found = rows[np.isin(values, far)]
    notice = ngettext(
        "In “{column}”, {values} in row {rows} lies far from the other values and is fitted as it is; "
        "if it means “missing”, empty that cell.",
        "In “{column}”, {values} in rows {rows} lies far from the other values and is fitted as it is; "
        "if it means “missing”, empty those cells.",
        len(found),
    )
    places = listed([str(row) for row in found[:100]])
    return [notice.format(column=column.name, values=" / ".join(map(_written, sorted(far))), rows=places)]


def _far_sentinels(values: Array) -> list[float]:
    """Those that are further from the range of the other values than that range is wide."""
    ordinary, fewest = values, max(_FEWEST_ORDINARY, len(values) / 2)
    suspects: list[float] = []
    while len(ordinary) > fewest and len(suspects) < _MOST_SENTINELS:
        ends = [end for end in {ordinary.min(), ordinary.max()} if _SENTINEL.fullmatch(_written(end))]
        if not ends or len(inner := ordinary[~np.isin(ordinary, ends)]) < fewest:
            break
        ordinary, suspects = inner, suspects + ends
    if not suspects or (low := ordinary.min()) == (high := ordinary.max()):
        return []
    for value in reversed(suspects):  # from the inside out, since a 9 beside an 8 widens the range
        if _gap(value, low, high) <= high - low:
            low, high = min(low, value), max(high, value)
    return [value for value in suspects if not low <= value <= high]


def blank_labelled_gaps(column: Column) -> None:
    """A file that names only values outside a column's range, as in 999 = “refused”, means them as missing."""
    labels = {code: word for code, word in (column.value_labels or {}).items() if isinstance(code, float)}
    if column.values.dtype == object or not (labelled := np.isin(column.values, list(labels))).any():
        return
    ordinary = column.values[~labelled & ~np.isnan(column.values)]
    low, high = ordinary.min(initial=np.inf), ordinary.max(initial=-np.inf)

    def is_gap(code: float) -> bool:
        gap = _gap(code, low, high)
        return bool(gap > high - low or (_SENTINEL.fullmatch(_written(code)) and (gap > 1 or code < 0 <= low)))

    if low < high and all(map(is_gap, labels)):
        codes = ", ".join(f"{_written(code)} ({labels[code]})" for code in np.unique(column.values[labelled]))
        column.notice = _("In “{column}”, {codes} is read as missing.").format(column=column.name, codes=codes)
        column.values, column.value_labels = np.where(labelled, np.nan, column.values), None


def _gap(value: float, low: float, high: float) -> float:
    return max(value - high, low - value)


def _written(value: float) -> str:
    return f"{value:.12g}"
