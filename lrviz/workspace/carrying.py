"""What a new run takes over from the last one, and what stays behind with its data."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.core.training.settings import COMPARISON, DEGREES, OPTIONS, WINDOW_DEFAULTS, Settings

_MOVES_THE_OPTIMUM = {"l2", "features", "holdout"}


def has_chosen_start(settings: Settings) -> bool:
    return settings.start != WINDOW_DEFAULTS.start


def changed_settings(settings: Settings) -> list[str]:
    """The names of those that differ from the window's defaults."""
    return [name for name in OPTIONS if getattr(settings, name) != getattr(WINDOW_DEFAULTS, name)]


def revised(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Starting weights need features of their degree, so of the two the later choice wins."""
    changed = replace(settings, **changes)
    if not isinstance(changed.start, Logit) or changed.start.basis.degree <= changed.degree:
        return changed
    if "features" in changes:
        return replace(changed, start=WINDOW_DEFAULTS.start)
    features_of = {degree: features for features, degree in DEGREES.items()}
    return replace(changed, features=features_of[changed.start.basis.degree])


def for_other_data(settings: Settings) -> Settings:
    """A typed rate, a prior, a threshold and given weights fit one data set only."""
    start = settings.start if isinstance(settings.start, str) else WINDOW_DEFAULTS.start
    return replace(settings, learning_rate=None, prior=None, threshold=WINDOW_DEFAULTS.threshold, start=start)


def is_at_start(run: Run, shown: Logit) -> bool:
    return np.array_equal(shown.centred, run.first.theta)


def usable_weights(run: Run, shown: Logit, data: Dataset) -> Logit | None:
    """The weights on screen, unless they are those of a run that blew up, or absurd for the data now."""
    if run.ending is Status.DIVERGED and not is_at_start(run, shown):
        return None
    with np.errstate(all="ignore"):
        sane = (np.abs(shown.weights_in(data.frame, shown.basis)) < 1e12).all()
    return shown if sane else None


def keeps_the_run(settings: Settings, changed: Collection[str]) -> bool:
    """Whether only the model beside the climb changes."""
    return COMPARISON.issuperset(changed) and settings.start != "gnb"


def restarts(run: Run, step: Step, settings: Settings, changed: Collection[str]) -> bool:
    """Whether a change of these settings goes back to the start, instead of on from the weights on screen."""
    if "start" in changed or has_chosen_start(settings):
        return True
    converged = run.is_last(step) and run.ending is Status.CONVERGED
    return converged and _MOVES_THE_OPTIMUM.isdisjoint(changed)  # or there would be nothing to watch
