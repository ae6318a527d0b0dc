"""Asking for a file's name, and writing that file in the background."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.files.disk import refuse_overwriting, require_ending
from lrviz.files.workspaces.archive import is_scene_file, stamp
from lrviz.i18n import _, paragraph
from lrviz.ui.feed import INSTANT, Feed
from lrviz.ui.shell.storage.opening import Opener

_ENDING = re.compile(r"\.[a-z][a-z0-9]{0,4}", re.IGNORECASE)  # “rate 0.5” has none


class Writer(QObject):
    idle = Signal(bool)  # the last write has ended; True if one was refused
    saved = Signal(object, object, object)  # a path, its `stamp`, and the `Contents` of the user's work that it holds

    def __init__(self, window: QWidget, feed: Feed, opener: Opener) -> None:
        super().__init__(window)
        self._window, self._feed, self._opener = window, feed, opener
        self._refused = False
        self.writing: list[Path] = []

    def ask(self, title: str, what: str, kinds: Mapping[str, str], named_after: Path | None = None) -> Path | None:
        """`kinds` has each ending with its format's name. The suggested name is a file's or the table's, and `what`."""
        source = named_after or Path(self._feed.state.origin.title)
        stem = "-".join(filter(None, [source.stem, what])) or "workspace"
        stem = stem.replace(".", "-")  # or a part of it would pass for an ending
        filters = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
        suggested = str(self._opener.folder / stem)
        name, chosen = QFileDialog.getSaveFileName(self._window, title, suggested, ";;".join(filters))
        if not name:
            return None
        has_ending = _ENDING.fullmatch(Path(name).suffix)
        path = Path(name if has_ending else name + filters.get(chosen, next(iter(kinds))))
        require_ending(path, *kinds)
        if not is_scene_file(path):
            refuse_overwriting(path, self._opener.inputs)
        if not has_ending and stamp(path):  # the dialog asked only about the name as it was typed
            buttons = QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No
            question = _("A {ending} file of that name exists. Replace it?").format(ending=path.suffix)
            if QMessageBox.question(self._window, title, question, buttons) != QMessageBox.StandardButton.Yes:
                return None
        return path

    def write(
        self,
        path: Path,
        work: Callable[[Progress], None],
        then: Callable[[], None] = lambda: None,
        tidy: Callable[[], None] = lambda: None,
        needs_ui: bool = False,
        remark: str = "",
    ) -> None:
        """`then` follows success, and `tidy` any outcome. Work that `needs_ui` to draw is never waited for."""

        def done(result: None) -> None:
            then()
            self._feed.tell(paragraph(filter(None, [_("Saved {name}.").format(name=path.name), remark])))

        def failed(error: InputError) -> None:
            self._refused = True
            self._feed.refuse(error)

        def ended() -> None:
            tidy()
            self.writing.remove(path)
            QTimer.singleShot(0, self, self._announce_idle)  # after `done` or `failed`

        self._refused = False
        self.writing.append(path)
        self._feed.jobs.start(path, _("Saving"), work, done, failed, tidy=ended)
        if len(self._feed.state.data) <= INSTANT and not needs_ui:
            self._feed.jobs.wait(path, 0.25)

    def _announce_idle(self) -> None:
        if not self.writing:
            self.idle.emit(self._refused)
