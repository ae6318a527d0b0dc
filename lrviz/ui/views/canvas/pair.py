"""The canvas as a view: the plane, once or side by side for each model, or else both models' log-odds."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHBoxLayout, QWidget

from lrviz.core.studies.resampling import resampled_pairs
from lrviz.i18n import _
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.plot import Plot
from lrviz.ui.views.by_width import ByWidth
from lrviz.ui.views.canvas.log_odds import LogOddsView
from lrviz.ui.views.canvas.picture import Canvas, Pair
from lrviz.ui.views.study import Series
from lrviz.workspace.changes import Change

_SAMPLES = 30


class CanvasView(ByWidth):
    def __init__(self, feed: Feed) -> None:
        super().__init__(_PlaneView, LogOddsView, feed)

    @property
    def canvases(self) -> list[Plot]:
        return list(cast(_PlaneView | LogOddsView, self.current()).canvases)

    def current(self) -> QWidget:
        """Its picture is the one that is named “canvas”."""
        current = super().current()
        for view in self._built.values():
            cast(_PlaneView | LogOddsView, view).canvas.setObjectName("canvas" if view is current else "")
        return current


class _PlaneView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._resampled: Series[Pair] = Series(self, feed.jobs, _("Resampling"), self._redraw)
        self.canvas = Canvas(feed, self._resampled)
        self._second: Canvas | None = None
        self._layout = QHBoxLayout(self)
        self._layout.setSpacing(0)
        self._layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self.canvas, 1)
        Follower(self, feed, Change.DATA | Change.SETTINGS | Change.DISPLAY, self._refresh)

    @property
    def canvases(self) -> list[Canvas]:
        return [self.canvas, self._second] if self._second and self._second.isVisible() else [self.canvas]

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        width = target.width() / len(self.canvases)
        for place, canvas in enumerate(self.canvases):
            canvas.paint_onto(painter, QRectF(target.left() + place * width, target.top(), width, target.height()))

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        if state.shows("side_by_side") and self._second is None:
            self._second = Canvas(self._feed, self._resampled, second=True)
            self._layout.addWidget(self._second, 1)
        if self._second:
            self._second.setVisible(state.shows("side_by_side"))
        if state.run and state.shows("resample"):
            origin = state.origin.true_recipe or state.data
            settings = replace(state.settings, threshold=0.5)  # no fit depends on it
            self._resampled.ask_for_parts((origin, settings), partial(resampled_pairs, origin, settings, _SAMPLES))
        else:
            self._resampled.forget()

    def _redraw(self) -> None:
        for canvas in self.canvases:
            canvas.redraw(still=True)
