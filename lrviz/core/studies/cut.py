"""A straight cut through the plane, and each class's bell along it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.basics import Array
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import Gaussians

_TAIL = 3.1  # standard deviations, beyond which a bell looks flat
_OVERHANG = 0.03  # of the data's range


class Bells(NamedTuple):
    """A Gaussian is a bell along any line. Each field has class 0's value and then class 1's."""

    centres: Array
    widths: Array
    log_peaks: Array  # logarithms, since a cut far from the means has heights too small for a float

    def log_heights(self, places: ArrayLike, prior: float) -> Array:
        """ln of (1 − π) p(x | 0) and of π p(x | 1), shaped (..., 2)."""
        standard = (np.asarray(places)[..., None] - self.centres) / self.widths
        return np.log([1 - prior, prior]) + self.log_peaks - standard**2 / 2

    def places(self) -> Array:
        """Places from A to B, close enough together to draw even a very narrow bell."""
        near_peaks = self.centres + np.linspace(-4, 4, 49)[:, None] * self.widths
        return np.sort(np.append(np.linspace(0, 1, 161), np.clip(near_peaks[:, self.widths < 0.04], 0, 1)))


@dataclass(frozen=True, eq=False)
class Cut:
    """The segment from A to B. A place on it is a number: 0 at A and 1 at B."""

    start: Array
    end: Array

    @classmethod
    def through_means(cls, classes: Gaussians, data: Dataset) -> "Cut":
        """From class 0's side to class 1's, as far as the bells reach but not far outside the data.

        With one feature there is only the axis to run along.
        """
        if len(data.columns) == 1:
            overhang = np.where(
                data.constant, np.maximum(0.1 * np.abs(data.low), 1), _OVERHANG * (data.high - data.low)
            )
            return cls(data.low - overhang, data.high + overhang)
        middle, direction = classes.means.mean(axis=0), classes.means[1] - classes.means[0]
        spread = classes.deviations.max(axis=0)
        if (np.abs(direction) <= 1e-9 * spread).all():  # the means coincide, so any direction will do
            widest = int(np.argmin(data.constant))
            direction = np.eye(len(middle))[widest] * max(spread[widest], 1e-9 * abs(middle[widest]))
        bells = _bells(classes, middle, direction)
        first, last = (bells.centres - _TAIL * bells.widths).min(), (bells.centres + _TAIL * bells.widths).max()
        first, last = min(first, -0.6), max(last, 0.6)  # past the means, however narrow the bells
        overhang = _OVERHANG * (data.high - data.low)
        crossed = (direction != 0) & ~data.constant
        if crossed.any():
            edges = (np.array([data.low - overhang, data.high + overhang]) - middle)[:, crossed] / direction[crossed]
            first, last = max(first, edges.min(axis=0).max()), min(last, edges.max(axis=0).min())
        return cls(middle + first * direction, middle + last * direction)

    def points(self, places: ArrayLike) -> Array:
        return self.start + np.asarray(places)[..., None] * (self.end - self.start)

    def nearest(self, point: ArrayLike, units: Array) -> float:
        """The place closest to a point, when each feature is measured in its `units`."""
        along, offset = (self.end - self.start) / units, (np.asarray(point) - self.start) / units
        return float(np.clip(offset @ along / (along @ along), 0, 1))

    def bells(self, classes: Gaussians) -> Bells:
        return _bells(classes, self.start, self.end - self.start)


def _bells(classes: Gaussians, start: Array, direction: Array) -> Bells:
    """In coordinates where a class is a round unit Gaussian, its bell peaks where the line passes closest."""
    whitening = np.linalg.inv(np.linalg.cholesky(classes.correlations)) / classes.deviations[:, None, :]
    along, to_mean = np.matvec(whitening, direction), np.matvec(whitening, classes.means - start)
    centres = np.vecdot(to_mean, along) / np.vecdot(along, along)
    miss = to_mean - centres[:, None] * along
    log_constants = np.linalg.slogdet(whitening)[1] - len(start) * np.log(2 * np.pi) / 2
    return Bells(centres, 1 / np.linalg.norm(along, axis=1), log_constants - np.vecdot(miss, miss) / 2)
