"""The legend, in a strip above the picture so that it never hides a point."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke

ROW = 20


class Rings(NamedTuple):
    colours: tuple[str, ...]


class Swatch(NamedTuple):
    colours: tuple[str, ...]


Symbol = Stroke | Rings | Swatch | int  # a number stands for that class's marker


class Entry(NamedTuple):
    text: str
    symbol: Symbol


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
            x += length + 14 * scale

    def draw(self, sheet: Sheet) -> None:
        for (text, symbol), x, y in self._placed:
            _draw_symbol(sheet, symbol, x, y)
            sheet.painter.setFont(self._font)
            sheet.painter.setPen(QColor(sheet.theme.ink))
            sheet.painter.drawText(QPointF(x + _lead(symbol) * sheet.scale, y + 4.5 * sheet.scale), text)


def _draw_symbol(sheet: Sheet, symbol: Symbol, x: float, y: float) -> None:
    side = 12 * sheet.scale
    if isinstance(symbol, Stroke):
        sheet.trace(np.array([[x, y], [x + 23 * sheet.scale, y]]), symbol)
    elif isinstance(symbol, Rings):
        for place, colour in enumerate(symbol.colours):
            sheet.rings(np.array([x + (0.6 + 0.8 * place) * side, y]), 5.5, Stroke(colour, 1.6))
    elif isinstance(symbol, Swatch):
        for place, colour in enumerate(symbol.colours):
            sheet.painter.fillRect(QRectF(x + place * side, y - side / 2, side, side), QColor(colour))
    else:
        sheet.markers(np.array([[x + 7 * sheet.scale, y]]), np.array([symbol], dtype=np.int8), 5.5)


def _lead(symbol: Symbol) -> int:
    if isinstance(symbol, Rings | Swatch):
        return 7 + 11 * len(symbol.colours)
    return 29 if isinstance(symbol, Stroke) else 18
