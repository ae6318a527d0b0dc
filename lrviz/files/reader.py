"""The one way in for files and pasted text."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

from lrviz.core.basics import Progress, no_progress
from lrviz.files.choices import Reading
from lrviz.files.disk import damage_reported, read_bytes, refuse_oversized_archive
from lrviz.files.formats import arrays, foreign, records, spreadsheets
from lrviz.files.table import Table
from lrviz.files.text.lines import read_text
from lrviz.i18n import _

_HEAD = 4096  # the bytes that tell a format


def read_table(source: Path | str, reading: Reading | None = None, progress: Progress = no_progress) -> Table:
    """Read a file, given as a `Path`, or pasted text. The contents decide the format, not the file's ending."""
    reading = reading or Reading()
    if isinstance(source, str):
        name, raw = _("The pasted text"), source.encode(errors="replace")
        reading = replace(reading, encoding="utf-8")
    else:
        name, raw = source.name, read_bytes(source)
    with damage_reported(name):
        table = _read_by_signature(raw, name, reading, progress)
    path = source.absolute() if isinstance(source, Path) and source.is_file() else None  # a pipe reads only once
    return table or read_text(raw, name, reading, progress, path)


def _read_by_signature(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table | None:
    """None for a text table, which has no signature."""
    head = raw[:_HEAD]
    foreign.refuse_known_format(raw, name)
    if head.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(raw))
        refuse_oversized_archive(archive, name)
        if all(member.endswith(".npy") for member in archive.namelist()):
            return arrays.read_numpy(raw, name)
        foreign.refuse_unless_workbook(archive.namelist(), name)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return spreadsheets.read_spreadsheet(raw, name, reading, progress)
    if head.startswith(b"\x93NUMPY"):
        return arrays.read_numpy(raw, name)
    # MATLAB's oldest format has no signature, and its plain text has the same ending.
    if (head.startswith(b"MATLAB ") or name.lower().endswith(".mat")) and b"\0" in head:
        return arrays.read_matlab(raw, name)
    if records.SPSS.match(head) or records.STATA.match(head):
        return records.read_labelled(raw, name, reading.encoding)
    return None
