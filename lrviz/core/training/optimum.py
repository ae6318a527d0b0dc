"""The exact maximum of the likelihood."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from lrviz.core.basics import Array, Progress, no_progress
from lrviz.core.model.likelihood import Evaluation, Objective
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.training.newton import newton_iterates, pseudo_inverse, rank
from lrviz.core.training.separation import is_fully_separable, is_separable, proves_overlap, proves_separation

_PATIENCE = 45  # Newton steps before the linear program is asked; ordinary data takes under 10
_MOST_STEPS = 400
_WORTH_A_SUBSAMPLE = 30_000


class Status(StrEnum):
    CONVERGED = "converged"
    SEPARABLE = "separable"
    DIVERGED = "diverged"
    STOPPED = "stopped"


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """The maximiser or, if the status is `separable`, a boundary that separates what can be separated."""

    logit: Logit
    status: Status
    curvature: Array
    objective: Objective
    partial: bool = False  # the status is `separable`, but only with some points on the boundary itself

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.objective.at(self.logit.centred)

    @property
    def log_likelihood(self) -> float:
        return float(self.evaluation.log_likelihood)

    @property
    def ceiling(self) -> float:
        """The height that the climb reaches or, if the status is `separable`, approaches for ever."""
        return 0.0 if self.status is Status.SEPARABLE and not self.partial else float(self.evaluation.value)


def maximise(objective: Objective, frame: Frame, progress: Progress = no_progress) -> LogisticFit:
    """Newton's method to the end, and a verdict on whether there is an end."""
    bounded = objective.penalty is not None
    status = Status.CONVERGED
    for count, (at, jump) in enumerate(newton_iterates(objective, _first_guess(objective))):
        progress(count / (count + 5))
        theta = at.theta + jump
        if not bounded and (proves_separation(at) or (count == _PATIENCE and is_separable(objective, progress))):
            theta, status = at.theta, Status.SEPARABLE
            break
        if count == _MOST_STEPS:
            theta, status = at.theta, Status.STOPPED
            break
    else:
        unsure = not bounded and count < _PATIENCE and not proves_overlap(objective, at)
        if unsure and is_separable(objective, progress):
            status = Status.SEPARABLE
        elif bounded and rank(at.curvature) < rank(objective.gram):
            status = Status.STOPPED  # a penalty only adds curvature, so rounding has hidden a direction
    partial = status is Status.SEPARABLE and not proves_separation(at) and not is_fully_separable(objective, progress)
    return LogisticFit(Logit(theta, frame), status, at.curvature, objective, partial)


def _first_guess(objective: Objective) -> Evaluation:
    """A start from which Newton needs about two passes over a large set and four over a small one."""
    if objective.count > _WORTH_A_SUBSAMPLE:
        few = objective.subset(slice(None, None, 7))  # a prime, so as not to beat in time with the labels
        for count, (at, jump) in enumerate(newton_iterates(few, _first_guess(few))):
            # A jump of 3% lands nearer to the subsample's optimum than that is to the whole set's.
            if count == 15 or proves_separation(at) or jump @ jump < 0.01 + 0.001 * (at.theta @ at.theta):
                break
        theta = at.theta + jump
    else:
        theta = _discriminant(objective)
    guess = objective.at(theta, curvature=True)
    return guess if guess.value > -objective.count * math.log(2) else objective.at(np.zeros_like(theta), curvature=True)


def _discriminant(objective: Objective) -> Array:
    """LDA's weights, which are a multiple of those of least squares."""
    signed_means = objective.signed.sum(axis=1) / objective.count  # the mean of each term times 1 − 2y
    fit = pseudo_inverse(objective.gram) @ signed_means * objective.count
    mean = float(signed_means[0])
    variance = 1 - mean**2
    if variance < 1e-12:  # a subsample may miss a rare class
        return np.zeros_like(fit)
    explained = float(fit @ signed_means) - mean**2
    stretch = 2 / max(variance - explained, variance / 10)  # bounded, for classes that are separable
    theta = -stretch * fit
    theta[0] += math.log((1 - mean) / (1 + mean)) + stretch * mean * (1 - explained / variance)
    return theta
