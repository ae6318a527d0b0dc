"""The exact maximum of the likelihood."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from lrviz.core.basics import Array, Progress, no_progress
from lrviz.core.matrices import pseudo_inverse
from lrviz.core.model.likelihood import Evaluation, Objective
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.training.newton import Jump, newton_iterates
from lrviz.core.training.separation import is_fully_separable, is_separable, proves_separation

_PATIENCE = 45  # Newton steps before the linear program is asked; ordinary data takes under 10
MOST_NEWTON_STEPS = 1000  # whatever moves after so many is rounding error
LONGEST_STALL = 200  # Newton steps with no gain, in which a far point may still be leaving the boundary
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
    last_jump: Jump
    objective: Objective
    partial: bool = False  # the status is `separable`, but only with some points on the boundary itself

    def __repr__(self) -> str:
        return f"<LogisticFit, {self.status}, log-likelihood {self.log_likelihood:.6g}: {self.logit}>"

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

    is_partial: bool | None = None

    def partly_separable() -> bool:
        nonlocal is_partial
        if is_partial is None:  # the linear programs are slow
            is_partial = (
                not bounded and is_separable(objective, progress) and not is_fully_separable(objective, progress)
            )
        return is_partial

    def fit(theta: Array, status: Status, partial: bool = False) -> LogisticFit:
        return LogisticFit(Logit(theta, frame), status, jump, objective, partial)

    best, stalled = _first_guess(objective), 0
    for count, jump in enumerate(newton_iterates(objective, best)):
        progress(count / (count + 5))
        at = jump.start
        if not bounded and proves_separation(at):
            return fit(at.theta, Status.SEPARABLE)
        best, stalled = (at, 0) if float(at.value) > float(best.value) * (1 - 1e-10) else (best, stalled + 1)
        if count >= _PATIENCE and stalled and objective.degree <= 2 and partly_separable():
            return fit(best.theta, Status.SEPARABLE, partial=True)
        if count == MOST_NEWTON_STEPS or stalled == LONGEST_STALL:
            return fit(best.theta, Status.SEPARABLE if partly_separable() else Status.STOPPED, partly_separable())
    if jump.inverse is None and (jump.end @ objective.signed).min() < -15 and partly_separable():
        return fit(jump.end, Status.SEPARABLE, partial=True)
    if jump.is_complete and _keeps_six_digits(objective, jump):
        return fit(jump.end, Status.CONVERGED)
    return fit(best.theta, Status.STOPPED)


def _keeps_six_digits(objective: Objective, last: Jump) -> bool:
    at = last.start if last.objective is objective else objective.at(last.start.theta)
    return bool(abs(at.value - last.start.value) + objective.rounding(at) < -1e-6 * at.value)


def _first_guess(objective: Objective, is_subsample: bool = False) -> Evaluation:
    """A start from which Newton needs one pass over a large set and four over a small one."""
    if objective.count > _WORTH_A_SUBSAMPLE:
        few = objective.subset(slice(None, None, 7))  # a prime, so as not to beat in time with the labels
        for count, jump in enumerate(newton_iterates(few, _first_guess(few, is_subsample=True))):
            at, change = jump.start, jump.change
            # A jump of 3% lands nearer to the subsample's optimum than that is to the whole set's.
            if count == 15 or proves_separation(at) or change @ change < 0.01 + 0.001 * (at.theta @ at.theta):
                break
        theta = jump.end
        if jump.inverse is not None and not is_subsample:
            theta = _chord_steps(objective, theta, jump.inverse * few.count / objective.count)
    else:
        theta = _discriminant(objective)
    guess = objective.at(theta, curvature=True)
    return guess if guess.value > -objective.count * math.log(2) else objective.at(np.zeros_like(theta), curvature=True)


def _chord_steps(objective: Objective, theta: Array, inverse: Array) -> Array:
    """Newton's steps with a borrowed H⁻¹, for as long as they shrink fast. They need only a rough gradient."""
    before, last_length = theta, math.inf
    while True:
        change = inverse @ objective.rough_gradient(theta)
        length = float(change @ change)
        if not length < last_length / 4:
            return before
        next_length = length * (length / last_length or 1)
        before, theta, last_length = theta, theta + change, length
        if next_length < min(2e-10 * (1 + float(theta @ theta)), 2e-8):  # one true jump will finish from here
            return theta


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
