"""The one place where the state changes. It keeps the fits in step with it, and publishes both."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate

from PySide6.QtCore import QObject

from lrviz.core.basics import InputError, Progress
from lrviz.core.checking.check import Check
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.training.run import Run
from lrviz.i18n import _
from lrviz.ui.feed import INSTANT, Feed, P, brief_wait, let_the_window_redraw
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.study import Study
from lrviz.workspace import editing, running
from lrviz.workspace.changes import is_same_source
from lrviz.workspace.edits import Gesture
from lrviz.workspace.fits import Fits
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot
from lrviz.workspace.state import State

_SEEKING_BUDGET = 0.01  # seconds that one change may spend on computing steps


class Store(Feed):
    """Points are published at once, and their fits when they are ready: for small data, within the same call."""

    def __init__(self, screen: Slide, parent: QObject) -> None:
        super().__init__(Snapshot(screen), LIGHT, parent)
        self._current, self.fits = State(screen), Fits()
        self._being_fitted: Scene | None = None
        self._check: Study[Check | InputError | None] = Study(self, self.jobs, _("Checking your weights"), self._update)
        self._waiting: list[Callable[[], object]] = []
        self.jobs.refused.connect(self.refuse)
        self._update()

    def do(self, command: Callable[Concatenate[State, P], State], /, *args: P.args, **kwargs: P.kwargs) -> None:
        before, self._current = self._current, command(self._current, *args, **kwargs)
        if self._current.scene.data is not before.scene.data and command is not editing.take_sample:
            self.jobs.cancel("sample")  # it would land on points that came after it was asked for
        self._update()

    def sample(self, gesture: Gesture, recipe: Recipe, example: str = "") -> None:
        drag = self._current.drag

        def arrived(data: Dataset) -> None:
            self.do(editing.take_sample, gesture, data, recipe, example, drag)

        self.jobs.start("sample", _("Generating points"), lambda progress: generate(recipe), arrived, patient=drag > 0)
        if recipe.count <= INSTANT:
            self.jobs.wait("sample")

    def when_fitted(self, call: Callable[[], object]) -> None:
        """Make the call once the fits have reached the scene's points and step, unless the user cancels the fitting."""
        self.jobs.wait("sample")
        self._waiting.append(call)
        self.refit()

    def refit(self) -> None:
        """Take up fitting that was cancelled."""
        if not self.jobs.is_active("fit"):
            self._being_fitted = None
        self._update()

    def _update(self) -> None:
        scene = self._current.scene
        run = self.fits.find(scene)
        if run or not scene.data.has_both_classes:
            self._being_fitted = None
            self.jobs.cancel("fit")
        elif not (self._being_fitted and scene.has_the_run_of(self._being_fitted)):
            self._fit(scene)
            run = self.fits.find(self._current.scene)
        if inputs := self._current.scene.check_inputs:
            self._check.ask(inputs, self._current.scene.checked)
        elif self._check.latest or self._check.running:
            self._check.forget()
        snapshot = self._snapshot(run)
        self.publish(replace(snapshot, verdict=self._check.result) if inputs else snapshot)
        while self._waiting and not (self.state.is_pending or self.state.is_seeking or self._check.running):
            with self.refusing():
                self._waiting.pop(0)()

    def _snapshot(self, run: Run | None) -> Snapshot:
        state, last = self._current, self.state
        position = state.playback.position
        if run and (not position or position.step.problem is not run.problem or state.is_seeking):
            deadline = time.perf_counter() + _SEEKING_BUDGET
            step = run.seek(state.scene.step, lambda: time.perf_counter() > deadline)
            state = self._current = running.reach(state, run, step, on_the_way=not run.is_last(step))
        if run:
            return Snapshot(**vars(state), run=run)
        is_pending = state.scene.data.has_both_classes
        if is_pending and self.jobs.is_active("fit") and is_same_source(last.scene, state.scene):
            # The lines of a moment ago stay, so that they don't blink.
            return Snapshot(**vars(state.with_playback(position=last.playback.position)), run=last.run, is_pending=True)
        return Snapshot(**vars(state.with_playback(position=None)), is_pending=is_pending)

    def _fit(self, scene: Scene) -> None:
        def work(progress: Progress) -> Run:
            let_the_window_redraw(len(scene.data))
            progress(0)
            run = scene.run()
            run.solve(progress)
            run.problem.generative  # noqa: B018  (fitted here, in the background)
            run.first.evaluation  # noqa: B018
            return run

        def done(run: Run) -> None:
            self.fits.add(scene, run)
            self._update()

        def refused(error: InputError) -> None:
            if changes := running.fewer_terms(scene):
                self.do(lambda state: running.restart(running.configure(state, **changes)))
            self.refuse(error)

        self._being_fitted = scene
        self.jobs.start("fit", _("Finding the optimum"), work, done, refused, cancelled=self._on_cancelled)
        self.jobs.wait("fit", brief_wait(len(scene.data)))

    def _on_cancelled(self) -> None:
        if not self.jobs.is_active("fit") and self._being_fitted:  # by the user, and not by a newer scene
            self._waiting.clear()
            self._update()
