"""What every plot shares: pyqtgraph's axes around a picture that is painted in one pass."""

import html
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget

from lrviz.core.basics import Array
from lrviz.core.numerals import tick_texts
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.legend import Entry, Legend
from lrviz.ui.painting.sheet import Sheet, Stills, plot_font
from lrviz.ui.theme import Stroke
from lrviz.workspace.changes import Change
from lrviz.workspace.region import Region
from lrviz.workspace.scene import PinnedRun

Ticks = Sequence[tuple[float, str]]


class _Axis(pg.AxisItem):
    def updateAutoSIPrefix(self) -> None:
        """Never scale the numbers. pyqtgraph does so whenever a title is set, even with the prefix turned off."""
        self.picture = None  # it also counts on this method to draw the ticks of a new range
        self.update()

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        return tick_texts([value * scale for value in values], spacing * scale)

    def paint(self, painter: QPainter, *options: Any) -> None:
        painter.setClipRect(self.boundingRect())  # in an SVG, the lines would keep the clip of the item before
        super().paint(painter, *options)


class _Layer(QGraphicsWidget):
    def __init__(self, parent: QGraphicsItem, paint: Callable[[QPainter], None]) -> None:
        super().__init__(parent)
        self._paint = paint

    def paint(self, painter: QPainter, *options: Any) -> None:
        painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
        self._paint(painter)


