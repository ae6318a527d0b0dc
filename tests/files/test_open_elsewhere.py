import errno
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from lrviz.core.basics import InputError
from lrviz.files.disk import cannot_open, read_bytes, write_text


@contextmanager
def held_as_by_excel(path):
    """Really so on Windows. Other systems have no such lock, so there Windows' errors are imitated."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    def refusing(method, winerror):
        def refuse(*arguments):
            if str(path) not in map(str, arguments):
                return method(*arguments)
            error = PermissionError(errno.EACCES, "Permission denied", str(path))
            error.winerror = winerror
            raise error

        return refuse

    with pytest.MonkeyPatch.context() as patch:
        for name, winerror in (("open", None), ("replace", 5), ("rename", 32)):
            patch.setattr(Path, name, refusing(getattr(Path, name), winerror))
        yield


@pytest.mark.parametrize(("verb", "use"), [("open", read_bytes), ("write", lambda path: write_text(path, "new"))])
def test_a_file_that_excel_has_open_is_said_to_be_and_stays_whole(tmp_path, verb, use):
    path = tmp_path / "marks.csv"
    path.write_text("old")
    with held_as_by_excel(path), pytest.raises(InputError, match=rf"Cannot {verb} marks\.csv: .* Excel, has it open"):
        use(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("marks.csv", "old")]


def test_a_forbidden_file_is_not_blamed_on_excel(tmp_path):
    path = tmp_path / "marks.csv"
    path.touch()
    error = PermissionError(errno.EACCES, "Permission denied", str(path))
    assert str(cannot_open(path.name, error)) == "Cannot open marks.csv: permission denied."
