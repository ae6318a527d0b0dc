"""Unsaved work in the window: their copies on disk, their list in the File menu, and the offer at the start."""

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
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.recovery_folder import RecoveryFolder
from lrviz.workspace.changes import Change
from lrviz.workspace.history import Gesture
from lrviz.workspace.unsaved import Draft, UnsavedWork
from lrviz.workspace.versions import Version


def description(draft: Draft) -> str:
    when = datetime.fromtimestamp(draft.changed).strftime("%Y-%m-%d %H:%M:%S")
    if draft.slides:
        text = ngettext("{count:,} slide, {when}", "{count:,} slides, {when}", draft.slides)
        return text.format(count=draft.slides, when=when)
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
        self._deck = self._workspace.deck
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._write)
        editor.feed.changed.connect(self._on_change)

    @property
    def in_the_window(self) -> list[str]:
        """The keys of the slides and of the points on screen, as far as they are unsaved."""
        versions = self._workspace.deck.version, self._workspace.history.version
        return [version.draft for version in versions if self.work.holds(version)]

    @property
    def screen_is_unsaved(self) -> bool:
        return bool(self.in_the_window)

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

        restore = partial(self.bring_back, drafts[0], self.offer)
        offers = ("restore", _("Restore"), restore), ("discard", _("Discard"), discard)
        sentences = [_("An earlier window left these unsaved: {points}.").format(points=description(drafts[0]))]
        if len(drafts) > 1:
            sentences.append(_("File ▸ Unsaved work lists them with the others."))
        self._editor.notify(Notice(" ".join(sentences), offers=offers))

    def bring_back(self, wanted: Draft, then: Callable[[], None] = lambda: None) -> None:
        key = wanted.key
        if not self.work.claim(key) and key not in (draft.key for draft in self.work.own):
            self._editor.refuse(InputError(_("Another window has brought that work back.")))
            return

        def tidy() -> None:
            if key not in (draft.key for draft in self.work.own):  # cancelled or refused, so it is on offer again
                self._folder.release(key)

        self._opener.open_workspace(
            partial(self.work.fetch, key), then, draft=wanted, tidy=lambda: QTimer.singleShot(0, self, tidy)
        )

    def fill(self, menu: QMenu) -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        drafts = self.work.own + self.work.abandoned
        for draft in drafts:
            entry = menu.addMenu(description(draft).replace("&", "&&"))
            back = entry.addAction(_("&Bring back"), partial(self.bring_back, draft))
            back.setEnabled(draft.key not in self.in_the_window)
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
        question = _("Discard all unsaved points and slides?")
        choices = answers.Discard | answers.Cancel
        if QMessageBox.question(self._window, _("Unsaved work"), question, choices, answers.Cancel) == answers.Discard:
            for draft in drafts:
                self.discard(draft.key)

    def _on_change(self, change: Change) -> None:
        # In mid-stroke the eraser may be on its way to no points at all, which must not cost the copy its points.
        workspace = self._workspace
        same_set = workspace.history.version.draft == self._on_screen.draft
        erasing = workspace.in_gesture and same_set and len(workspace.data) < self._size
        if change & (Change.DATA | Change.SLIDES | Change.GESTURE | Change.DISPLAY | Change.SETTINGS) and not erasing:
            self._look()

    def _look(self) -> None:
        before, self._on_screen = self._on_screen, self._workspace.history.version
        self._size = len(self._workspace.data)
        self.work.see_points(self._on_screen, self._workspace.scene())
        deck_before, self._deck = self._deck.version, self._workspace.deck
        if self._deck.version != deck_before:
            self.work.see_slides(self._deck)
        displaced = before.draft != self._on_screen.draft and self.work.holds(before)
        # Points on a slide are not at risk, and a lecture is not to be interrupted.
        quiet = self._workspace.history.to_undo is Gesture.GO_TO_SLIDE or before in (
            s.points for s in self._deck.slides
        )
        if deck_before.subject < self._deck.version.subject and self.work.holds(deck_before):
            self._editor.tell(_("Your slides are kept: Undo or File ▸ Unsaved work brings them back."))
        elif displaced and before.number < self._on_screen.number and not quiet:
            self._editor.tell(_("Your own points are kept: Undo or File ▸ Unsaved work brings them back."))
        self._write_soon(0 if displaced else 250 + len(self._workspace.data) // 500)  # a large set is slow to write

    def _write_soon(self, milliseconds: int) -> None:
        if not self.work.in_sync and not (milliseconds and self._due.isActive()):
            self._due.start(milliseconds)
        self.changed.emit()

    def _write(self) -> None:
        title = _("Keeping a copy of your work")
        self._editor.jobs.start(
            "recovery", title, lambda progress: self.work.sync(), lambda result: None, self._warn, True
        )

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            refusal = _("Save your work yourself, as no copy can be kept in {folder}.")
            self._editor.refuse(InputError(refusal.format(folder=self._folder.folder)))
