"""The data points on the canvas: markers where few are in view, and otherwise their density."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from lrviz.core.basics import Array, Indices, Labels, Mask, sample_indices
from lrviz.core.data.dataset import Dataset
from lrviz.ui.painting.geometry import Density, places, rows_inside
from lrviz.ui.painting.sheet import Sheet
from lrviz.workspace.region import Region

MOST_MARKERS = 2500
COARSE_POINTS = 120_000  # binned for each frame of a pan or a zoom
_MOST_MARKED_AMONG_MANY = 600
_SHADES = 64
_MOST_HOLLOW_AMONG_MANY = 200
_BAND = 18  # pixels; the height of a class's density with one feature


class Cloud:
    """`rows` are the points that can be marked one by one: all in view or, if they are `dense`, a sample."""

    def __init__(self, data: Dataset, region: Region) -> None:
        self.data, self.region = data, region
        self.rows = rows_inside(data, region.scaled(1.03, 1.03), most=MOST_MARKERS)
        self.dense = len(self.rows) > MOST_MARKERS
        if self.dense:
            self.rows = sample_indices(len(data), _MOST_MARKED_AMONG_MANY)
        self.rows = self.rows[_strays_last(places(data, self.rows), data.labels[self.rows], region)]
        self.points, self.labels = places(data, self.rows).T, data.labels[self.rows]
        self.radius = float(np.interp(np.log(len(self.rows) + 1), np.log([30, 300, MOST_MARKERS]), [7, 5, 3]))

    def draw_markers(self, sheet: Sheet, held_out: Mask | None, radii: Array | None = None) -> None:
        pixels, sizes = (
            sheet.pixels(self.points),
            np.broadcast_to(self.radius if radii is None else radii, len(self.rows)),
        )
        hollow = np.zeros(len(self.rows), dtype=bool) if held_out is None else held_out[self.rows]
        for chosen, is_hollow in ((hollow, True), (~hollow, False)):
            sheet.markers(pixels[chosen], self.labels[chosen], sizes[chosen], is_hollow)

    def draw_density(self, sheet: Sheet, train: Dataset, counter: Density, coarse: bool) -> None:
        cell = sheet.scale * cell_size(len(train))
        stride = max(1, len(train) // COARSE_POINTS) | 1 if coarse else 1
        columns, rows = round(sheet.width / cell), round(sheet.height / cell) if len(train.columns) > 1 else 2
        colours = _colours(counter.of(train, sheet.region, columns, rows, stride), sheet.theme.classes)
        if len(train.columns) > 1:
            sheet.image(colours, QRectF(0, 0, sheet.width, sheet.height))
            return
        for label, band in enumerate(colours):
            middle, height = sheet.pixels((sheet.region.left, label))[1], _BAND * sheet.scale
            sheet.image(band[None], QRectF(0, middle - height / 2, sheet.width, height))

    def draw_test_sample(self, sheet: Sheet, test: Dataset) -> None:
        """Some of the test points, which a density of the training points leaves out."""
        rows = sample_indices(len(test), _MOST_HOLLOW_AMONG_MANY)
        pixels, labels = sheet.pixels(places(test, rows).T), test.labels[rows]
        if len(test.columns) == 1:  # beside the bands, which they would hide
            pixels[:, 1] += np.where(labels, -_BAND, _BAND) * sheet.scale
        sheet.markers(pixels, labels, 4, hollow=True)

    def draw_one(self, sheet: Sheet, point: Array, label: int) -> None:
        place = (*point, label)[:2]  # with one feature, a point's height is its label
        sheet.markers(sheet.pixels([place]), np.array([label]), max(self.radius, 5))

    def ring(self, sheet: Sheet, rows: Indices, colour: str) -> None:
        stroke = sheet.theme.logistic._replace(colour=colour, width=1.8)
        sheet.rings(sheet.pixels(places(self.data, rows).T), self.radius + 4, stroke)


def _strays_last(points: Array, labels: Labels, region: Region) -> Indices:
    """The order of drawing in which a point among the other class lies on top. In a tie the smaller circle does."""
    corner, size = [[region.left], [region.bottom]], [[region.width], [region.height]]
    across, up = np.clip((points - corner) / size * 24, 0, 24).astype(np.intp) + 1
    counts = np.zeros((2, 27, 27))
    np.add.at(counts, (labels, across, up), 1)
    near = np.sum([counts[:, across + right, up + above] for right in (-1, 0, 1) for above in (-1, 0, 1)], axis=0)
    return np.lexsort((-labels, np.where(labels, near[0], near[1]) / near.sum(axis=0)))


def cell_size(count: int) -> int:
    """The side, in pixels, of a cell in the density of so many points."""
    return 3 if count < 50_000 else 2


def _colours(counts: NDArray[np.intp], classes: tuple[str, str]) -> NDArray[np.uint32]:
    fullest = max(int(counts.max()), 1)
    shade_of = np.ceil((_SHADES - 1) * np.sqrt(np.arange(fullest + 1) / fullest)).astype(np.intp)
    return _blends(classes).take(shade_of.take(counts[0]) * _SHADES + shade_of.take(counts[1]))


@lru_cache(maxsize=2)
def _blends(classes: tuple[str, str]) -> NDArray[np.uint32]:
    """The premultiplied colour of a cell, for each pair of shades. Even a single point shows."""
    shades = np.array(np.meshgrid(np.arange(_SHADES), np.arange(_SHADES), indexing="ij")).reshape(2, -1).T / (
        _SHADES - 1
    )
    fullness = np.minimum(np.hypot(*shades.T), 1)
    opacity = (fullness > 0) * (0.42 + 0.58 * fullness)
    shares = shades**2 / np.maximum((shades**2).sum(axis=1, keepdims=True), 1e-9)
    colours = np.array([(255, colour.red(), colour.green(), colour.blue()) for colour in map(QColor, classes)])
    alpha, red, green, blue = (shares @ colours * opacity[:, None]).astype(np.uint32).T
    return alpha << 24 | red << 16 | green << 8 | blue