class Plot(pg.PlotWidget):
    """A subclass answers changes in `refresh`. A chart adds `Curve`s; a picture paints in the three `draw` methods.

    What `draw_still` paints is kept as an image until `redraw(still=True)`, so a frame costs only what moves.
    """

    interest = Change(0)
    least_titled_height = 0  # on screen, a lower plot gives the room of its axes' titles to the picture

    def __init__(self, feed: Feed, description: str) -> None:
        super().__init__(axisItems={side: _Axis(side) for side in ("left", "bottom")}, enableMenu=False)
        self.feed, self.theme = feed, feed.theme
        self.region = self._wanted = Region(0, 1, 0, 1)
        self._equal_axes = self._exact = self._has_margins = False
        self._titles: tuple[str, str] = ("", "")
        self._entries: tuple[Sequence[Entry], ...] = ((), ())
        self._ticks: tuple[Ticks | None, Ticks | None] = ((), ())
        self._arranged: object = None
        self._styled: object = None
        self._stills: Stills = {}
        self._legend = Legend((), 0, 1)
        self._picture = _Layer(self.plotItem, self._paint_picture)
        self._margins = [_Layer(self.plotItem, partial(self._paint_margin, axis)) for axis in (0, 1)]
        self._strip = _Layer(self.plotItem, lambda painter: self._legend.draw(self._sheet(painter)))
        self.plotItem.hideButtons()
        self.plotItem.vb.disableAutoRange()
        self.setAcceptDrops(False)  # or a file dropped on a plot would never reach the window
        self.setInteractive(False)  # the gestures are the subclass's own
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(description)
        self.setMinimumSize(160, 110)
        Follower(self, feed, self.interest | Change.THEME, self._on_change, self.forget)

    def refresh(self, change: Change) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of the points and the run, which are outdated. `refresh` comes before the next drawing."""

    def draw_behind(self, sheet: Sheet) -> None:
        pass

    def draw_still(self, sheet: Sheet) -> None:
        pass

    def draw_in_front(self, sheet: Sheet) -> None:
        pass

    def draw_margin(self, sheet: Sheet, axis: int, size: QSizeF) -> None:
        """With `margins`: the one above the picture for axis 0, and the one to its right for axis 1."""

    def redraw(self, still: bool = False) -> None:
        if still:
            self._stills.clear()
            for margin in self._margins:
                margin.update()
        self._picture.update()

    def set_axes(
        self,
        region: Region,
        titles: tuple[str, str] = ("", ""),
        legend: Sequence[Entry] = (),
        ticks: tuple[Ticks | None, Ticks | None] = (None, None),
        equal_axes: bool = False,
        twin_legend: Sequence[Entry] = (),
        margins: bool = False,
        units: Sequence[float] = (1, 1),
    ) -> None:
        """Set the axes and the legend, at no cost if they stay the same. A twin plot's legend gets the same room.

        Each axis counts in its `units`: a tick that says 1 stands at that value.
        """
        for side, unit in zip(("bottom", "left"), units, strict=True):
            self.getAxis(side).setScale(1 / unit)
        self._wanted = region if region.drawable() else self._wanted
        self._titles, self._entries, self._ticks, self._equal_axes = titles, (legend, twin_legend), ticks, equal_axes
        self._has_margins = margins
        self._arrange(QSizeF(self.size()))

    def point_at(self, position: QPointF) -> Array:
        """From a place in the widget to the plot's units."""
        offset = position - self._picture.pos()
        return np.array([self.region.left, self.region.top]) + np.array([offset.x(), -offset.y()]) * self.pixel_size()

    def pixel_size(self) -> Array:
        box = self._picture.size()
        return np.array([self.region.width / box.width(), self.region.height / box.height()])

    def contains(self, position: QPointF) -> bool:
        return self._picture.geometry().contains(position)

    def nearest_inside(self, position: QPointF) -> QPointF:
        box = self._picture.geometry().adjusted(3, 3, -3, -3)
        return QPointF(min(max(position.x(), box.left()), box.right()), min(max(position.y(), box.top()), box.bottom()))

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """Draw the plot as it would look at the target's size, for export."""
        self._exact = True
        try:
            self._arrange(target.size())
            painter.fillRect(target, QColor(self.theme.paper))
            self.scene().prepareForPaint()
            self.scene().render(painter, target, QRectF(QPointF(), target.size()))
        finally:
            self._exact = False
            self._arrange(QSizeF(self.size()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if "_strip" in vars(self):  # pyqtgraph calls this while it is still being built
            self._arrange(QSizeF(self.size()))

    def _on_change(self, change: Change) -> None:
        self.refresh(change)
        if Change.THEME in change:
            self._arrange(QSizeF(self.size()))
            self.redraw(still=True)

    def _arrange(self, size: QSizeF) -> None:
        theme = self.feed.theme
        state = (
            size,
            theme,
            self._wanted,
            self._titles,
            self._entries,
            self._ticks,
            self._equal_axes,
            self._has_margins,
            self._exact,
        )
        if state == self._arranged:
            return
        self._arranged = state
        # Type and lines grow with the plot, so that a large one still reads from the back row.
        roomy = min(size.width() / 600, (size.width() * size.height() / 480_000) ** 0.5)
        scale = theme.scale * round(float(np.clip(roomy / theme.scale, 1, 1.5)), 1)
        self.theme = replace(theme, scale=scale)
        titles = self._style_axes(size)
        left = self._tick_width() + (28 if titles[1] else 9) * scale
        bottom = (40 if titles[0] else 22) * scale
        margin = round(0.1 * min(size.width(), size.height())) if self._has_margins else 0
        width = max(size.width() - left - 14 - margin, 10)
        legend_left = min(left + 2, 12 * scale)  # it needs the whole width to keep to few rows
        legend_width = max(size.width() - legend_left - 8, 10)
        self._legend, twin = (Legend(entries, legend_width, scale) for entries in self._entries)
        top = round(max(self._legend.height, twin.height) + 8) + margin
        height = max(size.height() - top - bottom - 2, 10)
        self.plotItem.layout.setContentsMargins(2, top, 12 + margin, 2)
        self.getAxis("left").setWidth(left)
        self.getAxis("bottom").setHeight(bottom)
        self.plotItem.setGeometry(QRectF(QPointF(), size))
        self.plotItem.layout.activate()
        self._picture.setGeometry(QRectF(round(left) + 2, top, round(width), round(height)))
        self._strip.setGeometry(QRectF(legend_left, 4, legend_width, self._legend.height))
        self._place_margins(margin)
        self.region = self._wanted.with_aspect(width / height) if self._equal_axes else self._wanted
        self.plotItem.vb.setRange(xRange=self.region[:2], yRange=self.region[2:], padding=0)
        self._strip.update()
        self.redraw(still=True)

    def _place_margins(self, depth: int) -> None:
        box, gap = self._picture.geometry(), 3
        above = QRectF(box.left(), box.top() - depth, box.width(), depth - gap)
        beside = QRectF(box.right() + gap, box.top(), depth - gap, box.height())
        for margin, place in zip(self._margins, (above, beside), strict=True):
            margin.setVisible(depth > gap)
            margin.setGeometry(place)

    def _style_axes(self, size: QSizeF) -> tuple[str, ...]:
        font = plot_font(self.theme.scale, 12)
        rooms = size.width() - 80, size.height() - 50
        is_titled = self._exact or size.height() >= self.least_titled_height * self.theme.scale
        titles = tuple(
            QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideRight, room)
            for title, room in zip(self._titles if is_titled else ("", ""), rooms, strict=True)
        )
        if (self.theme, titles, self._ticks) != self._styled:
            self._styled = self.theme, titles, self._ticks
            self.setBackground(self.theme.paper)
            for side, title, ticks in zip(("bottom", "left"), titles, self._ticks, strict=True):
                axis = self.getAxis(side)
                axis.setStyle(tickFont=font, tickLength=4, maxTickLevel=0, autoExpandTextSpace=False)
                axis.setTickDensity(1.3 / self.theme.scale)
                axis.setTicks(None if ticks is None else [list(ticks)])
                axis.setPen(self.theme.rule)
                axis.setTextPen(self.theme.muted)
                axis.label.setFont(font)
                axis.setLabel(html.escape(title), color=self.theme.ink)  # the label reads HTML
                axis.resizeEvent()  # or a new title stays where the old one was centred
        return titles

    def _tick_width(self) -> float:
        bottom, top = (edge * self.getAxis("left").scale for edge in self._wanted[2:])
        spacing = 10 ** np.floor(np.log10((top - bottom) / 3))
        texts = tick_texts([(edge // spacing + step) * spacing for edge in (bottom, top) for step in (0, 1)], spacing)
        longest = max([3, *map(len, texts if self._ticks[1] is None else (text for place, text in self._ticks[1]))])
        return QFontMetricsF(plot_font(self.theme.scale, 12)).horizontalAdvance("−" + "0" * (longest - 1))

    def _sheet(self, painter: QPainter) -> Sheet:
        return Sheet(painter, self.region, self._picture.rect(), self.theme, self._exact, self._stills)

    def _paint_margin(self, axis: int, painter: QPainter) -> None:
        self.draw_margin(self._sheet(painter), axis, self._margins[axis].size())

    def _paint_picture(self, painter: QPainter) -> None:
        sheet = self._sheet(painter)
        self.draw_behind(sheet)
        sheet.still("picture", self.draw_still)
        self.draw_in_front(sheet)


def pinned_runs(feed: Feed) -> list[tuple[PinnedRun, Stroke]]:
    return [(run, Stroke(colour, 2)) for run, colour in zip(feed.state.display.pinned, feed.theme.pins, strict=False)]
