"""The log-likelihood, its gradient and its curvature, apart from every solver.

A point has terms x and a label y. Its score is z = θᵀx, and h = σ(z) is the model's P(y = 1 | x). Over the points,

    ℓ    = Σ [y ln h + (1 − y) ln(1 − h)]
    ∇ℓ   = Σ (y − h) x
    −∇²ℓ = Σ h (1 − h) x xᵀ

Computed as written, 1 − h rounds to 0 once z passes 37. So take the sign s = 1 − 2y, and let u = s z be the
log-odds against the point's own label. Then σ(u) = |y − h|, and one exponential for each point gives all three:

    ℓ    = −Σ ln(1 + eᵘ)
    ∇ℓ   = −Σ σ(u) s x
    −∇²ℓ =  Σ σ(u) / (1 + eᵘ) · (s x)(s x)ᵀ

The first functions here take a model and data. `Objective` is the fast form for a climb, which works out s x once.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import chain
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import BLOCK, Array, Indices, Labels, blocks, sample_indices
from lrviz.core.data.dataset import Dataset
from lrviz.core.matrices import SINGULAR, outer_sum, plain_inverse, root_of_outer_sum, whitener_from_root
from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Frame, Logit, sigmoid
from lrviz.core.threads import Result, over_blocks

_SATURATED = 500.0  # past ± this, ln(1 + eᵘ) is u or 0 to every digit, and eᵘ nears overflow
_NOT_ASKED_FOR = np.empty(0)


def log_likelihood(logit: Logit, data: Dataset) -> float:
    """ℓ = Σ [y ln h + (1 − y) ln(1 − h)]"""
    data.require_points()
    parts = (log_likelihood_of_scores(logit.score(data.points[rows]), data.labels[rows]) for rows in blocks(len(data)))
    return float(sum(parts))


def log_likelihood_gradient(logit: Logit | Sequence[float], data: Dataset) -> Array:
    """∇ℓ = Σ (y − h) x in the data's own units, for a `Logit` or its weights."""
    if not isinstance(logit, Logit):
        logit = Logit.from_weights(logit, len(data.columns))
    gradient = np.zeros(len(logit.basis))
    for rows in blocks(len(data)):
        x = logit.basis.expand(data.columns[:, rows])
        y_minus_h = _residuals_of_scores(logit.score(data.points[rows]), data.labels[rows])
        gradient += x @ y_minus_h
    return gradient


def residuals(logit: Logit, data: Dataset) -> Array:
    """y − h for each point, exact also where h is nearly 1."""
    return _residuals_of_scores(logit.score(data.points), data.labels)


def log_likelihood_of_scores(z: Array, y: Labels) -> Array:
    """ℓ from the points' scores and labels: (..., m) and (m,) to (...)."""
    return _log_likelihood_and_odds(signs(y) * z, may_saturate=True)[0]


def signs(y: Labels) -> Labels:
    """s = 1 − 2y, which is 1 for class 0 and −1 for class 1."""
    return 1 - 2 * y


def _residuals_of_scores(z: Array, y: Labels) -> Array:
    s = signs(y)
    return -s * sigmoid(s * z)


def _log_likelihood_and_odds(u: Array, may_saturate: bool) -> tuple[Array, Array, Array]:
    """ℓ = −Σ ln(1 + eᵘ), each eᵘ, which is written over `u`, and each 1 + eᵘ. Every ℓ in lrviz comes from here."""
    clipped_off = 0.0
    if may_saturate:
        if u.max() > _SATURATED:
            clipped_off = np.maximum(u - _SATURATED, 0).sum(axis=-1)
        np.clip(u, -_SATURATED, _SATURATED, out=u)
    odds = np.exp(u, out=u)
    one_plus_odds = odds + 1
    return -(_sum_of_logs(odds, one_plus_odds) + clipped_off), odds, one_plus_odds


