"""Models and points as shapes in a region of the plane."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrviz.core.basics import Array, Indices, blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.densities import bell_curves
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Logit
from lrviz.workspace.region import Region

_FARTHEST = 1e15  # in a frame; further out, eighth powers would overflow a score
_STRIP = 65_536  # points in a pass that makes only one or two temporaries


def places(data: Dataset, rows: Indices | slice) -> Array:
    """Where these points are drawn, shaped (2, points). With one feature, a point's height is its label."""
    columns = data.columns[:, rows]
    return columns if len(columns) > 1 else np.vstack([columns, data.labels[rows]])


class Grid:
    """Evenly spaced points that cover a region, its edges included."""

    def __init__(self, region: Region, columns: int, rows: int) -> None:
        self.region = region
        self.xs = np.linspace(region.left, region.right, columns)
        self.ys = np.linspace(region.bottom, region.top, rows)

    @cached_property
    def _points(self) -> Array:
        return np.array(np.meshgrid(self.xs, self.ys)).reshape(2, -1).T

    def scores(self, logit: Logit) -> Array:
        """Shaped (rows, columns), from the bottom up."""
        if logit.features == 1:
            return np.tile(logit.score(self.xs[:, None]), (len(self.ys), 1))
        if logit.basis.degree <= 2:
            return logit.score(self._points).reshape(len(self.ys), -1)
        # On a grid each power is needed only once for a whole row or column, which matters with 45 terms.
        size, (centre, scale) = logit.basis.degree + 1, (logit.frame.centre, logit.frame.scale)
        across, up = (
            np.vander(np.clip((values - centre[axis]) / scale[axis], -_FARTHEST, _FARTHEST), size, increasing=True)
            for axis, values in enumerate((self.xs, self.ys))
        )
        by_powers = np.zeros((size, size))
        by_powers[tuple(logit.basis.exponents.T)] = logit.centred
        return up @ by_powers.T @ across.T

    def level_lines(self, logit: Logit, levels: tuple[float, ...] = (0.0,)) -> list[list[Array]]:
        """For each level, the lines along which the score has that value. Level 0 is the boundary."""
        if logit.basis.degree > 1:
            return contours(self.xs, self.ys, self.scores(logit), levels)
        left, right, bottom, top = self.region
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])
        scores = logit.score(corners[:, : logit.features])
        return [_crossing(corners, scores - level) for level in levels]


def _crossing(corners: Array, heights: Array) -> list[Array]:
    """Where a plane is zero on the edges of a rectangle. It needs no slope, so vertical lines are no special case."""
    edges = np.flatnonzero((heights[:-1] >= 0) != (heights[1:] >= 0))
    if len(edges) != 2:
        return []
    share = heights[edges] / (heights[edges] - heights[edges + 1])
    return [corners[edges] + share[:, None] * (corners[edges + 1] - corners[edges])]


def contours(xs: Array, ys: Array, heights: Array, levels: tuple[float, ...]) -> list[list[Array]]:
    from contourpy import contour_generator  # straight boundaries, and so the first frame, don't need it

    generator = contour_generator(xs, ys, heights, line_type="Separate")
    return [[np.asarray(line) for line in generator.lines(level)] for level in levels]


def rows_inside(data: Dataset, region: Region, most: int | None = None) -> Indices:
    """The points in the region. The search may stop once it has found more than `most`."""
    found, count = [np.arange(0)], 0
    for strip in blocks(len(data), _STRIP):
        x, y = places(data, strip)
        rows = np.flatnonzero((x >= region.left) & (x <= region.right))
        y = y[rows]
        found.append(strip.start + rows[(y >= region.bottom) & (y <= region.top)])
        count += len(found[-1])
        if most is not None and count > most:
            break
    return np.concatenate(found)


def rows_near(data: Dataset, point: Array, radii: Array) -> Indices:
    """The points within an ellipse around `point`, nearest first."""
    (left, bottom), (right, top) = point - radii, point + radii
    rows = rows_inside(data, Region(left, right, bottom, top))
    distances = np.hypot(*((places(data, rows).T - point) / radii).T)
    order = np.argsort(distances)
    return rows[order[distances[order] <= 1]]


def density(data: Dataset, region: Region, columns: int, rows: int, stride: int = 1) -> NDArray[np.intp]:
    """How many of every `stride`th point fall in each cell, shaped (class, rows, columns), from the bottom up."""
    points, labels = places(data, slice(None, None, stride)), data.labels[::stride]
    # A border of one cell takes all that lies outside.
    origin, size = np.array([[region.left], [region.bottom]]), np.array([[columns], [rows]], dtype=float)
    stretch = size / [[region.width], [region.height]]
    cells = np.empty(len(labels), dtype=np.intp)
    for block in blocks(len(labels)):
        place = (points[:, block] - origin) * stretch + 1
        x, y = np.minimum(np.maximum(place, 0, out=place), size + 1, out=place).astype(np.int32)
        cells[block] = 2 * (y * (columns + 2) + x) + labels[block]
    counts = np.bincount(cells, minlength=2 * (rows + 2) * (columns + 2)).reshape(rows + 2, columns + 2, 2)
    return counts[1:-1, 1:-1].transpose(2, 0, 1)


class Density:
    """`density`, kept. After an edit, only the points that it changed are counted again."""

    def __init__(self) -> None:
        self._last: tuple[Dataset, object, NDArray[np.intp]] | None = None

    def of(self, data: Dataset, region: Region, columns: int, rows: int, stride: int) -> NDArray[np.intp]:
        grid = region, columns, rows
        counts: NDArray[np.intp] | None = None
        if self._last and self._last[1] == (grid, stride):
            earlier, _grid, counts = self._last
            if earlier is not data:
                changed = _changed_rows(earlier, data) if stride == 1 else None
                counts = counts - density(changed[0], *grid) + density(changed[1], *grid) if changed else None
        self._last = data, (grid, stride), density(data, *grid, stride) if counts is None else counts
        return self._last[2]


def _changed_rows(old: Dataset, new: Dataset) -> tuple[Dataset, Dataset] | None:
    """The rows that differ, as they were and as they are, if they are few."""
    shared = min(len(old), len(new))
    if len(old.columns) != len(new.columns):
        return None
    differs = old.labels[:shared] != new.labels[:shared]
    for before, after in zip(old.columns, new.columns, strict=True):
        differs |= before[:shared] != after[:shared]
    if np.count_nonzero(differs) > shared / 10:
        return None
    rows = np.flatnonzero(differs)
    return old.take(np.r_[rows, shared : len(old)]), new.take(np.r_[rows, shared : len(new)])


def marginals(data: Dataset, classes: Gaussians, feature: int, values: Array) -> tuple[Array, Array, Array]:
    """One feature's bin edges, each class's histogram, and each class's bell curve at `values`, all as densities."""
    bins = int(np.clip(1.5 * len(data) ** 0.45, 8, 80))
    whole = Region.around(data)
    low, high = whole.span(feature)
    counts = density(data, whole, *((1, bins) if feature else (bins, 1))).reshape(2, bins)
    bars = counts * bins / (high - low) / len(data)
    return np.linspace(low, high, bins + 1), bars, bell_curves(classes, feature, values)
