"""Spreadsheets and array files."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook

from lrviz.core.basics import InputError, Progress
from lrviz.files import cells
from lrviz.files.choices import DECIMALS, ChoiceNeeded, Reading
from lrviz.files.layout import SAMPLE_ROWS, find_layout
from lrviz.files.table import Table, Values, refuse_too_many

_MOST_COLUMNS = 20_000


def read_spreadsheet(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table:
    """The chosen sheet, or the first that holds a table."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    sheets = book.sheet_names
    if reading.sheet is not None and reading.sheet not in sheets:
        raise InputError(f"{name} has no sheet “{reading.sheet}”, only {', '.join(sheets)}.")
    for sheet in sheets if reading.sheet is None else [reading.sheet]:
        progress(0.3)
        rows = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)
        layout = find_layout([[_as_text(cell) for cell in row] for row in rows[:SAMPLE_ROWS]])
        if layout is None:
            continue
        columns = list(zip(*rows[layout.start :], strict=True))
        header = layout.header + [""] * (len(columns) - len(layout.header))
        table = Table.of(name, header, [_cell_values(column) for column in columns], layout.start + 1)
        typed = (cell for row in rows[layout.start : SAMPLE_ROWS] for cell in row if isinstance(cell, str))
        marks = cells.decimal_marks(map(cells.readings, typed))
        table.decimal = DECIMALS[reading.decimal] if reading.decimal else marks.pop() if len(marks) == 1 else None
        table.sheets, table.sheet = sheets, sheet
        return table
    if reading.sheet is not None and len(sheets) > 1:
        raise ChoiceNeeded(f"Sheet “{reading.sheet}” of {name} has no rows with two numbers", "try another --sheet")
    raise InputError(f"{name} has no rows of data: each needs two numbers and a label.")


def read_numpy(raw: bytes, name: str) -> Table:
    try:
        loaded = np.load(io.BytesIO(raw), allow_pickle=False)
        return _from_arrays({"array": loaded} if isinstance(loaded, np.ndarray) else dict(loaded), name)
    except ValueError as error:
        if "allow_pickle" in str(error):
            raise InputError(f"{name} holds pickled objects, which lrviz never loads.") from error
        raise


def read_matlab(raw: bytes, name: str) -> Table:
    from scipy.io import loadmat  # slow to import

    if raw.startswith(b"MATLAB 7.3"):
        raise InputError(f"{name} is in MATLAB's 7.3 format; save it again with the option -v7.")
    arrays = {
        key: value.astype(str) if value.dtype == object and all(isinstance(cell, str) for cell in value.flat) else value
        for key, value in loadmat(io.BytesIO(raw), squeeze_me=True).items()
        if isinstance(value, np.ndarray)
    }
    return _from_arrays({key: value for key, value in arrays.items() if value.dtype.kind in "biufU"}, name)


def _from_arrays(arrays: Mapping[str, Values], name: str) -> Table:
    """X and y if they are there, or else every array with as many rows as the largest."""
    by_letter = {key.lower(): key for key in arrays}
    pair = [by_letter.get("x", ""), by_letter.get("y", "")]
    if all(pair) and np.squeeze(arrays[pair[0]]).ndim == 2:
        arrays = {key: arrays[key] for key in pair}
    arrays = {key: np.squeeze(value) for key, value in arrays.items() if np.squeeze(value).ndim in (1, 2)}
    if not arrays:
        raise InputError(f"{name} holds no table: save the points as X and the labels as y.")
    count = max(max(arrays.values(), key=np.size).shape)
    refuse_too_many(name, count)
    header: list[str] = []
    values: list[Values] = []
    for key, array in arrays.items():
        if array.dtype.names:
            header += array.dtype.names
            values += [array[field] for field in array.dtype.names]
        elif count in array.shape:
            columns = np.atleast_2d(array.T if len(array) == count else array)[:_MOST_COLUMNS]
            names = [key] if len(columns) == 1 else [f"{key}{place + 1}" for place in range(len(columns))]
            header += names if len(arrays) > 1 else [""] * len(columns)
            values += list(columns)
        elif key in pair:
            raise InputError(f"{name}: {key} has {len(array):,} rows, but the other array has {count:,}.")
    if any(column.ndim != 1 or column.dtype.kind not in "biufUS" for column in values):
        raise InputError(f"{name} holds values that are neither real numbers nor text.")
    table = Table.of(name, header, [_array_values(column) for column in values])
    table.decimal = "."
    return table


def _array_values(column: Values) -> Values:
    if column.dtype.kind == "S":
        column = np.char.decode(column, "utf-8", "replace")
    return column.astype(object if column.dtype.kind == "U" else float)


def _as_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _cell_values(column: tuple[Any, ...]) -> Values:
    """Numbers stay numbers, at full precision. Dates and truth values become text."""
    values = [cell if type(cell) in (float, int) else _as_text(cell).strip() or np.nan for cell in column]
    return np.array(values, dtype=object if any(isinstance(value, str) for value in values) else float)
