"""What differs between two snapshots, so that each view redraws only for what it shows."""

from enum import Flag, auto

from lrviz.workspace.scene import Scene
from lrviz.workspace.snapshot import Snapshot


class Change(Flag):
    POINTS = auto()  # those of the scene, which are drawn at once
    DATA = auto()  # the points that the fits are of, or where they came from
    SOURCE = auto()  # another file or example, of which the earlier results say nothing
    PENDING = auto()  # fitting has begun or ended
    HISTORY = auto()  # what undo and redo would do, or whether a drag is under way
    SETTINGS = auto()
    RUN = auto()
    CHECK = auto()  # the learner's weights, or the verdict on them
    STEP = auto()
    GLIDE = auto()  # the weights that are drawn, which move between steps too
    PLAYBACK = auto()  # whether the run is paused, or on its way to a step
    DISPLAY = auto()  # any part of it that has no flag of its own
    REGION = auto()
    VIEW_SETTING = auto()
    OVERLAY = auto()  # what is drawn over the canvas's points
    LAYOUT = auto()  # which views show
    CAPTION = auto()  # or the title
    QUESTION = auto()  # or the attempt at it
    SLIDES = auto()
    HOVER = auto()
    TOOL = auto()
    THEME = auto()


EVERYTHING = ~Change(0)
NUMBERS = Change.RUN | Change.CHECK | Change.STEP | Change.SETTINGS | Change.DISPLAY | Change.THEME
_OF_DISPLAY = {
    "region": Change.REGION,
    "view_settings": Change.VIEW_SETTING,
    "second": Change.LAYOUT,
    "filled": Change.LAYOUT,
    "first": Change.LAYOUT,
    "figures": Change.LAYOUT,
    "control": Change.LAYOUT,
    "cut": Change.OVERLAY,
}


def is_same_source(first: Scene, second: Scene) -> bool:
    """Whether the points are edits or samples of one another, so that a fit of the first is a fair stand-in."""

    def source(scene: Scene) -> object:
        return scene.origin.title, scene.origin.pasted, scene.data.feature_names

    if first.data.is_renaming_of(second.data) and first.origin == second.origin:
        return True
    return source(first) == source(second) and second.origin.example in ("", first.origin.example)


def difference(old: Snapshot, new: Snapshot) -> Change:
    old_position, new_position = old.playback.position, new.playback.position
    differs = {
        Change.POINTS: old.scene.data is not new.scene.data or old.points_id != new.points_id,
        Change.DATA: old.data is not new.data or old.origin != new.origin,
        Change.SOURCE: not is_same_source(old.scene, new.scene),
        Change.PENDING: old.is_pending != new.is_pending,
        Change.HISTORY: old.drag != new.drag or old.past is not new.past,
        Change.SETTINGS: old.settings is not new.settings,
        Change.RUN: old.run is not new.run,
        Change.CHECK: old.verdict is not new.verdict or old.scene.learner is not new.scene.learner,
        Change.STEP: old.step is not new.step,
        Change.GLIDE: old_position is not new_position,
        Change.PLAYBACK: (old.playback.paused, old.is_seeking) != (new.playback.paused, new.is_seeking),
        Change.CAPTION: old.screen.caption is not new.screen.caption or old.screen.title is not new.screen.title,
        Change.QUESTION: old.screen.question is not new.screen.question or old.attempt != new.attempt,
        Change.SLIDES: old.deck is not new.deck,
    }
    change = Change(sum(flag.value for flag, does_differ in differs.items() if does_differ))
    if old.display is not new.display:
        for name, value in vars(new.display).items():
            before = getattr(old.display, name)
            if value is not before and not (isinstance(value, frozenset) and value == before):
                change |= _OF_DISPLAY.get(name, Change.DISPLAY)
    return change
