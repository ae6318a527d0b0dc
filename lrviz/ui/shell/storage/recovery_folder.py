"""The folder with a workspace file for each unsaved set. A lock beside a file says that a window owns it."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QSysInfo

from lrviz.core.basics import InputError
from lrviz.files.workspaces import archive
from lrviz.workspace.slides import Contents
from lrviz.workspace.unsaved import Copy


class RecoveryFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._locks: dict[str, QLockFile] = {}

    def abandoned(self) -> list[Copy]:
        copies = []
        for path in self.folder.glob(f"*{archive.ENDING}"):
            if not self._is_in_use(path.stem):
                with suppress(InputError, OSError):  # what can't be read is left as it is
                    copies.append(Copy(path.stem, *archive.outline(path), path.stat().st_mtime))
        return copies

    def has(self, key: str) -> bool:
        return archive.stamp(self._path(key)) is not None

    def read(self, key: str) -> Contents:
        return archive.read_workspace(self._path(key))

    def write(self, key: str, contents: Contents) -> None:
        if key not in self._locks and QDir().mkpath(str(self.folder)):
            self._locks[key] = self._lock(key)
            self._locks[key].tryLock(0)
        archive.write_workspace(self._path(key), contents)

    def remove(self, key: str) -> None:
        with suppress(OSError):  # a copy too many does no harm
            self._path(key).unlink()
        lock = self._locks.pop(key, None) or self._lock(key)
        lock.unlock() if lock.isLocked() else lock.removeStaleLockFile()

    def close(self) -> None:
        while self._locks:
            self._locks.popitem()[1].unlock()

    def _is_in_use(self, key: str) -> bool:
        """By a running window. A lock that is empty, as after a power cut, or from another computer proves none."""
        lock = self._lock(key)
        if lock.tryLock(0):
            lock.unlock()
            return False
        process, computer, _program = lock.getLockInfo()
        # On Windows the lock has the computer's short name, in capitals.
        return bool(process > 0 and computer in (QSysInfo.machineHostName(), os.environ.get("COMPUTERNAME")))

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}{archive.ENDING}"

    def _lock(self, key: str) -> QLockFile:
        lock = QLockFile(str(self.folder / f"{key}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process is gone, however long a lecture lasts
        return lock
