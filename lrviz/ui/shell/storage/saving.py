"""Saving the workspace."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lrviz.files.workspaces import archive
from lrviz.i18n import _
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.writing import Writer
from lrviz.workspace.origin import Origin
from lrviz.workspace.slides import Contents, same_points
from lrviz.workspace.versions import Version


class _Home(NamedTuple):
    """The workspace file that Save goes to."""

    path: Path
    stamp: object  # as this window last saw it
    origin: Origin  # of the points that were on screen
    deck: int | None  # which slides it has, if it has no points but theirs


class Saver(QObject):
    saved = Signal(object)  # a `Version` of the points or the slides that is now in a file
    moved_in = Signal()

    def __init__(self, editor: Editor, player: Player, opener: Opener, writer: Writer) -> None:
        super().__init__(editor)
        self._editor, self._player, self._opener, self._writer = editor, player, opener, writer
        self._workspace = editor.workspace
        self._home: _Home | None = None
        opener.opened_workspace.connect(lambda path, stamp: self._move_in(self._home_at(path), stamp))

    @property
    def path(self) -> Path | None:
        """The file that these points or these slides came from. Saving anything else there would lose its points."""
        home, workspace = self._home, self._workspace
        if home and (home.origin is workspace.history.base_origin or home.deck == workspace.deck.version.subject):
            return home.path
        return None

    def save(self, ask: bool = False) -> Path | None:
        """Unasked, it only overwrites `path`, and only if nobody else has since."""
        if self._home:
            self._editor.jobs.wait(self._home.path)  # our own last save must not pass for another window's
        workspace, title = self._workspace, _("Save workspace")
        with self._player.held():
            path = None if ask else self.path
            if self._home and path and archive.stamp(path) not in (self._home.stamp, None):
                changed = _("{name} has been changed from elsewhere, so save under another name.")
                title, path = changed.format(name=path.name), None
                self._editor.tell(title)
            path = path or self._ask(title)
            if path:
                deck = workspace.deck
                versions = [workspace.history.version, deck.version, *(slide.points for slide in deck.slides)]
                self._write(path, workspace.contents(), versions, self._home_at(path))
        return path

    def save_aside(self, contents: Contents, version: Version) -> Path | None:
        """Save work that is not in the window."""
        if path := self._ask(_("Save workspace")):
            self._write(path, contents, [version], None)
        return path

    def _ask(self, title: str) -> Path | None:
        return self._writer.ask(title, "", {archive.ENDING: _("lrviz workspace")}, self.path)

    def _home_at(self, path: Path) -> _Home:
        workspace = self._workspace
        only_slides = any(same_points(workspace.data, slide.data) for slide in workspace.slides)
        return _Home(path, None, workspace.history.base_origin, workspace.deck.version.subject if only_slides else None)

    def _move_in(self, home: _Home, stamp: object) -> None:
        self._home = home._replace(stamp=stamp)
        self.moved_in.emit()

    def _write(self, path: Path, contents: Contents, versions: list[Version], home: _Home | None) -> None:
        def saved() -> None:
            if home:
                self._move_in(home, archive.stamp(path))
            self._opener.remember(path)
            for version in versions:
                self.saved.emit(version)

        self._writer.write(path, lambda progress: archive.write_workspace(path, contents), saved)
