"""The scene that the user works on. Each method changes it and announces what changed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.core.basics import InputError
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.problem import require_features
from lrviz.core.training.run import Run
from lrviz.core.training.settings import WINDOW_DEFAULTS, Settings
from lrviz.workspace import carrying
from lrviz.workspace.changes import EVERYTHING, Change
from lrviz.workspace.edits import Edit
from lrviz.workspace.history import Gesture, History
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region
from lrviz.workspace.scene import BuiltInText, Display, PinnedRun, RunLabel, Scene
from lrviz.workspace.slides import Contents, Deck, Slide
from lrviz.workspace.snapshot import Snapshot

_MOST_PINNED = 4
# The parts of the display whose change need not redraw everything.
_LIGHT_CHANGES = {
    "region": Change.REGION,
    "view_settings": Change.VIEW_SETTING,
    "second": Change.LAYOUT,
    "filled": Change.LAYOUT,
    "cut": Change.OVERLAY,
}

_WHOLE_SCENE = Change.SETTINGS | Change.DISPLAY | Change.LAYOUT | Change.VIEW_SETTING | Change.CAPTION


class Workspace:
    """It does nothing slow: whoever is told of a new run has its optimum found."""

    def __init__(
        self,
        scene: Scene,
        announce: Callable[[Change], None] = lambda change: None,
        refuse: Callable[[InputError], None] = lambda refusal: None,
    ) -> None:
        self.history = History(scene.data, scene.origin)
        self.settings, self.display, self.caption = scene.settings, scene.display, scene.caption
        self.run: Run | None = None
        self.step: Step | None = None
        self.shown: Logit | None = None
        self.in_gesture = self.paused = self._pinned = False
        self._announce, self._refuse = announce, refuse
        self._awaited: Scene | None = None  # edited points whose run is being made elsewhere
        self._subject = self.history.version.subject
        # What was left with each subject, for when undo or redo returns to it.
        self._left: dict[int, tuple[Settings, Display, str]] = {}
        self._adopt(scene.run() if scene.data.has_both_classes else None, scene.carried)

    @property
    def data(self) -> Dataset:
        return self.history.data

    @property
    def origin(self) -> Origin:
        return self.history.origin

    @property
    def deck(self) -> Deck:
        return self.history.deck

    @property
    def slides(self) -> tuple[Scene, ...]:
        return self.deck.scenes

    def contents(self) -> Contents:
        return Contents(self.scene(), self.slides)

    def scene(self) -> Scene:
        self.catch_up()
        step = self.step.index if self.step else 0
        return Scene(self.data, self.display, self.origin, self.settings, self.carried, step, self.caption)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.scene(), self.run, self.step, self.shown, self.paused)

    # The data

    def begin_gesture(self) -> None:
        """Changes from now until `end_gesture` are undone together."""
        self.catch_up()
        self.history.end_gesture()
        self.in_gesture = True

    def end_gesture(self) -> None:
        self.history.end_gesture()
        self.in_gesture = False
        self._announce(Change.GESTURE)

    def edit(self, gesture: Gesture, edit: Edit) -> None:
        self.history.edit(gesture, edit)
        self._data_changed(self._carry())

    def edit_ahead(self, gesture: Gesture, edit: Edit) -> Scene:
        """`edit`, announced only by `catch_up`, so that the run of the scene it gives can be made in the background."""
        self.history.edit(gesture, edit)
        self._awaited = Scene(self.data, self.display, self.origin, self.settings, self._carry())
        return self._awaited

    @property
    def is_behind(self) -> bool:
        """Whether the run is still that of the points before an `edit_ahead`."""
        return self._awaited is not None

    def catch_up(self, run: Run | None = None) -> None:
        """Take this run for the edited points. Whatever needs one sooner calls without it, and it is made here."""
        scene, self._awaited = self._awaited, None
        if scene:
            self._data_changed(scene.carried, run=run if run and run.data is self.data else None)

    def take_sample(self, gesture: Gesture, data: Dataset, recipe: Recipe, example: str = "") -> None:
        """Generated data. The ascent carries on and the axes hold, unless it is another example."""
        afresh = gesture is Gesture.EXAMPLE or len(data.columns) != self._features
        self.history.replace(gesture, data, Origin(recipe=recipe, example=example), new_subject=afresh)
        self._replaced(Change.SUBJECT if afresh else Change.DATA)

    def clear(self) -> None:
        if len(self.data):
            self._take(Gesture.CLEAR, self.data.take(np.arange(0)), Origin())
            self._replaced()

    def start_empty(self, features: int) -> None:
        """An empty canvas for points with so many features."""
        self._take(Gesture.CLEAR, Dataset(np.empty((0, features)), []), Origin())
        self._replaced()
        self.show(region=Region.around(self.data))

    def load(self, data: Dataset, origin: Origin, draft: str = "") -> None:
        self._take(Gesture.OPEN, data, origin, draft)
        self._replaced(Change.SUBJECT)

    def open(self, saved: Snapshot, draft: str = "") -> None:
        """A saved scene. The slides stay."""
        self._take(Gesture.OPEN, saved.data, saved.origin, draft)
        self._show_saved(saved)

    def open_with_slides(
        self, saved: Snapshot, slides: tuple[Scene, ...], current: int | None, draft: str = ""
    ) -> None:
        self._take(Gesture.OPEN, saved.data, saved.origin)
        self.history.take_deck(Deck(tuple(map(Slide, slides)), current), draft)
        self._show_saved(saved)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    # The slides

    def open_slide(self, place: int, slide: Snapshot) -> None:
        """What is on screen from now on is a copy, so the slide stays as it was prepared."""
        self._take(Gesture.GO_TO_SLIDE, slide.data, slide.origin)
        self.history.mark_slide(place)
        self._show_saved(slide)

    def choose_slide(self, place: int) -> None:
        """Make it the current one, without showing it."""
        self.history.mark_slide(place)
        self._announce(Change.SLIDES)

    def arrange(self, gesture: Gesture, deck: Deck) -> None:
        self.history.arrange(gesture, deck)
        self._announce(Change.SLIDES)

    def is_on_slide(self) -> bool:
        return self.deck.is_at(self.scene())

    def write_caption(self, text: str) -> None:
        """It is the slide's too, unless the screen has moved on to what may become another slide."""
        place, on_slide = self.deck.current, self.is_on_slide()
        self.caption = text
        if on_slide and place is not None:
            self.arrange(Gesture.CHANGE_SLIDE, self.deck.with_changed(place, caption=text))
        self._announce(Change.CAPTION)

    # The run

    def configure(self, **changes: Any) -> None:
        """Change settings. The run goes back to its start, or carries on from the weights on screen."""
        self.catch_up()
        if isinstance(start := changes.get("start"), Logit):
            require_features(start, len(self.data.columns))
        self.settings, run, step = carrying.revised(self.settings, changes), self.run, self.step
        if run and step and carrying.keeps_the_run(self.settings, changes):
            self.run = run.with_comparison(**changes)
            self.step = self.run.seek(step.index) if step.index else self.run.first
            self._announce(Change.SETTINGS | Change.RUN)
        elif not (run and step) or carrying.restarts(run, step, self.settings, changes):
            self._begin(None, Change.SETTINGS)
        elif self._at_start() or self._pinned:
            self._begin(self.carried, Change.SETTINGS)  # the new run is to be compared from the same start
        else:
            self._begin(self._carry(), Change.SETTINGS)

    def restart(self) -> None:
        """A new run from the start that the settings name."""
        self.catch_up()
        self._begin(None)

    def go_to(self, step: Step, shown: Logit | None = None) -> None:
        moved, self.step = step is not self.step, step
        self.shown = shown or step.logit
        self._announce(Change.STEP | Change.GLIDE if moved else Change.GLIDE)

    def show_paused(self, paused: bool) -> None:
        if paused != self.paused:
            self.paused = paused
            self._announce(Change.PAUSE)

    def pin(self) -> None:
        self.catch_up()
        if self.run and self.step:
            self._pinned = True
            pinned = PinnedRun(RunLabel.of(self.run), self.run.track(self.step.index))
            self.show(pinned=(*self.display.pinned, pinned)[-_MOST_PINNED:])

    # What is shown

    def show(self, **changes: Any) -> None:
        """Change fields of the display. A region that can't be drawn is passed over."""
        if "region" in changes:
            changes["region"] = changes["region"].suited_to(self.data)
            if not changes["region"].drawable():
                return
        self.display, change = replace(self.display, **changes), Change(0)
        for name in changes:
            change |= _LIGHT_CHANGES.get(name, Change.DISPLAY)
        self._announce(change)

    def _take(self, gesture: Gesture, data: Dataset, origin: Origin, draft: str = "") -> None:
        self.history.end_gesture()
        self.history.replace(gesture, data, origin, new_subject=True, draft=draft)
        self.history.end_gesture()

    def _show_saved(self, saved: Snapshot) -> None:
        self._leave_subject()
        self.settings, self.display, self.caption = saved.settings, saved.display, saved.scene.caption
        self._adopt(saved.run, saved.scene.carried, saved.step)
        self._announce(EVERYTHING & ~(Change.SUBJECT | Change.THEME))

    def _travel(self, move: Callable[[], bool]) -> None:
        self.catch_up()
        data, deck, on_slide = self.data, self.deck, self.is_on_slide()
        if move():
            self._replaced()
        elif self.data is not data:
            self._data_changed(self._carry())
        elif on_slide and self.deck.current is not None and len(self.slides) == len(deck.slides):
            self.caption = self.slides[self.deck.current].caption
        self._announce(Change.SLIDES | Change.CAPTION)

    def _leave_subject(self) -> None:
        self._left[self._subject] = self.settings, self.display, self.caption
        self._subject = self.history.version.subject

    def _replaced(self, also: Change = Change.DATA) -> None:
        if self.history.version.subject == self._subject:  # another sample of the same source
            self.display = replace(self.display, region=self.display.region.following(self.data))
            nearby = self.run and Region.around(self.data).resembles(Region.around(self.run.data))
            self._data_changed(self._carry() if nearby else None, Change.DISPLAY | also)
            return
        self._leave_subject()
        if self._subject in self._left:
            self.settings, self.display, self.caption = self._left[self._subject]
        else:
            if isinstance(self.caption, BuiltInText):  # a lesson chose these, and they would change a homework's answer
                self.settings, self.display = WINDOW_DEFAULTS, Display(self.display.region)
            # What was typed beside an empty canvas was meant for the data to come, if that is of the same kind.
            if self._had_points or len(self.data.columns) != self._features:
                self.settings = carrying.for_other_data(self.settings)
            self.display, self.caption = self.display.for_other_data(self.data, self.origin, self._last_origin), ""
        self._data_changed(None, _WHOLE_SCENE | also)

    def _data_changed(self, carried: Logit | None, also: Change = Change.DATA, run: Run | None = None) -> None:
        if not self.in_gesture:
            self.history.end_gesture()
        self._begin(carried, Change.DATA | also, run)

    def _at_start(self) -> bool:
        return bool(self.run and self.shown and carrying.is_at_start(self.run, self.shown))

    def _carry(self) -> Logit | None:
        if not self.run or not self.shown:
            return None
        if carrying.has_chosen_start(self.settings) and self.carried is None and self._at_start():
            return None  # it has not left that start, so the controls can go on naming it
        return carrying.usable_weights(self.run, self.shown, self.data)

    def _begin(self, carried: Logit | None, also: Change = Change.RUN, run: Run | None = None) -> None:
        scene = Scene(self.data, self.display, self.origin, self.settings, carried)
        try:
            self._adopt(run or (scene.run(self.run) if self.data.has_both_classes else None), carried)
        except InputError as refusal:
            if self.settings.degree <= 2:
                raise
            # Higher powers of these points overflow, which squares never do.
            self.settings = carrying.revised(self.settings, {"features": "quadratic"})
            self._begin(None, also | Change.SETTINGS)
            self._refuse(refusal)
        else:
            self._announce(Change.RUN | Change.STEP | Change.GLIDE | also)

    def _adopt(self, run: Run | None, carried: Logit | None, step: Step | None = None) -> None:
        self._had_points, self._pinned = len(self.data) > 0, False
        self._last_origin, self._features = self.origin, len(self.data.columns)
        self.run, self._awaited = run, None
        self.carried: Logit | None = carried if run else None
        self.step = (step or run.first) if run else None
        self.shown = self.step.logit if self.step else None
