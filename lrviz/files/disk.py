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
from lrviz.i18n import N_, _

LARGEST_FILE = 1_000_000_000
_SHARING_VIOLATION = 32  # Windows' number for a file that another program has open

_CANNOT_OPEN = {
    errno.ENOENT: N_("Cannot open {name}: no such file or directory."),
    errno.EISDIR: N_("Cannot open {name}: it is a directory."),
    errno.EACCES: N_("Cannot open {name}: permission denied."),
    errno.EPERM: N_("Cannot open {name}: permission denied."),
    errno.ENOTDIR: N_("Cannot open {name}: a part of its path is not a folder."),
    errno.ENAMETOOLONG: N_("Cannot open {name}: the file name is too long."),
    errno.ELOOP: N_("Cannot open {name}: there are too many levels of symbolic links."),
    errno.EIO: N_("Cannot open {name}: the disk reports an input/output error."),
}
_CANNOT_WRITE = {
    errno.ENOENT: N_("Cannot write {name}: its folder does not exist."),
    errno.ENOSPC: N_("Cannot write {name}: no space left on device."),
    errno.EDQUOT: N_("Cannot write {name}: the disk quota is exceeded."),
    errno.EROFS: N_("Cannot write {name}: the disk is read-only."),
    errno.EACCES: N_("Cannot write {name}: permission denied."),
    errno.EPERM: N_("Cannot write {name}: permission denied."),
    errno.ENOTDIR: N_("Cannot write {name}: a part of its path is not a folder."),
    errno.ENAMETOOLONG: N_("Cannot write {name}: the file name is too long."),
    errno.ELOOP: N_("Cannot write {name}: there are too many levels of symbolic links."),
    errno.EIO: N_("Cannot write {name}: the disk reports an input/output error."),
}


def cannot_open(name: str, error: OSError) -> InputError:
    if _is_open_elsewhere(error):
        refusal = _("Cannot open {name}: another program, such as Excel, has it open; close it there and try again.")
        return InputError(refusal.format(name=name))
    if error.errno in _CANNOT_OPEN:
        return InputError(_(_CANNOT_OPEN[error.errno]).format(name=name))
    return InputError(_("Cannot open {name}: the system says “{cause}”.").format(name=name, cause=cause_of(error)))


def cannot_write(name: str, error: OSError) -> InputError:
    if _is_open_elsewhere(error):
        refusal = _("Cannot write {name}: another program, such as Excel, has it open; close it there and try again.")
        return InputError(refusal.format(name=name))
    if error.errno in _CANNOT_WRITE:
        return InputError(_(_CANNOT_WRITE[error.errno]).format(name=name))
    return InputError(_("Cannot write {name}: the system says “{cause}”.").format(name=name, cause=cause_of(error)))


def _is_open_elsewhere(error: OSError) -> bool:
    """Windows calls this “permission denied” too. Renaming the file to its own name tells the two apart."""
    name = error.filename2 or error.filename
    if error.errno != errno.EACCES or not name:
        return False
    try:
        if Path(name).is_file():
            Path(name).rename(name)
    except OSError as refusal:
        return getattr(refusal, "winerror", None) == _SHARING_VIOLATION
    return False


def cause_of(error: OSError) -> str:
    """The system's own words, to be quoted where we have no sentence for the error."""
    return error.strerror or str(error)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = path.stat().st_size > LARGEST_FILE
            raw = b"" if too_large else file.read(-1 if path.is_file() else LARGEST_FILE + 1)
    except OSError as error:
        raise cannot_open(path.name or str(path), error) from error
    if too_large or len(raw) > LARGEST_FILE:
        raise InputError(_("{name} is larger than the limit of 1 GB.").format(name=path.name))
    if not raw or raw.isspace():
        raise InputError(_("{name} is empty.").format(name=path.name))
    return raw


def refuse_oversized_archive(archive: zipfile.ZipFile, name: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
        raise InputError(_("{name} unpacks to more than the limit of 1 GB.").format(name=name))


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    """One sentence for whatever a format's library raises on a broken file, which can be nearly anything."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            _("{name} is damaged, protected or of a kind that lrviz cannot read.").format(name=name)
        ) from error


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on the disk."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at its file
    draft = target.parent / f".lrviz-{uuid.uuid4().hex}.tmp"
    try:
        if exists(target):
            if not target.is_file():
                raise InputError(_("Cannot write {name}: it is not a file.").format(name=path.name))
            if not os.access(target, os.W_OK):
                raise InputError(_("Cannot write {name}: it is read-only.").format(name=path.name))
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
        raise cannot_write(path.name, error) from error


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
        raise InputError(
            _("Writing {name} would overwrite a file that is in use here; choose another name.").format(
                name=output.name
            )
        )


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
    if path.suffix.lower() in endings:
        return path.suffix.lower()
    *others, last = endings
    if not others:
        raise InputError(_("{name} must end in {ending}.").format(name=path.name, ending=last))
    raise InputError(
        _("{name} must end in {others} or {last}.").format(name=path.name, others=", ".join(others), last=last)
    )
