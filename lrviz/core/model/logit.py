"""The sigmoid of a polynomial, which is what every model in lrviz is."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.basics import Array, InputError, Mask, blocks
from lrviz.core.model.basis import HIGHEST_DEGREE, MOST_TERMS, Basis
from lrviz.core.options import Option
from lrviz.i18n import N_, _, ngettext

_LARGEST_TERM = 1e120  # points farther out are drawn in, or their scores would overflow
TIE = 1e-6  # a converged fit's scores are good to this, so closer ones count as equal
THRESHOLD = Option(
    N_("Threshold"),
    N_("The probability from which a point is predicted to be of class 1."),
    limits=(1e-9, 1 - 1e-9),
)


def sigmoid(score: ArrayLike) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ), to full precision in both tails."""
    z = np.asarray(score, dtype=float)
    tail = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, tail) / (1 + tail)


def threshold_score(threshold: float) -> float:
    """The score z at which σ(z) is the threshold, and so where the boundary lies."""
    THRESHOLD.check(threshold)
    return math.log(threshold / (1 - threshold))


def least_score(threshold: float) -> float:
    """The lowest score that predicts class 1. A probability equal to the threshold does, however it was rounded."""
    return threshold_score(threshold) - TIE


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

    def substitution_to(self, other: "Frame", basis: Basis) -> Array:
        """The matrix that turns weights in this frame into weights in the other."""
        return basis.substitution(other.scale / self.scale, (other.centre - self.centre) / self.scale)


@dataclass(frozen=True, eq=False)
class Logit:
    """The log-odds of class 1: a polynomial, kept and evaluated in `frame`.

    `centred` is (k,), or (..., k) for many models at once. `intercept` and `coef` are in the data's units.
    """

    centred: Array
    frame: Frame

    @classmethod
    def from_weights(cls, weights: Iterable[float], features: int = 2) -> "Logit":
        """The polynomial with these weights in the data's own units, intercept first."""
        values = np.array(list(weights), dtype=float)
        sizes = [math.comb(features + degree, degree) for degree in range(1, HIGHEST_DEGREE + 1)]
        sizes[1:] = [size for size in sizes[1:] if size <= MOST_TERMS]
        if len(values) not in sizes:
            message = _("Give {linear} weights, or one of {higher} for a higher degree, not {count}.")
            if len(sizes) == 1:
                message = _("Give {linear} weights, not {count}.")
            raise InputError(message.format(linear=sizes[0], higher=", ".join(map(str, sizes[1:])), count=len(values)))
        if not np.isfinite(values).all():
            raise InputError(_("Every weight must be a finite number."))
        return cls(values, Frame.plain(features))

    def __repr__(self) -> str:
        if self.centred.ndim > 1:
            return f"<Logit of {math.prod(self.centred.shape[:-1])} models>"
        terms = zip(self.coef, self.basis.names[1:], strict=True)
        score = "".join(f" {'-' if weight < 0 else '+'} {abs(weight):.6g} {term}" for weight, term in terms)
        return f"<Logit {self.intercept:.6g}{score}>"

    @property
    def features(self) -> int:
        return len(self.frame.centre)

    @property
    def basis(self) -> Basis:
        return Basis.of_size(self.centred.shape[-1], self.features)

    @cached_property
    def weights(self) -> Array:
        """θ₀, θ₁, … in the data's own units."""
        return self.weights_in(Frame.plain(self.features), self.basis)

    @property
    def intercept(self) -> float:
        return float(self.weights[0])

    @property
    def coef(self) -> Array:
        return self.weights[..., 1:]

    def weights_in(self, frame: Frame, basis: Basis) -> Array:
        """The same polynomial in another frame and basis. A lower degree drops the higher terms at its centre."""
        moved = combine(self.centred, self.frame.substitution_to(frame, self.basis))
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
            message = ngettext(
                "Each point needs {count} coordinate.", "Each point needs {count} coordinates.", self.features
            )
            raise InputError(message.format(count=self.features))
        if given.ndim == 1:
            return self.score(given[None])[..., 0]
        columns, basis = given.mT, self.basis
        farthest = _LARGEST_TERM ** (1 / max(basis.degree, 2))
        batch = np.broadcast_shapes(self.centred.shape[:-1], columns.shape[:-2])
        scores = np.empty((*batch, columns.shape[-1]))
        for block in blocks(columns.shape[-1]):
            located = self.frame.locate(np.ascontiguousarray(columns[..., block]))
            np.clip(located, -farthest, farthest, out=located)
            terms = basis.expand(located)
            if self.centred.ndim == 1:  # term by term, as BLAS would round a score by its place among the points
                terms *= self.centred[:, None]
                scores[..., block] = reduce(np.add, np.moveaxis(terms, -2, 0))
            else:
                scores[..., block] = np.vecmat(self.centred, terms)
        return scores

    def probability(self, points: ArrayLike) -> Array:
        """P(y = 1 | x)."""
        return sigmoid(self.score(points))

    def predict(self, points: ArrayLike, threshold: float = 0.5) -> Mask:
        """True where P(y = 1 | x) is at least the threshold."""
        return self.score(points) >= least_score(threshold)
