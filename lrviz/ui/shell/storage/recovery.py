"""Unsaved work in the window: its copies on disk, their list in the File menu, and the offer at the start."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from lrviz.core.basics import InputError
from lrviz.files.workspaces import archive
from lrviz.i18n import _, ngettext, paragraph
from lrviz.ui.feed import Notice
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.recovery_folder import RecoveryFolder
from lrviz.ui.shell.store import Store
from lrviz.workspace.changes import Change
from lrviz.workspace.edits import Gesture
from lrviz.workspace.slides import Contents
from lrviz.workspace.unsaved import Copy, UnsavedWork

_CHANGES_WORK = Change.HISTORY | Change.DISPLAY | Change.SETTINGS


def description(copy: Copy) -> str:
    when = datetime.fromtimestamp(copy.changed).strftime("%Y-%m-%d %H:%M:%S")
    if copy.slides:
        text = ngettext("{count:,} slide, {when}", "{count:,} slides, {when}", copy.slides)
        return text.format(count=copy.slides, when=when)
    if copy.title:
        text = ngettext("{count:,} point from {name}, {when}", "{count:,} points from {name}, {when}", copy.size)
        return text.format(count=copy.size, name=copy.title, when=when)
    return ngettext("{count:,} point, {when}", "{count:,} points, {when}", copy.size).format(count=copy.size, when=when)


class Recovery(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, store: Store, opener: Opener, folder: Path) -> None:
        super().__init__(store)
        self._window, self._store, self._opener = window, store, opener
        self._folder = RecoveryFolder(folder)
        self.work = UnsavedWork(self._folder, archive.stamp)
        self._points_id, self._deck = store.state.points_id, store.state.deck
        self._warned = False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._write)
        store.changed.connect(self._on_change)

    def saved(self, path: Path, stamp: object, contents: Contents) -> None:
        self.work.saved(path, stamp, contents)
        self.look(is_urgent=True)

    def discard(self, key: str) -> None:
        self.work.discard(key)
        self.look(is_urgent=True)

    def offer(self) -> None:
        """The newest set that an earlier window left. It stays on disk until it is saved or discarded."""
        copies = self.work.abandoned
        if not copies:
            return
        key = copies[0].key

        def discard() -> None:
            self.discard(key)
            self.offer()

        restore = partial(self.bring_back, copies[0], self.offer)
        offers = ("restore", _("Restore"), restore), ("discard", _("Discard"), discard)
        sentences = [_("An earlier window left these unsaved: {points}.").format(points=description(copies[0]))]
        if len(copies) > 1:
            sentences.append(_("File ▸ Unsaved work lists them with the others."))
        self._store.noticed.emit(Notice(paragraph(sentences), offers=offers, outlasts_the_data=True))

    def bring_back(self, wanted: Copy, then: Callable[[], None] = lambda: None) -> None:
        def opened(contents: Contents) -> None:
            self.work.forget(wanted.key)
            self.look(is_urgent=True)
            then()

        self._opener.open_workspace(partial(self.work.fetch, wanted.key), opened, keeps_slides=not wanted.slides)

    def fill(self, menu: QMenu) -> None:
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        menu.clear()
        copies = self.work.own + self.work.abandoned
        for copy in copies:
            entry = menu.addMenu(description(copy).replace("&", "&&"))
            back = entry.addAction(_("&Bring back"), partial(self.bring_back, copy))
            back.setEnabled(copy.key not in self.work.in_the_window)
            entry.addAction(_("&Discard"), partial(self.discard, copy.key))
        if len(copies) > 1:
            menu.addSeparator()
            menu.addAction(_("Discard &all…"), partial(self._discard_all, copies))
        menu.setEnabled(bool(copies))

    def close(self) -> None:
        """Call it once the jobs have ended. Whatever is still unsaved stays on disk."""
        self._due.stop()
        self.look()
        self._store.changed.disconnect(self._on_change)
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

    def _discard_all(self, copies: list[Copy]) -> None:
        answers = QMessageBox.StandardButton
        question = _("Discard all unsaved points and slides?")
        choices = answers.Discard | answers.Cancel
        if QMessageBox.question(self._window, _("Unsaved work"), question, choices, answers.Cancel) == answers.Discard:
            for copy in copies:
                self.discard(copy.key)

    def _on_change(self, change: Change) -> None:
        if not change & _CHANGES_WORK:
            return
        state, earlier_keys = self._store.state, self.work.in_the_window
        earlier_points, self._points_id = self._points_id, state.points_id
        earlier_deck, self._deck = self._deck, state.deck
        self.look(is_urgent=(earlier_points, earlier_deck.id) != (state.points_id, state.deck.id))
        displaced = [copy for copy in self.work.own if copy.key in set(earlier_keys) - set(self.work.in_the_window)]
        if state.future or not state.past or state.past[-1].gesture is Gesture.GO_TO_SLIDE:
            return  # undo needs no explaining, and a lecture is not to be interrupted
        if earlier_deck.id != state.deck.id and any(copy.slides for copy in displaced):
            self._store.tell(_("Your slides are kept: Undo or File ▸ Unsaved work brings them back."))
        elif earlier_deck.id != state.deck.id and earlier_deck.is_own and earlier_deck.slides:
            self._store.tell(_("These take the place of your slides, which Undo brings back."))
        elif displaced and earlier_points != state.points_id:
            self._store.tell(_("Your own points are kept: Undo or File ▸ Unsaved work brings them back."))

    def look(self, is_urgent: bool = False) -> None:
        state = self._store.state
        self.work.see(state)
        if not self.work.in_sync and (is_urgent or not self._due.isActive()):
            self._due.start(0 if is_urgent else 250 + len(state.scene.data) // 500)  # a large set is slow to write
        self.changed.emit()

    def _write(self) -> None:
        title = _("Keeping a copy of your work")
        self._store.jobs.start(
            "recovery", title, lambda progress: self.work.sync(), lambda result: None, self._warn, True
        )

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            refusal = _("Save your work yourself, as no copy can be kept in {folder}.")
            self._store.refuse(InputError(refusal.format(folder=self._folder.folder)))
