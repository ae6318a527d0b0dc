"""Tables that name their own columns: JSON, Stata and SPSS."""

import io
import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError
from lrviz.files.export import weights
from lrviz.files.formats.spreadsheets import cell_values
from lrviz.files.meaning.cells import as_name, class_key
from lrviz.files.meaning.sentinels import blank_labelled_gaps
from lrviz.files.table import Table, widened
from lrviz.files.text.decoding import decoded_words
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
    """Records, alone or under a key, or what pandas' `to_json` writes. Named rows look just like columns."""
    if isinstance(document, list):
        return pd.json_normalize(document) if isinstance(document[0], dict) else pd.DataFrame(document)
    if "columns" in document and "data" in document:
        return pd.DataFrame(document["data"], columns=document["columns"])
    lists = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(lists) == 1:
        return pd.json_normalize(lists[0])
    return pd.DataFrame.from_dict(document, orient="index" if all(map(str.isdigit, document)) else "columns")


def read_labelled(raw: bytes, name: str, encoding: str | None) -> Table:
    """Stata and SPSS. The cells keep their stored codes, which the value labels only name."""
    import pyreadstat  # slow to import

    # ReadStat gives up on the whole file at one bad byte. Latin-1 has none, and keeps the bytes for us to decode.
    read = partial(pyreadstat.read_sav if SPSS.match(raw) else pyreadstat.read_dta, encoding="ISO-8859-1")
    about = read(io.BytesIO(raw), metadataonly=True)[1]
    keys, types, labels = about.column_names, about.readstat_variable_types, about.variable_value_labels
    # Stata's long strings have no width, and ReadStat takes them for UTF-8 whatever it is told.
    long = [key for key in keys if types[key] == "string" and not about.variable_storage_width[key]]
    try:
        frame, lost = read(io.BytesIO(raw))[0], []
    except UnicodeDecodeError:
        lost = long
        frame = read(io.BytesIO(raw), usecols=[key for key in keys if key not in long])[0].reindex(columns=keys)
    worded = [key for key in keys if types[key] == "string" and key not in long]
    words = {*keys, *(word for key in worded for word in frame[key].dropna().unique())}
    words |= {str(part) for names in labels.values() for pair in names.items() for part in pair}
    texts, notices = decoded_words(words, name, encoding or _declared_encoding(raw))

    def text(word: Any) -> Any:
        return texts.get(word, word)

    for key in keys:
        if key in worded:
            frame[key] = frame[key].map(text)
        elif types[key] == "float" and frame[key].dtype == float:  # and not a date
            frame[key] = widened(frame[key].to_numpy(np.float32))
    table = _from_frame(frame.rename(columns=text), name)
    for column in table.columns:
        if names := labels.get(keys[column.position - 1]):
            column.value_labels = {class_key(str(text(code))): as_name(text(word)) for code, word in names.items()}
            blank_labelled_gaps(column)
    table.is_text = True
    table.notices += notices
    if lost:
        message = _("These columns of long text (strL) are not in UTF-8, and were left empty: {names}.")
        table.notices.append(message.format(names=", ".join(map(text, lost))))
    return table


def _declared_encoding(raw: bytes) -> str | None:
    """Stata declares none before version 14. Windows-1252 is also what ReadStat says of an SPSS file without one."""
    import pyreadstat

    if SPSS.match(raw):
        with suppress(pyreadstat.ReadstatError):  # its own names are not in that encoding
            declared: str | None = pyreadstat.read_sav(io.BytesIO(raw), metadataonly=True)[1].file_encoding
            return None if declared == "WINDOWS-1252" else declared
    return "utf-8" if re.match(rb"<stata_dta><header><release>(?!117)", raw) else None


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
