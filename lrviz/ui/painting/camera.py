"""A box seen from above and from one side: a region of the plane is its floor, and its heights run from 0 to 1."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from lrviz.core.basics import Array
from lrviz.core.numerals import round_ticks
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke
from lrviz.workspace.region import Region

CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])  # once round the floor
_TALLNESS = 1.35  # of the box, whose floor is 2 wide
_WIDEST = 1.4  # how far the picture may be stretched to fill a wide view


def on_floor(points: ArrayLike, region: Region) -> Array:
    """From the data's units to the floor's, which run from −1 to 1."""
    return (np.asarray(points) - [region.left, region.bottom]) / [region.width / 2, region.height / 2] - 1


def at_height(places: Array, height: float) -> Array:
    return np.column_stack([places, np.full(len(places), height)])


class Camera:
    """At a `turn` of 0° the first feature runs to the right. At a `tilt` of 90° the eye would look straight down."""

    def __init__(self, turn: float, tilt: float, room: QRectF) -> None:
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        self.right, self.away = np.array([cos, sin]), np.array([-sin, cos])
        depth, rise = math.sin(math.radians(tilt)), _TALLNESS * math.cos(math.radians(tilt))
        diagonal = 2 * math.sqrt(2)  # room for any turn, so that the box keeps its size while it turns
        up = max(min(room.height() / (diagonal * depth + rise), room.width() / diagonal), 1)
        across = min(room.width() / diagonal, _WIDEST * up)
        self._matrix = np.array([[*(across * self.right), 0], [*(-up * depth * self.away), -up * rise]]).T
        self._origin = np.array([room.center().x(), room.center().y() + up * rise / 2])

    def project(self, points: Array) -> Array:
        """Points (n, 3) in the box, as pixels (n, 2)."""
        return self._origin + points @ self._matrix

    def flat(self, places: ArrayLike, height: float = 0) -> Array:
        """The pixels of places that are all at one height."""
        return self.project(at_height(np.reshape(places, (-1, 2)), height))


def draw_box(sheet: Sheet, camera: Camera, heights: Sequence[float]) -> None:
    """The floor with its grid, and lines at these heights on the two far walls."""
    floor = camera.flat(CORNERS)
    sheet.fill(floor, sheet.theme.panel, 1)
    lines: list[ArrayLike] = [((x, -1, 0), (x, 1, 0)) for x, _text in _ticks(sheet.region, 0)]
    lines += [((-1, y, 0), (1, y, 0)) for y, _text in _ticks(sheet.region, 1)]
    farthest = int(np.argmax(CORNERS[:4] @ camera.away))
    walls = CORNERS[np.arange(farthest - 1, farthest + 2) % 4].tolist()
    lines += [((*start, height), (*end, height)) for height in heights for start, end in pairwise(walls)]
    lines += [((*corner, 0), (*corner, 1)) for corner in walls]
    sheet.trace(camera.project(np.array(lines).reshape(-1, 3)), Stroke(sheet.theme.rule), pairs=True)
    sheet.trace(floor, Stroke(sheet.theme.muted, opacity=0.6))


def label_box(sheet: Sheet, camera: Camera, names: Sequence[str], heights: Sequence[tuple[float, str]]) -> None:
    """The features along the two near edges, and the heights up the leftmost corner."""
    theme, metrics = sheet.theme, QFontMetricsF(plot_font(sheet.scale, 12))
    leftmost = CORNERS[np.argmin(CORNERS @ camera.right)]
    sheet.trace(np.vstack([camera.flat(leftmost), camera.flat(leftmost, 1)]), Stroke(theme.muted, opacity=0.6))
    for height, text in heights:
        sheet.label(camera.flat(leftmost, height)[0] - [5 * sheet.scale, 0], text, theme.muted, (1, 0.5))
    for axis, name in enumerate(names):
        side = -1 if camera.away[1 - axis] > 0 else 1
        start, end = camera.flat(np.roll([[-1, side], [1, side]], axis, axis=1))
        along = (end - start) / np.hypot(*(end - start))
        outward = np.array([-along[1], along[0]]) * math.copysign(1, along[0])
        anchor = 0.5 - 0.5 * outward / np.abs(outward).max()
        ticks = _ticks(sheet.region, axis)
        widest = max((metrics.horizontalAdvance(text) for place, text in ticks), default=0)
        gap = 9 * sheet.scale + np.abs(outward) @ [widest, metrics.height()]
        title = metrics.elidedText(name, Qt.TextElideMode.ElideRight, sheet.width / 3)
        sheet.label((start + end) / 2 + gap * outward, title, theme.ink, tuple(anchor))
        for place, text in ticks:
            pixel = start + (place + 1) / 2 * (end - start)
            sheet.label(pixel + 4 * sheet.scale * outward, text, theme.muted, tuple(anchor))


def _ticks(region: Region, axis: int) -> list[tuple[float, str]]:
    """A few round values, each with its place on the floor."""
    low, high = region.span(axis)
    return [(2 * (value - low) / (high - low) - 1, text) for value, text in round_ticks(low, high, 5)]
