"""A table of figures. It is painted, because labels that change would lay the window out again each time."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.ui.controls.widgets import plain_tip
from lrviz.ui.feed import Feed
from lrviz.ui.theme import Theme
from lrviz.workspace.snapshot import Model

_LEADING = 1.22


class Row(NamedTuple):
    """A name and its figures. A row of one cell spans the width."""

    key: str
    cells: Sequence[str]
    header: bool = False


class _GenerativeName(str):
    """Drawn in that model's colour."""


Rows = Sequence[Row]
GAP = Row("", [""])


def name_of(model: Model) -> str:
    return _GenerativeName(model.name) if model.is_generative else model.name


def row_height(font: QFont) -> float:
    return QFontMetricsF(font).height() * _LEADING


def paint_rows(painter: QPainter, box: QRectF, rows: Rows, theme: Theme) -> None:
    """Names on the left and equal columns of figures on the right. Type shrinks before anything is cut off."""
    font, count = painter.font(), max((len(row.cells) for row in rows), default=1) - 1
    metrics, height = QFontMetricsF(font), row_height(font)
    names = max((metrics.horizontalAdvance(row.cells[0]) for row in rows if len(row.cells) > 1), default=0) * 1.15
    width = (box.width() - names) / max(count, 1)
    for line, row in enumerate(rows):
        top = box.top() + line * height
        for place, text in enumerate(row.cells):
            left = box.left() + (names + (place - 1) * width if place else 0)
            cell = QRectF(left, top, width if place else names if len(row.cells) > 1 else box.width(), height)
            styled = QFont(font)
            styled.setBold(row.header)
            needed = QFontMetricsF(styled).horizontalAdvance(text) + 4
            if needed > cell.width():
                styled.setPixelSize(max(7, int(painter.fontInfo().pixelSize() * cell.width() / needed)))
            colour = theme.ink if place or styled.bold() else theme.muted
            painter.setFont(styled)
            painter.setPen(QColor(theme.generative.colour if isinstance(text, _GenerativeName) else colour))
            side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
            painter.drawText(cell, side | Qt.AlignmentFlag.AlignVCenter, text)
            painter.setFont(font)


class Figures(QWidget):
    """A column for each model. With room to spare, the type grows."""

    def __init__(self, feed: Feed, name: str, tip: str) -> None:
        super().__init__()
        self.feed = feed
        self.rows: Rows = []
        self.setAccessibleName(name)
        self.setToolTip(plain_tip(tip))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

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

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, font = self.feed.theme, self.font()
        growth = min(self.height() / max(self._plain_height() - 1, 1), self.width() / 330, 2)
        font.setPixelSize(int(self.fontInfo().pixelSize() * max(growth, 1)))
        with QPainter(self) as painter:
            painter.setFont(font)
            paint_rows(painter, QRectF(self.rect()), self.rows, theme)

    def _plain_height(self) -> float:
        return row_height(self.font()) * len(self.rows)
