"""Taking results out: weights, tables, pictures and equations."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.files.export import tables, weights
from lrviz.files.workspaces.archive import stamp
from lrviz.i18n import _
from lrviz.ui.dialogs.picture import PictureDialog
from lrviz.ui.export import film, pictures
from lrviz.ui.export.handout import Handout
from lrviz.ui.export.offstage import InUiThread, Offstage
from lrviz.ui.export.still import write_still
from lrviz.ui.feed import Feed
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.storage.writing import Writer
from lrviz.ui.views.curves import CurvesView
from lrviz.ui.views.folds import folds_of
from lrviz.workspace.slides import Contents, Slide

_CSV = {".csv": "CSV"}


class Exporter(QObject):
    """Each command takes what is on screen when it is chosen, asks for a file, and writes in the background."""

    def __init__(
        self,
        window: QWidget,
        feed: Feed,
        player: Player,
        writer: Writer,
        on_screen: Callable[[], dict[str, QWidget]],
    ) -> None:
        super().__init__(window)
        self._window, self._feed, self._player, self._writer = window, feed, player, writer
        self._on_screen = on_screen

    def export_weights(self) -> None:
        with self._player.held():
            (run, step), state = self._current(), self._feed.state
            kinds = {".json": "JSON", ".csv": "CSV", ".py": _("Python function")}
            path = self._writer.ask(_("Export weights"), "weights", kinds)

        def write(path: Path, progress: Progress) -> None:
            probes = [state.display.probe[: len(state.data.columns)]] if state.display.probe else []
            skipped, folds = state.origin.skipped, folds_of(state.display)
            weights.write_weights(path, weights.weights_document(run, step, skipped, probes, folds, progress))

        if path:
            early = _("They are the weights of step {step:,}, before the run's end.").format(step=step.index)
            self._writer.write(path, partial(write, path), remark="" if run.is_last(step) else early)

    def export_points(self, with_probabilities: bool) -> None:
        self._feed.jobs.wait("sample")
        scene, models = self._feed.state.scene, []
        with self._player.held():
            if with_probabilities:
                run, step = self._current()
                models = [step.logit, run.problem.generative.logit]
            path = self._writer.ask(_("Export points"), "points", _CSV)
        if path:
            self._writer.write(
                path,
                lambda progress: tables.write_points(path, scene.data, models, progress),
                lambda: self._writer.saved.emit(path, stamp(path), Contents(Slide(scene))),
            )

    def export_steps(self) -> None:
        """As far as the table of steps goes."""
        with self._player.held():
            last, scene = self._current()[0].head.index, self._feed.state.scene
            path = self._writer.ask(_("Export steps"), "steps", _CSV)
        if path:
            self._writer.write(path, lambda progress: tables.write_trace(path, scene.run(), last, progress))

    def export_curves(self) -> None:
        view = self._on_screen().get("curves")
        curves = view.study.result if isinstance(view, CurvesView) else None
        if curves is None:
            raise InputError(_("There are no learning curves yet: open Compare ▸ Learning curves to measure them."))
        if path := self._writer.ask(_("Export learning curves"), "curves", _CSV):
            self._writer.write(path, lambda progress: tables.write_curves(path, curves))

    def export_picture(self) -> None:
        kinds = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
        with self._player.held():
            self._export_views(_("Export picture"), kinds, is_film=False)

    def export_film(self) -> None:
        with self._player.held():
            self._current()
            self._export_views(_("Export the run as a GIF"), {".gif": "GIF"}, is_film=True)

    def export_handout(self, workspace_file: Path | None) -> None:
        """Without slides, the scene on screen is the only page."""
        with self._player.held():
            slides = self._feed.state.deck.slides or (self._feed.state.screen,)
            if path := self._writer.ask(_("Export handout"), "handout", {".pdf": "PDF"}, workspace_file):
                handout = Handout(path.stem, slides)
                self._draw(path, partial(handout.write, path), handout.close)

    def copy_equation(self, written: Callable[[Logit], str], generative: bool) -> None:
        run, step = self._current()
        QApplication.clipboard().setText(written(run.problem.generative.logit if generative else step.logit))
        self._feed.tell(_("Copied the equation."))

    def _export_views(self, title: str, kinds: dict[str, str], is_film: bool) -> None:
        state, theme = self._feed.state, self._feed.theme
        dialog = PictureDialog(self._window, title, state, theme, is_film)
        try:
            if not dialog.exec():
                return
            pictures.check_size(dialog.pixels, next(iter(kinds)))
            if path := self._writer.ask(title, "-".join(dialog.views) or "slide", kinds):
                if is_film:
                    offstage = Offstage.from_the_start(state.screen, theme, dialog.views, dialog.is_bare)
                else:
                    offstage = dialog.staged()
                write = film.write_film if is_film else write_still
                self._draw(path, partial(write, offstage, path, dialog.pixels), offstage.close)
        finally:
            dialog.deleteLater()

    def _draw(self, path: Path, write: Callable[[Progress, InUiThread], None], tidy: Callable[[], None]) -> None:
        def work(progress: Progress) -> None:
            write(progress, lambda call: self._feed.jobs.in_ui_thread(call, progress))

        self._writer.write(path, work, tidy=tidy, needs_ui=True)

    def _current(self) -> tuple[Run, Step]:
        state = self._feed.state
        state.data.require_both_classes()
        assert state.run and state.step
        return state.run, state.step
