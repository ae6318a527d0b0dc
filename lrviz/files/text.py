"""Text tables: delimited, aligned with spaces, or ARFF."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import chardet
import numpy as np
import pandas as pd

from lrviz.core.basics import InputError, Progress
from lrviz.files import cells
from lrviz.files.choices import DECIMALS, ENCODINGS, SEPARATORS, ChoiceNeeded, Reading
from lrviz.files.layout import COMMENT, SAMPLE_ROWS, Layout, Row, find_layout
from lrviz.files.parsing import parse_columns
from lrviz.files.table import Table

_PIECE = 2_000_000  # characters that are handled at a time; the table must begin in the first piece
_ARFF_DATA = re.compile(r"^\s*@data\s*?\n", re.IGNORECASE | re.MULTILINE)
_ARFF_NAME = re.compile(r"""^\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)
# What a Chinese keyboard types for the ASCII separators, and marks that editors leave behind.
_STRAYS = {"，": ",", "；": ";", "\u3000": " ", "\x1a": "", "\ufeff": ""}


def read_text(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table:
    pieces = _pieces(raw, name, reading.encoding, progress)
    head = next(pieces, "")
    data_mark = _ARFF_DATA.search(head) if "@" in head else None
    if data_mark:
        return _read_arff(head[: data_mark.end()], head[data_mark.end() :], pieces, name)
    lines_of_head = [line[0] for line in islice(re.finditer(r".*\n|.+", head), SAMPLE_ROWS)]
    separator, rows, line_counts, layout = _best_layout(lines_of_head, name, reading.separator)
    above = line_counts[layout.start]
    body: Iterator[str] = chain([head[sum(map(len, lines_of_head[:above])) :]], pieces)
    if layout.comments:
        body = map(_without_comments, body)
    sample = [row for row in rows[layout.start :] if row and not (layout.comments and re.match(COMMENT, row[0]))]
    decimal, as_text = _number_format(sample, layout, separator, reading.decimal)
    header = layout.header
    if separator == "spaces" and len(header) > len(layout.numeric):
        header = [""] * len(layout.numeric)  # names with spaces in them can't be told apart
    mark = r"\s+" if separator == "spaces" else SEPARATORS[separator]
    options = {"sep": mark, "decimal": decimal or ".", "dtype": dict.fromkeys(as_text, object)}
    values = parse_columns((_regular(piece, separator) for piece in body), name, len(header), above + 1, options)
    table = Table.of(name, header, values, above + 1)
    if separator in ("spaces", "gaps"):
        # Spaces don't show which cell of a short row is the missing one, so none of its cells can be trusted.
        short = pd.isna(table.columns[-1].values)
        for column in table.columns if short.any() else ():
            column.values = np.where(short, np.nan, column.values)
    table.decimal, table.is_text = decimal, True
    return table


def _pieces(raw: bytes, name: str, encoding: str | None, progress: Progress) -> Iterator[str]:
    """The text in whole rows, with one kind of line ending. Small pieces stay in the processor's cache."""
    encoding = encoding or chardet.detect(_words(raw), include_encodings=ENCODINGS)["encoding"]
    source, damaged = io.BytesIO(raw), InputError(f"{name} is binary or damaged, not a table that lrviz can read.")
    if encoding is None:
        raise damaged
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
        raise ChoiceNeeded(f"{name} cannot be read as {encoding} text", "name its encoding with --encoding") from error


def _words(raw: bytes) -> bytes:
    """The table's foreign words, once each. Among digits, and repeated in every row, 是 and 否 pass for Polish."""
    if raw.isascii() or b"\0" in raw[:4096]:  # no words to pick, or none that bytes delimit
        return raw[:100_000]
    lines = b"".join(islice((line for line in io.BytesIO(raw) if not line.isascii()), 2000))
    return b" ".join(dict.fromkeys(re.findall(rb"[A-Za-z]*[\x80-\xff][0-9\x40-\xff]*", lines)))


def _to_closing_quote(text: io.TextIOBase) -> str:
    lines = []
    while line := text.readline():
        lines.append(line)
        if line.count('"') % 2:
            break
    return "".join(lines)


def _without_comments(body: str) -> str:
    if not any(mark in body for mark in "#%/"):
        return body
    return re.sub(rf"\n[ \t]*{COMMENT}.*", "\n", f"\n{body}")[1:]


def _regular(text: str, separator: str) -> str:
    """Text in which the separator is one character. `gaps` are runs of spaces between cells that contain some."""
    if separator != "gaps":
        return text
    return re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text))


def _split(lines: list[str], separator: str) -> tuple[list[Row], list[int]]:
    """The rows, and how many lines come before each, since a quoted cell can span lines."""
    if separator == "spaces":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(
        (_regular(line, separator) for line in lines), delimiter=SEPARATORS[separator], skipinitialspace=True
    )
    rows, line_counts = [], [0]
    try:
        for row in reader:
            rows.append([] if re.fullmatch(r"[-=+:|\s]{5,}", "".join(row)) else row)  # a ruled line
            line_counts.append(reader.line_num)
    except csv.Error:
        pass  # this separator makes a cell of absurd length, so the rows before it must speak for it
    return rows, line_counts


def _best_layout(lines: list[str], name: str, chosen: str | None) -> tuple[str, list[Row], list[int], Layout]:
    """The separator that makes the most rows into the same shape, with the most numbers in them."""
    sample = "".join(lines)
    marks = SEPARATORS | {"spaces": "\t" if "\t" in sample else " ", "gaps": "  "}
    found = []
    for separator in [chosen] if chosen else [separator for separator, mark in marks.items() if mark in sample]:
        rows, line_counts = _split(lines, separator)
        layout = find_layout(rows)
        if layout:
            found.append((separator, rows, line_counts, layout))
    if not found:
        if chosen:
            raise ChoiceNeeded(f"{name} has no rows with two numbers when split at {chosen}", "try another --separator")
        raise InputError(f"{name} has no rows of data: each needs two numbers and a label.")
    # A tie goes to the separator under which the header has one name for each column.
    return max(found, key=lambda entry: (entry[3].fit, sum(map(bool, entry[3].header)) == len(entry[3].numeric)))


def _number_format(
    sample: list[Row], layout: Layout, separator: str, chosen: str | None
) -> tuple[str | None, list[int]]:
    """The decimal mark, or None if the sample leaves it open, and the columns that pandas must leave as text."""
    columns = {
        place: [cells.readings(row[place]) for row in sample if place < len(row)]
        for place, numeric in enumerate(layout.numeric)
        if numeric
    }
    marks = cells.decimal_marks(readings for column in columns.values() for readings in column)
    doubtful = [place for place, column in columns.items() if any(map(cells.is_ambiguous, column))]
    as_text = [place for place, numeric in enumerate(layout.numeric) if not numeric]
    if chosen or len(marks) == 1:
        return DECIMALS[chosen] if chosen else marks.pop(), as_text
    # 1.234 is a decimal unless something hints at a country that writes it for a thousand.
    has_commas = any("," in row[place] for row in sample for place in doubtful if place < len(row))
    if marks or (doubtful and (separator == "semicolon" or has_commas)):
        return None, as_text + list(columns)
    return ".", as_text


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
