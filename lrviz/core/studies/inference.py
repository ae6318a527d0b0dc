"""The coefficient table: how sure the weights are, by Wald's method."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, blocks, root_of_outer_sum
from lrviz.core.model.logit import Frame
from lrviz.core.training.newton import rank
from lrviz.core.training.optimum import LogisticFit, Status

_Z_95 = 1.959963984540054  # 95% of a standard normal lies within ± this


class Inference(NamedTuple):
    """An entry for each weight at the optimum, in the data's own units, intercept first."""

    estimates: Array
    standard_errors: Array
    z: Array
    p: Array  # two-sided; 0 once it is below the smallest float
    low: Array  # the 95% interval
    high: Array
    odds_ratios: Array  # infinite once past the largest float


class NoInference(StrEnum):
    """Why standard errors would have no meaning."""

    PENALTY = "penalty"
    SEPARATION = "separation"
    COLLINEARITY = "collinearity"
    NO_CONVERGENCE = "no convergence"


def inference(fit: LogisticFit) -> Inference | NoInference:
    """The weights' covariance is the inverse of the curvature −∇²ℓ at the unpenalised optimum."""
    if fit.objective.penalty is not None:
        return NoInference.PENALTY
    if fit.status is Status.SEPARABLE:
        return NoInference.SEPARATION
    if fit.status is not Status.CONVERGED:
        return NoInference.NO_CONVERGENCE
    logit = fit.logit
    if rank(fit.curvature) < len(logit.basis):
        return NoInference.COLLINEARITY
    to_own_units = logit.frame.substitution_to(Frame.plain(logit.features), logit.basis)
    errors = np.hypot.reduce(np.linalg.solve(_root_of_curvature(fit).T, to_own_units), axis=0)
    estimates = logit.weights
    z = estimates / errors
    p = np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])  # 1 − Φ would round a tiny p to 0
    with np.errstate(over="ignore"):
        odds_ratios = np.exp(estimates)
    return Inference(estimates, errors, z, p, estimates - _Z_95 * errors, estimates + _Z_95 * errors, odds_ratios)


def _root_of_curvature(fit: LogisticFit) -> Array:
    """R with RᵀR = Σ h (1 − h) x xᵀ."""

    def weighted(terms: Array) -> Array:
        tail = np.exp(-np.abs(fit.logit.centred @ terms) / 2)
        return np.asarray(terms * (tail / (1 + tail * tail)))  # √(h (1 − h)), exact in both tails

    return root_of_outer_sum(weighted(fit.objective.signed[:, block]) for block in blocks(fit.objective.count))
