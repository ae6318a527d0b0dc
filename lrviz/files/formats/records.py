"""Tables that name their own columns: JSON, Stata and SPSS."""

import io
import json
import re
from typing import Any

import pandas as pd

from lrviz.core.basics import InputError
from lrviz.files.export import weights
from lrviz.files.formats.spreadsheets import cell_values
from lrviz.files.table import Table
from lrviz.i18n import _

_JSON = re.compile(rb'\s*((\[\s*)?\{\s*"|\[\s*\[)')
SPSS = re.compile(rb"\$FL[23]")
STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01")


def read_json(text: bytes, name: str) -> Table | None:
    """None for other text, even rows in brackets such as numpy prints."""
    if not _JSON.match(text):
        return None
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        if b"{" not in text:
            return None
        if error.msg != "Extra data":
            raise InputError(
                _("{name}, row {row}: this is not valid JSON.").format(name=name, row=error.lineno)
            ) from error
        document = [json.loads(line) for line in text.splitlines() if line.strip()]  # JSON Lines
    if isinstance(document, dict) and document.get("format") == weights.FORMAT:
        raise InputError(
            _("{name} holds weights, not a table; give it as the starting weights instead.").format(name=name)
        )
    try:
        frame = _json_frame(document)
    except (ValueError, TypeError) as error:
        raise InputError(
            _("{name} is JSON, but not a list of records or of equally long columns.").format(name=name)
        ) from error
    return _from_frame(frame, name)


def _json_frame(document: Any) -> pd.DataFrame:
    """Records, alone or under a key, or any layout that pandas' `to_json` writes."""
    if isinstance(document, list):
        return pd.json_normalize(document) if isinstance(document[0], dict) else pd.DataFrame(document)
    if "columns" in document and "data" in document:
        return pd.DataFrame(document["data"], columns=document["columns"])
    lists = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(lists) == 1:
        return pd.json_normalize(lists[0])
    return pd.DataFrame.from_dict(document, orient="index" if all(map(str.isdigit, document)) else "columns")


def read_labelled(raw: bytes, name: str) -> Table:
    """Stata and SPSS. Value labels name the classes, but a scale with more values stays a number, to be a feature."""
    import pyreadstat  # slow to import

    frame, about = (pyreadstat.read_sav if SPSS.match(raw) else pyreadstat.read_dta)(io.BytesIO(raw))
    labels = about.variable_value_labels
    sizes = {key: frame[key].nunique() for key in labels if frame[key].dropna().isin(labels[key]).all()}
    fewest = min((size for size in sizes.values() if size > 1), default=0)
    named = {key: frame[key].map(labels[key]) for key, size in sizes.items() if size == fewest}
    return _from_frame(pd.DataFrame({**frame, **named}), name)


def _from_frame(frame: pd.DataFrame, name: str) -> Table:
    header, values = [], []
    for key, column in frame.items():
        if len(column) and all(isinstance(cell, list) for cell in column):  # such as "point": [1.5, 2]
            for place, part in pd.DataFrame(column.tolist()).items():
                header.append(f"{key}{place + 1}")
                values.append(cell_values(part.tolist()))
        else:
            header.append(key if isinstance(key, str) else "")
            values.append(cell_values(column.tolist()))
    table = Table.of(name, header, values)
    table.decimal = "."
    return table
