"""Bringing data in: files, recent files, dropped files and pasted text."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.core.model.basis import Basis
from lrviz.core.training.settings import OPTIONS, WINDOW_DEFAULTS, Settings
from lrviz.explain.captions import data_notices
from lrviz.files.choices import Reading, Selection
from lrviz.files.export import weights
from lrviz.files.printed import weights_in_place_of_a_table
from lrviz.files.workspaces import archive
from lrviz.i18n import _, paragraph
from lrviz.ui.controls.training import describe_changes
from lrviz.ui.dialogs.picker import Attempt, Picker, attempt
from lrviz.ui.feed import Notice
from lrviz.ui.shell.store import Store
from lrviz.workspace import editing, presenting, running
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Slide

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
    opened_workspace = Signal(object, object, object)  # its path, its `stamp` from before it was read, its `Contents`

    def __init__(self, window: QWidget, store: Store, memory: QSettings) -> None:
        super().__init__(window)
        self._window, self._store, self._memory = window, store, memory
        self._last: tuple[int, Attempt] | None = None  # the last table, with the id of the points that it gave
        self._test_file: Path | None = None  # that was added to the last table
        self.picker: Picker | None = None
        self.inputs: set[Path] = set()  # every file that was opened, which no export may replace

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

            def opened(contents: Contents) -> None:
                self._note_input(path)
                self.opened_workspace.emit(path, before, contents)

            self.open_workspace(partial(archive.read_workspace, path), opened)
        else:
            self._read(path)

    def open_workspace(
        self,
        read: Callable[[], Contents],
        then: Callable[[Contents], None] = lambda contents: None,
        is_own: bool = True,
        keeps_slides: bool = False,
    ) -> None:
        def done(contents: Contents) -> None:
            self._store.do(presenting.open_workspace, contents, is_own, keeps_slides)
            then(contents)

        self._store.jobs.start("open", _("Opening the workspace"), lambda progress: read(), done)

    def start_afresh(self) -> None:
        """As the window first opens, without slides."""
        self.open_workspace(lambda: Contents(Slide(Scene.of_example("matched"), plays=True)), is_own=False)

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData())

    def take(self, offered: QMimeData | None) -> None:
        """What was dropped or pasted: files, or cells from a spreadsheet."""
        files = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()] if offered else []
        if (
            offered
            and "learner" in self._store.state.display.views
            and not self._store.state.scene.learner
            and not files
        ):
            self._check(offered.text())
        elif files:
            self.open(*map(Path, files))
        elif offered and offered.text().strip():
            self._read(offered.text())
        else:
            raise InputError(_("There is no table to paste: copy two columns of numbers and one of labels first."))

    def choose_columns(self, most: int | None = None) -> None:
        if not (source := self._source()):
            raise InputError(_("These points no longer have their table; open the file again to choose other columns."))
        self._ask(source, None if self._store.state.scene.data.test is None else self._test_file)
        if most and self.picker:
            self.picker.tick(source.features[:most])

    def browse_test_set(self) -> None:
        filters = _("Data ({endings});;All files (*)").format(endings=_ENDINGS.removesuffix(" *.lrviz"))
        if name := QFileDialog.getOpenFileName(self._window, _("Add a test set"), str(self.folder), filters)[0]:
            self.add_test_set(Path(name))

    def add_test_set(self, path: Path, notices: Sequence[str] = ()) -> None:
        """Its rows take the place of any test points. Its own notices follow the given ones."""
        source, data, points_id = self._source(), self._store.state.scene.data, self._store.state.points_id
        reading = replace(source.reading, sheet=None) if source else Reading()
        data = source.loaded.data if source and source.loaded else data  # under the file's own names
        layout = source.loaded.layout if source and source.loaded else None

        def work(progress: Progress) -> "SecondFile":
            from lrviz.files.reader import read_table  # pandas is slow to import
            from lrviz.files.second_file import read_test_set

            return read_test_set(read_table(path, reading, progress), data, layout)

        def done(test: "SecondFile") -> None:
            if self._store.state.points_id == points_id:  # or else other data arrived while the file was read
                self.inputs.add(path.absolute())
                self._test_file = path
                self._store.do(editing.add_test_set, test.data)
                self._store.tell(paragraph([*notices, *test.notices]))

        self._store.jobs.start("open", _("Reading"), work, done)

    def _source(self) -> Attempt | None:
        """How the points on screen were read, if their table is still at hand."""
        return self._last[1] if self._last and self._last[0] == self._store.state.points_id else None

    def _start_from(self, path: Path) -> None:
        with self._store.refusing():
            self._store.do(running.configure, start=weights.read_start(path))
            self.inputs.add(path.absolute())

    def _note_input(self, path: Path) -> None:
        self.inputs.add(path.absolute())
        self.remember(path)

    def _read(self, *sources: Path | str, test_file: Path | None = None) -> None:
        scene = self._store.state.scene
        count = len(Basis(len(scene.data.columns), scene.settings.degree))
        are_awaited = "learner" in scene.display.views
        printed = len(sources) == 1 and len(scene.data) and weights_in_place_of_a_table(sources[0], count, are_awaited)
        if printed:
            self._check(printed)
            return
        first = Attempt(sources, Reading(), Selection())
        self._store.jobs.start("open", _("Reading"), partial(attempt, first), partial(self._on_read, test_file))

    def _check(self, printed: str) -> None:
        self._store.do(running.bring_weights, printed)
        self._store.triggered.emit("view_learner")

    def _on_read(self, test_file: Path | None, result: Attempt) -> None:
        if result.loaded:
            self._accept(result, test_file)
        elif result.problem and not result.may_be_answered:
            self._store.refuse(result.problem)
        else:
            self._ask(result, test_file)

    def _read_with_test_set(self, training: Path, test: Path) -> None:
        if self.picker:
            self.picker.reject()
        self._read(training, test_file=test)

    def _ask(self, start: Attempt, test_file: Path | None = None) -> None:
        if self.picker:
            self.picker.reject()
        self.picker = Picker(self._window, self._store.jobs, start, partial(self._accept, test_file=test_file))
        self.picker.finished.connect(self._forget_picker)
        self.picker.split.connect(self._read_with_test_set)
        self.picker.open()

    def _forget_picker(self) -> None:
        self.picker = None

    def _accept(self, result: Attempt, test_file: Path | None = None) -> None:
        """A `test_file` is read again with the new columns, unless a rule now picks the test rows."""
        assert result.table and result.loaded
        loaded, store, earlier, source = result.loaded, self._store, self._store.state.scene, self._source()
        is_same_table = source is not None and source.sources is result.sources
        store.do(editing.open_table, loaded.data, result.origin, is_same_table)
        points_id = store.state.points_id
        self._last, self._test_file = (points_id, replace(result, selection=loaded.selection)), None
        for path in result.paths:
            self._note_input(path)
        left_behind = None if is_same_table or earlier.is_from_lesson else earlier.settings

        def report() -> None:
            if store.state.points_id != points_id:  # other data came before the fits
                return
            notices = loaded.notices + (data_notices(store.state.run.problem) if store.state.run else [])
            if test_file and loaded.data.test is None:
                self.add_test_set(test_file, notices)
            self._report(notices, left_behind)

        store.when_fitted(report)

    def _report(self, notices: list[str], earlier: Settings | None) -> None:
        """What there is to say about a table, and the offer of the settings that stayed behind."""
        offers = []
        if earlier and not isinstance(earlier.start, str):  # weights suit one data set only
            earlier = replace(earlier, start=WINDOW_DEFAULTS.start)
        if earlier and (changed := describe_changes(earlier, OPTIONS)):
            notices = [
                *notices,
                _("This table starts from the default settings, without: {settings}.").format(settings=changed),
            ]
            take_over = partial(self._store.do, running.configure, **vars(earlier))
            offers.append(("earlier_settings", _("Use them again"), take_over))
        if notices:
            self._store.noticed.emit(Notice(paragraph(notices), offers=tuple(offers)))
