"""Bringing data in: files, recent files, dropped files and pasted text."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QMimeData, QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.explain.captions import data_notices
from lrviz.files.choices import Reading, Selection
from lrviz.files.export import weights
from lrviz.files.workspaces import archive
from lrviz.i18n import _
from lrviz.ui.dialogs.picker import Attempt, Picker, attempt
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.player import Player
from lrviz.workspace.changes import Change
from lrviz.workspace.edits import Erase, Insert
from lrviz.workspace.history import Gesture
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents
from lrviz.workspace.snapshot import Snapshot
from lrviz.workspace.unsaved import Draft
from lrviz.workspace.versions import new_draft

if TYPE_CHECKING:
    from lrviz.files.second_file import SecondFile

_ENDINGS = (
    "*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xls *.ods *.npy *.npz *.mat *.arff *.json *.jsonl *.dta *.sav "
    "*.libsvm *.svm *.lrviz"
)
_MOST_RECENT = 8


def _is_weights_document(path: Path) -> bool:
    """Only the beginning is searched, because a table of JSON records can be large."""
    if path.suffix.lower() != ".json":
        return False
    try:
        with path.open("rb") as file:
            return bool(re.search(rb'"format"\s*:\s*"%b"' % weights.FORMAT.encode(), file.read(1_000_000)))
    except OSError:
        return False  # the reader will name the cause


class Opener(QObject):
    opened_workspace = Signal(object, object)  # its path, and its `stamp` from before it was read
    test_set_changed = Signal(bool)  # whether there is one

    def __init__(self, window: QWidget, editor: Editor, player: Player, memory: QSettings) -> None:
        super().__init__(window)
        self._editor = editor
        self._window, self._workspace, self._player, self._memory = window, editor.workspace, player, memory
        self._last: tuple[Origin, Attempt] | None = None
        self._test_file: Path | None = None  # that was added to the last table
        self.picker: Picker | None = None
        self.inputs: set[Path] = set()  # every file that was opened, which no export may replace
        Follower(window, editor.feed, Change.DATA, lambda *_unused: self.test_set_changed.emit(self.has_test_set))

    @property
    def has_test_set(self) -> bool:
        return self._workspace.data.test is not None

    @property
    def recent(self) -> list[Path]:
        # One JSON string, because QSettings returns a list of one as a plain string.
        return [Path(name) for name in json.loads(str(self._memory.value("recent", "[]")))]

    @property
    def folder(self) -> Path:
        return self.recent[0].parent if self.recent else Path.cwd()

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys(map(str, [path.absolute(), *self.recent]))
        self._memory.setValue("recent", json.dumps(list(paths)[:_MOST_RECENT]))

    def browse(self) -> None:
        filters = _("Data and workspaces ({endings});;All files (*)").format(endings=_ENDINGS)
        if names := QFileDialog.getOpenFileNames(self._window, _("Open"), str(self.folder), filters)[0]:
            self.open(*map(Path, names))

    def browse_weights(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self._window, _("Start from weights"), str(self.folder), _("Weights (*.json)")
        )[0]:
            self._start_from(Path(name))

    def open(self, path: Path, *others: Path) -> None:
        if others:
            self._read(path, *others)
        elif _is_weights_document(path):
            self._start_from(path)
        elif archive.is_scene_file(path):
            before = archive.stamp(path)

            def opened() -> None:
                self._note_input(path)
                self.opened_workspace.emit(path, before)

            self.open_workspace(partial(archive.read_workspace, path), opened)
        else:
            self._read(path)

    def open_workspace(
        self,
        read: Callable[[], Contents],
        then: Callable[[], None] = lambda: None,
        draft: Draft | None = None,
        tidy: Callable[[], None] = lambda: None,
    ) -> None:
        """Its slides take the place of the window's, unless it is only a `draft` of points."""

        def work(progress: Progress) -> tuple[Snapshot, tuple[Scene, ...], int | None]:
            contents = read()
            scene, place = contents.as_opened()
            return Snapshot.of(scene.on_arrival(), progress), contents.slides, place

        def done(opened: tuple[Snapshot, tuple[Scene, ...], int | None]) -> None:
            saved = opened[0]
            if draft and not draft.slides:
                self._workspace.open(saved, draft.key)
            else:
                self._workspace.open_with_slides(*opened, draft.key if draft else "")
            self._player.arrive(saved.step.index if saved.step else 0, saved.scene.plays)
            then()

        self._editor.jobs.start("open", _("Opening the workspace"), work, done, tidy=tidy)

    def start_afresh(self) -> None:
        """As the window first opens, without slides."""
        self.open_workspace(lambda: Contents(replace(Scene.of_example("matched"), plays=True)))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, offered: QMimeData | None) -> None:
        """What was dropped or pasted: files, or cells from a spreadsheet."""
        files = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()] if offered else []
        if files:
            self.open(*map(Path, files))
        elif offered and offered.text().strip():
            self._read(offered.text())
        else:
            raise InputError(_("There is no table to paste: copy two columns of numbers and one of labels first."))

    def choose_columns(self) -> None:
        if not (source := self._source()):
            raise InputError(_("These points no longer have their table; open the file again to choose other columns."))
        self._ask(source, self._test_file if self.has_test_set else None)

    def browse_test_set(self) -> None:
        filters = _("Data ({endings});;All files (*)").format(endings=_ENDINGS.removesuffix(" *.lrviz"))
        if name := QFileDialog.getOpenFileName(self._window, _("Add a test set"), str(self.folder), filters)[0]:
            self.add_test_set(Path(name))

    def add_test_set(self, path: Path, notices: Sequence[str] = ()) -> None:
        """Its rows take the place of any test points. Its own notices follow the given ones."""
        workspace, source = self._workspace, self._source()
        data, subject = workspace.data, workspace.history.version.subject
        reading = replace(source.reading, sheet=None) if source else Reading()
        layout = source.loaded.layout if source and source.loaded else None

        def work(progress: Progress) -> "SecondFile":
            from lrviz.files.reader import read_table  # pandas is slow to import
            from lrviz.files.second_file import read_test_set

            return read_test_set(read_table(path, reading, progress), data, layout)

        def done(test: "SecondFile") -> None:
            if workspace.history.version.subject != subject:
                return  # other data arrived while the file was read
            self.inputs.add(path.absolute())
            self._test_file = path
            self._editor.begin_gesture()
            try:
                self._erase_test_points(Gesture.ADD_TEST_SET)
                rows = len(workspace.data) + np.arange(len(test.data))
                workspace.edit(Gesture.ADD_TEST_SET, Insert(rows, test.data.points, test.data.labels, test.data.test))
            finally:
                self._editor.end_gesture()
            workspace.show(region=workspace.display.region.following(workspace.data))
            self._editor.tell(" ".join([*notices, *test.notices]))

        self._editor.jobs.start("open", _("Reading"), work, done)

    def remove_test_set(self) -> None:
        self._erase_test_points(Gesture.REMOVE_TEST_SET)

    def _erase_test_points(self, gesture: Gesture) -> None:
        if (test := self._workspace.data.test) is not None:
            self._workspace.edit(gesture, Erase(np.flatnonzero(test)))

    def _source(self) -> Attempt | None:
        """How the points on screen were read, if their table is still at hand."""
        return self._last[1] if self._last and self._last[0] is self._workspace.history.base_origin else None

    def _start_from(self, path: Path) -> None:
        with self._editor.refusing():
            self._workspace.configure(start=weights.read_start(path))
            self.inputs.add(path.absolute())

    def _note_input(self, path: Path) -> None:
        self.inputs.add(path.absolute())
        self.remember(path)

    def _read(self, *sources: Path | str, test_file: Path | None = None) -> None:
        first = Attempt(sources, Reading(), Selection())
        self._editor.jobs.start("open", _("Reading"), partial(attempt, first), partial(self._on_read, test_file))

    def _on_read(self, test_file: Path | None, result: Attempt) -> None:
        if result.loaded:
            self._accept(result, test_file)
        elif result.problem and not result.may_be_answered:
            self._editor.refuse(result.problem)
        else:
            self._ask(result, test_file)

    def _read_with_test_set(self, training: Path, test: Path) -> None:
        if self.picker:
            self.picker.reject()
        self._read(training, test_file=test)

    def _ask(self, start: Attempt, test_file: Path | None = None) -> None:
        if self.picker:
            self.picker.reject()
        self.picker = Picker(self._window, self._editor.jobs, start, partial(self._accept, test_file=test_file))
        self.picker.finished.connect(self._forget_picker)
        self.picker.split.connect(self._read_with_test_set)
        self.picker.open()

    def _forget_picker(self) -> None:
        self.picker = None

    def _accept(self, result: Attempt, test_file: Path | None = None) -> None:
        """A `test_file` is read again with the new columns, unless a rule now picks the test rows."""
        assert result.table and result.loaded
        loaded, workspace = result.loaded, self._workspace
        origin = result.origin
        self._last = origin, replace(result, selection=loaded.selection)
        self._test_file = None
        if result.paths:
            workspace.load(loaded.data, origin)
            for path in result.paths:
                self._note_input(path)
        else:
            workspace.load(loaded.data, origin, new_draft())  # no file has these points
        if notices := loaded.notices + (data_notices(workspace.run.problem) if workspace.run else []):
            self._editor.tell(" ".join(notices))
        if test_file and loaded.data.test is None:
            self.add_test_set(test_file, notices)
