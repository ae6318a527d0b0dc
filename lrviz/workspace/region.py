"""The part of the plane that the canvas shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.data.dataset import Dataset

CHANCES = (-0.14, 1.14)  # with one feature P(1) runs upwards, with room for the points at 0 and 1


class Region(NamedTuple):
    """A rectangle in the data's units. Of more than two features it spans the first two, and is not shown."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, data: Dataset) -> "Region":
        if not len(data):
            return cls(-5, 5, -5, 5).suited_to(data)
        span = np.where(data.constant, np.maximum(np.abs(data.high), 1) * 10, data.high - data.low)
        margin = 0.07 * span + 1e-13 * np.abs(data.high)
        across, *up = zip((data.low - margin).tolist(), (data.high + margin).tolist(), strict=True)
        return cls(*across, *(up[0] if up else CHANCES))

    def suited_to(self, data: Dataset) -> "Region":
        """With one feature, only the left and right edges are free."""
        return Region(self.left, self.right, *CHANCES) if len(data.columns) == 1 else self

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def scaled(self, across: float, up: float, about: tuple[float, float] | None = None) -> "Region":
        x, y = about or (self.left + self.width / 2, self.bottom + self.height / 2)
        left, right = x + (self.left - x) * across, x + (self.right - x) * across
        return Region(left, right, y + (self.bottom - y) * up, y + (self.top - y) * up)

    def shifted(self, dx: float, dy: float) -> "Region":
        return Region(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)

    def following(self, data: Dataset) -> "Region":
        """This region, grown to hold the data. An axis on which the data would be lost is fitted to it anew."""
        if not len(data):
            return self
        fitted, edges = Region.around(data), []
        for axis in range(min(len(data.columns), 2)):
            (low, high), (fitted_low, fitted_high) = self.span(axis), fitted.span(axis)
            low, high = low if low < data.low[axis] else fitted_low, high if data.high[axis] < high else fitted_high
            edges += [low, high] if fitted_high - fitted_low > 0.3 * (high - low) else [fitted_low, fitted_high]
        return Region(*edges, *fitted[len(edges) :])

    def span(self, axis: int) -> tuple[float, float]:
        return (self.bottom, self.top) if axis else (self.left, self.right)

    def holds(self, point: Sequence[float] | Array) -> bool:
        return all(self.span(axis)[0] <= value <= self.span(axis)[1] for axis, value in enumerate(point[:2]))

    def resembles(self, other: "Region") -> bool:
        """Whether the two overlap on both axes, by a fair share of the wider one."""
        spans = np.array([self, other]).reshape(2, 2, 2)
        shared = spans[..., 1].min(axis=0) - spans[..., 0].max(axis=0)
        return bool((shared > 0.15 * np.ptp(spans, axis=2).max(axis=0)).all())

    def with_aspect(self, aspect: float) -> "Region":
        """Widened or heightened around its centre until width / height is `aspect`."""
        excess = aspect * self.height / self.width
        return self.scaled(max(excess, 1), max(1 / excess, 1))

    def drawable(self) -> bool:
        """Whether it is within the limits of the data, and wide enough for its edges to differ."""
        return all(
            -1e52 < low < high < 1e52 and high - low > max(1e-13 * abs(high), 1e-125)
            for low, high in (self[:2], self[2:])
        )
