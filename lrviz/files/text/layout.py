"""Where the table is among a file's first rows: below the titles, and with or without a header."""

import re
from collections import Counter
from itertools import zip_longest
from statistics import mode
from typing import NamedTuple

from lrviz.files.meaning.cells import as_name, is_missing, is_number

SAMPLE_ROWS = 500
# A spreadsheet's #N/A is a cell, not a comment. Notes on the source, and pandas' last line, are comments.
COMMENT = (
    r"(?:#(?!N/?A|DIV/|VALUE!|NU[LM]|REF!)|%|//|(?:备?注|说明|(?:数据|资料)?来源|Notes?|Source)[:：]|\[\d+ rows x )"
)
_COMMENT = re.compile(rf"\s*{COMMENT}+\s*")

_NAME_WITH_MARK = re.compile(r"%(?!%)|# ?of\b|#$", re.IGNORECASE)  # “% attended”, “# of visits”
_UNIT = re.compile(r"\s*([(\[（<].*[)\]）>]|-)?\s*")
_ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|time|text|\S+( \S+)+")
_ORANGE_FLAGS = re.compile(r"(\s*(class|meta|ignore|weight|[cmiw]|\S+=\S*)(?!\S))*\s*")

Row = list[str]


class Layout(NamedTuple):
    header: Row  # one name for each column; empty where there is none
    start: int  # the first row of data
    numeric: list[bool]
    fit: tuple[int, bool, float]  # the rows that agree, whether each column has a name, and the share of numbers
    comments: bool  # False if the comment marks begin the data itself, as in “#17”
    label: int | None = None  # the column that the header marks as the class


def find_layout(rows: list[Row], least_numbers: int = 2) -> Layout | None:
    """None unless some rows hold that many numbers."""
    numbers = [[is_number(cell) for cell in row] for row in rows]
    candidates = [place for place, flags in enumerate(numbers) if sum(flags) >= least_numbers and len(flags) > 1]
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
    named_with_mark = {p for p in marked if _NAME_WITH_MARK.match(rows[p][0]) and len(rows[p]) == length}
    marked = {place for place in marked if is_comment(rows[place], width)}
    above = [place for place in range(solid) if place not in marked]
    headers = [p for p in range(solid) if (p in named_with_mark or p not in marked) and table.is_header(p)]
    label = None
    if solid >= 3 and _is_orange(rows[1], rows[2], numeric):
        header, start = rows[0], 3
        label = next((column for column, flags in enumerate(rows[2]) if {"class", "c"} & set(flags.split())), None)
    elif headers:
        start = next((place for place in range(headers[-1] + 1, solid) if rows[place]), solid)  # past a ruled line
        header = _names_row([rows[place] for place in headers])
    else:
        start = next((place for place in above if table.may_be_data(place)), solid)
        header = _commented_header(rows[start - 1], width) if start - 1 in marked else []
    filled = sum(bool(cell.strip()) for place in body for cell in rows[place])
    names = table.aligned(header)
    named = len(names) == width and all(names)
    share = sum(sum(numbers[place]) for place in body) / filled
    fit = len(body) if width >= 3 or share == 1 else 0, named, share
    return Layout(names, start, numeric, fit, comments, label)


def words_layout(rows: list[Row]) -> Layout | None:
    """For a table without numbers. None unless most rows have one length, and two columns repeat their words."""
    filled = [place for place, row in enumerate(rows) if _filled(row) > 1 and not _COMMENT.match(row[0])]
    width = mode([len(rows[place]) for place in filled] or [0])
    body = [place for place in filled if len(rows[place]) == width]
    words = [tuple(cell.strip().casefold() for cell in rows[place]) for place in body]
    repeating = [column for column in zip(*words, strict=True) if 2 * len(set(column[1:])) <= len(column)]
    # Two classes whose names have spaces, as in “not at all”, make only two different rows.
    if len(repeating) < 2 or len(set(words[1:])) < 3 or 2 * len(body) <= len(filled):
        return None
    first = next((row for row, cells in enumerate(words) if _recurs(cells, words[row + 1 :])), 1)
    header = _names_row([rows[place] for place in body[:first]]) if first else [""] * width
    return Layout([*map(as_name, header)], body[first], [False] * width, (len(body), first > 0, 0), comments=True)