def _sum_of_logs(odds: Array, one_plus_odds: Array) -> Array:
    """Σ ln(1 + eᵘ). Logarithms are slow, so ln a + ln b = ln ab leaves one for 16 points."""
    count = odds.shape[-1]
    if count >= 1000 and count % 16 == 0:
        with np.errstate(over="ignore"):
            total = np.log(one_plus_odds.reshape(*odds.shape[:-1], 16, -1).prod(axis=-2)).sum(axis=-1)
        # A product may overflow, and a tiny sum needs the digits that adding 1 has rounded off.
        if all(count / 200 < each < np.inf for each in total.flat):
            return total
    return np.add.reduce(np.log1p(odds), axis=-1)


def _sums(signed: Array, theta: Array, with_curvature: bool, may_saturate: bool) -> tuple[Array, Array, Array]:
    """ℓ, ∇ℓ and −∇²ℓ over the points whose s x are the columns of `signed`. Arrays are reused, to stay in cache."""
    u = np.vecmat(theta, signed)
    ell, odds, one_plus_odds = _log_likelihood_and_odds(u, may_saturate)
    error = np.divide(odds, one_plus_odds, out=odds)  # σ(u) = |y − h|
    gradient = -np.matvec(signed, error)  # Σ (y − h) x
    if not with_curvature:
        return ell, gradient, _NOT_ASKED_FOR
    slope = np.divide(error, one_plus_odds, out=one_plus_odds)  # σ′ = h (1 − h)
    return ell, gradient, outer_sum(signed * slope[..., None, :], signed)


def _block_size(terms: int) -> int:
    return BLOCK if terms <= 10 else 2048  # many terms fill the cache sooner


def signed_terms(columns: Array, labels: Labels, frame: Frame, basis: Basis) -> Array:
    """s x for each point, with x in `frame`. Shapes: (..., d, m) and (..., m) to (..., k, m)."""
    count = columns.shape[-1]
    signed = np.empty((*columns.shape[:-2], len(basis), count))

    def fill(block: slice) -> None:
        signed[..., 0, block] = signs(labels[..., block])
        basis.fill(signed[..., block], frame.locate(columns[..., block]))

    over_blocks(fill, count, _block_size(len(basis)))
    return signed


class Evaluation(NamedTuple):
    """The objective at `theta`. Every figure is a sum over the points, not a mean."""

    theta: Array
    log_likelihood: Array
    value: Array  # ℓ less the penalty
    gradient: Array
    curvature: Array  # minus the Hessian; empty unless it was asked for


