"""pyqtgraph's curve in one of the theme's strokes, which is how a chart draws a line."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtGui import QPainter

from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import pen_for, translucent
from lrviz.ui.theme import Stroke


class Curve(pg.PlotCurveItem):
    """Made once and then given new points. Later curves lie above earlier ones."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(skipFiniteCheck=True)
        self._plot, self._stroke, self._fill = plot, Stroke("#000000"), 0.0
        plot.addItem(self, ignoreBounds=True)

    def show_line(self, xs: ArrayLike, ys: ArrayLike, stroke: Stroke, fill: float = 0.0) -> None:
        """`fill` is the opacity of the area that the line encloses. A stroke of width 0 draws only that."""
        self._stroke, self._fill = stroke, fill
        self.setData(np.asarray(xs, dtype=float), np.asarray(ys, dtype=float))
        self.show()

    def boundingRect(self) -> Any:
        return self.getViewBox().viewRect() if self.getViewBox() else super().boundingRect()

    def paint(self, painter: QPainter, *options: Any) -> None:
        # pyqtgraph's own pens are cosmetic: they stay thin in a large export, and many SVG readers distort them.
        to_pixels = self.sceneTransform()
        painter.setTransform(to_pixels.inverted()[0], combine=True)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        path = to_pixels.map(self.getPath())
        if self._fill:
            painter.fillPath(path, translucent(self._stroke.colour, self._fill))
        if self._stroke.width:
            painter.strokePath(path, pen_for(self._stroke, self._plot.theme.scale))
