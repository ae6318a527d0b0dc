"""A table's columns, as numbers or as classes."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrviz.core.basics import Array, InputError, Mask
from lrviz.core.data.dataset import MOST_POINTS
from lrviz.core.numerals import LARGEST_VALUE
from lrviz.files.choices import ChoiceNeeded
from lrviz.files.meaning import cells
from lrviz.files.meaning.polarity import negative_then_positive
from lrviz.i18n import _

Values = NDArray[Any]  # numbers, or objects that mix text and numbers; NaN is an empty cell

HEAD_ROWS = 1000
_MOST_CLASSES = 1000
_SUMMARY = re.compile(
    r"(grand |sub)?(total|sum|summe|gesamt|mean|average|avg|median|min|max|std|sd|count)s?[:.]?"
    r"|(合计|总计|小计|总分|总和|平均[值分数]?|均值|中位数|标准差|方差|最[高低]分|最[大小]值)[:：]?",
    re.IGNORECASE,
)


class Classes(NamedTuple):
    names: list[str]  # in the sorted order of `stored`
    codes: NDArray[np.int16]  # each row's place in `names`, or −1 where it has no label
    gaps: list[str]  # the words that were taken to mean “missing”
    stored: list[str]  # what the cells hold, which differs from `names` where the file has value labels

    def find(self, value: str) -> int | None:
        """The place of the class with this name, or else with this stored code."""
        keys, key = [cells.class_key(text) for text in self.names + self.stored], cells.class_key(value)
        return keys.index(key) % len(self.names) if key in keys else None

    @property
    def positive(self) -> int:
        """The place of the one of two classes that is positive unless the user says otherwise."""
        return self.stored.index(negative_then_positive(*self.stored)[1])


@dataclass(eq=False)
class Column:
    title: str  # as the header gives it; may be empty
    position: int  # from 1
    values: Values
    is_marked_label: bool = False  # whether the file itself says that this column is the class
    value_labels: dict[float | str, str] | None = None  # Stata's and SPSS's names for the codes, by `class_key`
    notice: str = ""  # about how it was read, to be shown only if it is used

    @property
    def head(self) -> Values:
        """The first values, which are known without reading the whole file."""
        return self.values[:HEAD_ROWS]

    @property
    def name(self) -> str:
        return self.title or _("column {position}").format(position=self.position)

    @cached_property
    def numeric(self) -> bool:
        """Whether it is mostly numbers. One typo must not turn a feature into text."""
        if self.head.dtype != object:
            return True
        present = [str(cell) for cell in self.head[~pd.isna(self.head)] if not cells.is_missing(str(cell))]
        return 2 * sum(map(cells.is_number, present)) > len(present)

    @property
    def is_worded(self) -> bool:
        """Whether it holds words, or two codes that the file has words for."""
        return not self.numeric or bool(self.value_labels and self.two_valued)

    @cached_property
    def classes(self) -> Classes | None:
        """None if it has too many different values to be a label."""
        if len(pd.unique(self.head)) >= _MOST_CLASSES:
            return None
        codes, distinct = pd.factorize(self.values)
        if len(distinct) > _MOST_CLASSES:
            return None
        spellings = [str(value) for value in distinct]
        signs = {"+", "√", "✓"} & set(spellings)
        keys = [
            None
            if cells.is_missing(text, among_numbers=self.numeric) or (text.strip() in ("-", "—") and not signs)
            else cells.class_key(text)
            for text in spellings
        ]
        order = sorted({key for key in keys if key is not None}, key=cells.class_order)
        counts = np.bincount(codes[:10_000] + 1, minlength=len(keys) + 1)[1:]  # enough to tell the usual spelling
        usage: dict[float | str | None, Counter[str]] = {key: Counter() for key in keys}
        for key, text, count in zip(keys, spellings, counts, strict=True):
            usage[key][cells.as_name(text) if isinstance(key, str) else f"{key or 0:.15g}"] += count
        gaps = [text.strip() for text, key in zip(spellings, keys, strict=True) if key is None and text.strip()]
        places = {key: place for place, key in enumerate(order)}
        recode = np.array([*(-1 if key is None else places[key] for key in keys), -1], dtype=np.int16)
        stored = [usage[key].most_common(1)[0][0] for key in order]
        names = [(self.value_labels or {}).get(key, text) for key, text in zip(order, stored, strict=True)]
        if len(set(map(cells.class_key, names))) < len(names):  # two codes share a value label
            names = [f"{text} ({name})" for text, name in zip(stored, names, strict=True)]
        return Classes(names, recode.take(codes), gaps, stored)

    def texts(self, count: int) -> list[str]:
        """The first cells, for a preview."""
        return [
            "" if pd.isna(cell) else cell if isinstance(cell, str) else f"{cell:.10g}" for cell in self.head[:count]
        ]

    @property
    def two_valued(self) -> bool:
        return self.classes is not None and len(self.classes.names) == 2


@dataclass(eq=False)
class Table:
    name: str  # the file's, for messages
    columns: list[Column]
    row_numbers: NDArray[np.int32]  # as an editor or a spreadsheet shows them
    summaries: list[str]  # the numbers of the closing rows that are totals or averages
    decimal: str | None = None  # the mark to assume where a cell allows both
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    is_text: bool = False  # so it has an encoding
    is_delimited: bool = False  # so it has a separator
    notices: list[str] = field(default_factory=list)  # whole sentences about how the file was read
    stacked: tuple[str, ...] = ()  # the names of two files, if the last column says which one each row is from

    @classmethod
    def of(cls, name: str, header: list[str], values: list[Values], first_row: int = 1) -> "Table":
        """The table without its blank rows and columns, repeated headers and closing notes."""
        empty = [_empty_cells(column) for column in values]
        kept = ~np.logical_and.reduce(empty)
        named = [(title, column) for title, column in zip(header, values, strict=True) if title]
        if len(named) >= 2 and all(column.dtype == object for _title, column in named):
            kept &= ~np.logical_and.reduce([column == title for title, column in named])
        summaries: list[str] = []
        notices: list[str] = []
        while kept.any():
            last = len(kept) - 1 - int(kept[::-1].argmax())
            if _is_summary(values, last):
                summaries.insert(0, str(last + first_row))
            elif _is_note(values, last, len(named) or len(values)):
                notices.insert(0, _("Passed over the note in row {row}.").format(row=last + first_row))
            else:
                break
            kept[last] = False
        count = int(np.count_nonzero(kept))
        if not count:
            raise InputError(_("{name} has no rows of data.").format(name=name))
        refuse_too_many(name, count)
        rows = slice(count) if kept[:count].all() else kept  # a slice copies nothing
        columns = [
            Column(title, place + 1, column[rows])
            for place, (title, column) in enumerate(zip(header, values, strict=True))
            if not empty[place][rows].all()
        ]
        row_numbers = np.arange(first_row, first_row + len(kept), dtype=np.int32)[rows]
        return cls(name, columns, row_numbers, summaries, notices=notices)

    def fetch(self, columns: Iterable[Column]) -> None:
        """Read these columns in one go."""

    def numbers(self, column: Column, wanted: Mask) -> Array:
        """The column's `wanted` rows as numbers, with NaN where one is missing."""
        values = column.values if wanted.all() else column.values[wanted]
        rows = self.row_numbers if wanted.all() else self.row_numbers[wanted]
        numbers = self._parse(column, values, rows) if values.dtype == object else np.asarray(values, dtype=float)
        beyond = (numbers > LARGEST_VALUE) | (numbers < -LARGEST_VALUE)
        if beyond.any():
            place = int(beyond.argmax())
            raise InputError(
                _("{place}: {value} is past the limit of ±1e50.").format(
                    place=self.place(column, rows[place]), value=values[place]
                )
            )
        return numbers

    def _parse(self, column: Column, values: Values, rows: NDArray[np.int32]) -> Array:
        codes, distinct = pd.factorize(values)
        numbers = np.full(len(distinct) + 1, np.nan)  # the last is for empty cells, whose code is −1
        unusual = []
        for code, cell in enumerate(distinct):
            if not isinstance(cell, str) or (self.decimal == "." and "_" not in cell):
                with suppress(ValueError):
                    numbers[code] = float(cell)
                    continue
            if not cells.is_missing(cell):
                unusual.append((code, cells.readings(cell)))
        marks = cells.decimal_marks(readings for _code, readings in unusual)
        mark = self.decimal
        if marks:
            mark = marks.pop() if len(marks) == 1 else None
        for code, readings in unusual:
            if readings and (mark or not cells.is_ambiguous(readings)):
                numbers[code] = readings[mark] if mark in readings else next(iter(readings.values()))
                continue
            place = self.place(column, rows[np.argmax(codes == code)])
            cell = cells.as_name(distinct[code])[:40]
            if not readings:
                raise InputError(_("{place}: “{cell}” is not a number.").format(place=place, cell=cell))
            small, large = sorted(readings.values(), key=abs)
            raise ChoiceNeeded(
                _("{place}: “{cell}” could be {small:g} or {large:g}.").format(
                    place=place, cell=cell, small=small, large=large
                ),
                _("Name the decimal mark with --decimal point or --decimal comma."),
            )
        return numbers[codes]

    def place(self, column: Column, row: int) -> str:
        if column.title:
            return _("{file}, row {row}, column “{column}”").format(file=self.name, row=row, column=column.title)
        return _("{file}, row {row}, column {position}").format(file=self.name, row=row, position=column.position)


