"""The one way in for files and pasted text."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.files.binary import read_matlab, read_numpy, read_spreadsheet
from lrviz.files.choices import Reading
from lrviz.files.disk import damage_reported, read_bytes, refuse_oversized_archive
from lrviz.files.table import Table
from lrviz.files.text import read_text

PASTED = "The pasted text"


def read_table(source: Path | str, reading: Reading | None = None, progress: Progress = no_progress) -> Table:
    """Read a file, given as a `Path`, or pasted text. The contents decide the format, not the file's ending."""
    reading = reading or Reading()
    if isinstance(source, str):
        return read_text(source.encode(errors="replace"), PASTED, replace(reading, encoding="utf-8"), progress)
    name, raw = source.name, read_bytes(source)
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY", b"MATLAB ")) or source.suffix == ".mat":
        with damage_reported(name):
            table = _read_binary(raw, name, reading, progress)
        if table:
            return table
    return read_text(raw, name, reading, progress)


def _read_binary(raw: bytes, name: str, reading: Reading, progress: Progress) -> Table | None:
    """None for text that only looks like a MATLAB file."""
    if raw.startswith(b"\x93NUMPY"):
        return read_numpy(raw, name)
    if raw.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(raw))
        refuse_oversized_archive(archive, name)
        members = archive.namelist()
        if "workspace.json" in members:
            raise InputError(f"{name} is a workspace, not a table; export its points first.")
        if all(member.endswith(".npy") for member in members):
            return read_numpy(raw, name)
    if raw.startswith((b"PK", b"\xd0")):
        return read_spreadsheet(raw, name, reading, progress)
    return read_matlab(raw, name) if b"\0" in raw[:200] else None
