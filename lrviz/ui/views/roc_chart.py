"""Both models' ROC curves, each with a dot at the threshold that can be dragged along it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent

from lrviz.core.basics import Array, Indices
from lrviz.core.model.logit import THRESHOLD, sigmoid
from lrviz.core.model.roc import Roc
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.curve import Curve
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.workspace import running
from lrviz.workspace.changes import Change
from lrviz.workspace.region import Region
from lrviz.workspace.snapshot import Fit

_MOST_VERTICES = 600
_REGION = Region(-0.04, 1.04, -0.04, 1.04)
_TICKS = ((0.0, "0"), (0.5, "0.5"), (1.0, "1"))
_REACH = 12  # pixels from a dot within which it is the one that is grabbed


class Outline(NamedTuple):
    """A curve with no more corners than the eye can tell apart."""

    roc: Roc
    kept: Indices
    corners: Array

    @classmethod
    def of(cls, roc: Roc) -> "Outline":
        across, up = roc.false_positive_rates, roc.true_positive_rates
        kept = np.arange(len(across))
        if len(kept) > _MOST_VERTICES:  # evenly along the curve, which only ever goes right and up
            travelled = across + up
            kept = np.unique(np.searchsorted(travelled, np.linspace(0, travelled[-1], _MOST_VERTICES)))
        return cls(roc, kept, np.column_stack([across[kept], up[kept]]))

    def threshold_at(self, corner: int) -> float:
        """The roundest threshold that puts the dot on this corner."""
        place = self.kept[corner]
        scores = self.roc.scores
        high = float(sigmoid(scores[place]))
        low = float(sigmoid(scores[place + 1])) if place + 1 < len(scores) else 0.0
        middle = (low + high) / 2
        rounded = (round(middle, digits) for digits in range(1, 10))
        threshold = next((value for value in rounded if low < value < high), middle)
        return float(np.clip(threshold, *THRESHOLD.limits or (0, 1)))


class Line(NamedTuple):
    model: Fit
    outline: Outline
    dot: Array


class RocChart(Plot):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Both models' ROC curves. Drag a dot to move the threshold."))
        self.lines: Sequence[Line] = ()
        self._curves = Curve(self), Curve(self)
        self._grabbed = 0

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.refresh(Change.STEP)

    def refresh(self, change: Change) -> None:
        legend = []
        for curve in self._curves[len(self.lines) :]:
            curve.hide()
        for curve, (model, outline, _dot) in zip(self._curves, self.lines, strict=False):
            curve.show_line(outline.corners[:, 0], outline.corners[:, 1], self._stroke(model))
            text = _("{model}, AUC {area:.3f}").format(model=model.name, area=outline.roc.auc)
            legend.append(Entry(text, self._stroke(model)))
        self.set_axes(_REGION, (_("false positive rate"), _("true positive rate")), legend, (_TICKS, _TICKS))
        self.redraw()

    def draw_behind(self, sheet: Sheet) -> None:
        if self.lines:
            sheet.line([[0, 0], [1, 1]], Stroke(sheet.theme.muted, opacity=0.35))  # what guessing achieves

    def draw_in_front(self, sheet: Sheet) -> None:
        # The second dot is the smaller, so that both show where they coincide.
        for line, radius in zip(self.lines, (7, 4.5), strict=False):
            sheet.rings(sheet.pixels(line.dot), radius, Stroke(sheet.theme.paper, 1.5), self._stroke(line.model).colour)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.lines:
            to_dots = [self._distances(line.dot, event.position()).min() for line in self.lines]
            to_curves = [self._distances(line.outline.corners, event.position()).min() for line in self.lines]
            self._grabbed = int(np.argmin(to_dots if min(to_dots) < _REACH else to_curves))
            if self.contains(event.position()):
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_near = any(self._distances(line.dot, event.position()).min() < _REACH for line in self.lines)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if is_near else Qt.CursorShape.ArrowCursor)
        if event.buttons() & Qt.MouseButton.LeftButton and self._grabbed < len(self.lines):
            outline = self.lines[self._grabbed].outline
            corner = int(self._distances(outline.corners, event.position()).argmin())
            self.feed.do(running.configure, threshold=outline.threshold_at(corner))

    def _distances(self, points: Array, position: QPointF) -> Array:
        offsets = (np.atleast_2d(points) - self.point_at(position)) / self.pixel_size()
        return np.hypot(offsets[:, 0], offsets[:, 1])

    def _stroke(self, model: Fit) -> Stroke:
        return self.feed.theme.stroke(model.key)
