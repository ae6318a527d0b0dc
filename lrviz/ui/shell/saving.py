"""Taking results out: the workspace, weights, tables, pictures and equations."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QFormLayout,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from lrviz.core.basics import InputError, Progress
from lrviz.core.model.logit import Logit
from lrviz.core.studies.learning_curves import LearningCurves
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.files import scenes
from lrviz.files.disk import refuse_overwriting
from lrviz.files.export import tables, weights
from lrviz.ui.controls.widgets import Choice, described, ok_and_cancel
from lrviz.ui.export import pictures
from lrviz.ui.painting.plot import Plot
from lrviz.ui.shell.editor import INSTANT, Workspace
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.player import Player
from lrviz.workspace.edits import Origin, Version
from lrviz.workspace.scene import Scene

_CSV = {".csv": "CSV"}
_WORKSPACE = {scenes.ENDING: "lrviz workspace"}


class _Home(NamedTuple):
    """The workspace file that Save goes to."""

    path: Path
    stamp: object  # as this window last saw it
    origin: Origin  # of the data in it


class Saver(QObject):
    """Each command takes what is on screen when it is chosen, asks for a file, and writes in the background."""

    saved = Signal(object)  # the `Version` of the points that are now in a file
    idle = Signal(bool)  # the last write has ended; True if one was refused

    def __init__(self, window: QWidget, workspace: Workspace, player: Player, opener: Opener) -> None:
        super().__init__(window)
        self._window, self._workspace, self._player, self._opener = window, workspace, player, opener
        self._home: _Home | None = None
        self._size = pictures.PICTURE_SIZE
        self._refused = False
        self.writing: list[Path] = []
        opener.opened_workspace.connect(self._settle_in)

    def save(self, ask: bool = False) -> Path | None:
        """Unasked, it only overwrites the file that this data came from, and only if nobody else has since."""
        history, home, title = self._workspace.history, self._home, "Save workspace"
        if home:
            self._workspace.jobs.wait(home.path)  # our own last save must not pass for another window's
            home = self._home
        with self._player.held():
            scene, version, origin = self._workspace.scene(), history.version, history.base_origin
            path = home.path if home and home.origin is origin and not ask else None
            if home and path and scenes.stamp(path) not in (home.stamp, None):
                self._workspace.tell(f"{path.name} has been changed from elsewhere since you opened or saved it.")
                title, path = f"{path.name} has changed: save under another name", None
            path = path or self._ask(title, "", _WORKSPACE)
        if path:
            self._write_scene(path, scene, version, origin)
        return path

    def save_aside(self, scene: Scene, version: Version) -> Path | None:
        """Save a scene that is not on screen."""
        if path := self._ask("Save workspace", "", _WORKSPACE):
            self._write_scene(path, scene, version, None)
        return path

    def export_weights(self) -> None:
        with self._player.held():
            (run, step), skipped, probe = self._current(), self._workspace.origin.skipped, self._workspace.display.probe
            path = self._ask("Export weights", "weights", {".json": "JSON", ".csv": "CSV", ".py": "Python function"})

        def write(progress: Progress) -> None:
            assert path
            run.solve(progress)
            weights.write_weights(path, weights.weights_document(run, step, skipped, [probe] if probe else []))

        if path:
            self._write(path, write)

    def export_points(self, with_probabilities: bool) -> None:
        data, version = self._workspace.data, self._workspace.history.version
        with self._player.held():
            run, step = self._current() if with_probabilities else (None, None)
            models = [step.logit, run.problem.generative.logit] if run and step else []
            path = self._ask("Export points", "points", _CSV)
        if path:
            self._write(
                path,
                lambda progress: tables.write_points(path, data, models, progress),
                lambda: self.saved.emit(version),
            )

    def export_steps(self) -> None:
        """As far as the table of steps goes."""
        with self._player.held():
            last, scene = self._current()[0].head.index, self._workspace.scene()
            path = self._ask("Export steps", "steps", _CSV)
        if path:
            self._write(path, lambda progress: tables.write_trace(path, scene.run(), last, progress))

    def export_curves(self, curves: LearningCurves | None) -> None:
        if curves is None:
            raise InputError("There are no learning curves yet: open the Curves page to measure them.")
        if path := self._ask("Export learning curves", "curves", _CSV):
            self._write(path, lambda _: tables.write_curves(path, curves))

    def export_picture(self, subjects: Mapping[str, Sequence[Plot]]) -> None:
        with self._player.held():
            dialog = PictureDialog(self._window, list(subjects), self._size)
            accepted = dialog.exec()
            dialog.deleteLater()
            if not accepted:
                return
            self._size, subject = (dialog.sides[0].value(), dialog.sides[1].value()), dialog.subject.value
            pictures.check_size(self._size, ".png")
            if path := self._ask("Export picture", subject.split()[0].lower(), {".png": "PNG", ".svg": "SVG"}):
                picture = pictures.draw(subjects[subject], self._size, path.suffix.lower())
                self._write(path, lambda _: pictures.write_picture(path, picture))

    def export_film(self) -> None:
        workspace = self._workspace
        with self._player.held():
            self._current()
            path = self._ask("Export the run as a GIF", "run", {".gif": "GIF"})
        if path:
            offstage = pictures.Offstage(workspace.scene(), workspace.theme)
            offstage.workspace.show_resampled(workspace.resampled)

            def write(progress: Progress) -> None:
                size = pictures.FILM_SIZE
                offstage.write_film(path, size, progress, lambda draw: workspace.jobs.in_ui_thread(draw, progress))

            self._write(path, write, tidy=offstage.close)

    def copy_equation(self, written: Callable[[Logit], str], generative: bool) -> None:
        run, step = self._current()
        QApplication.clipboard().setText(written(run.problem.generative.logit if generative else step.logit))
        self._workspace.tell("Copied the equation.")

    def _settle_in(self, path: Path, stamp: object) -> None:
        self._home = _Home(path, stamp, self._workspace.history.base_origin)

    def _write_scene(self, path: Path, scene: Scene, version: Version, origin: Origin | None) -> None:
        def saved() -> None:
            if origin:
                self._home = _Home(path, scenes.stamp(path), origin)
            self._opener.remember(path)
            self.saved.emit(version)

        self._write(path, lambda _: scenes.write_scene(path, scene), saved)

    def _current(self) -> tuple[Run, Step]:
        self._workspace.data.require_both_classes()
        assert self._workspace.run and self._workspace.step
        return self._workspace.run, self._workspace.step

    def _ask(self, title: str, what: str, kinds: Mapping[str, str]) -> Path | None:
        stem = "-".join(filter(None, [Path(self._workspace.origin.title).stem, what])) or "workspace"
        filters = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
        name, chosen = QFileDialog.getSaveFileName(
            self._window, title, str(self._opener.folder / stem), ";;".join(filters)
        )
        if not name:
            return None
        has_ending = Path(name).suffix.lower() in kinds
        path = Path(name if has_ending else name + filters.get(chosen, next(iter(kinds))))
        if kinds is not _WORKSPACE:
            refuse_overwriting(path, self._opener.inputs)
        if not has_ending and scenes.stamp(path):  # the dialog asked only about the name as it was typed
            buttons = QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No
            question = f"A {path.suffix} file of that name exists. Replace it?"
            if QMessageBox.question(self._window, title, question, buttons) != QMessageBox.StandardButton.Yes:
                return None
        return path

    def _write(
        self,
        path: Path,
        work: Callable[[Progress], None],
        then: Callable[[], None] = lambda: None,
        tidy: Callable[[], None] = lambda: None,
    ) -> None:
        def done(_: None) -> None:
            then()
            self._workspace.tell(f"Saved {path.name}.")

        def failed(error: InputError) -> None:
            self._refused = True
            self._workspace.refuse(error)

        def ended() -> None:
            tidy()
            self.writing.remove(path)
            QTimer.singleShot(0, self, self._announce_idle)  # after `done` or `failed`

        self._refused = False
        self.writing.append(path)
        self._workspace.jobs.start(path, "Saving", work, done, failed, tidy=ended)
        if len(self._workspace.data) <= INSTANT and path.suffix.lower() != ".gif":
            self._workspace.jobs.wait(path, 0.25)

    def _announce_idle(self) -> None:
        if not self.writing:
            self.idle.emit(self._refused)


class PictureDialog(QDialog):
    def __init__(self, parent: QWidget, subjects: list[str], size: pictures.Size) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export picture")
        self.subject = Choice("Plot", "what to export", {name: name for name in subjects}, lambda _: None)
        self.subject.setMinimumWidth(220)
        form = QFormLayout(self)
        form.addRow("Plot", self.subject)
        self.sides = [described(QSpinBox(), name, "in pixels") for name in ("Width", "Height")]
        for side, pixels in zip(self.sides, size, strict=True):
            side.setRange(*pictures.SIDES)
            side.setValue(pixels)
            side.setSingleStep(100)
            form.addRow(side.accessibleName(), side)
        form.addRow(ok_and_cancel(self, "go on to choose a PNG or SVG file", "export nothing"))
