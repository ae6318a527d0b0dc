"""The sigmoid of a polynomial, which is what every model in lrviz is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.basics import Array, Indices, InputError, Mask, blocks
from lrviz.core.model.basis import Basis

TERM_NAMES = ("x1", "x2", "x1^2", "x1*x2", "x2^2")
_FARTHEST = 1e60  # scales from the centre; squares of more would overflow the score


def sigmoid(score: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), to full precision in both tails."""
    z = np.asarray(score, dtype=float)
    tail = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, tail) / (1 + tail)


@cache
def term_factors(features: int, quadratic: bool) -> tuple[Indices, Indices]:
    """Term t is the product x[i[t]] · x[j[t]] with x₀ = 1, in the order 1, x₁, x₂, x₁², x₁x₂, x₂²."""
    i, j = np.triu_indices(features + 1)
    return (i, j) if quadratic else (i[: features + 1], j[: features + 1])


def substitution(stretch: Array, shift: Array, quadratic: bool) -> Array:
    """The matrix M for which terms(stretch · u + shift) = M · terms(u). Shapes: (..., d) to (..., k, k)."""
    features = shift.shape[-1]
    linear = np.zeros((*shift.shape[:-1], features + 1, features + 1))
    linear[..., 0, 0] = 1
    linear[..., 1:, 0] = shift
    linear.reshape(*shift.shape[:-1], -1)[..., features + 2 :: features + 2] = stretch  # the diagonal
    if not quadratic:
        return linear
    i, j = term_factors(features, True)
    left, right = linear[..., i, :], linear[..., j, :]
    return left[..., i] * right[..., j] + (i != j) * left[..., j] * right[..., i]


def combine(weights: Array, matrix: Array) -> Array:
    """weights · matrix, where a sum that cancels to rounding error is exactly 0."""
    total = np.vecmat(weights, matrix)
    total[abs(total) <= 1e-15 * np.vecmat(abs(weights), abs(matrix))] = 0
    return total


@dataclass(frozen=True, eq=False)
class Frame:
    """The coordinates u = (x − centre) / scale. Sums in them keep their digits whatever the units."""

    centre: Array
    scale: Array

    @staticmethod
    @cache
    def plain(features: int = 2) -> "Frame":
        return Frame(np.zeros(features), np.ones(features))

    def locate(self, columns: Array) -> Array:
        """x to u, both shaped (..., d, m)."""
        located = columns - self.centre[:, None]
        located *= 1 / self.scale[:, None]
        return located

    def substitution_to(self, other: "Frame", quadratic: bool) -> Array:
        """The matrix that turns weights in this frame into weights in the other."""
        return substitution(other.scale / self.scale, (other.centre - self.centre) / self.scale, quadratic)


def terms(located: Array, quadratic: bool) -> Array:
    """The polynomial's terms, 1 included: (..., d, m) to (..., k, m)."""
    linear = np.concatenate([np.ones_like(located[..., :1, :]), located], axis=-2)
    if not quadratic:
        return linear
    i, j = term_factors(located.shape[-2], True)
    return linear[..., i, :] * linear[..., j, :]


@dataclass(frozen=True, eq=False)
class Logit:
    """The log-odds of class 1: a polynomial of degree one or two, kept and evaluated in `frame`.

    `centred` is (k,), or (..., k) for many models at once. `intercept` and `coef` are in the data's units.
    """

    centred: Array
    frame: Frame

    @classmethod
    def from_weights(cls, weights: Iterable[float], features: int = 2) -> "Logit":
        """The polynomial with these weights in the data's own units, intercept first."""
        values = np.array(list(weights), dtype=float)
        lengths = [len(term_factors(features, quadratic)[0]) for quadratic in (False, True)]
        if len(values) not in lengths:
            raise InputError(f"Give {lengths[0]} weights, or {lengths[1]} with quadratic features, not {len(values)}.")
        if not np.isfinite(values).all():
            raise InputError("Every weight must be a finite number.")
        return cls(values, Frame.plain(features))

    @property
    def features(self) -> int:
        return len(self.frame.centre)

    @property
    def basis(self) -> Basis:
        return Basis.of_size(self.centred.shape[-1], self.features)

    @property
    def quadratic(self) -> bool:
        return self.centred.shape[-1] > self.features + 1

    @cached_property
    def weights(self) -> Array:
        """θ₀, θ₁, … in the data's own units."""
        return self.weights_in(Frame.plain(self.features), self.quadratic)

    @property
    def intercept(self) -> float:
        return float(self.weights[0])

    @property
    def coef(self) -> Array:
        return self.weights[..., 1:]

    def weights_in(self, frame: Frame, basis: Basis | bool = False, quadratic: bool = False) -> Array:
        """The same polynomial in another frame and basis. A lower degree drops the higher terms at its centre."""
        if isinstance(basis, bool):
            basis = Basis(self.features, 2 if basis or quadratic else 1)
        moved = combine(self.centred, self.frame.substitution_to(frame, self.quadratic))
        if len(basis) == moved.shape[-1]:
            return moved
        weights = np.zeros((*moved.shape[:-1], len(basis)))
        shared = min(weights.shape[-1], moved.shape[-1])
        weights[..., :shared] = moved[..., :shared]
        return weights

    def score(self, points: ArrayLike) -> Array:
        """θᵀx for points shaped (..., m, d), or for a single point (d,)."""
        given = np.asarray(points, dtype=float)
        if given.shape[-1:] != (self.features,):
            raise InputError(f"Each point needs {self.features} coordinates.")
        if given.ndim == 1:
            return self.score(given[None])[..., 0]
        columns = given.mT
        batch = np.broadcast_shapes(self.centred.shape[:-1], columns.shape[:-2])
        scores = np.empty((*batch, columns.shape[-1]))
        for block in blocks(columns.shape[-1]):
            located = self.frame.locate(np.ascontiguousarray(columns[..., block]))
            np.clip(located, -_FARTHEST, _FARTHEST, out=located)
            scores[..., block] = np.vecmat(self.centred, terms(located, self.quadratic))
        return scores

    def probability(self, points: ArrayLike) -> Array:
        """P(y = 1 | x)."""
        return sigmoid(self.score(points))

    def predict(self, points: ArrayLike) -> Mask:
        """True where P(y = 1 | x) is at least one half."""
        return self.score(points) >= 0
