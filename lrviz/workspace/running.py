"""The commands that play the run or change its settings, and the rules for where the next run starts."""

from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.basis import MOST_TERMS, Basis
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.problem import require_features
from lrviz.core.training.run import Run
from lrviz.core.training.settings import COMPARISON, DEGREES, OPTIONS, WINDOW_DEFAULTS, Settings
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region
from lrviz.workspace.scene import PinnedRun, RunLabel, Scene
from lrviz.workspace.state import Playback, Position, State

_MOST_PINNED = 4
_MOVES_THE_OPTIMUM = {"l2", "features", "holdout"}


def play(state: State) -> State:
    return (restart(state) if state.is_at_end else state).with_playback(paused=False)


def pause(state: State) -> State:
    """Where the run stands, with the line at the step whose numbers are shown."""
    if position := state.playback.position:
        state = state.with_scene(step=position.step.index)
        settled = position._replace(weights=position.step.logit, is_at_start=not position.step.index)
        state = state.with_playback(position=settled)
    return state.with_playback(paused=True)


def seek(state: State, step: int) -> State:
    return pause(state).with_scene(step=min(max(step, 0), state.scene.settings.steps))


def step_by(state: State, steps: int) -> State:
    return seek(state, state.scene.step + steps)


def jump_to_end(state: State) -> State:
    return state.with_scene(step=state.scene.settings.steps)


def restart(state: State, warm_start: Logit | None = None) -> State:
    """A new run, from these weights or else from the start that the settings name."""
    return replace(state.with_scene(step=0, warm_start=warm_start), playback=Playback(state.playback.paused))


def reach(state: State, run: Run, step: Step, weights: Logit | None = None, on_the_way: bool = False) -> State:
    """Show this step of the scene's run. A step `on_the_way` to the scene's own leaves that as the aim."""
    weights = weights or step.logit
    is_at_start = weights.centred is run.first.theta
    position = Position(step, weights, run.ending, is_at_start, run.is_last(step))
    arrived = state if on_the_way or step.index == state.scene.step else state.with_scene(step=step.index)
    return arrived.with_playback(position=position)


def pin(state: State, run: Run) -> State:
    display = state.scene.display
    pinned = (*display.pinned, PinnedRun(RunLabel.of(run), run.track(state.scene.step)))[-_MOST_PINNED:]
    return state.with_scene(display=replace(display, pinned=pinned)).with_playback(is_pinned=True)


def configure(state: State, /, **changes: Any) -> State:
    """Change settings. The run goes back to its start, or carries on from the weights on screen."""
    scene, position = state.scene, state.playback.position
    if isinstance(start := changes.get("start"), Logit):
        require_features(start, len(scene.data.columns))
    settings = _revised(scene.settings, changes)
    if COMPARISON.issuperset(changes) and settings.start != "gnb":  # only the model beside the climb changes
        return state.with_scene(settings=settings).with_playback(ghost=None)
    has_converged = position and position.is_at_end and position.ending is Status.CONVERGED
    if "start" in changes or has_chosen_start(settings):
        warm_start = None
    elif has_converged and _MOVES_THE_OPTIMUM.isdisjoint(changes):
        warm_start = None  # or there would be nothing to watch
    elif not position or position.is_at_start or state.playback.is_pinned:
        warm_start = scene.warm_start  # the new run is to be compared from the same start
    else:
        warm_start = _weights_to_carry(state, scene.data)
    return restart(_unpaused_at_the_end(state).with_scene(settings=settings), warm_start)


def on_points(state: State, data: Dataset, origin: Origin, is_new_sample: bool = False) -> State:
    """The scene with edited or newly drawn points. The axes hold, and the run carries on from the weights on screen."""
    scene = state.scene
    display, warm_start = scene.display, _weights_to_carry(state, data)
    if is_new_sample:
        display = replace(display, region=display.region.following(data))
        warm_start = warm_start if Region.around(data).resembles(Region.around(scene.data)) else None
    return restart(_unpaused_at_the_end(state).with_scene(data=data, origin=origin, display=display), warm_start)


def bring_weights(state: State, printed: str) -> State:
    """A learner's own, to be checked. The run begins again, so that their steps play beside it."""
    state = state.with_scene(learner=printed.strip())
    return restart(state).with_playback(paused=False) if printed.strip() else state


def fewer_terms(scene: Scene) -> dict[str, Any]:
    """The settings to fall back on when a fit is refused. High powers can overflow, which squares never do."""
    settings, has_room_for_squares = scene.settings, len(Basis(len(scene.data.columns), 2)) <= MOST_TERMS
    if has_room_for_squares:
        return {"features": "quadratic"} if settings.degree > 2 else {}
    changes = {"features": "linear"} if settings.degree > 1 else {}
    return changes | ({"generative": WINDOW_DEFAULTS.generative} if VARIANTS[settings.generative].degree > 1 else {})


def has_chosen_start(settings: Settings) -> bool:
    return settings.start != WINDOW_DEFAULTS.start


def changed_settings(settings: Settings) -> list[str]:
    """The names of those that differ from the window's defaults."""
    return [name for name in OPTIONS if getattr(settings, name) != getattr(WINDOW_DEFAULTS, name)]


def _unpaused_at_the_end(state: State) -> State:
    """A finished run follows every change. A pause in mid-run is the user's wish, and lasts."""
    return state.with_playback(paused=False) if state.is_at_end else state


def _revised(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Starting weights need features of their degree, so of the two the later choice wins."""
    changed = replace(settings, **changes)
    if not isinstance(changed.start, Logit) or changed.start.basis.degree <= changed.degree:
        return changed
    if "features" in changes:
        return replace(changed, start=WINDOW_DEFAULTS.start)
    features_of = {degree: features for features, degree in DEGREES.items()}
    return replace(changed, features=features_of[changed.start.basis.degree])


def _weights_to_carry(state: State, data: Dataset) -> Logit | None:
    """The weights on screen, unless they are those of a run that blew up, or absurd for these points."""
    scene, position = state.scene, state.playback.position
    if not data.has_both_classes:
        return None
    if position is None:
        return scene.warm_start
    if position.is_at_start and has_chosen_start(scene.settings) and scene.warm_start is None:
        return None  # the run has not left that start, so the controls can go on naming it
    if position.ending is Status.DIVERGED and not position.is_at_start:
        return None
    with np.errstate(all="ignore"):
        is_sane = (np.abs(position.weights.weights_in(data.frame, position.weights.basis)) < 1e12).all()
    return position.weights if is_sane else None
