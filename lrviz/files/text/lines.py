"""Text tables: from bytes to clean rows."""

import io
import re
from itertools import islice
from pathlib import Path

from pandas.errors import ParserError

from lrviz.core.basics import InputError, Progress
from lrviz.files.choices import SEPARATORS, Reading
from lrviz.files.disk import cannot_open, damage_reported
from lrviz.files.formats.arff import is_arff, read_arff
from lrviz.files.formats.libsvm import read_libsvm
from lrviz.files.formats.records import read_json
from lrviz.files.table import Table
from lrviz.files.text.decoding import decoded
from lrviz.files.text.dialects import REWRITTEN, find_dialect, number_format, one_row_to_a_line, regular
from lrviz.files.text.layout import COMMENT, SAMPLE_ROWS, Layout, is_comment
from lrviz.files.text.parsing import Body, pieces, split_cells
from lrviz.i18n import _

_ALL_BUT_QUOTES_AND_LINES = bytes(set(range(256)) - set(b'"\n'))


def read_text(raw: bytes, name: str, reading: Reading, progress: Progress, path: Path | None = None) -> Table:
    """`path` is the file that `raw` came from, if it can be read again."""
    try:
        return _read(raw, name, reading, progress, path)
    except ParserError as error:
        raise InputError(_("{name} is cut off: a quotation mark is never closed.").format(name=name)) from error
    except MemoryError as error:
        raise InputError(_("{name} is too large for the memory that is free.").format(name=name)) from error
    except OSError as error:
        raise cannot_open(name, error) from error


def _read(raw: bytes, name: str, reading: Reading, progress: Progress, path: Path | None) -> Table:
    text, notices = decoded(raw, name, reading.encoding)
    progress(0.2)
    path = path if text is raw or text == raw.replace(b"\r\n", b"\n") else None
    with damage_reported(name):
        table = read_json(text, name) or read_libsvm(text, name)
    table = table or _read_rows(text, name, reading, path)
    table.is_text = True
    table.notices += notices
    progress(1)
    return table


def _read_rows(text: bytes, name: str, reading: Reading, path: Path | None) -> Table:
    lines = [line.decode() for line in islice(io.BytesIO(text), SAMPLE_ROWS)]
    while len(lines) > 40 and sum(map(len, lines[20:])) > 200_000:  # each cell of the sample is judged, which is slow
        del lines[-10:]
    head = "".join(lines)
    if re.search(r"\\begin\{(tabular|longtable|array)|(?m:^.*&.*&.*\\\\\s*(\\hline\s*)?$)", head):
        refusal = _("{name} is a LaTeX table; replace each & with a comma and keep only the rows, without \\\\.")
        raise InputError(refusal.format(name=name))
    return read_arff(text.decode(), name) if is_arff(head) else _read_delimited(text, lines, name, reading, path)


def _read_delimited(text: bytes, lines: list[str], name: str, reading: Reading, path: Path | None) -> Table:
    as_saved = text
    separator, rows, layout = find_dialect(lines, name, reading.separator)
    mark = SEPARATORS[separator]
    if separator in REWRITTEN:
        text = regular(text.decode(), separator).encode()
    if b'"' in text and b'"' in text.translate(None, _ALL_BUT_QUOTES_AND_LINES).replace(b'""', b""):
        # Some line has a quotation mark without a partner.
        text = "\n".join(one_row_to_a_line(text.decode().split("\n"), mark)).encode()
    notices: list[str] = []
    if layout.comments:
        text, notices = _without_comments(text, mark, layout)
    body = memoryview(text)[sum(map(len, islice(io.BytesIO(text), layout.start))) :]
    sample = [row for row in rows[layout.start :] if row and not (layout.comments and re.match(COMMENT, row[0]))]
    decimal, words = number_format(sample, body, layout, separator, reading.decimal)
    header = layout.header
    if (mark == " " and len(header) > len(layout.numeric)) or (separator == "brackets" and not all(header)):
        header = [""] * len(layout.numeric)  # which name belongs to which column can't be told
    aligned, path = mark == " " or separator == "gaps", path if text is as_saved else None
    table = Body(name, body, header, layout.start + 1, mark, decimal, words, aligned, path).table()
    table.notices += notices
    for column in table.columns:
        column.is_marked_label = column.position - 1 == layout.label
    return table


def _without_comments(text: bytes, separator: str, layout: Layout) -> tuple[bytes, list[str]]:
    """Comments become blank lines. A row that only begins like one, as with the id “#4”, stays."""
    if all(piece.isascii() and not any(mark in piece for mark in b"#%/:[") for piece in pieces(text)):
        return text, []
    lines, commented_out = text.split(b"\n"), []
    marked = re.compile(rf"[ \t]*{COMMENT}+( ?)")
    for place in range(layout.start, len(lines)):
        line = lines[place].decode()
        if not (found := marked.match(line)):
            continue
        if is_comment(split_cells(line, separator), len(layout.numeric)):
            lines[place] = b""
        elif layout.numeric[0] or found[1]:
            lines[place] = b""
            commented_out.append(place + 1)
    if not commented_out:
        return b"\n".join(lines), []
    notice = _("Passed over the rows that are commented out: {count:,}, from row {row} on.").format(
        count=len(commented_out), row=commented_out[0]
    )
    return b"\n".join(lines), [notice]
