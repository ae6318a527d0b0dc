"""The commands that make slides, change them and go through them."""

from dataclasses import replace
from typing import Any

from lrviz.core.data.dataset import Dataset
from lrviz.workspace.editing import replace_screen
from lrviz.workspace.edits import Gesture
from lrviz.workspace.history import recorded
from lrviz.workspace.slides import Contents, Deck, Slide
from lrviz.workspace.state import Attempt, State


def open_workspace(state: State, contents: Contents, is_own: bool = True, keeps_slides: bool = False) -> State:
    """What a file or a recovery copy holds is the user's own, and a lesson is not."""
    screen, place = contents.as_opened()
    data = screen.scene.data
    is_plain_sample = screen.scene.origin.true_recipe and data.names == Dataset(data.points[:0], []).names
    state = replace_screen(state, Gesture.OPEN, screen, are_own=is_own and not is_plain_sample)
    return state if keeps_slides else replace(state, deck=Deck(contents.slides, place, state.points_id, is_own))


def go_to_slide(state: State, place: int) -> State:
    return choose_slide(replace_screen(state, Gesture.GO_TO_SLIDE, state.deck.slides[place]), place)


def choose_slide(state: State, place: int) -> State:
    """Make it the current one, without showing it."""
    return replace(state, deck=replace(state.deck, current=place))


def add_slide(state: State) -> State:
    slides = state.deck.slides
    place = len(slides) if state.deck.current is None else state.deck.current + 1
    return _arranged(state, Gesture.ADD_SLIDE, (*slides[:place], _as_slide(state), *slides[place:]), place)


def replace_slide(state: State) -> State:
    return _with_current_slide(state, Gesture.CHANGE_SLIDE, _as_slide(state))


def toggle_autoplay(state: State) -> State:
    if state.deck.current is None:
        return state
    slide = state.deck.slides[state.deck.current]
    return _with_current_slide(state, Gesture.CHANGE_SLIDE, replace(slide, plays=not slide.plays))


def delete_slide(state: State) -> State:
    slides, place = state.deck.slides, state.deck.current
    if place is None:
        return state
    # The one before becomes current, so that the next slide is the one that followed.
    return _arranged(state, Gesture.DELETE_SLIDE, slides[:place] + slides[place + 1 :], place - 1 if place else None)


def move_slide(state: State, place: int | None, to: int | None) -> State:
    if place is None or to is None or place == to:
        return state
    moved = state.deck.with_moved(place, to)
    return _arranged(state, Gesture.MOVE_SLIDE, moved.slides, moved.current)


def write(state: State, /, **content: Any) -> State:
    """Change what the screen has beside its scene, such as the caption.

    The current slide gets it too, unless the screen has moved on to what may become another slide.
    """
    if state.deck.current is not None and state.is_on_slide:
        written = _with_current_slide(state, Gesture.WRITE, replace(state.deck.slides[state.deck.current], **content))
    else:
        written = recorded(state, Gesture.WRITE)
    return replace(
        written, screen=replace(state.screen, **content), attempt=Attempt() if "question" in content else state.attempt
    )


def _as_slide(state: State) -> Slide:
    """A scene that is playing will play on arrival, from its start."""
    if state.playback.paused or state.is_at_end or not state.scene.data.has_both_classes:
        return replace(state.screen, plays=False)
    return replace(state.with_scene(step=0).screen, plays=True)


def _with_current_slide(state: State, gesture: Gesture, slide: Slide) -> State:
    slides, place = state.deck.slides, state.deck.current
    return state if place is None else _arranged(state, gesture, (*slides[:place], slide, *slides[place + 1 :]), place)


def _arranged(state: State, gesture: Gesture, slides: tuple[Slide, ...], current: int | None) -> State:
    return replace(recorded(state, gesture), deck=Deck(slides, current, state.deck.id, is_own=True))
