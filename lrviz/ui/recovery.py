"""A copy of unsaved hand-made points on disk, which is offered back after a crash or a kill."""

import uuid
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, QTimer

from lrviz.core.basics import InputError
from lrviz.core.scene import Scene
from lrviz.files import scenes
from lrviz.ui.changes import Change, Notice
from lrviz.ui.opening import Opener
from lrviz.ui.workspace import Workspace


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone, however long a lecture lasts
    return lock


class Recovery(QObject):
    def __init__(self, workspace: Workspace, opener: Opener, folder: Path) -> None:
        super().__init__(workspace)
        self._workspace, self._opener, self._folder = workspace, opener, folder
        self.path = folder / f"{uuid.uuid4().hex}{scenes.ENDING}"
        self._lock = _lock_of(self.path)
        self._warned = False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._update)
        workspace.changed.connect(self._on_change)

    def offer(self) -> None:
        """The newest copy that no running window owns. It stays on disk until it is restored or discarded."""
        for path in sorted(self._folder.glob(f"*{scenes.ENDING}"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_of(path)
            if lock.tryLock(0):
                lock.unlock()
                offers = (
                    ("Restore", lambda path=path: self._restore(path)),
                    ("Discard", lambda path=path: self._discard(path)),
                )
                self._workspace.noticed.emit(Notice("Points from last time were never saved.", offers=offers))
                return

    def close(self, keep: bool) -> None:
        """Call it once the jobs have ended."""
        self._due.stop()
        self._workspace.changed.disconnect(self._on_change)
        if keep and (scene := self._workspace.unsaved()):
            self._write_now(scene)
        else:
            self._remove()
        self._lock.unlock()

    def _restore(self, path: Path) -> None:
        def restored() -> None:
            self._workspace.mark_saved(None)
            if self._write_now(self._workspace.scene()):
                self._discard(path)

        self._opener.open_scene(path, restored)

    def _discard(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self.offer()

    def _on_change(self, change: Change) -> None:
        if change & (Change.DATA | Change.DISPLAY | Change.SETTINGS) and not self._due.isActive():
            self._due.start(250 + len(self._workspace.data) // 500)  # a large set is slow to write

    def _update(self) -> None:
        jobs, scene = self._workspace.jobs, self._workspace.unsaved()
        if jobs.is_active("recovery"):
            self._due.start()
        elif scene:
            self._claim()
            title = "Keeping a copy of your points"
            jobs.start("recovery", title, lambda _: scenes.write_scene(self.path, scene), lambda _: None, self._warn)
        else:
            self._remove()

    def _write_now(self, scene: Scene) -> bool:
        self._claim()
        try:
            scenes.write_scene(self.path, scene)
        except InputError as error:
            self._warn(error)
            return False
        return True

    def _claim(self) -> None:
        if not self._lock.isLocked() and QDir().mkpath(str(self._folder)):
            self._lock.tryLock(0)

    def _remove(self) -> None:
        if self._lock.isLocked():
            self.path.unlink(missing_ok=True)

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            self._workspace.refuse(InputError(f"Save your points yourself, as no copy can be kept in {self._folder}."))
