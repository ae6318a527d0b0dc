"""A table of figures. It is painted, because labels that change would lay the window out again each time."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from lrviz.core.numerals import exact
from lrviz.ui.controls.copying import offer_copies, put_on_clipboard, written
from lrviz.ui.controls.widgets import plain_tip
from lrviz.ui.feed import Feed
from lrviz.ui.theme import Theme
from lrviz.workspace.snapshot import Fit

_LEADING = 1.22
_TIGHTEST = 1.2  # the least height of a row, over the size of its type


class Row(NamedTuple):
    """A name and its figures. A row of one cell spans the width."""

    key: str
    cells: Sequence[str]
    header: bool = False
    exact: Sequence[float | None] = ()  # the figures before they were rounded; None for an empty cell
    detail: str = ""  # what a hover says about a sentence

    def in_full(self) -> list[str]:
        """The cells with every digit."""
        figures = ["" if value is None else exact(value) for value in self.exact]
        return [self.cells[0], *(figures or self.cells[1:])]


class _FitName(str):
    """Drawn in the colour of the fit with this key."""

    key: str


Rows = Sequence[Row]
GAP = Row("", [""])


def name_of(fit: Fit) -> str:
    name = _FitName(fit.name)
    name.key = fit.key
    return name


def row_height(font: QFont) -> float:
    return QFontMetricsF(font).height() * _LEADING


def tip_of_line(rows: Rows, line: int) -> str:
    if not 0 <= line < len(rows):
        return ""
    row = rows[line]
    return " · ".join(filter(None, row.in_full())) if row.exact else row.detail


def paint_rows(painter: QPainter, box: QRectF, rows: Rows, theme: Theme, widths: Sequence[float]) -> None:
    """Names on the left and columns of figures on the right. Type shrinks before anything is cut off."""
    font = painter.font()
    height = min(row_height(font), box.height() / max(len(rows), 1))
    for line, row in enumerate(rows):
        top = box.top() + line * height
        for place, text in enumerate(row.cells):
            width = widths[place] if len(row.cells) > 1 else box.width()
            cell = QRectF(box.left() + sum(widths[:place]), top, width, height)
            styled = QFont(font)
            styled.setBold(row.header)
            needed = QFontMetricsF(styled).horizontalAdvance(text) + 4
            if needed > cell.width():
                styled.setPixelSize(max(7, int(QFontInfo(font).pixelSize() * cell.width() / needed)))
            colour = theme.ink if place or styled.bold() else theme.muted
            painter.setFont(styled)
            painter.setPen(QColor(theme.stroke(text.key).colour if isinstance(text, _FitName) else colour))
            side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            painter.drawText(cell, side | Qt.AlignmentFlag.AlignVCenter, text)
            painter.setFont(font)


def _column_widths(rows: Rows, font: QFont, room: float) -> list[float]:
    """Columns are equal, so that they hold still as figures change, unless a heading is wider. Long names give way."""
    metrics, tabular = QFontMetricsF(font), [row.cells for row in rows if len(row.cells) > 1]
    names = 1.15 * max((metrics.horizontalAdvance(cells[0]) for cells in tabular), default=0)
    widest = max((metrics.horizontalAdvance(text) for cells in tabular[1:] for text in cells[1:]), default=0)
    usual = max(widest, metrics.horizontalAdvance("−0.0000")) + metrics.averageCharWidth()
    columns = list(zip_longest(*tabular, fillvalue=""))[1:]
    needs = [max(usual, 1.3 * metrics.horizontalAdvance(cells[0])) for cells in columns]
    names = min(names, max(room - sum(needs), 0.6 * names))
    return [names, *((room - names) * need / sum(needs) for need in needs)]


class Figures(QWidget):
    """A column for each model. The type grows or shrinks with the room, and a hover gives every digit."""

    def __init__(self, feed: Feed, name: str, tip: str) -> None:
        super().__init__()
        self.feed = feed
        self.rows: Rows = []
        self.setAccessibleName(name)
        self.setToolTip(plain_tip(tip))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        offer_copies(self, self._copy)

    def show_rows(self, rows: Rows) -> None:
        resized, self.rows = len(rows) != len(self.rows), rows
        self.setAccessibleDescription("; ".join(" ".join(row.cells) for row in rows))
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(280, round(self._plain_height() * min(max(self.width() / 330, 1), 1.4)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and (tip := self._tip(event.y())):
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter, QRectF(self.rect()))

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        margin = 6 * self.feed.theme.scale
        painter.save()
        painter.fillRect(target, QColor(self.feed.theme.paper))
        self._paint(painter, target.adjusted(margin, 0, -margin, 0))
        painter.restore()

    def lines_in(self, box: QRectF) -> Rows:
        """The rows as they are drawn in so much room."""
        return self.rows

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        lines = self.lines_in(box)
        painter.setFont(self._fitting_font(box, len(lines)))
        paint_rows(painter, box, lines, self.feed.theme, _column_widths(lines, painter.font(), box.width()))

    def _fitting_font(self, box: QRectF, lines: int) -> QFont:
        font = self.font()
        usual = max(self.fontInfo().pixelSize(), 13 * self.feed.theme.scale)
        wanted = min(max(box.width() / 24, usual), box.width() / 17, 2 * usual)
        if box.width() > 4 * box.height():
            wanted = min(wanted, 1.08 * usual)
        font.setPixelSize(max(7, int(min(wanted, box.height() / max(lines, 1) / _TIGHTEST))))
        return font

    def _tip(self, y: int) -> str:
        lines = self.lines_in(box := QRectF(self.rect()))
        height = min(row_height(self._fitting_font(box, len(lines))), self.height() / max(len(lines), 1))
        return tip_of_line(lines, int(y / height))

    def _copy(self, form: str) -> None:
        rows = [row.in_full() if form == "exact" else row.cells for row in self.rows if len(row.cells) > 1]
        put_on_clipboard(*written(rows, form))

    def _plain_height(self) -> float:
        return row_height(self.font()) * len(self.rows)
