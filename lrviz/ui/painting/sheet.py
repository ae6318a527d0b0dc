"""Drawing in a plot's units."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, QPolygonF

from lrviz.core.basics import Array, Labels
from lrviz.ui.theme import Stroke, Theme
from lrviz.workspace.region import Region

Stills = dict[str, QImage]
_FAR = 1e6  # pixels; Qt's rasteriser overflows further out
_TRIANGLE = ((0.0, -1.38), (1.25, 0.85), (-1.25, 0.85))


def plot_font(scale: float, size: float = 13, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(size * scale))
    font.setBold(bold)
    return font


def translucent(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def pen_for(stroke: Stroke, scale: float) -> QPen:
    pen = QPen(translucent(stroke.colour, stroke.opacity), stroke.width * scale)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if stroke.dashes:
        pen.setDashPattern(stroke.dashes)
    return pen


def blank_image(width: float, height: float, sharpness: float) -> QImage:
    size = (max(1, math.ceil(side * sharpness)) for side in (width, height))
    image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(sharpness)
    image.fill(Qt.GlobalColor.transparent)
    return image


class Sheet:
    """A painter over `region`. Sizes are in pixels at scale 1. An `exact` sheet, for export, takes no shortcuts."""

    def __init__(
        self, painter: QPainter, region: Region, box: QRectF, theme: Theme, exact: bool, stills: Stills | None = None
    ) -> None:
        self._stills = None if exact else stills
        self.painter, self.region, self.theme, self.exact = painter, region, theme, exact
        self.width, self.height, self.scale = box.width(), box.height(), theme.scale
        self._origin = np.array([region.left, region.top])
        self._stretch = np.array([self.width / region.width, -self.height / region.height])
        self._labelled: list[QRectF] = []
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    def still(self, name: str, draw: Callable[["Sheet"], None]) -> None:
        """A part that doesn't move. It is kept as an image among the `stills`, until their owner clears them."""
        if self._stills is None:
            draw(self)
            return
        sharpness = self.painter.device().devicePixelRatioF()
        if name not in self._stills or self._stills[name].devicePixelRatio() != sharpness:
            image = self._stills[name] = blank_image(self.width, self.height, sharpness)
            with QPainter(image) as painter:
                draw(Sheet(painter, self.region, QRectF(0, 0, self.width, self.height), self.theme, exact=False))
        self.painter.drawImage(0, 0, self._stills[name])

    def pixels(self, points: ArrayLike) -> Array:
        return np.clip((np.asarray(points) - self._origin) * self._stretch, -_FAR, _FAR)

    def pen(self, stroke: Stroke) -> QPen:
        return pen_for(stroke, self.scale)

    def line(self, points: ArrayLike, stroke: Stroke, pairs: bool = False) -> None:
        """A line through the points, or a segment between each pair of them."""
        self.trace(self.pixels(points), stroke, pairs)

    def trace(self, pixels: Array, stroke: Stroke, pairs: bool = False) -> None:
        """`line`, for places in pixels."""
        pen = self.pen(stroke)
        if len(pixels) > 150 and not self.exact:
            if not pairs:
                moved = np.diff(np.floor(pixels), axis=0, append=np.inf).any(axis=1)
                pixels = pixels[moved]
            # A wide antialiased zigzag takes a hundred times as long as a thin one.
            if pairs or np.abs(np.diff(pixels, axis=0)).sum() > 6 * (self.width + self.height):
                pen.setWidth(0)
        if len(pixels) > 1:
            self.painter.strokePath(pg.arrayToQPath(*pixels.T, "pairs" if pairs else "all", finiteCheck=False), pen)

    def level(self, height: float, stroke: Stroke) -> None:
        self.line([[self.region.left, height], [self.region.right, height]], stroke)

    def fill(self, pixels: Array, colour: str, opacity: float) -> None:
        self.painter.fillPath(pg.arrayToQPath(*pixels.T, finiteCheck=False), translucent(colour, opacity))

    def markers(self, pixels: Array, labels: Labels, radius: float | Array, hollow: bool = False) -> None:
        """A circle for each point of class 0 and a triangle for each of class 1."""
        radii = np.broadcast_to(np.round(np.multiply(radius, 2 * self.scale)) / 2, len(labels)).tolist()
        device = self.painter.device()
        sharpness = 2 * device.devicePixelRatioF()  # smooth enough to sit between pixels
        for (x, y), label, size in zip(pixels.tolist(), labels.tolist(), radii, strict=True):
            if self.exact:
                _draw_marker(self.painter, QPointF(x, y), label, size, hollow, self.theme.classes, self.theme.paper)
            else:
                sprite, reach = _sprite(label, size, hollow, self.theme.classes, self.theme.paper, sharpness)
                self.painter.drawImage(QPointF(x - reach, y - reach), sprite)

    def rings(self, pixels: Array, radius: float, stroke: Stroke, fill: str | None = None) -> None:
        self.painter.setPen(self.pen(stroke))
        self.painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
        for x, y in pixels.reshape(-1, 2).tolist():
            self.painter.drawEllipse(QPointF(x, y), radius * self.scale, radius * self.scale)

    def cross(self, pixel: Array, radius: float, stroke: Stroke) -> None:
        arms = radius * self.scale * np.array([[-1, 0], [1, 0], [0, -1], [0, 1]])
        self.trace(pixel + arms, stroke, pairs=True)

    def arrow(self, start: Array, tip: Array, stroke: Stroke, bow: float = 0) -> None:
        """With a `bow`, the way there and the way back don't lie on each other."""
        shares, way = np.linspace(0, 1, 25)[:, None], tip - start
        shaft = start + shares * way + bow * shares * (1 - shares) * (way[1], -way[0])
        along = (tip - shaft[-2]) / max(np.hypot(*(tip - shaft[-2])), 1e-9) * self.scale
        aside, neck = np.array([-along[1], along[0]]), tip - 10 * along
        self.trace(np.vstack([shaft[np.hypot(*(tip - shaft).T) > 10 * self.scale], neck + along]), stroke)
        self.fill(np.array([tip, neck + 5 * aside, neck - 5 * aside]), stroke.colour, stroke.opacity)

    def image(self, colours: NDArray[np.uint32], box: QRectF) -> None:
        """Premultiplied ARGB, from the bottom row up, stretched over `box`."""
        upright = np.ascontiguousarray(colours[::-1])
        rows, columns = upright.shape
        self.painter.drawImage(box, QImage(upright.data, columns, rows, QImage.Format.Format_ARGB32_Premultiplied))

    def grid_image(self, colours: NDArray[np.uint32]) -> None:
        """An image whose outer cells are centred on the region's edges, as a `Grid`'s points are."""
        across, up = self.width / (colours.shape[1] - 1), self.height / (colours.shape[0] - 1)
        self.image(colours, QRectF(-across / 2, -up / 2, self.width + across, self.height + up))

    def label_size(self, text: str, boxed: bool = False) -> QSizeF:
        padding = QSizeF(12, 6) if boxed else QSizeF(4, 0)
        return QFontMetricsF(plot_font(self.scale, 13 if boxed else 12)).size(0, text) + padding * self.scale

    def label(
        self, pixel: ArrayLike, text: str, colour: str, anchor: tuple[float, float] = (0.5, 0.5), boxed: bool = False
    ) -> bool:
        """Plain text that stays inside the sheet. Unless it is `boxed`, it gives way to an earlier label: False."""
        font = plot_font(self.scale, 13 if boxed else 12)
        pad = (6 if boxed else 2) * self.scale
        size = self.label_size(text, boxed)
        width, height = size.width(), size.height()
        x, y = np.asarray(pixel) - np.multiply(anchor, (width, height))
        box = QRectF(max(2, min(x, self.width - width - 2)), max(2, min(y, self.height - height - 2)), width, height)
        if not boxed and any(box.intersects(taken) for taken in self._labelled):
            return False
        self._labelled.append(box)
        self.painter.setPen(QColor(self.theme.muted) if boxed else Qt.PenStyle.NoPen)
        self.painter.setBrush(translucent(self.theme.paper, 1 if boxed else 0.85))
        self.painter.drawRoundedRect(box, 4, 4)
        self.painter.setFont(font)
        self.painter.setPen(QColor(colour))
        self.painter.drawText(box.adjusted(pad, 0, pad, 0), Qt.AlignmentFlag.AlignVCenter, text)
        return True

    @property
    def shows_hints(self) -> bool:
        """They are for whoever holds the mouse, and neither for an audience nor for an export."""
        return not (self.exact or self.theme.for_audience)

    def note(self, text: str) -> None:
        """A remark in the bottom corner, such as that only a sample is drawn."""
        if text:
            self.label((self.width, self.height), text, self.theme.muted)


