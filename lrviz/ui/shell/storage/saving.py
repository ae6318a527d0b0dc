"""Saving the workspace."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject

from lrviz.files.workspaces import archive
from lrviz.i18n import _
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.writing import Writer
from lrviz.ui.shell.store import Store
from lrviz.workspace.slides import Contents
from lrviz.workspace.state import State


class _Home(NamedTuple):
    """The workspace file that Save goes to."""

    path: Path
    stamp: object  # as this window last saw it
    points_id: int  # of the points that were on screen
    deck_id: int | None  # of its slides, if it has no points but theirs


class Saver(QObject):
    def __init__(self, store: Store, player: Player, opener: Opener, writer: Writer) -> None:
        super().__init__(store)
        self._store, self._player, self._opener, self._writer = store, player, opener, writer
        self._home: _Home | None = None
        opener.opened_workspace.connect(lambda path, stamp, contents: self._move_in(path, stamp, store.state))

    @property
    def path(self) -> Path | None:
        """The file that these points or these slides came from. Saving anything else there would lose its points."""
        home, state = self._home, self._store.state
        return home.path if home and (home.points_id == state.points_id or home.deck_id == state.deck.id) else None

    def save(self, ask: bool = False) -> Path | None:
        """Unasked, it only overwrites `path`, and only if nobody else has since."""
        self._store.jobs.wait("sample")
        if self._home:
            self._store.jobs.wait(self._home.path)  # our own last save must not pass for another window's
        title = _("Save workspace")
        with self._player.held():
            path = None if ask else self.path
            if self._home and path and archive.stamp(path) not in (self._home.stamp, None):
                changed = _("{name} has been changed from elsewhere, so save under another name.")
                title, path = changed.format(name=path.name), None
                self._store.tell(title)
            if path := path or self._ask(title):
                self._write(path, self._store.state.contents, self._store.state)
        return path

    def save_aside(self, contents: Contents) -> Path | None:
        """Save work that is not in the window."""
        if path := self._ask(_("Save workspace")):
            self._write(path, contents, None)
        return path

    def _ask(self, title: str) -> Path | None:
        return self._writer.ask(title, "", {archive.ENDING: _("lrviz workspace")}, self.path)

    def _move_in(self, path: Path, stamp: object, state: State) -> None:
        only_slides = any(state.scene.data.equals(slide.scene.data) for slide in state.deck.slides)
        self._home = _Home(path, stamp, state.points_id, state.deck.id if only_slides else None)

    def _write(self, path: Path, contents: Contents, state: State | None) -> None:
        def saved() -> None:
            if state:
                self._move_in(path, archive.stamp(path), state)
            self._opener.remember(path)
            self._writer.saved.emit(path, archive.stamp(path), contents)

        self._writer.write(path, lambda progress: archive.write_workspace(path, contents), saved)
