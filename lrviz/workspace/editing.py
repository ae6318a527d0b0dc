"""The commands that change the points, replace them, or choose what the views show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.core.basics import InputError
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe
from lrviz.core.training.settings import WINDOW_DEFAULTS, Settings
from lrviz.i18n import _
from lrviz.workspace import running
from lrviz.workspace.edits import Edit, Erase, Gesture, Insert, Rename
from lrviz.workspace.history import begin_drag, end_drag, recorded
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region
from lrviz.workspace.scene import Display, Scene, ViewSetting
from lrviz.workspace.slides import Slide
from lrviz.workspace.state import Attempt, Playback, State


def edit(state: State, gesture: Gesture, change: Edit) -> State:
    data, inverse = change.apply(state.scene.data)
    edited = replace(recorded(state, gesture, (inverse,)), points_are_own=True)
    ghost, position = state.playback.ghost, state.playback.position
    if position and len(edited.past) > len(state.past):  # a drag keeps the ghost of its beginning
        ghost = {"logistic": position.weights, "generative": position.step.problem.generative.logit}
    edited = running.on_points(edited, data, replace(state.scene.origin, edited=True))
    return edited.with_playback(ghost=ghost if data.has_both_classes else None)


def rename(state: State, features: Sequence[str], classes: Sequence[str]) -> State:
    """The points stay what they are, a true sample included, and the run goes on."""
    change = Rename(*(tuple(" ".join(name.split()) for name in names) for names in (features, classes)))
    for names in change:
        if not all(names):
            raise InputError(_("Every axis and class needs a name."))
        if len(set(names)) < len(names):
            raise InputError(
                _("“{name}” is given twice; the names must differ.").format(name=max(names, key=names.count))
            )
    if change == state.scene.data.names:
        return state
    data, inverse = change.apply(state.scene.data)
    return replace(recorded(state, Gesture.RENAME, (inverse,)), points_are_own=True).with_scene(data=data)


def remove_test_set(state: State, gesture: Gesture = Gesture.REMOVE_TEST_SET) -> State:
    test = state.scene.data.test
    return state if test is None else edit(state, gesture, Erase(np.flatnonzero(test)))


def add_test_set(state: State, test: Dataset) -> State:
    """It takes the place of any test points."""
    state = remove_test_set(begin_drag(state), Gesture.ADD_TEST_SET)
    rows = len(state.scene.data) + np.arange(len(test))
    state = end_drag(edit(state, Gesture.ADD_TEST_SET, Insert(rows, test.points, test.labels, test.test)))
    return show(state, region=state.scene.display.region.following(state.scene.data))


def take_sample(
    state: State, gesture: Gesture, data: Dataset, recipe: Recipe, example: str = "", drag: int = 0
) -> State:
    """Generated points. A slider's last sample may arrive after its release, and still belongs to that `drag`."""
    origin = Origin(recipe=recipe, example=example)
    if gesture is Gesture.EXAMPLE or len(data.columns) != len(state.scene.data.columns):
        return _on_other_data(state, Gesture.EXAMPLE, data, origin, _settings_that_follow(state.scene, data))
    if state.scene.origin.recipe:  # another sample of the same things
        data = data.renamed(*state.scene.data.names)
    state = _with_new_points_id(recorded(state, gesture, None, drag), are_own=False)
    return running.on_points(state, data, origin, is_new_sample=True)


def open_table(state: State, data: Dataset, origin: Origin, is_same_table: bool = False) -> State:
    """A table starts from the default settings, since those of other data would change its answer unseen."""
    settings = _settings_that_follow(state.scene, data) if is_same_table else WINDOW_DEFAULTS
    return _on_other_data(state, Gesture.OPEN, data, origin, settings)


def clear(state: State) -> State:
    data = state.scene.data
    if data.is_wide:  # no click could fill its canvas again
        return start_empty(state, 2)
    return _empty(state, data.take(np.arange(0))) if len(data) else state


def start_empty(state: State, features: int) -> State:
    data = Dataset(np.empty((0, features)), [])
    return show(_empty(state, data), region=Region.around(data))


def replace_screen(state: State, gesture: Gesture, screen: Slide, are_own: bool = False) -> State:
    """A slide that plays does so from its start, and any other waits at its step."""
    state = _with_new_points_id(recorded(state, gesture, None), are_own)
    arrived = replace(
        state, screen=replace(screen, plays=False), playback=Playback(paused=not screen.plays), attempt=Attempt()
    )
    return arrived.with_scene(step=0) if screen.plays else arrived


def show(state: State, /, **changes: Any) -> State:
    """Change fields of the `Display`. A region that can't be drawn is passed over."""
    if "region" in changes:
        changes["region"] = changes["region"].suited_to(state.scene.data)
        if not changes["region"].drawable():
            return state
    return state.with_scene(display=replace(state.scene.display, **changes))


def toggle_layer(state: State, layer: str) -> State:
    return show(state, layers=state.scene.display.layers ^ {layer})


def adjust(state: State, setting: ViewSetting, value: Any) -> State:
    """Change one of a view's own settings."""
    return show(state, view_settings={**state.scene.display.view_settings, setting.key: value})


def _empty(state: State, data: Dataset) -> State:
    emptied = _on_other_data(state, Gesture.CLEAR, data, Origin(), _settings_that_follow(state.scene, data))
    return emptied.with_playback(paused=state.playback.paused and not state.is_at_end)


def _on_other_data(state: State, gesture: Gesture, data: Dataset, origin: Origin, settings: Settings) -> State:
    earlier = state.scene
    display = Display(earlier.display.region) if earlier.is_from_lesson else earlier.display
    scene = Scene(data, display.for_other_data(data, origin, earlier.origin), origin, settings)
    return replace_screen(state, gesture, Slide(scene, plays=True), are_own=origin.pasted)


def _settings_that_follow(scene: Scene, data: Dataset) -> Settings:
    """The user's own settings, less those that suit one data set only: a rate, a prior, a threshold and weights."""
    if scene.is_from_lesson:
        return WINDOW_DEFAULTS
    settings = scene.settings
    if not len(scene.data) and len(scene.data.columns) == len(data.columns):
        return settings  # what was typed beside an empty canvas was meant for the points to come
    start = settings.start if isinstance(settings.start, str) else WINDOW_DEFAULTS.start
    return replace(settings, learning_rate=None, prior=None, threshold=WINDOW_DEFAULTS.threshold, start=start)


def _with_new_points_id(state: State, are_own: bool) -> State:
    return replace(state, points_id=state.last_id + 1, last_id=state.last_id + 1, points_are_own=are_own)
