"""The state of the window. Gestures and controls change it, it announces the change, and the views redraw."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QSignalBlocker, Signal

from lrviz.core.basics import InputError, Progress
from lrviz.core.captions import run_name
from lrviz.core.dataset import Dataset
from lrviz.core.edits import Edit, History, Origin
from lrviz.core.examples import EXAMPLES
from lrviz.core.gaussians import GenerativeFit
from lrviz.core.logit import Logit
from lrviz.core.optimizers import Step
from lrviz.core.optimum import Status
from lrviz.core.run import Run
from lrviz.core.scene import Display, PinnedRun, Region, Scene
from lrviz.core.sources import Recipe, generate
from lrviz.ui.changes import EVERYTHING, Change, Notice
from lrviz.ui.jobs import Jobs
from lrviz.ui.theme import LIGHT, Theme

INSTANT = 30_000  # points that are generated and fitted well within a frame
_REDRAW_SECONDS_PER_POINT = 4e-8
_MOST_PINNED = 4
_MOVES_THE_OPTIMUM = {"l2", "features", "holdout"}


class Workspace(QObject):
    """`run`, `step` and `shown` are None until there are points of both classes."""

    changed = Signal(object)
    noticed = Signal(object)

    def __init__(self, scene: Scene, theme: Theme = LIGHT, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.jobs.refused.connect(self.refuse)
        self.history = History(scene.data, scene.origin)
        self.settings, self.display, self.theme = scene.settings, scene.display, theme
        self.run: Run | None = None
        self.step: Step | None = None
        self.shown: Logit | None = None
        self.resampled: list[tuple[Logit, Logit]] = []
        self.tool, self.active_class = "add", 0
        self.hovered: int | None = None
        self.pointer: tuple[float, float] | None = None
        self._saved: Dataset | None = None
        self._displaced: Scene | None = None
        self._pinned_run: Run | None = None
        self._in_gesture = False
        self._begin(scene.carried)

    @property
    def data(self) -> Dataset:
        return self.history.data

    @property
    def origin(self) -> Origin:
        return self.history.origin

    @property
    def generative(self) -> GenerativeFit | None:
        """None also while it is hidden, so that no view gives the answer away."""
        return self.run.problem.generative if self.run and self.shows("generative") else None

    def models(self) -> dict[str, Logit]:
        """The models that are shown, by name, at the step on screen."""
        step, generative = self.step, self.generative
        logistic = {"Logistic": step.logit} if step else {}
        return logistic | ({generative.variant.name: generative.logit} if generative else {})

    @property
    def has_unsaved_points(self) -> bool:
        return self.origin.edited and len(self.data) > 0 and self.data is not self._saved

    def unsaved(self) -> Scene | None:
        """The latest hand-made points that were never saved, even if other data has since taken their place."""
        return self.scene() if self.has_unsaved_points else self._displaced

    def mark_saved(self, data: Dataset | None) -> None:
        if self._displaced and data is self._displaced.data:
            self._displaced = None
        else:
            self._saved = data
        self.changed.emit(Change.DISPLAY)

    def scene(self) -> Scene:
        step = self.step.index if self.step else 0
        return Scene(self.data, self.display, self.origin, self.settings, self.carried, step)

    def tell(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    def refuse(self, error: InputError) -> None:
        self.noticed.emit(Notice(str(error), refusal=True))

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Bad input inside this block becomes a sentence on screen."""
        try:
            yield
        except InputError as error:
            self.refuse(error)

    # The data

    def begin_gesture(self) -> None:
        """Changes from now until `end_gesture` are undone together."""
        self.history.end_gesture()
        self._in_gesture = True

    def end_gesture(self) -> None:
        self._in_gesture = False
        self._close_gesture()

    def edit(self, name: str, edit: Edit) -> None:
        self.jobs.cancel("data")
        self.history.edit(name, edit)
        self._data_changed(self._carry())

    def sample(self, name: str, recipe: Recipe, example: str = "", afresh: bool = False) -> None:
        """Generate new data. The ascent carries on and the axes hold, unless it is to start `afresh`."""

        def arrived(data: Dataset) -> None:
            with self._displacing():
                self.history.replace(name, data, Origin(recipe=recipe, example=example))
                self._replaced(afresh, Change.SUBJECT if afresh else Change.DATA)

        self.jobs.start("data", "Generating points", lambda _: generate(recipe), arrived, patient=self._in_gesture)
        if recipe.count <= INSTANT:
            self.jobs.wait("data")

    def show_example(self, name: str) -> None:
        self.sample("Open example", EXAMPLES[name].recipe, name, afresh=True)

    def new_sample(self) -> None:
        if recipe := self.origin.recipe:
            self.sample("New sample", replace(recipe, seed=(recipe.seed + 1) % 2**32), self.origin.example)

    def clear(self) -> None:
        if len(self.data):
            self._take("Clear", self.data.take(np.arange(0)), Origin())
            self._replaced(afresh=True)

    def load(self, data: Dataset, origin: Origin) -> None:
        with self._displacing():
            self._take("Open", data, origin)
            self._replaced(afresh=True, also=Change.SUBJECT)

    def open(self, scene: Scene, run: Run | None) -> None:
        """Take over a saved scene, with the run that `Scene.replayed` made of it."""
        with self._displacing():
            self._take("Open", scene.data, scene.origin)
            self.settings, self.display, self._saved, self.hovered = scene.settings, scene.display, scene.data, None
            self._adopt(run, scene.carried, scene.step)
            self.changed.emit(EVERYTHING & ~Change.SUBJECT)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    # The run

    def configure(self, **changes: Any) -> None:
        """Change settings. The run carries on from the weights on screen, unless that leaves nothing to watch."""
        start = changes.get("start", self.settings.start)
        if isinstance(start, Logit) and start.quadratic:  # such weights and linear features rule each other out
            changes = {"features": "quadratic"} | changes
            changes |= {} if changes["features"] == "quadratic" else {"start": "wrong"}
        self.settings, run = replace(self.settings, **changes), self.run
        if run and changes.keys() == {"generative"} and self.settings.start != "gnb":
            run.problem.compare_with(self.settings.generative)
            self.changed.emit(Change.SETTINGS)
            return
        converged = bool(run and self.step and run.is_last(self.step) and run.ending is Status.CONVERGED)
        if "start" in changes or (converged and not changes.keys() & _MOVES_THE_OPTIMUM):
            carried = None
        else:
            # At its start, or pinned for comparison, a run hands on its own starting weights.
            carried = self.carried if self._at_start() or (run and run is self._pinned_run) else self._carry()
        self._begin(carried, Change.SETTINGS)

    def start_from(self, weights: Logit | None) -> None:
        """A new run from these weights or, given none, from the start that the settings name."""
        self._begin(weights)

    def solve(self) -> None:
        """Find the run's optimum, which may be slow, before its first step."""
        run = self.run
        if not run or run.optimum or self.jobs.is_active("optimum"):
            return

        def work(progress: Progress) -> None:
            if len(run.data) > INSTANT:
                time.sleep(len(run.data) * _REDRAW_SECONDS_PER_POINT)  # or the two would slow each other down
            progress(0)
            run.solve(progress)

        self.jobs.start("optimum", "Finding the optimum", work, lambda _: self.changed.emit(Change.OPTIMUM))
        if len(run.data) <= INSTANT:
            self.jobs.wait("optimum", 0.05)

    def go_to(self, step: Step, shown: Logit | None = None) -> None:
        moved, self.step = step is not self.step, step
        self.shown = shown or step.logit
        self.changed.emit(Change.STEP | Change.GLIDE if moved else Change.GLIDE)

    def pin(self) -> None:
        if self.run and self.step:
            self._pinned_run = self.run
            pinned = PinnedRun(run_name(self.run), self.run.track(self.step.index))
            self.show(pinned=(*self.display.pinned, pinned)[-_MOST_PINNED:])

    # What is shown

    def shows(self, layer: str) -> bool:
        return layer in self.display.layers

    def show_layer(self, layer: str, visible: bool) -> None:
        self.show(layers=self.display.layers | {layer} if visible else self.display.layers - {layer})

    def show(self, **changes: Any) -> None:
        self.display = replace(self.display, **changes)
        self.changed.emit(Change.REGION if changes.keys() == {"region"} else Change.DISPLAY)

    def show_resampled(self, fits: list[tuple[Logit, Logit]]) -> None:
        self.resampled = fits
        self.changed.emit(Change.DISPLAY)

    def look_at(self, region: Region) -> None:
        if region.drawable():
            self.show(region=region)

    def hover(self, row: int | None, pointer: tuple[float, float] | None = None) -> None:
        if (row, pointer) != (self.hovered, self.pointer):
            self.hovered, self.pointer = row, pointer
            self.changed.emit(Change.HOVER)

    def choose_tool(self, tool: str, active_class: int) -> None:
        self.tool, self.active_class = tool, active_class
        self.changed.emit(Change.TOOL)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.changed.emit(Change.THEME)

    def _take(self, name: str, data: Dataset, origin: Origin) -> None:
        self.jobs.cancel("data")
        self.history.end_gesture()
        self.history.replace(name, data, origin)
        self.history.end_gesture()

    @contextmanager
    def _displacing(self) -> Iterator[None]:
        at_risk = self.scene() if self.has_unsaved_points else None
        self._displaced = at_risk or self._displaced
        yield
        if at_risk:
            self.tell("Undo brings your own points back.")

    def _travel(self, move: Callable[[], bool]) -> None:
        self.jobs.cancel("data")
        data, source = self.data, (self.origin.title, self.origin.example)
        if move():
            self._displaced = None if self.origin.edited else self._displaced
            self._replaced(afresh=source != (self.origin.title, self.origin.example) or bool(source[0]))
        elif self.data is not data:
            self._data_changed(self._carry())

    def _replaced(self, afresh: bool, also: Change = Change.DATA) -> None:
        display, fitted = self.display, Region.around(self.data)
        if len(self.data) and afresh:
            self.display = Display(fitted, self.origin.recipe is not None, display.layers)
        else:
            self.display = replace(display, region=display.region.following(self.data))
        elsewhere = afresh or not (self.run and fitted.resembles(Region.around(self.run.data)))
        self._data_changed(None if elsewhere else self._carry(), Change.DISPLAY | also)

    def _data_changed(self, carried: Logit | None, also: Change = Change.DATA) -> None:
        self.hovered = None
        self._close_gesture()
        self._begin(carried, Change.DATA | also)

    def _close_gesture(self) -> None:
        if not self._in_gesture and not self.jobs.is_active("data"):
            self.history.end_gesture()

    def _at_start(self) -> bool:
        return bool(self.run and self.shown and np.array_equal(self.shown.centred, self.run.first.theta))

    def _carry(self) -> Logit | None:
        """The weights on screen, unless they are those of a run that blew up, or absurd for the data now."""
        if not self.run or not self.shown or (self.run.ending is Status.DIVERGED and not self._at_start()):
            return None
        with np.errstate(all="ignore"):
            sane = (np.abs(self.shown.weights_in(self.data.frame, self.shown.quadratic)) < 1e12).all()
        return self.shown if sane else None

    def _begin(self, carried: Logit | None, also: Change = Change.RUN) -> None:
        scene = Scene(self.data, self.display, self.origin, self.settings, carried)
        self._adopt(scene.run() if self.data.has_both_classes else None, carried)
        with QSignalBlocker(self):  # an optimum that is found at once is announced with its run, in one redraw
            self.solve()
        self.changed.emit(Change.RUN | Change.STEP | Change.GLIDE | also)

    def _adopt(self, run: Run | None, carried: Logit | None, step: int = 0) -> None:
        self.jobs.cancel("optimum")
        self.run, self.carried, self._pinned_run = run, carried if run else None, None
        self.step = None if run is None else run.seek(step) if step else run.first
        self.shown = self.step.logit if self.step else None
