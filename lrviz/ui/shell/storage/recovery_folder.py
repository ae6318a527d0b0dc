"""The folder with a workspace file for each unsaved set. A lock beside a file says that a window owns it."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile

from lrviz.core.basics import InputError
from lrviz.files.workspaces import archive
from lrviz.workspace.slides import Contents
from lrviz.workspace.unsaved import Draft


class RecoveryFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._locks: dict[str, QLockFile] = {}

    def abandoned(self) -> list[Draft]:
        drafts = []
        for path in self.folder.glob(f"*{archive.ENDING}"):
            lock = self._lock(path.stem)
            if lock.tryLock(0):
                with suppress(InputError, OSError):  # what can't be read is left as it is
                    drafts.append(Draft(path.stem, *archive.outline(path), path.stat().st_mtime))
                lock.unlock()
        return drafts

    def claim(self, key: str) -> bool:
        if key not in self._locks and QDir().mkpath(str(self.folder)):
            lock = self._lock(key)
            if lock.tryLock(0):
                self._locks[key] = lock
        return key in self._locks

    def release(self, key: str) -> None:
        if lock := self._locks.pop(key, None):
            lock.unlock()

    def read(self, key: str) -> Contents:
        return archive.read_workspace(self._path(key))

    def write(self, key: str, contents: Contents) -> None:
        self.claim(key)
        archive.write_workspace(self._path(key), contents)

    def remove(self, key: str) -> None:
        with suppress(OSError):  # a copy too many does no harm
            self._path(key).unlink()
        self.release(key)

    def close(self) -> None:
        for key in list(self._locks):
            self.release(key)

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}{archive.ENDING}"

    def _lock(self, key: str) -> QLockFile:
        lock = QLockFile(str(self.folder / f"{key}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process is gone, however long a lecture lasts
        return lock
