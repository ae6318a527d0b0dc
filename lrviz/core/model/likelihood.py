"""The log-likelihood, its gradient and its curvature, apart from every solver."""

from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, Labels, blocks
from lrviz.core.model.logit import Frame, term_factors

_SATURATED = 500.0  # past this score, ln(1 + eᵘ) is u or 0 to every digit, and eᵘ nears overflow


class Evaluation(NamedTuple):
    """The objective at `theta`. Every figure is a sum over the points, not a mean."""

    theta: Array
    log_likelihood: Array
    value: Array  # ℓ less the penalty
    gradient: Array
    curvature: Array  # minus the Hessian; empty unless it was asked for


def signed_terms(columns: Array, labels: Labels, frame: Frame, quadratic: bool) -> Array:
    """Each point's terms times 1 − 2y, so that θ · column is positive where θ gets the point wrong.

    Shapes: (..., d, m) and (..., m) to (..., k, m).
    """
    *batch, features, count = columns.shape
    i, j = term_factors(features, quadratic)
    signed = np.empty((*batch, len(i), count))
    for block in blocks(count):
        located = frame.locate(columns[..., block])
        sign = signed[..., :1, block]
        sign[...] = 1 - 2 * labels[..., None, block]
        np.multiply(located, sign, out=signed[..., 1 : features + 1, block])
        for term in range(features + 1, len(i)):
            np.multiply(signed[..., i[term], block], located[..., j[term] - 1, :], out=signed[..., term, block])
    return signed


def outer_sum(left: Array, right: Array) -> Array:
    """left · rightᵀ for (..., k, m) arrays."""
    # With few rows, BLAS spends three times as long packing a matrix product as on the dot products.
    if left.shape[-2] <= 6:
        return np.vecdot(left[..., :, None, :], right[..., None, :, :])
    return left @ right.mT


class Objective:
    """ℓ(θ) − ½‖θR‖², where ℓ = Σ [y ln h + (1 − y) ln(1 − h)] and ∇ℓ = Σ (y − h) x.

    `signed` comes from `signed_terms` and `penalty` is R, shaped (..., k, k − 1). Leading axes are separate
    samples, each with a θ of its own.
    """

    def __init__(self, signed: Array, penalty: Array | None = None) -> None:
        self.signed = signed
        self.penalty = penalty
        self.count = signed.shape[-1]
        self._blocks = [signed[..., block] for block in blocks(self.count)]

    @cached_property
    def gram(self) -> Array:
        """ZᵀZ, the sums of the terms' products."""
        return reduce(np.add, (outer_sum(block, block) for block in self._blocks))

    def subset(self, rows: slice | Indices) -> "Objective":
        """The objective of some points, with their share of the penalty."""
        signed = np.ascontiguousarray(self.signed[..., rows])
        return Objective(
            signed, None if self.penalty is None else self.penalty * (signed.shape[-1] / self.count) ** 0.5
        )

    def at(self, theta: Array, curvature: bool = False) -> Evaluation:
        """One pass over the points, with one exponential for each."""
        # Terms lie within ±1, so small weights prove that no score needs clipping.
        may_saturate = np.vdot(theta, theta) * theta.shape[-1] > _SATURATED**2
        sums = [_block_sums(block, theta, curvature, may_saturate) for block in self._blocks]
        loss, pull, bend = sums[0] if len(sums) == 1 else (np.sum(part, axis=0) for part in zip(*sums, strict=True))
        if self.penalty is None:
            return Evaluation(theta, -loss, -loss, -pull, bend)
        penalised = np.vecmat(theta, self.penalty)
        value = -loss - np.vecdot(penalised, penalised) / 2
        bend = bend + self.penalty @ self.penalty.mT if curvature else bend
        return Evaluation(theta, -loss, value, -pull - np.matvec(self.penalty, penalised), bend)


_NOTHING = np.empty(0)


def _block_sums(signed: Array, theta: Array, curvature: bool, may_saturate: bool) -> tuple[Array, Array, Array]:
    """−ℓ, −∇ℓ and −∇²ℓ over one block."""
    wrongness = np.vecmat(theta, signed)
    beyond = 0.0
    if may_saturate:
        if wrongness.max() > _SATURATED:
            beyond = np.maximum(wrongness - _SATURATED, 0).sum(axis=-1)
        np.clip(wrongness, -_SATURATED, _SATURATED, out=wrongness)
    odds = np.exp(wrongness, out=wrongness)  # against the point's own label
    loss = np.add.reduce(np.log1p(odds), axis=-1) + beyond
    total = odds + 1
    error = np.divide(odds, total, out=odds)  # |y − h|
    pull = np.matvec(signed, error)
    if not curvature:
        return loss, pull, _NOTHING
    slope = np.divide(error, total, out=total)  # σ′ = h(1 − h)
    return loss, pull, outer_sum(signed * slope[..., None, :], signed)
