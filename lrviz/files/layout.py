"""Where the table is among a file's first rows: below the titles, and with or without a header."""

import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from lrviz.files.cells import as_name, is_missing, is_number

SAMPLE_ROWS = 500
# A spreadsheet's #N/A is a cell, not a comment. Notes on the source, and pandas' last line, are comments.
COMMENT = (
    r"(?:#(?!N/?A|DIV/|VALUE!|NU[LM]|REF!)|%|//|(?:备?注|说明|(?:数据|资料)?来源|Notes?|Source)[:：]|\[\d+ rows x )"
)
_COMMENT = re.compile(rf"\s*{COMMENT}+\s*")

Row = list[str]


class Layout(NamedTuple):
    header: Row  # one name for each column; empty where there is none
    start: int  # the first row of data
    numeric: list[bool]
    fit: tuple[int, bool, float]  # the rows that agree, whether each column has a name, and the share of numbers
    comments: bool  # False if the comment marks begin the data itself, as in “#17”


def find_layout(rows: list[Row]) -> Layout | None:
    """None unless some rows hold at least two numbers."""
    numbers = [[is_number(cell) for cell in row] for row in rows]
    candidates = [place for place, flags in enumerate(numbers) if sum(flags) >= 2]
    marked = {place for place, row in enumerate(rows) if row and _COMMENT.match(row[0])}
    comments = any(place not in marked for place in candidates)
    marked = marked if comments else set()
    candidates = [place for place in candidates if place not in marked]
    if not candidates:
        return None
    lengths = Counter(len(rows[place]) for place in candidates)
    length = max(lengths, key=lambda length: (lengths[length], length))
    body = [place for place in candidates if len(rows[place]) == length]
    width = max(_used(rows[place]) for place in body)
    numeric = [
        2 * sum(numbers[place][column] for place in body) > sum(not is_missing(rows[place][column]) for place in body)
        for column in range(width)
    ]
    table = _Sample(rows, body, numeric)
    solid = next((place for place in body if table.fits(place) and not table.is_header(place)), body[0])
    above = [place for place in range(solid) if place not in marked]
    headers = [place for place in above if table.is_header(place)]
    if headers:
        start = next((place for place in range(headers[-1] + 1, solid) if rows[place]), solid)  # past a ruled line
        header = _names_row([rows[place] for place in headers[-2:]])
    else:
        start = next((place for place in above if table.may_be_data(place)), solid)
        header = _commented_header(rows[start - 1], width) if start - 1 in marked else []
    filled = sum(bool(cell.strip()) for place in body for cell in rows[place])
    names = table.aligned(header)
    named = len(names) == width and all(names)
    fit = len(body) if width >= 3 else 0, named, sum(sum(numbers[place]) for place in body) / filled
    return Layout(names, start, numeric, fit, comments)


class _Sample:
    """Judges rows against the body of the table."""

    def __init__(self, rows: list[Row], body: list[int], numeric: list[bool]) -> None:
        self.rows, self.body, self.numeric = rows, body, numeric

    def _numeric_cells(self, place: int) -> Row:
        cells = zip(self.rows[place], self.numeric, strict=False)
        return [cell for cell, numeric in cells if numeric and not is_missing(cell)]

    def _below(self, place: int, column: int) -> Row:
        if column >= len(self.numeric):
            return []
        return [self.rows[later][column].strip() for later in self.body if later > place]

    def fits(self, place: int) -> bool:
        return all(map(is_number, self._numeric_cells(place)))

    def may_be_data(self, place: int) -> bool:
        """A row with gaps or a typo, which must be counted or reported and never pass for a title."""
        row = self.rows[place]
        parts = re.findall(r"[^\s,;|，；]+", " ".join(row))
        if len(parts) >= 2 and all(map(is_number, parts)):
            return True
        if self.fits(place):
            return len(row) >= len(self.numeric) and _used(row) > 0
        return _filled(row) >= len(self.numeric)

    def is_header(self, place: int) -> bool:
        row = [cell.strip() for cell in self.rows[place]]
        cells = [cell for cell in row if cell]
        if len(cells) < max(2, len(self.numeric) / 2) or "=" in cells:
            return False
        last = _used(row) - 1
        if _counts_columns(cells):
            fractional = all(not cell.lstrip("-").isdigit() for cell in self._below(place, last - 1))
            return fractional or not {cells[-1], f"{cells[-1]}.0"} & set(self._below(place, last))
        if len(cells) >= len(self.numeric) and not is_missing(row[last]) and row[last] in self._below(place, last):
            return False
        numbers = [cell for cell in cells if is_number(cell)]
        if numbers and not is_number(row[last]) and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers):
            return True
        words = [cell for cell in self._numeric_cells(place) if not is_number(cell)]
        return len(words) > len(numbers) and all(cell.isdigit() for cell in numbers)

    def aligned(self, header: Row) -> Row:
        """One name for each column. R writes no name above its row names."""
        width = len(self.numeric)
        names = [as_name(cell) for cell in header[: _used(header)]]
        if _counts_columns([name for name in names if name]):
            names = []  # such numbers would be mistaken for positions
        first_column = self._below(-1, 0)
        row_names = len(set(first_column)) == len(first_column) and not any(
            re.search(r"\.\d", cell) for cell in first_column
        )
        if len(header) == width - 1 and row_names:
            names.insert(0, "")
        return names + [""] * (width - len(names))


def _used(row: Row) -> int:
    """The row's length without the empty cells at its end."""
    return max((place + 1 for place, cell in enumerate(row) if cell.strip()), default=0)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _counts_columns(cells: Row) -> bool:
    """Whether the cells are 0, 1, 2, …, which pandas writes above columns without names."""
    return len(cells) >= 3 and cells == [str(place) for place in range(len(cells))]


def _names_row(headers: list[Row]) -> Row:
    """The last header row, unless that one gives the units. Its blanks are cells that the row above spans."""
    first, last = headers[0], headers[-1]
    if all(re.fullmatch(r"\s*([(\[（<].*[)\]）>]|-)?\s*", cell) for cell in last):
        return first
    pairs = list(zip_longest(first, last, fillvalue=""))
    if any(below.strip() and not above.strip() for above, below in pairs):
        return [below.strip() or above for above, below in pairs]
    return first if _filled(last) < _filled(first) else last


def _commented_header(row: Row, width: int) -> Row:
    """The names in a line such as numpy's `# x y label`."""
    for names in ([_COMMENT.sub("", row[0], count=1) or row[0], *row[1:]], row[1:]):
        if _filled(names) == len(names) == width and not any(map(is_number, names)):
            return names
    return []
