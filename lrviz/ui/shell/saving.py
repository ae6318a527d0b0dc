"""Saving the workspace."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from lrviz.files import scenes
from lrviz.i18n import _
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.writing import Writer
from lrviz.workspace.history import Version
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene


class _Home(NamedTuple):
    """The workspace file that Save goes to."""

    path: Path
    stamp: object  # as this window last saw it
    origin: Origin  # of the data in it


class Saver(QObject):
    saved = Signal(object)  # the `Version` of the points that are now in a file

    def __init__(self, editor: Editor, player: Player, opener: Opener, writer: Writer) -> None:
        super().__init__(editor)
        self._editor, self._player, self._opener, self._writer = editor, player, opener, writer
        self._home: _Home | None = None
        opener.opened_workspace.connect(self._settle_in)

    def save(self, ask: bool = False) -> Path | None:
        """Unasked, it only overwrites the file that this data came from, and only if nobody else has since."""
        if self._home:
            self._editor.jobs.wait(self._home.path)  # our own last save must not pass for another window's
        workspace, home, title = self._editor.workspace, self._home, _("Save workspace")
        with self._player.held():
            scene, version, origin = workspace.scene(), workspace.history.version, workspace.history.base_origin
            path = home.path if home and home.origin is origin and not ask else None
            if home and path and scenes.stamp(path) not in (home.stamp, None):
                changed = _("{name} has been changed from elsewhere, so save under another name.")
                title, path = changed.format(name=path.name), None
                self._editor.tell(title)
            path = path or self._ask(title)
        if path:
            self._write(path, scene, version, origin)
        return path

    def save_aside(self, scene: Scene, version: Version) -> Path | None:
        """Save a scene that is not on screen."""
        if path := self._ask(_("Save workspace")):
            self._write(path, scene, version, None)
        return path

    def _ask(self, title: str) -> Path | None:
        return self._writer.ask(title, "", {scenes.ENDING: _("lrviz workspace")})

    def _settle_in(self, path: Path, stamp: object) -> None:
        self._home = _Home(path, stamp, self._editor.workspace.history.base_origin)

    def _write(self, path: Path, scene: Scene, version: Version, origin: Origin | None) -> None:
        def saved() -> None:
            if origin:
                self._home = _Home(path, scenes.stamp(path), origin)
            self._opener.remember(path)
            self.saved.emit(version)

        self._writer.write(path, lambda progress: scenes.write_scene(path, scene), saved)
