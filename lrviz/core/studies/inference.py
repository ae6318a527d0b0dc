"""The coefficient table: how sure the weights are, by Wald's method."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import Frame
from lrviz.core.training.newton import steadied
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


class Deviances(NamedTuple):
    """As R's `glm` gives them."""

    deviance: float  # −2ℓ
    null_deviance: float  # the same with an intercept alone
    aic: float  # the deviance, plus 2 for each weight


def deviances(fit: LogisticFit) -> Deviances:
    """They have a meaning wherever `inference` gives a table."""
    count, ones = fit.objective.count, int(np.count_nonzero(fit.objective.signed[0] < 0))
    null = sum(own * math.log(own / count) for own in (count - ones, ones))
    return Deviances(-2 * fit.log_likelihood, -2 * null, 2 * (fit.objective.rank - fit.log_likelihood))


def inference(fit: LogisticFit) -> Inference | NoInference:
    """The weights' covariance is the inverse of the curvature −∇²ℓ at the unpenalised optimum."""
    if fit.objective.penalty is not None:
        return NoInference.PENALTY
    if fit.status is Status.SEPARABLE:
        return NoInference.SEPARATION
    if fit.status is not Status.CONVERGED:
        return NoInference.NO_CONVERGENCE
    logit = fit.logit
    if fit.objective.rank < len(logit.basis):
        return NoInference.COLLINEARITY
    to_own_units = logit.frame.substitution_to(Frame.plain(logit.features), logit.basis)
    root = steadied(fit.objective, logit.centred).root_of_curvature(logit.centred)
    errors = np.hypot.reduce(np.linalg.solve(root.T, to_own_units), axis=0)
    estimates = logit.weights
    z = estimates / errors
    p = np.array([math.erfc(abs(value) / math.sqrt(2)) for value in z])  # 1 − Φ would round a tiny p to 0
    with np.errstate(over="ignore"):
        odds_ratios = np.exp(estimates)
    return Inference(estimates, errors, z, p, estimates - _Z_95 * errors, estimates + _Z_95 * errors, odds_ratios)
