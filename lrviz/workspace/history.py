"""Undo and redo. They keep earlier states, with the changed rows or the recipe in place of a copy of the points."""

from dataclasses import replace

import numpy as np

from lrviz.core.data.sources import Recipe, generate
from lrviz.workspace import running
from lrviz.workspace.edits import Edit, Gesture, Update
from lrviz.workspace.state import Moment, Playback, State

_REPLACE_THE_SCREEN = {Gesture.CLEAR, Gesture.OPEN, Gesture.EXAMPLE, Gesture.GO_TO_SLIDE}


def begin_drag(state: State) -> State:
    """What one kind of gesture changes from now until `end_drag` is undone together."""
    return replace(state, drag=state.last_id + 1, last_id=state.last_id + 1)


def end_drag(state: State) -> State:
    return replace(state, drag=0)


def recorded(state: State, gesture: Gesture, way_back: tuple[Edit, ...] | None = (), drag: int | None = None) -> State:
    """The state, remembered as it is before a gesture.

    `way_back` has the edits that will restore its points, or is None if the gesture replaces them all.
    """
    drag = state.drag if drag is None else drag
    last = state.past[-1] if state.past else None
    if not (last and drag and (last.gesture, last.drag) == (gesture, drag) and gesture not in _REPLACE_THE_SCREEN):
        return replace(state, past=(*state.past, _moment(state, gesture, drag, way_back)), future=())
    if way_back and isinstance(last.points, tuple) and not _move_the_same_rows(way_back[0], last.points[0]):
        last = last._replace(points=way_back + last.points)
    return replace(state, past=(*state.past[:-1], last), future=())


def undo(state: State) -> State:
    if not state.past:
        return state
    earlier, present = _travel(state, state.past[-1])
    return replace(earlier, past=state.past[:-1], future=(*state.future, present))


def redo(state: State) -> State:
    if not state.future:
        return state
    later, present = _travel(state, state.future[-1])
    return replace(later, past=(*state.past, present), future=state.future[:-1])


def _moment(state: State, gesture: Gesture, drag: int, edits: tuple[Edit, ...] | None) -> Moment:
    names_only = state.scene.data.take(np.arange(0))
    bare = replace(state.with_scene(data=names_only), playback=Playback(state.playback.paused), past=(), future=())
    whole = state.scene.origin.true_recipe or state.scene.data
    return Moment(gesture, drag, bare, whole if edits is None else edits)


def _travel(state: State, moment: Moment) -> tuple[State, Moment]:
    """The state at that moment, and the moment that leads back to the present."""
    data, way_back = state.scene.data, None
    if isinstance(moment.points, tuple):
        inverses = []
        for edit in moment.points:
            data, inverse = edit.apply(data)
            inverses.append(inverse)
        way_back = tuple(reversed(inverses))
    elif isinstance(moment.points, Recipe):
        data = generate(moment.points).renamed(*moment.state.scene.data.names)
    else:
        data = moment.points
    then = replace(moment.state.with_scene(data=data), drag=0, last_id=state.last_id)
    if moment.gesture not in _REPLACE_THE_SCREEN:  # the settings and the view stay as they are now
        screen = replace(then.screen, scene=state.scene) if moment.gesture is Gesture.WRITE else state.screen
        origin, then = then.scene.origin, replace(then, screen=screen, playback=state.playback)
        if moment.gesture is Gesture.RENAME:
            then = then.with_scene(data=data)
        elif data is not state.scene.data:
            then = running.on_points(then, data, origin, is_new_sample=way_back is None)
    return then, _moment(state, moment.gesture, 0, way_back)


def _move_the_same_rows(first: Edit, second: Edit) -> bool:
    """Of a dragged point, only where it began matters."""
    return isinstance(first, Update) and isinstance(second, Update) and np.array_equal(first.rows, second.rows)
