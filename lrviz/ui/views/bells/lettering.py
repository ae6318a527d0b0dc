"""Text that sits on the picture itself, beside the curve that it names."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from lrviz.core.basics import Array
from lrviz.ui.painting.sheet import Sheet, plot_font

Phrase = Sequence[tuple[str, str]]  # pieces of text, each with its colour


def size_of(sheet: Sheet, phrase: Phrase, bold: bool = False) -> QSizeF:
    metrics = QFontMetricsF(plot_font(sheet.scale, bold=bold))
    return QSizeF(sum(metrics.horizontalAdvance(text) for text, colour in phrase), metrics.height())


def write(sheet: Sheet, corner: QPointF, phrase: Phrase, bold: bool = False) -> QRectF:
    """Writes from the top left corner, and returns the room taken."""
    font, x = plot_font(sheet.scale, bold=bold), corner.x()
    metrics = QFontMetricsF(font)
    sheet.painter.setFont(font)
    for text, colour in phrase:
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, sheet.width - x + 1)
        sheet.painter.setPen(QColor(colour))
        sheet.painter.drawText(QPointF(x, corner.y() + metrics.ascent()), shown)
        x += metrics.horizontalAdvance(text)
    return QRectF(corner, size_of(sheet, phrase, bold))


class Lettering:
    """Names curves inside `room`, keeping clear of the `curves` (in pixels) and of what is `taken`."""

    def __init__(self, sheet: Sheet, room: QRectF, curves: Sequence[Array], taken: Sequence[QRectF] = ()) -> None:
        self._sheet, self._room, self._taken = sheet, room, list(taken)
        self._crossed = np.vstack([*curves, *((curve[1:] + curve[:-1]) / 2 for curve in curves)]).T.copy()

    def name(self, text: str, colour: str, spots: Array, sides: Sequence[tuple[float, float]]) -> None:
        """At the first of the spots that has a clear side. A side is a direction, such as (−1, −1) for above left."""
        phrase, gap = [(text, colour)], 6 * self._sheet.scale
        size, room = size_of(self._sheet, phrase, bold=True), self._room
        half = np.array([size.width(), size.height()]) / 2
        middles = (spots[:, None] + np.array(sides) * (half + gap)).reshape(-1, 2)
        middles = np.clip(middles, half + room.topLeft().toTuple(), room.bottomRight().toTuple() - half)
        best, fewest = None, np.inf
        for middle in middles:
            box = QRectF(QPointF(*(middle - half)), size)
            if any(box.intersects(other) for other in self._taken):
                continue
            within = np.abs(self._crossed - middle[:, None]) < (half + gap - 1)[:, None]
            crossings = int(np.count_nonzero(within[0] & within[1]))
            if crossings < fewest:
                best, fewest = box, crossings
            if not crossings:
                break
        if best is not None:
            self._taken.append(write(self._sheet, best.topLeft(), phrase, bold=True))
