"""Reading within the size limit, and writing so that a failure leaves the old file whole."""

import errno
import os
import shutil
import tempfile
import unicodedata
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lrviz.core.basics import InputError

LARGEST_FILE = 1_000_000_000


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > LARGEST_FILE
            raw = b"" if too_large else file.read(-1 if path.is_file() else LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"Cannot open {path.name or path}: {cause_of(error)}.") from error
    if too_large or len(raw) > LARGEST_FILE:
        raise InputError(f"{path.name} is larger than the limit of 1 GB.")
    if not raw or raw.isspace():
        raise InputError(f"{path.name} is empty.")
    return raw


def refuse_oversized_archive(archive: zipfile.ZipFile, name: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
        raise InputError(f"{name} unpacks to more than the limit of 1 GB.")


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    """One sentence for whatever a format's library raises on a broken file, which can be nearly anything."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, protected or of a kind that lrviz cannot read.") from error


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on the disk."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at its file
    draft = target.parent / f".lrviz-{uuid.uuid4().hex}.tmp"
    try:
        if exists(target) and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "it is read-only" if target.is_file() else "it is not a file")
        file = draft.open("xb")
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = "its folder does not exist" if error.errno == errno.ENOENT else cause_of(error)
        raise InputError(f"Cannot write {path.name}: {cause}.") from error


def write_text(path: Path, text: str) -> None:
    with atomic(path) as file:
        file.write(text.encode())


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this raises the OSError of a loop of links, or of a name that is too long."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    """No output may take the place of an input or of another output, under whatever name."""
    if any(_same_file(output, other) for other in inputs):
        raise InputError(f"Writing {output.name} would overwrite a file that is in use here; choose another name.")


def _same_file(first: Path, second: Path) -> bool:
    first, second = Path(os.path.realpath(first)), Path(os.path.realpath(second))
    try:
        if first.exists() and second.exists():
            return first.samefile(second)
        return first == second or (first.parent.samefile(second.parent) and _same_name(first, second))
    except OSError:  # reading or writing will say what is wrong with the path
        return False


def _same_name(first: Path, second: Path) -> bool:
    """Whether a folder ignores the difference between two names, which only trying can tell."""
    if len({unicodedata.normalize("NFD", path.name).casefold() for path in (first, second)}) > 1:
        return False
    with tempfile.TemporaryDirectory(prefix=".lrviz-", dir=first.parent) as trial:
        Path(trial, first.name).touch()
        return Path(trial, second.name).exists()


def require_ending(path: Path, *endings: str) -> str:
    """The file's ending, which decides its format."""
    if path.suffix.lower() not in endings:
        raise InputError(f"{path.name} must end in {' or '.join(endings)}.")
    return path.suffix.lower()


def cause_of(error: OSError) -> str:
    cause = error.strerror or str(error)
    return cause[:1].lower() + cause[1:]
