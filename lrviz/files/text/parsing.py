"""The rows below a text table's header, as columns of values."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError, Mask, blocks
from lrviz.files.table import HEAD_ROWS, Column, Table, Values, refuse_too_many
from lrviz.i18n import _

# pandas uses every core only when it reads all the columns, so picking some pays only for a very large file.
_MOST_BYTES_READ_WHOLE = 100_000_000


@dataclass
class Body:
    name: str
    text: bytes | memoryview  # UTF-8, with one row to a line
    header: list[str]
    first_row: int
    separator: str  # a space stands for any run of spaces and tabs
    decimal: str | None
    words: list[int]  # the columns that pandas must leave as text
    aligned: bool = False  # whether a missing cell leaves no separator behind
    path: Path | None = None  # a file with just these rows from `first_row` on; pandas reads a file on every core

    def table(self) -> Table:
        table = _LargeTable(self) if len(self.text) > _MOST_BYTES_READ_WHOLE else self.whole_table()
        table.decimal, table.is_delimited = self.decimal, True
        return table

    def whole_table(self) -> Table:
        try:
            values = self.read()
        except pd.errors.ParserError:
            self.filled_rows()  # names a row that is too long; if there is none, the extra cells are empty
            values = self.read(range(len(self.header)))
        table = Table.of(self.name, self.header, values, self.first_row)
        self.blank_short_rows(table.columns, table.columns[-1])
        return table

    def blank_short_rows(self, columns: list[Column], last: Column) -> None:
        """Spaces don't show which cell of a short row is the missing one, so none of its cells can be trusted."""
        if self.aligned and (short := pd.isna(last.values)).any():
            for column in columns:
                column.values = np.where(short, np.nan, column.values)

    def read(self, places: Sequence[int] | None = None) -> list[Values]:
        """These columns or all, with every line as a row, so that a row's place gives its number."""
        width = len(self.header)
        first_line = bytes(self.text[:100_000]).partition(b"\n")[0].decode(errors="replace")
        # pandas would take the extra cells of a long first row for an index, so a copy gets a harmless one.
        in_place = self.path and places is None and len(split_cells(first_line, self.separator)) == width
        harmless = self.separator.join(["0"] * width).encode()
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                self.path if in_place else io.BytesIO(b"\n".join([harmless, self.text])),
                skiprows=self.first_row - 1 if in_place else 0,
                compression=None,
                sep=r"\s+" if self.separator == " " else self.separator,
                header=None,
                names=range(width),
                usecols=None if places is None else places,
                dtype=dict.fromkeys(self.words, object),
                decimal=self.decimal or ".",
                skipinitialspace=any(b" " in piece for piece in pieces(self.text)),  # it slows pandas by a fifth
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[""],
            )
        columns = (frame[place] for place in places or range(width))
        return [
            column.to_numpy(None if column.dtype.kind in "iuf" else object)[0 if in_place else 1 :]
            for column in columns
        ]

    def filled_rows(self) -> Mask:
        """Which lines hold anything. Refuses a line with too many cells."""
        width, separator, filled = len(self.header), self.separator.encode(), []
        for row, line in enumerate(io.BytesIO(self.text), self.first_row):
            filled.append(bool(line.strip(separator + b" \t\n")))
            if (len(line.split()) - 1 if separator == b" " else line.count(separator)) >= width:
                cells = split_cells(line.decode(), self.separator)
                if any(cell.strip() for cell in cells[width:]):
                    raise InputError(
                        _("{name}, row {row}: there are more cells than the {width} of the other rows.").format(
                            name=self.name, row=row, width=width
                        )
                    )
        return np.array(filled)


def pieces(text: bytes | memoryview) -> Iterator[bytes]:
    """Parts so short that they stay in the processor's cache from one search to the next."""
    return (bytes(text[block]) for block in blocks(len(text), 120_000))


def split_cells(line: str, separator: str) -> list[str]:
    """Empty for a line with a cell of absurd length."""
    line = line.replace("\t", " ").strip() if separator == " " else line
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


class _LargeTable(Table):
    """Reads a column only when it is needed."""

    def __init__(self, body: Body) -> None:
        filled = body.filled_rows()
        lines = io.BytesIO(body.text)
        head = replace(body, text=b"".join(islice(lines, HEAD_ROWS))).read(range(len(body.header)))
        lines.seek(0)
        above = max(0, int(np.flatnonzero(filled)[-1]) - HEAD_ROWS)
        tail = replace(
            body, text=b"".join(islice(lines, above, None)), first_row=body.first_row + above, path=None
        ).whole_table()
        filled[tail.row_numbers[-1] - body.first_row + 1 :] = False  # closing totals and notes
        rows = np.flatnonzero(filled).astype(np.int32) + body.first_row
        refuse_too_many(body.name, len(rows))
        columns: list[Column] = [
            _LateColumn(self, title, place + 1, values[filled[:HEAD_ROWS]])
            for place, (title, values) in enumerate(zip(body.header, head, strict=True))
        ]
        super().__init__(body.name, columns, rows, tail.summaries, notices=tail.notices)
        self._body, self._filled = body, filled

    def fetch(self, columns: Iterable[Column]) -> None:
        wanted = {*columns, self.columns[-1]} if self._body.aligned else set(columns)
        if unread := [column for column in wanted if "values" not in vars(column)]:
            for column, values in zip(unread, self._body.read([each.position - 1 for each in unread]), strict=True):
                column.values = values[self._filled]
            self._body.blank_short_rows(unread, self.columns[-1])


class _LateColumn(Column):
    def __init__(self, table: Table, title: str, position: int, head: Values) -> None:
        self._table, self.title, self.position, self._head = table, title, position, head

    @property
    def head(self) -> Values:
        return self._head

    @cached_property
    def values(self) -> Values:  # type: ignore[override]
        self._table.fetch([self])
        return self.values
