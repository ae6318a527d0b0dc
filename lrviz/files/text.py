"""Text tables: delimited, aligned with spaces, or ARFF."""

import csv
import io
import re
from itertools import islice

import chardet
import numpy as np
import pandas as pd

from lrviz.core.basics import InputError, Progress
from lrviz.core.dataset import MOST_POINTS
from lrviz.files import cells
from lrviz.files.choices import DECIMALS, ENCODINGS, SEPARATORS, ChoiceNeeded, Reading
from lrviz.files.layout import COMMENT, SAMPLE_ROWS, Layout, Row, find_layout
from lrviz.files.table import Table, Values, refuse_too_many

_HEAD = 2_000_000  # characters in which the table must begin
_CHUNK = 100_000  # rows between reports of progress
_ARFF_DATA = re.compile(r"^\s*@data\s*?\n", re.IGNORECASE | re.MULTILINE)
_ARFF_NAME = re.compile(r"""^\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE | re.MULTILINE)


def decode(raw: bytes, name: str, encoding: str | None) -> str:
    encoding = encoding or chardet.detect(raw, max_bytes=len(raw), include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is binary or damaged, not a table that lrviz can read.")
    try:
        return raw.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ChoiceNeeded(f"{name} cannot be read as {encoding} text", "name its encoding with --encoding") from error


def read_text(text: str, name: str, reading: Reading, progress: Progress) -> Table:
    text = _tidy(text)
    if len(text) > 2 * MOST_POINTS and (lines := text.count("\n")) > MOST_POINTS + SAMPLE_ROWS:
        refuse_too_many(name, lines - text.count("\n\n") - SAMPLE_ROWS)
    head = text[:_HEAD]
    data_mark = _ARFF_DATA.search(head) if "@" in head else None
    if data_mark:
        return _read_arff(text, name, data_mark.end(), progress)
    lines_of_head = list(islice(io.StringIO(head), SAMPLE_ROWS))
    separator, rows, line_counts, layout = _best_layout(lines_of_head, name, reading.separator)
    above = line_counts[layout.start]
    body = text[sum(map(len, lines_of_head[:above])) :]
    if layout.comments:
        body = _without_comments(body)
    sample = [row for row in rows[layout.start :] if row and not (layout.comments and re.match(COMMENT, row[0]))]
    decimal, as_text = _number_format(sample, layout, separator, reading.decimal)
    header = layout.header
    if separator == "spaces" and len(header) > len(layout.numeric):
        header = [""] * len(layout.numeric)  # names with spaces in them can't be told apart
    options: dict[str, object] = {
        "sep": SEPARATORS[separator],
        "decimal": decimal or ".",
        "dtype": dict.fromkeys(as_text, object),
    }
    if separator == "spaces":
        options["sep"] = r"\s+"
    values = _parse(_regular(body, separator), name, len(header), above + 1, options, progress)
    table = Table.of(name, header, values, above + 1)
    if separator in ("spaces", "gaps"):
        # Spaces don't show which cell of a short row is the missing one, so none of its cells can be trusted.
        short = pd.isna(table.columns[-1].values)
        for column in table.columns if short.any() else ():
            column.values = np.where(short, np.nan, column.values)
    table.decimal, table.is_text = decimal, True
    return table


def _tidy(text: str) -> str:
    """One kind of line ending, and the separators that a Chinese keyboard types as the ASCII ones."""
    for odd, usual in (("\r\n", "\n"), ("\r", "\n"), ("\x1a", ""), ("\ufeff", ""), ("，", ","), ("；", ";")):
        if odd[0] in text:
            text = text.replace(odd, usual)
    return text.replace("\u3000", " ")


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


def _parse(
    body: str, name: str, width: int, first_row: int, options: dict[str, object], progress: Progress
) -> list[Values]:
    """Every line as a row, so that a row's place gives its number. One spare column catches cells too many."""
    source = io.BytesIO(b"\n" + body.encode(errors="replace"))  # a long first line would become an index
    size = len(source.getbuffer())
    chunks = []
    try:
        with pd.read_csv(
            source,
            header=None,
            names=range(width + 1),
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
            chunksize=_CHUNK,
            **options,
        ) as reader:
            for chunk in reader:
                progress(source.tell() / size)
                chunks.append([_plain_values(chunk[place]) for place in range(width + 1)])
    except pd.errors.ParserError as error:
        line = re.search(r"in line (\d+)", str(error))
        if line:
            raise _too_many_cells(name, first_row + int(line[1]) - 2, width) from error
        raise InputError(f"{name} is damaged: a quotation mark is never closed.") from error
    *values, spare = (np.concatenate(parts)[1:] for parts in zip(*chunks, strict=True))
    extra = ~pd.isna(spare)
    if extra.any():
        raise _too_many_cells(name, first_row + int(extra.argmax()), width)
    return values


def _plain_values(column: pd.Series) -> Values:
    return column.to_numpy() if column.dtype.kind in "iuf" else column.to_numpy(dtype=object)


def _too_many_cells(name: str, row: int, width: int) -> InputError:
    return InputError(f"{name}, row {row}: there are more cells than the {width} of the other rows.")


def _read_arff(text: str, name: str, start: int, progress: Progress) -> Table:
    """scipy's reader is no use here: it refuses string attributes and classes that aren't ASCII."""
    header = [cells.as_name("".join(groups)) for groups in _ARFF_NAME.findall(text[:start])]
    body, first_row = _without_comments(text[start:]), text.count("\n", 0, start) + 1
    if not header or re.match(r"\s*\{", body):
        raise InputError(f"{name} is sparse ARFF or names no attributes, so lrviz cannot read it.")
    options: dict[str, object] = {
        "sep": "," if "," in body[:_HEAD] else r"\s+",
        "quotechar": "'" if "'" in body else '"',
        "true_values": [],
    }
    table = Table.of(name, header, _parse(body, name, len(header), first_row, options, progress), first_row)
    table.decimal = "."
    return table
