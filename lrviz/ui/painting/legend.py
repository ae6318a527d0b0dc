"""The legend, in a strip above the picture so that it never hides a point."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke

ROW = 22


class Entry(NamedTuple):
    text: str
    symbol: Stroke | int  # a line, or a class's marker


class Legend:
    """The entries laid out in rows no wider than `width`."""

    def __init__(self, entries: Sequence[Entry], width: float, scale: float) -> None:
        self._font = plot_font(scale)
        metrics = QFontMetricsF(self._font)
        self._placed: list[tuple[Entry, float, float]] = []
        x = self.height = 0.0
        for text, symbol in entries:
            lead = _lead(symbol) * scale
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, min(width - lead, 260 * scale))
            length = lead + metrics.horizontalAdvance(shown)
            if not self._placed or x + length > width:
                x, self.height = 0.0, self.height + ROW * scale
            self._placed.append((Entry(shown, symbol), x, self.height - ROW * scale / 2))
            x += length + 16 * scale

    def draw(self, sheet: Sheet) -> None:
        for (text, symbol), x, y in self._placed:
            if isinstance(symbol, Stroke):
                sheet.trace(np.array([[x, y], [x + 23 * sheet.scale, y]]), symbol)
            else:
                sheet.markers(np.array([[x + 7 * sheet.scale, y]]), np.array([symbol], dtype=np.int8), 5.5)
            sheet.painter.setFont(self._font)
            sheet.painter.setPen(QColor(sheet.theme.ink))
            sheet.painter.drawText(QPointF(x + _lead(symbol) * sheet.scale, y + 4.5 * sheet.scale), text)


def _lead(symbol: Stroke | int) -> int:
    return 29 if isinstance(symbol, Stroke) else 18