class Objective:
    """What a run climbs: ℓ(θ) − ½‖θR‖².

    `signed` comes from `signed_terms` and `penalty` is R, shaped (..., k, k − 1). Leading axes are separate
    samples, each with a θ of its own.
    """

    def __init__(self, signed: Array, penalty: Array | None = None, degree: int = 1) -> None:
        self.signed, self.penalty, self.degree = signed, penalty, degree
        self.count = signed.shape[-1]
        self._block_size = _block_size(signed.shape[-2])

    def _each_block(self, work: Callable[[Array], Result]) -> list[Result]:
        return over_blocks(lambda block: work(self.signed[..., block]), self.count, self._block_size)

    @property
    def _blocks(self) -> list[Array]:
        return [self.signed[..., block] for block in blocks(self.count, self._block_size)]

    @cached_property
    def gram(self) -> Array:
        """Σ x xᵀ, the sums of the terms' products."""
        return reduce(np.add, self._each_block(lambda block: outer_sum(block, block)))

    def subset(self, rows: slice | Indices) -> "Objective":
        """The objective of some points, with their share of the penalty."""
        signed = np.ascontiguousarray(self.signed[..., rows])
        share = signed.shape[-1] / self.count
        return Objective(signed, None if self.penalty is None else self.penalty * share**0.5, self.degree)

    def at(self, theta: Array, curvature: bool = False) -> Evaluation:
        """One pass over the points, with one exponential for each."""
        # Terms lie within ±1, so small weights prove that no score needs clipping.
        may_saturate = np.vdot(theta, theta) * theta.shape[-1] > _SATURATED**2
        if self.count <= self._block_size:
            ell, gradient, minus_hessian = _sums(self.signed, theta, curvature, may_saturate)
        else:
            sums = self._each_block(lambda block: _sums(block, theta, curvature, may_saturate))
            ell, gradient, minus_hessian = (np.sum(part, axis=0) for part in zip(*sums, strict=True))
        if self.penalty is None:
            return Evaluation(theta, ell, ell, gradient, minus_hessian)
        penalised = np.vecmat(theta, self.penalty)  # θR
        value = ell - np.vecdot(penalised, penalised) / 2
        if curvature:
            minus_hessian = minus_hessian + self.penalty @ self.penalty.mT
        return Evaluation(theta, ell, value, gradient - np.matvec(self.penalty, penalised), minus_hessian)

    def rough_gradient(self, theta: Array) -> Array:
        """One sample's gradient, with σ in single precision, which is several times as fast."""

        def of_block(signed: Array) -> Array:
            odds = np.exp(np.clip(theta @ signed, -60, 60).astype(np.float32))
            return -(signed @ (odds / (1 + odds)))

        gradient: Array = np.sum(self._each_block(of_block), axis=0)
        return gradient if self.penalty is None else gradient - self.penalty @ (theta @ self.penalty)

    # What follows is for one sample, and matters only where rounding does: with high powers or far points.

    @cached_property
    def rank(self) -> int:
        """How many of the terms are independent, which is all of them unless some are constant or collinear."""
        varies = self.gram.diagonal() > 0
        if plain_inverse(self.gram[np.ix_(varies, varies)]) is not None:
            return int(np.count_nonzero(varies))
        return self.even_terms()[1].shape[1]

    def even_terms(self) -> tuple[Array, Array]:
        """The signed terms scaled so that no term and no far point drowns the others, and their whitener."""
        few = np.abs(self.signed[:, sample_indices(self.count, 2000)])
        typical = np.array([np.median(row[row > 0]) if row.any() else 1 for row in few])
        terms = self.signed / typical[:, None]
        terms /= np.abs(terms).max(axis=0)
        # Features that agree to 7 digits are one feature, rounded. High powers are that alike by nature.
        smallest = SINGULAR if self.degree > 2 else SINGULAR**0.5
        return terms, whitener_from_root(root_of_outer_sum(terms[:, rows] for rows in blocks(self.count)), smallest)

    def root_of_curvature(self, theta: Array) -> Array:
        """The triangle R with RᵀR = −∇², from a QR decomposition of the terms, each point's times √(h (1 − h))."""

        def weighted(terms: Array) -> Array:
            tail = np.exp(-np.abs(theta @ terms) / 2)
            return np.asarray(terms * (tail / (1 + tail * tail)))  # exact in both tails

        return root_of_outer_sum(chain(map(weighted, self._blocks), [] if self.penalty is None else [self.penalty]))

    def rounding_of_scores(self, theta: Array) -> Array:
        """About how far rounding takes each point's score from its true value."""
        return np.concatenate([1e-16 * np.abs(theta) @ np.abs(block) for block in self._blocks])

    def rounding_of_gradient(self, theta: Array) -> Array:
        return reduce(np.add, (1e-16 * np.abs(block) @ sigmoid(theta @ block) for block in self._blocks))

    def rounding(self, at: Evaluation) -> Array:
        """The same for the objective's value."""
        rounding = -1e-13 * at.value
        if self.degree > 1 and np.vdot(at.theta, at.theta) > 1e8:
            rounding += np.linalg.norm(self.rounding_of_scores(at.theta) * sigmoid(at.theta @ self.signed))
        return rounding

    def with_gentler_sigmoids(self, divisors: Array) -> "Objective":
        """The objective in which each point's score is divided by so much."""
        other = Objective(self.signed / divisors, self.penalty, self.degree)
        other.rank = self.rank
        return other