def refuse_too_many(name: str, rows: int) -> None:
    if rows > MOST_POINTS:
        raise InputError(_("{name} has more rows than the limit of {limit:,}.").format(name=name, limit=MOST_POINTS))


def widened(single: Values) -> Array:
    """Single precision as the decimals that were typed: 0.1, and not 0.10000000149."""
    exact = numbers = single.astype(float)
    with np.errstate(all="ignore"):
        first_digit = np.floor(np.log10(np.abs(exact)))
        for digits in (8, 7, 6):  # the shortest that fits wins
            scale = 10.0 ** np.maximum(digits - 1 - first_digit, 0)
            rounded = np.round(exact * scale) / scale
            numbers = np.where(rounded.astype(np.float32) == single, rounded, numbers)
    return numbers


def _empty_cells(values: Values) -> Mask:
    empty = pd.isna(values)
    return empty | (values == "") if values.dtype == object else empty


def _is_summary(values: list[Values], row: int) -> bool:
    """Whether a last row begins with a word such as “Total”, which is not just one of its column's classes."""
    first = next((column for column in values if not _empty_cells(column[row : row + 1])[0]), values[0])
    word = str(first[row]).strip()
    if not _SUMMARY.fullmatch(word) or np.count_nonzero(first == first[row]) > 1:
        return False
    if word.lower() not in ("max", "min"):
        return True
    # These two are also people's names, so their numbers must be unbeaten too.
    points = row
    while points and _SUMMARY.fullmatch(str(first[points - 1]).strip()):
        points -= 1
    beats = np.greater if word.lower() == "max" else np.less
    columns = (pd.to_numeric(column, errors="coerce") for column in values)
    return not any(beats(numbers[:points], numbers[row]).any() for numbers in columns)


def _is_note(values: list[Values], last: int, width: int) -> bool:
    """Whether a last row is a remark or a rule instead of a point."""
    row = [column[last] for column in values]
    filled = [str(cell).strip() for cell in row if not pd.isna(cell) and str(cell).strip()]
    if not filled or re.fullmatch(r"[-=+_]{5,}", "".join(filled)):
        return True
    wordy = all(re.match(r"(\d+ )?[^\d+\-.,\s]", cell) and not cells.is_missing(cell) for cell in filled)
    if not (wordy and len(filled) < width and not pd.isna(row[0]) and pd.isna(row[-1])):
        return False
    # A row of a table of words looks the same, but repeats what is above it.
    return sum(column[last] in column[: min(last, HEAD_ROWS)] for column in values if not pd.isna(column[last])) < 2
