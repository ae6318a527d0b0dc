"""Joins the workspace to the views: it answers their requests, and does the slow parts in the background."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from lrviz.core.basics import InputError, Progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.training.run import Run
from lrviz.i18n import _
from lrviz.ui.feed import INSTANT, DraftPoint, Feed, Notice, Requests, let_the_window_redraw
from lrviz.ui.theme import LIGHT
from lrviz.workspace.changes import Change
from lrviz.workspace.edits import Edit, Insert, Update
from lrviz.workspace.history import Gesture
from lrviz.workspace.scene import Scene, ViewSetting
from lrviz.workspace.workspace import Workspace


class Editor(QObject, Requests):
    noticed = Signal(object)
    commanded = Signal(str)
    sought = Signal(int)

    def __init__(self, scene: Scene, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = Workspace(scene, self._on_change, self.refuse)
        self.feed = Feed(self.workspace.snapshot(), LIGHT, self, self)
        self.jobs = self.feed.jobs
        self.jobs.refused.connect(self.refuse)
        self._dragging = self._sample_is_arriving = self._run_is_new = False
        self._held = Change(0)  # what changed while the run was behind the points
        self.solve()

    def begin_gesture(self) -> None:
        self.jobs.wait("refit")
        self._dragging = True
        self.workspace.begin_gesture()

    def end_gesture(self) -> None:
        self._dragging = False
        self._close_gesture()

    def edit(self, gesture: Gesture, edit: Edit) -> None:
        self.workspace.edit(gesture, edit)

    def place_point(self, gesture: Gesture, edit: Insert | Update) -> None:
        self.feed.sketch(None)  # for good, if the edit is refused
        if len(self.workspace.data) <= INSTANT or self.workspace.run is None:
            self.edit(gesture, edit)
            return
        scene = self.workspace.edit_ahead(gesture, edit)
        self.jobs.cancel("data")
        self.jobs.cancel("optimum")
        run: Run | None = None

        def work(progress: Progress) -> None:
            nonlocal run
            let_the_window_redraw(len(scene.data))
            progress(0)
            with suppress(InputError):  # the workspace meets it again, and knows what to do
                run = scene.run()
                run.problem.generative  # noqa: B018  (fitted here, in the background)

        def ended() -> None:
            """Even a cancelled refit must not leave the run behind the points."""
            with self.refusing():
                self.workspace.catch_up(run)

        self.feed.sketch(DraftPoint.of(edit))
        self.jobs.start("refit", _("Finding the optimum"), work, lambda result: None, tidy=ended)

    def sample(self, gesture: Gesture, recipe: Recipe, example: str = "") -> None:
        def arrived(data: Dataset) -> None:
            self._sample_is_arriving = True
            try:
                self.workspace.take_sample(gesture, data, recipe, example)
            finally:
                self._sample_is_arriving = False

        self.jobs.wait("refit")  # or its arrival would cancel this sample
        self.jobs.start(
            "data", _("Generating points"), lambda progress: generate(recipe), arrived, patient=self._dragging
        )
        if recipe.count <= INSTANT:
            self.jobs.wait("data")

    def show_example(self, name: str) -> None:
        self.sample(Gesture.EXAMPLE, EXAMPLES[name].recipe, name)

    def new_sample(self) -> None:
        origin = self.workspace.origin
        if recipe := origin.recipe:
            self.sample(Gesture.NEW_SAMPLE, replace(recipe, seed=(recipe.seed + 1) % 2**32), origin.example)

    def configure(self, **changes: Any) -> None:
        self.workspace.configure(**changes)

    def show(self, **changes: Any) -> None:
        self.workspace.show(**changes)

    def adjust(self, setting: ViewSetting, value: Any) -> None:
        self.show(view_settings={**self.workspace.display.view_settings, setting.key: value})

    def caption(self, text: str) -> None:
        self.workspace.write_caption(text)
        if self.workspace.slides and not self.workspace.is_on_slide():
            self.tell(_("This caption is on no slide yet, since the scene has changed; A adds one, Shift+A replaces."))

    def seek(self, index: int) -> None:
        self.sought.emit(index)

    def command(self, name: str) -> None:
        self.commanded.emit(name)

    def notify(self, notice: Notice) -> None:
        self.noticed.emit(notice)

    def solve(self) -> None:
        """Find the run's optimum, which may be slow, before its first step."""
        run = self.workspace.run
        if not run or run.optimum or self.jobs.is_active("optimum"):
            return

        def work(progress: Progress) -> None:
            let_the_window_redraw(len(run.data))
            progress(0)
            run.solve(progress)

        self.jobs.start("optimum", _("Finding the optimum"), work, self._on_solved)
        if len(run.data) <= INSTANT:
            self.jobs.wait("optimum", 0.05)

    def _on_solved(self, result: None) -> None:
        if not self._run_is_new:  # an optimum that is found at once is announced with its run, in one redraw
            self._on_change(Change.OPTIMUM)

    def _on_change(self, change: Change) -> None:
        if self.workspace.is_behind:  # a snapshot would have one set of points and the run of another
            self._held |= change
            return
        change, self._held = change | self._held, Change(0)
        if Change.DATA in change and not self._sample_is_arriving:
            self.jobs.cancel("data")
        if Change.RUN in change:
            self.jobs.cancel("optimum")
            self._run_is_new = True
            try:
                self.solve()
            finally:
                self._run_is_new = False
        self.feed.publish(self.workspace.snapshot(), change)
        if Change.DATA in change:
            self._close_gesture()

    def _close_gesture(self) -> None:
        """A slider's last sample may arrive after its release, and still belongs to its drag."""
        if self.workspace.in_gesture and not self._dragging and not self.jobs.is_active("data"):
            self.workspace.end_gesture()
