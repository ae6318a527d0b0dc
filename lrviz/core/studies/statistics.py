"""Textbook statistics. scipy.stats has them, but importing it takes half a second and 100 MB."""

import math
from statistics import NormalDist

import numpy as np

from lrviz.core.basics import Array


def ranks(values: Array) -> Array:
    """From 1 up. Equal values share the mean of their ranks."""
    _distinct, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[which])


def among(tests: float, z: float) -> float:
    """Bonferroni's bar: chance passes it in any of so many tests as seldom as it passes `z` in one."""
    return z if tests <= 1 else -NormalDist().inv_cdf(NormalDist().cdf(-z) / tests)


def chi_squared_95(freedom: int) -> float:
    """What χ² exceeds once in twenty, by Wilson and Hilferty's approximation."""
    return freedom * (1 - 2 / (9 * freedom) + 1.645 * math.sqrt(2 / (9 * freedom))) ** 3


def normality_p(skew: float, excess_kurtosis: float, n: int) -> float:
    """D'Agostino's K² test for 20 values or more. K² is χ² with two degrees of freedom, whose tail is e^(−K²/2)."""
    return math.exp(-(_skew_z(skew, n) ** 2 + _kurtosis_z(excess_kurtosis, n) ** 2) / 2)


def _skew_z(skew: float, n: int) -> float:
    """D'Agostino (1970). A Gaussian sample's skew has this `variance` and this `kurtosis` itself."""
    variance = 6 * (n - 2) / ((n + 1) * (n + 3))
    kurtosis = 3 * (n**2 + 27 * n - 70) * (n + 1) * (n + 3) / ((n - 2) * (n + 5) * (n + 7) * (n + 9))
    w_squared = math.sqrt(2 * (kurtosis - 1)) - 1
    return math.asinh(skew * math.sqrt((w_squared - 1) / 2 / variance)) / math.sqrt(math.log(w_squared) / 2)


def _kurtosis_z(excess: float, n: int) -> float:
    """Anscombe and Glynn (1983). A Gaussian sample's excess kurtosis has this `mean`, `variance` and `skew`."""
    mean = -6 / (n + 1)
    variance = 24 * n * (n - 2) * (n - 3) / ((n + 1) ** 2 * (n + 3) * (n + 5))
    skew = 6 * (n**2 - 5 * n + 2) / ((n + 7) * (n + 9)) * math.sqrt(6 * (n + 3) * (n + 5) / (n * (n - 2) * (n - 3)))
    freedom = 6 + 8 / skew * (2 / skew + math.sqrt(1 + 4 / skew**2))
    divisor = 1 + (excess - mean) * math.sqrt(2 / (freedom - 4) / variance)
    if divisor <= 0:  # flatter than the approximation reaches
        return -math.inf
    spread = 2 / (9 * freedom)
    return (1 - spread - math.cbrt((1 - 2 / freedom) / divisor)) / math.sqrt(spread)
