"""Weights as some program printed them.

One rule serves every language: take the numbers, leave out those that a word names as something else, and end a row
at whichever kind of gap gives rows of the right length.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, InputError
from lrviz.core.numerals import LARGEST_VALUE, plain
from lrviz.i18n import _, ngettext

MOST_CHARACTERS = 20_000_000
_NUMBER = r"[+-]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|(?i:nan|inf)\b)"
_TOKEN = re.compile(rf"(?<![A-Za-z_\u0370-\u03ff\d.])({_NUMBER})")
_WORD = re.compile(r"[^\W\d]\w*")
# Positions, types and times, such as R's [1] and [,2], theta[0], np.float64(, dtype=float32 and a log's date.
_CLUTTER = re.compile(
    r"^ *\[\d+,?\](?= +[-\d])|\[,\d+\]|(?<=[^\W\d])[\[(]\d+[\])]"
    r"|np\.\w+|\b(?:array|matrix|tensor)\b|dtype.*|\d+[x×]\d+"
    r"|\b\d{4}[-/]\d\d[-/]\d\d|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?",
    re.MULTILINE,
)
_STEP = re.compile(r"(steps?|it|iters?|iterations?|epochs?|i|t|k|n|round)$|.*(第|迭代|步|轮)", re.IGNORECASE)
_NO_WEIGHT = re.compile(
    r".*(cost|loss|lik|acc|grad|err|norm|rate|time|损失|似然|梯度|准确|代价|学习率)"
    r"|(j|l|ll|nll|lr|g|dw|db|alpha|α|lambda|λ|of|columns?|through|standardised\d+)$",
    re.IGNORECASE,
)
_ROW_ENDS = [re.compile(gap) for gap in (r"\0", r"\n\s*\n", r"\[\s*\[", r"[\[(]", r"\n", r"\n.*[^\W\d]", r";")]


class Printed(NamedTuple):
    """One row is an answer, and several are steps."""

    rows: Array
    rounding: Array  # the most by which each number can differ from what the program held
    steps: Indices  # the rows' own step numbers, or else 0, 1, 2, …


class _Number(NamedTuple):
    text: str
    gap: str  # what stands between it and the weight before it; \0 marks a step number
    step: str
    factor: float  # Octave and MATLAB print a common one apart
    name: str
    in_brackets: bool


def read_printed(text: str, count: int) -> Printed:
    """For a model of `count` weights. Rows of one fewer are taken too, as those of a model without an intercept."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(_("That is more than {limit:,} characters; print fewer steps.").format(limit=MOST_CHARACTERS))
    text = _CLUTTER.sub(" ", plain(text).replace("\r", "\n" if "\n" not in text else ""))
    if re.search(r"[\d\s,]\.\.\.[\s,]+[-\d\[]", text):
        raise InputError(_("Some numbers were left out as “...”; print each step's weights on a line of their own."))
    numbers = list(_weights_in(text))
    if not numbers:
        raise InputError(_("There are no weights in that text; paste the numbers that your program printed."))
    tables = [_without_counter(rows, count) for rows in _ways_to_split(numbers, count)]
    # In print(i, cost, theta) nothing names the cost, but it stands outside the brackets.
    listed = [number for number in numbers if number.in_brackets or number.text.isdigit()]
    if len(listed) < len(numbers) and any(number.in_brackets for number in listed):
        ways = (_without_counter(rows, count) for rows in _ways_to_split(listed, count))
        tables += [(rows, steps) for rows, steps in ways if len(rows[0]) == count]
    for width in (count, count - 1):
        for rows, steps in tables:
            if len(rows[0]) == width and (width > 1 or len(rows) != count):
                return _as_numbers(rows, steps)
    found = max([len(rows[0]) for rows, _steps in tables if len(rows) > 1] or [len(numbers)])
    message = ngettext(
        "This model has {count} weights, but the text has {found:,} number in a set; print only the weights, "
        "one set to a line, or choose other features.",
        "This model has {count} weights, but the text has {found:,} numbers in a set; print only the weights, "
        "one set to a line, or choose other features.",
        found,
    )
    raise InputError(message.format(count=count, found=found))


