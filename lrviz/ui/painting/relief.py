"""Surfaces over the square from −1 to 1, cut into bands of height.

Seen from above, whatever hides something is also higher than it. So painting from the lowest band up hides the right
parts, with no sorting by depth, and two surfaces can pass through each other.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainterPath

from lrviz.core.basics import Array, Mask

_MESH_STEP = 4  # of the grid's lines, every fourth is drawn
_ANGLES = np.linspace(0, 2 * np.pi, 97)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), 3 * np.sin(_ANGLES)])  # most are upright, as a slice looks flat
_CLOSES_RING = 79  # contourpy's code for the last corner of an outline


@dataclass(frozen=True)
class Relief:
    """`values` on the grid of `xs` and `ys`, at the heights `lift(values)`. A band lies between two `levels`.

    The values are scores or logarithms. They are nearly straight between grid lines, so a steep S stays sharp.
    """

    xs: Array
    ys: Array
    values: Array
    levels: Array
    lift: Callable[[Array], Array]

    def bands(self, project: Callable[[Array], Array]) -> list[QPainterPath]:
        """Each band's outline on screen, from the lowest up."""
        return [
            pg.arrayToQPath(*pixels.T, joined, finiteCheck=False) if len(pixels) else QPainterPath()
            for pixels, joined in self._outlines(project)
        ]

    def slices(self, project: Callable[[Array], Array]) -> list[QPainterPath]:
        """`bands` for a single solid hill, whose slices are convex: each is its outline's outermost points."""
        return [
            pg.arrayToQPath(*pixels[np.argmax(_DIRECTIONS @ pixels.T, axis=1)].T, finiteCheck=False)
            if len(pixels)
            else QPainterPath()
            for pixels, joined in self._outlines(project)
        ]

    def _outlines(self, project: Callable[[Array], Array]) -> list[tuple[Array, Mask]]:
        """Each band's corners on screen, and whether each is joined to the next."""
        from contourpy import contour_generator  # the first frame doesn't need it

        generator = contour_generator(self.xs, self.ys, self.values, fill_type="ChunkCombinedCode")
        outlines = [(band[0][0], band[1][0]) for band in generator.multi_filled(self.levels)]
        corners = [np.empty((0, 2)) if places is None else np.asarray(places) for places, codes in outlines]
        ends = np.cumsum([len(places) for places in corners])[:-1]
        pixels = np.split(project(self.raised(np.concatenate(corners))), ends)
        return [
            (outline, np.asarray(codes) != _CLOSES_RING)
            for outline, (places, codes) in zip(pixels, outlines, strict=True)
        ]

    def raised(self, places: Array) -> Array:
        """Places (n, 2) on the floor, as points (n, 3) on the surface."""
        return np.column_stack([places, self.lift(self._values_at(places))])

    def mesh(self) -> Array:
        """Segments (n, 2, 2) along some of the grid's inner lines."""
        return self._grid_lines(slice(_MESH_STEP, -1, _MESH_STEP))

    def rim(self) -> Array:
        return self._grid_lines(slice(None, None, len(self.xs) - 1))

    def draped(self, segments: Array, project: Callable[[Array], Array]) -> list[Array]:
        """Segments on the floor, laid on the surface: for each band, the pairs of pixels that end its pieces."""
        values = self._values_at(segments.reshape(-1, 2)).reshape(-1, 2)
        first, last = values.T
        low, high = self.levels[:-1, None], self.levels[1:, None]
        band, segment = np.nonzero((np.maximum(first, last) >= low) & (np.minimum(first, last) < high))
        cut = np.clip(values[segment], low[band], high[band])
        rise = (last - first)[segment, None]
        shares = np.divide(cut - first[segment, None], rise, out=np.tile([0.0, 1.0], (len(cut), 1)), where=rise != 0)
        start, end = segments[segment, :1], segments[segment, 1:]
        places = (start + shares[..., None] * (end - start)).reshape(-1, 2)
        pixels = project(np.column_stack([places, self.lift(cut.ravel())]))
        return np.split(pixels, 2 * np.searchsorted(band, np.arange(1, len(low))))

    def _grid_lines(self, chosen: slice) -> Array:
        places = np.stack(np.meshgrid(self.xs, self.ys), axis=-1)
        return segments_of([places[chosen], places.swapaxes(0, 1)[chosen]])

    def _values_at(self, places: Array) -> Array:
        across = np.interp(places[:, 0], self.xs, np.arange(len(self.xs)))
        up = np.interp(places[:, 1], self.ys, np.arange(len(self.ys)))
        column, row = np.minimum(across.astype(int), len(self.xs) - 2), np.minimum(up.astype(int), len(self.ys) - 2)
        below, above = (
            self.values[line, column] + (across - column) * (self.values[line, column + 1] - self.values[line, column])
            for line in (row, row + 1)
        )
        return np.asarray(below + (up - row) * (above - below))


def segments_of(lines: list[Array]) -> Array:
    """The straight pieces of lines, or of stacks of lines, shaped (n, 2, 2)."""
    pieces = (np.stack([line[..., :-1, :], line[..., 1:, :]], axis=-2).reshape(-1, 2, 2) for line in lines)
    return np.concatenate([np.empty((0, 2, 2)), *pieces])