def _recurs(row: tuple[str, ...], below: list[tuple[str, ...]]) -> bool:
    return any(cell and cell == other[column] for other in below for column, cell in enumerate(row))


def has_numbers(rows: list[Row]) -> bool:
    """Whether most rows do. A year in a title is not enough."""
    return 2 * sum(any(map(is_number, row)) for row in rows) >= sum(_filled(row) > 0 for row in rows)


def labels_layout(rows: list[Row]) -> Layout:
    """For one column, or two of words. A name is a word above numbers, or above classes that it is not one of."""
    filled = [place for place, row in enumerate(rows) if _filled(row) and not _COMMENT.match(row[0])] or [0]
    values = [rows[place][-1] for place in filled]
    numeric = 2 * sum(map(is_number, values)) > len(values)
    if numeric:
        above = next(count for count, value in enumerate(values) if is_number(value) or is_missing(value))
    else:
        above = int(values[0] not in values[1:] and not is_missing(values[0]) and len(set(values)) > 2)
    width = len(rows[filled[above]])
    header = [as_name(cell) for cell in rows[filled[above - 1]]] if above else [""] * width
    return Layout(header, filled[above], [numeric] * width, (0, bool(above), 0), comments=True)


def is_comment(row: Row, width: int) -> bool:
    """Whether a row that begins with a comment's mark is prose, and not a row of the table."""
    values = [is_number(cell) or is_missing(cell) for cell in row[1:]]
    wide_enough = len(row) == width or (len(row) > width and not _COMMENT.fullmatch(row[0]))
    return not (_filled(row[1:]) and (all(values) or (wide_enough and any(values))))


def _is_orange(types: Row, flags: Row, numeric: list[bool]) -> bool:
    """Whether these are the two rows that Orange writes below the names."""
    typed = len(types) >= len(numeric) and bool({"c", "continuous"} & set(types))
    return typed and all(map(_ORANGE_TYPE.fullmatch, types)) and all(map(_ORANGE_FLAGS.fullmatch, flags))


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
        names = [as_name(re.sub(r"^\s*'(.*)'\s*$", r"\1", cell)) for cell in header[: _used(header)]]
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
    """The last header row that doesn't just explain the one above. Its blanks are cells that the row above spans."""
    if len(headers) == 1:
        return headers[0]
    first, last = headers[-2:]
    if last[0].startswith('{"ImportId"'):  # Qualtrics writes names, questions and these
        return headers[-3:][0]
    if all(map(_UNIT.fullmatch, last)) or _describes(last, first):
        return _names_row(headers[:-1])
    pairs = list(zip_longest(first, last, fillvalue=""))
    if any(below.strip() and not above.strip() for above, below in pairs):
        return [below.strip() or above for above, below in pairs]
    return first if _filled(last) < _filled(first) else last


def _describes(row: Row, names: Row) -> bool:
    """Whether a row is a survey's questions, below short names such as Q1."""
    short = len(set(names)) == len(row) and all(len(name.split()) == 1 and not is_number(name) for name in names)
    coded = all(re.match(r"[QqVv]\d", name) for name in names) and not any(re.search(r"\d$", cell) for cell in row)
    return short and (coded or any(len(cell.split()) > 2 or cell.endswith(("?", "？")) for cell in row))


def _commented_header(row: Row, width: int) -> Row:
    """The names in a line such as numpy's `# x y label`."""
    for names in ([_COMMENT.sub("", row[0], count=1) or row[0], *row[1:]], row[1:]):
        if _filled(names) == len(names) == width and not any(map(is_number, names)):
            return names
    return []
