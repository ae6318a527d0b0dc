"""Workbooks of Excel and LibreOffice."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from lrviz.core.basics import InputError, Progress
from lrviz.files.choices import DECIMALS, ChoiceNeeded, Reading
from lrviz.files.meaning import cells
from lrviz.files.table import Table, Values
from lrviz.files.text.layout import SAMPLE_ROWS, find_layout, has_numbers, words_layout
from lrviz.i18n import _

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and the last cell, each as a row and a column from 0

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FILLED_CELL = rb'<(?:\w+:)?c [^>]*?r="([A-Z]+)%s"[^>]*(?<!/)>(?!</)'


def read_spreadsheet(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table:
    """The chosen sheet, or the first with a table: a visible one if possible, and then one of three columns."""
    ods_merges = _survey(zipfile.ZipFile(io.BytesIO(raw)), name) if raw.startswith(b"PK") else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    hidden = {sheet.name: sheet.visible != SheetVisibleEnum.Visible for sheet in book.sheets_metadata}
    sheets = sorted(hidden, key=lambda title: hidden[title])
    if reading.sheet is not None and reading.sheet not in sheets:
        raise InputError(
            _("{name} has no sheet “{sheet}”, only {sheets}.").format(
                name=name, sheet=reading.sheet, sheets=", ".join(sheets)
            )
        )
    narrow = worded = None
    for title in sheets if reading.sheet is None else [reading.sheet]:
        if (narrow or worded) and hidden[title]:
            break
        progress(0.3)
        sheet = book.get_sheet_by_name(title, load_merged_cells=ods_merges is None)
        _refuse_far_cell(name, sheet.total_height + 1, sheet.total_width + 1, len(raw))
        rows = sheet.to_python(skip_empty_area=False)
        for (top, left), (bottom, _right) in sheet.merged_cell_ranges if ods_merges is None else ods_merges[title]:
            for row in rows[top + 1 : bottom + 1]:
                row[left : left + 1] = rows[top][left : left + 1]  # a slice, as an empty merge can lie outside
        if table := _find_table(rows, name, reading):
            table.sheets, table.sheet = sheets, title
            if sum(column.numeric for column in table.columns) < 2:
                worded = worded or table  # it may be a sheet of notes, so one with numbers comes first
            elif len(table.columns) >= 3:
                return table
            else:
                narrow = narrow or table
    if table := max(filter(None, [narrow, worded]), key=lambda table: len(table.row_numbers), default=None):
        return table
    if reading.sheet is not None and len(sheets) > 1:
        raise ChoiceNeeded(
            _("Sheet “{sheet}” of {name} has no rows with two numbers.").format(sheet=reading.sheet, name=name),
            _("Try another --sheet."),
        )
    raise InputError(_("{name} has no rows of data: each needs two numbers and a label.").format(name=name))


def _find_table(rows: list[list[Any]], name: str, reading: Reading) -> Table | None:
    sample = [[_as_text(cell) for cell in row] for row in rows[:SAMPLE_ROWS]]
    if has_numbers(sample):
        layout = find_layout(sample) or find_layout(sample, least_numbers=1)
    else:
        layout = words_layout(sample) or find_layout(sample)
    if layout is None:
        return None
    columns = list(zip(*rows[layout.start :], strict=True))
    header = layout.header + [""] * (len(columns) - len(layout.header))
    table = Table.of(name, header, [cell_values(column) for column in columns], layout.start + 1)
    typed = (cell for row in rows[layout.start : SAMPLE_ROWS] for cell in row if isinstance(cell, str))
    marks = cells.decimal_marks(map(cells.readings, typed))
    if reading.decimal:
        table.decimal = DECIMALS[reading.decimal]
    elif len(marks) == 1:
        table.decimal = marks.pop()
    return table


def _survey(archive: zipfile.ZipFile, name: str) -> dict[str, list[Merge]] | None:
    """Measure the sheets before calamine allots memory to each empty cell. It also lacks an .ods file's merges."""
    if "content.xml" in archive.namelist():
        sheets = ElementTree.fromstring(archive.read("content.xml")).iter(f"{_ODS}table")
        return {sheet.attrib[f"{_ODS}name"]: _survey_ods(sheet, name) for sheet in sheets}
    for xml in (archive.read(member) for member in archive.namelist() if re.search(r"worksheets/.*\.xml$", member)):
        if last := re.match(rb"(?s).*" + _FILLED_CELL % rb"(\d+)", xml):
            letters = re.findall(_FILLED_CELL % rb"\d+", xml)
            widest = max(set(letters), key=lambda column: (len(column), column))
            width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(widest)))
            _refuse_far_cell(name, int(last[2]), width, len(letters))
    return None


def _survey_ods(sheet: ElementTree.Element, name: str) -> list[Merge]:
    merges, bottom, width, filled = [], 0, 0, 0
    for row in sheet.iter(f"{_ODS}table-row"):
        bottom, right = bottom + int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
        for cell in row:
            right += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            if len(cell):
                width, filled = max(width, right), filled + 1
                _refuse_far_cell(name, bottom, width, filled)
            if span := cell.get(f"{_ODS}number-rows-spanned"):
                merges.append(((bottom - 1, right - 1), (bottom + int(span) - 2, right - 1)))
    return merges


def _refuse_far_cell(name: str, height: int, width: int, most_filled: int) -> None:
    if height * width > 500_000 + 20 * most_filled:
        raise InputError(
            _(
                "{name} has a cell far from its table, "
                "which stretches a sheet to {height:,} rows and {width:,} columns; "
                "delete that cell, or copy the table and paste it."
            ).format(name=name, height=height, width=width)
        )


def cell_values(column: Sequence[Any]) -> Values:
    """Numbers stay numbers, at full precision. Dates and truth values become text."""
    values = [cell if type(cell) in (float, int) else _as_text(cell).strip() or np.nan for cell in column]
    return np.array(values, dtype=object if any(isinstance(value, str) for value in values) else float)


def _as_text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return "" if cell is None else str(cell)
