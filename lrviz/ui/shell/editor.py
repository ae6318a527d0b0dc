"""The state of the window. Gestures and controls change it, it announces the change, and the views redraw."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QSignalBlocker, Signal

from lrviz.core.basics import InputError, Progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.core.training.settings import WINDOW_DEFAULTS, Settings
from lrviz.explain.captions import run_name
from lrviz.ui.jobs import Jobs
from lrviz.ui.theme import LIGHT, Theme
from lrviz.workspace import carrying
from lrviz.workspace.changes import EVERYTHING, Change, Notice
from lrviz.workspace.edits import Edit, History, Origin
from lrviz.workspace.scene import Display, PinnedRun, Region, Scene

INSTANT = 30_000  # points that are generated and fitted well within a frame
_REDRAW_SECONDS_PER_POINT = 4e-8
_MOST_PINNED = 4


class Workspace(QObject):
    """`run`, `step` and `shown` are None until there are points of both classes."""

    changed = Signal(object)
    noticed = Signal(object)
    gesture_ended = Signal()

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
        self.paused = False  # in mid-run, so that the line stands still whatever happens to the data
        self._subject = self.history.version.subject
        self._settings_left: dict[int, Settings] = {}  # with each subject, for when undo or redo returns to it
        self._pinned_run: Run | None = None
        self.in_gesture = False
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
        self.in_gesture = True

    def end_gesture(self) -> None:
        self.in_gesture = False
        self._close_gesture()
        self.gesture_ended.emit()

    def edit(self, name: str, edit: Edit) -> None:
        self.jobs.cancel("data")
        self.history.edit(name, edit)
        self._data_changed(self._carry())

    def sample(self, name: str, recipe: Recipe, example: str = "", afresh: bool = False) -> None:
        """Generate new data. The ascent carries on and the axes hold, unless it is to start `afresh`."""

        def arrived(data: Dataset) -> None:
            self.history.replace(name, data, Origin(recipe=recipe, example=example), new_subject=afresh)
            self._replaced(Change.SUBJECT if afresh else Change.DATA)

        self.jobs.start("data", "Generating points", lambda _: generate(recipe), arrived, patient=self.in_gesture)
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
            self._replaced()

    def load(self, data: Dataset, origin: Origin, draft: str = "") -> None:
        self._take("Open", data, origin, draft)
        self._replaced(Change.SUBJECT)

    def open(self, scene: Scene, run: Run | None, draft: str = "") -> None:
        """Take over a saved scene, with the run that `Scene.replayed` made of it."""
        self._take("Open", scene.data, scene.origin, draft)
        self._change_subject()
        self.settings, self.display, self.hovered = scene.settings, scene.display, None
        self._adopt(run, scene.carried, scene.step)
        self.changed.emit(EVERYTHING & ~Change.SUBJECT)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    # The run

    def configure(self, **changes: Any) -> None:
        """Change settings. The run goes back to its start, or carries on from the weights on screen."""
        self.settings, run, step = carrying.revised(self.settings, changes), self.run, self.step
        if run and changes.keys() == {"generative"} and self.settings.start != "gnb":
            run.problem.compare_with(self.settings.generative)
            self.changed.emit(Change.SETTINGS)
            return
        if not (run and step) or carrying.restarts(run, step, self.settings, changes):
            carried = None
        elif self._at_start() or run is self._pinned_run:
            carried = self.carried  # the new run is to be compared from the same start
        else:
            carried = self._carry()
        self._begin(carried, Change.SETTINGS)

    def restore_defaults(self) -> None:
        self.configure(**vars(WINDOW_DEFAULTS))

    def restart(self) -> None:
        """A new run from the start that the settings name."""
        self._begin(None)

    def show_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            self.changed.emit(Change.PAUSE)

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

    def _take(self, name: str, data: Dataset, origin: Origin, draft: str = "") -> None:
        self.jobs.cancel("data")
        self.history.end_gesture()
        self.history.replace(name, data, origin, new_subject=True, draft=draft)
        self.history.end_gesture()

    def _travel(self, move: Callable[[], bool]) -> None:
        self.jobs.cancel("data")
        data = self.data
        if move():
            self._replaced()
        elif self.data is not data:
            self._data_changed(self._carry())

    def _change_subject(self) -> None:
        self._settings_left[self._subject] = self.settings
        self._subject = self.history.version.subject
        if self._subject in self._settings_left:
            self.settings = carrying.for_other_data(self.settings, self._settings_left[self._subject])
        elif self._had_points:  # what was typed beside an empty canvas was meant for the data to come
            self.settings = carrying.for_other_data(self.settings)

    def _replaced(self, also: Change = Change.DATA) -> None:
        display, fitted = self.display, Region.around(self.data)
        afresh = self.history.version.subject != self._subject
        if afresh:
            self._change_subject()
            also |= Change.SETTINGS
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
        if not self.in_gesture and not self.jobs.is_active("data"):
            self.history.end_gesture()

    def _at_start(self) -> bool:
        return bool(self.run and self.shown and carrying.is_at_start(self.run, self.shown))

    def _carry(self) -> Logit | None:
        if not self.run or not self.shown:
            return None
        if carrying.has_chosen_start(self.settings) and self.carried is None and self._at_start():
            return None  # it has not left that start, so the controls can go on naming it
        return carrying.usable_weights(self.run, self.shown, self.data)

    def _begin(self, carried: Logit | None, also: Change = Change.RUN) -> None:
        scene = Scene(self.data, self.display, self.origin, self.settings, carried)
        self._adopt(scene.run() if self.data.has_both_classes else None, carried)
        with QSignalBlocker(self):  # an optimum that is found at once is announced with its run, in one redraw
            self.solve()
        self.changed.emit(Change.RUN | Change.STEP | Change.GLIDE | also)

    def _adopt(self, run: Run | None, carried: Logit | None, step: int = 0) -> None:
        self.jobs.cancel("optimum")
        self._had_points = len(self.data) > 0
        self.run, self.carried, self._pinned_run = run, carried if run else None, None
        self.step = None if run is None else run.seek(step) if step else run.first
        self.shown = self.step.logit if self.step else None
