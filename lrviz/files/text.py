"""Text tables: delimited, aligned with spaces, or ARFF."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import chardet
import numpy as np
import pandas as pd

from lrviz.core.basics import InputError, Progress
from lrviz.files import cells
from lrviz.files.choices import SEPARATORS, ChoiceNeeded, Reading
from lrviz.files.dialects import find_dialect, number_format, regular
from lrviz.files.layout import COMMENT, SAMPLE_ROWS
from lrviz.files.parsing import parse_columns
from lrviz.files.table import Table

_PIECE = 2_000_000  # characters that are handled at a time; the table must begin in the first piece
# A table is nearly all digits. With more to choose from, its few words are too little to go by.
_LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
_LEAST_CONFIDENCE = 0.006  # below this, 是 and 否 pass for Western letters
_NAME_IT = "name it with --encoding, such as gbk or cp1252"
_ARFF_DATA = re.compile(r"^\s*@data\s*?\n", re.IGNORECASE | re.MULTILINE)
_ARFF_NAME = re.compile(r"""^\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)
# Wide and no-break spaces, and marks that editors leave behind.
_STRAYS = {"\u3000": " ", "\xa0": " ", "\x1a": "", "\ufeff": ""}


def read_text(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table:
    pieces = _pieces(raw, name, reading.encoding, progress)
    head = next(pieces, "")
    data_mark = _ARFF_DATA.search(head) if "@" in head else None
    if data_mark:
        return _read_arff(head[: data_mark.end()], head[data_mark.end() :], pieces, name)
    lines_of_head = [line[0] for line in islice(re.finditer(r".*\n|.+", head), SAMPLE_ROWS)]
    separator, rows, line_counts, layout = find_dialect(lines_of_head, name, reading.separator)
    above = line_counts[layout.start]
    body: Iterator[str] = chain([head[sum(map(len, lines_of_head[:above])) :]], pieces)
    if layout.comments:
        body = map(_without_comments, body)
    sample = [row for row in rows[layout.start :] if row and not (layout.comments and re.match(COMMENT, row[0]))]
    decimal, as_text = number_format(sample, layout, separator, reading.decimal)
    header = layout.header
    spaced = SEPARATORS[separator] == " "
    if (spaced and len(header) > len(layout.numeric)) or (separator == "brackets" and not all(header)):
        header = [""] * len(layout.numeric)  # which name belongs to which column can't be told
    mark = r"\s+" if spaced else SEPARATORS[separator]
    options = {"sep": mark, "decimal": decimal or ".", "dtype": dict.fromkeys(as_text, object)}
    values = parse_columns((regular(piece, separator) for piece in body), name, len(header), above + 1, options)
    table = Table.of(name, header, values, above + 1)
    if spaced or separator == "gaps":
        # Spaces don't show which cell of a short row is the missing one, so none of its cells can be trusted.
        short = pd.isna(table.columns[-1].values)
        for column in table.columns if short.any() else ():
            column.values = np.where(short, np.nan, column.values)
    table.decimal, table.is_text = decimal, True
    return table


def _pieces(raw: bytes, name: str, encoding: str | None, progress: Progress) -> Iterator[str]:
    """The text in whole rows, with one kind of line ending. Small pieces stay in the processor's cache."""
    source, damaged = io.BytesIO(raw), InputError(f"{name} is binary or damaged, not a table that lrviz can read.")
    if encoding is None:
        guess = chardet.detect(raw, max_bytes=len(raw), include_encodings=_LIKELY_ENCODINGS)
        if (encoding := guess["encoding"]) is None:
            raise damaged
        if guess["confidence"] < _LEAST_CONFIDENCE and not raw.isascii():  # a control character lowers it too
            raise ChoiceNeeded(f"{name} has too few words to tell its encoding", _NAME_IT)
    try:
        text = io.TextIOWrapper(source, encoding)
        while piece := text.read(_PIECE) + text.readline():
            if '"' in piece and piece.count('"') % 2:  # a quoted cell goes on in the next line
                piece += _to_closing_quote(text)
            if "\0" in piece:
                raise damaged
            for stray, usual in _STRAYS.items():
                piece = piece.replace(stray, usual) if stray in piece else piece
            progress(source.tell() / len(raw))
            yield piece
    except (UnicodeError, LookupError) as error:
        raise ChoiceNeeded(f"{name} is not in the encoding {encoding}", _NAME_IT) from error


def _to_closing_quote(text: io.TextIOBase) -> str:
    lines = []
    while line := text.readline():
        lines.append(line)
        if line.count('"') % 2:
            break
    return "".join(lines)


def _without_comments(body: str) -> str:
    if body.isascii() and not any(mark in body for mark in "#%/:["):
        return body
    return re.sub(rf"\n[ \t]*{COMMENT}.*", "\n", f"\n{body}")[1:]


def _read_arff(preamble: str, first: str, rest: Iterator[str], name: str) -> Table:
    """scipy's reader is no use here: it refuses string attributes and classes that aren't ASCII."""
    header = [cells.as_name("".join(groups)) for groups in _ARFF_NAME.findall(preamble)]
    first, first_row = _without_comments(first), preamble.count("\n") + 1
    if not header or re.match(r"\s*\{", first):
        raise InputError(f"{name} is sparse ARFF or names no attributes, so lrviz cannot read it.")
    options = {"sep": "," if "," in first else r"\s+", "quotechar": "'" if "'" in first else '"'}
    values = parse_columns(chain([first], map(_without_comments, rest)), name, len(header), first_row, options)
    table = Table.of(name, header, values, first_row)
    table.decimal = "."
    return table