def _weights_in(text: str) -> Iterator[_Number]:
    """A number is named by the last word before it, or by its column's heading."""
    gap, step, factor, depth, name = "", "", 1.0, 0, ""
    headings: list[str] = []
    for line in text.split("\n"):
        *pieces, last_gap = _TOKEN.split(line)
        if not pieces and line.strip():
            headings, factor = [heading for heading in re.split(r"[,;\s]+", line) if _WORD.search(heading)], 1.0
        count = len(pieces) // 2
        is_tabular = count > 1 and count - len(headings) in (0, 1) and not _WORD.search("".join(pieces[::2]))
        columns = ["step", *headings][-count:] if is_tabular and len(headings) > 1 else None
        name = name if depth else ""  # only an open bracket carries a name over a line's end
        for place, (before, number) in enumerate(zip(pieces[::2], pieces[1::2], strict=True)):
            gap, depth = gap + before, max(depth + before.count("[") - before.count("]"), 0)
            words = _WORD.findall(before)
            name = columns[place].strip("\"'") if columns else words[-1] if words else name
            if _STEP.match(name) and number.isdigit():
                gap, step, name = gap + "\0", step if before == "/" else number, name if "/" in line else ""
            elif line.rstrip().endswith("*"):
                factor = float(number)
            elif not _NO_WEIGHT.match(name):
                yield _Number(number, gap, step, factor, name, depth > 0)
                gap = ""
            elif not depth:
                name = ""
        gap, depth = f"{gap}{last_gap}\n", max(depth + last_gap.count("[") - last_gap.count("]"), 0)


def _ways_to_split(numbers: list[_Number], count: int) -> Iterator[list[list[_Number]]]:
    """Into rows of equal length."""
    yield [numbers]
    widths = set()
    for row_end in _ROW_ENDS:
        starts = [0, *(place for place, number in enumerate(numbers) if place and row_end.search(number.gap))]
        width = len(numbers) // len(starts)
        if starts == list(range(0, len(numbers), width)) and len(numbers) % width == 0:
            widths.add(width)
            yield [numbers[start : start + width] for start in starts]
    if widths <= {1, len(numbers)} and 1 in widths and len(numbers) % count == 0:  # one long column
        yield [numbers[start : start + count] for start in range(0, len(numbers), count)]


def _without_counter(rows: list[list[_Number]], count: int) -> tuple[list[list[_Number]], Indices]:
    """A first column of rising whole numbers counts the steps."""

    def rising(texts: list[str]) -> list[int]:
        steps = [int(text) for text in texts if text.isdigit() and len(text) < 10]
        return steps if len(steps) == len(rows) and steps == sorted(set(steps)) else []

    is_plainly_extra = len(rows[0]) > count or (len(rows) > 2 and not all(row[-1].text.isdigit() for row in rows))
    if len(rows) > 1 and len(rows[0]) > 1 and is_plainly_extra and (steps := rising([row[0].text for row in rows])):
        return [row[1:] for row in rows], np.array(steps)
    return rows, np.array(rising([row[0].step for row in rows]) or range(len(rows)))


def _as_numbers(rows: list[list[_Number]], steps: Indices) -> Printed:
    texts = [[number.text.lower() for number in row] for row in rows]
    values, factors = np.array(texts, dtype=float), np.array([[number.factor for number in row] for row in rows])
    usable = int(np.argmin([*(np.abs(values) <= LARGEST_VALUE).all(axis=1), False]))
    if not usable:
        raise InputError(_("The first weights are not finite numbers; print them from step 0, before any update."))
    rounding = np.abs(factors[:usable])
    for name in {number.name for number in rows[0]}:  # w and b may each have a format of their own
        places = [place for place, number in enumerate(rows[0]) if number.name == name]
        named = [[row[place] for place in places] for row in texts[:usable]]
        rounding[:, places] *= _rounding(named, values[:usable, places])
    return Printed((values * factors)[:usable], rounding, steps[:usable])


def _rounding(texts: list[list[str]], values: Array) -> Array:
    """Half a unit of the last digit that the format gives, since trailing zeros may have been dropped."""
    mantissas = [[text.partition("e")[0] for text in row] for row in texts]
    digits = np.array([[len(text.replace(".", "").lstrip("+-0")) for text in row] for row in mantissas])
    decimals = np.array([[len(text.partition(".")[2]) for text in row] for row in mantissas])
    is_scientific = np.array([["e" in text for text in row] for row in texts])

    def most(counts: Array, among: Array) -> Array:
        """In its own row if that has long numbers, as a format can change from row to row, and otherwise in all."""
        chosen = np.where(among, counts, 0)
        has_long = np.where(among, digits, 0).max(axis=1, keepdims=True) >= 5
        return np.where(has_long, chosen.max(axis=1, keepdims=True), chosen.max())

    first_digit = np.floor(np.log10(np.maximum(np.abs(values), 1e-300)))
    fixed = np.maximum(first_digit + 1 - most(digits, ~is_scientific), -most(decimals, ~is_scientific))
    if len(texts) == 1:  # an answer may have been rounded by hand, number by number
        fixed = np.where(digits > 1, -decimals, fixed)
    last_digit = np.where(is_scientific, first_digit + 1 - most(digits, is_scientific), fixed)
    if is_scientific.any():  # beside such numbers, a plain 0 or 1 is exact
        last_digit = np.where(~is_scientific & (decimals == 0) & (digits <= 1), -300, last_digit)
    return 0.5 * 10.0**last_digit + 1.2e-7 * np.abs(values)  # the program may work in single precision
