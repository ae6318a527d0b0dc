"""Unsaved points in the window: their copies on disk, their list in the File menu, and the offer at the start."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from lrviz.core.basics import InputError
from lrviz.i18n import _, ngettext
from lrviz.ui.feed import Notice
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.recovery_folder import RecoveryFolder
from lrviz.workspace.changes import Change
from lrviz.workspace.history import Version
from lrviz.workspace.unsaved import Draft, UnsavedWork


def description(draft: Draft) -> str:
    when = datetime.fromtimestamp(draft.changed).strftime("%Y-%m-%d %H:%M:%S")
    if draft.title:
        text = ngettext("{count:,} point from {name}, {when}", "{count:,} points from {name}, {when}", draft.size)
        return text.format(count=draft.size, name=draft.title, when=when)
    return ngettext("{count:,} point, {when}", "{count:,} points, {when}", draft.size).format(
        count=draft.size, when=when
    )


class Recovery(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, editor: Editor, opener: Opener, folder: Path) -> None:
        super().__init__(editor)
        self._editor = editor
        self._window, self._workspace, self._opener = window, editor.workspace, opener
        self._folder = RecoveryFolder(folder)
        self.work = UnsavedWork(self._folder)
        self._on_screen, self._size = self._workspace.history.version, len(self._workspace.data)
        self._warned = False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._write)
        editor.feed.changed.connect(self._on_change)

    @property
    def screen_is_unsaved(self) -> bool:
        return self.work.holds(self._workspace.history.version)

    def saved(self, version: Version) -> None:
        self.work.saved(version)
        self._write_soon(0)

    def discard(self, key: str) -> None:
        self.work.discard(key)
        self._write_soon(0)

    def offer(self) -> None:
        """The newest set that an earlier window left. It stays on disk until it is saved or discarded."""
        drafts = self.work.abandoned
        if not drafts:
            return
        key = drafts[0].key

        def discard() -> None:
            self.discard(key)
            self.offer()

        restore = partial(self.bring_back, key, self.offer)
        offers = ("restore", _("Restore"), restore), ("discard", _("Discard"), discard)
        sentences = [_("These were never saved: {points}.").format(points=description(drafts[0]))]
        if len(drafts) > 1:
            sentences.append(_("File ▸ Unsaved points lists them with the others."))
        self._editor.notify(Notice(" ".join(sentences), offers=offers))

    def bring_back(self, key: str, then: Callable[[], None] = lambda: None) -> None:
        if not self.work.claim(key) and key not in (draft.key for draft in self.work.own):
            self._editor.refuse(InputError(_("Another window has brought those points back.")))
            return

        def tidy() -> None:
            if key not in (draft.key for draft in self.work.own):  # cancelled or refused, so it is on offer again
                self._folder.release(key)

        self._opener.open_scene(
            partial(self.work.fetch, key), then, draft=key, tidy=lambda: QTimer.singleShot(0, self, tidy)
        )

    def fill(self, menu: QMenu) -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        drafts = self.work.own + self.work.abandoned
        for draft in drafts:
            entry = menu.addMenu(description(draft).replace("&", "&&"))
            back = entry.addAction(_("&Bring back"), partial(self.bring_back, draft.key))
            back.setEnabled(not (self.screen_is_unsaved and draft.key == self._on_screen.draft))
            entry.addAction(_("&Discard"), partial(self.discard, draft.key))
        if len(drafts) > 1:
            menu.addSeparator()
            menu.addAction(_("Discard &all…"), partial(self._discard_all, drafts))
        menu.setEnabled(bool(drafts))

    def close(self) -> None:
        """Call it once the jobs have ended. Whatever is still unsaved stays on disk."""
        self._due.stop()
        self._look()
        self._editor.feed.changed.disconnect(self._on_change)
        try:
            self.work.sync()
        except InputError as error:
            self._warn(error)
        self._due.stop()
        self._folder.close()

    def is_safe(self) -> bool:
        """Whether every unsaved set has its copy on disk, once those that are due have been written."""
        try:
            self.work.sync()
        except InputError:
            return False
        return True

    def _discard_all(self, drafts: list[Draft]) -> None:
        answers = QMessageBox.StandardButton
        question = _("Discard every set of unsaved points?")
        choices = answers.Discard | answers.Cancel
        if (
            QMessageBox.question(self._window, _("Unsaved points"), question, choices, answers.Cancel)
            == answers.Discard
        ):
            for draft in drafts:
                self.discard(draft.key)

    def _on_change(self, change: Change) -> None:
        # In mid-stroke the eraser may be on its way to no points at all, which must not cost the copy its points.
        workspace = self._workspace
        same_set = workspace.history.version.draft == self._on_screen.draft
        erasing = workspace.in_gesture and same_set and len(workspace.data) < self._size
        if change & (Change.DATA | Change.GESTURE | Change.DISPLAY | Change.SETTINGS) and not erasing:
            self._look()

    def _look(self) -> None:
        before, self._on_screen = self._on_screen, self._workspace.history.version
        self._size = len(self._workspace.data)
        self.work.see(self._on_screen, self._workspace.scene())
        displaced = before.draft != self._on_screen.draft and self.work.holds(before)
        if displaced and before.number < self._on_screen.number:
            self._editor.tell(_("Your own points are kept: Undo or File ▸ Unsaved points brings them back."))
        self._write_soon(0 if displaced else 250 + len(self._workspace.data) // 500)  # a large set is slow to write

    def _write_soon(self, milliseconds: int) -> None:
        if not self.work.in_sync and not (milliseconds and self._due.isActive()):
            self._due.start(milliseconds)
        self.changed.emit()

    def _write(self) -> None:
        title = _("Keeping a copy of your points")
        self._editor.jobs.start(
            "recovery", title, lambda progress: self.work.sync(), lambda result: None, self._warn, True
        )

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            refusal = _("Save your points yourself, as no copy can be kept in {folder}.")
            self._editor.refuse(InputError(refusal.format(folder=self._folder.folder)))