def _draw_marker(
    painter: QPainter, at: QPointF, label: int, radius: float, hollow: bool, colours: tuple[str, str], paper: str
) -> None:
    path = QPainterPath()
    if label:
        path.addPolygon(QPolygonF([at + QPointF(x, y) * radius for x, y in _TRIANGLE]))
        path.closeSubpath()
    else:
        path.addEllipse(at, radius, radius)
    outline, inside = (colours[label], paper) if hollow else (paper, colours[label])
    painter.setPen(QPen(QColor(outline), radius * (0.32 if hollow else 0.2)))
    painter.setBrush(QColor(inside))
    painter.drawPath(path)


@lru_cache(maxsize=256)
def _sprite(
    label: int, radius: float, hollow: bool, colours: tuple[str, str], paper: str, sharpness: float
) -> tuple[QImage, int]:
    """A marker drawn once, and the distance from its corner to its centre."""
    reach = math.ceil(1.7 * radius) + 1
    image = blank_image(2 * reach, 2 * reach, sharpness)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_marker(painter, QPointF(reach, reach), label, radius, hollow, colours, paper)
    return image, reach


def ramp(*colours: QColor) -> NDArray[np.uint32]:
    """256 opaque colours that pass evenly through the given ones."""
    stops = np.array([(colour.red(), colour.green(), colour.blue()) for colour in colours])
    places = np.linspace(0, len(colours) - 1, 256)
    red, green, blue = (
        np.interp(places, range(len(colours)), channel).round().astype(np.uint32) for channel in stops.T
    )
    return (0xFF000000 | red << 16 | green << 8 | blue).astype(np.uint32)
