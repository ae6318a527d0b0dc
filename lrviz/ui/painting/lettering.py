"""Text that sits on the picture itself, beside the curve that it names."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from lrviz.core.basics import Array
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke

Phrase = Sequence[tuple[str, str]]  # pieces of text, each with its colour
CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_CELL = 4  # pixels
_COVERING = 400  # a name goes this many pixels out of its way rather than cover one more cell


def along(pixels: Array, spacing: float) -> Array:
    """Evenly spaced places on a line."""
    travelled = np.concatenate([[0], np.hypot(*np.diff(pixels, axis=0).T).cumsum()])
    stops = np.arange(0, travelled[-1], max(spacing, travelled[-1] / 5000))
    return np.column_stack([np.interp(stops, travelled, coordinate) for coordinate in pixels.T])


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
    """Finds places for text inside `room`, clear of what it is told to avoid and of earlier text. All is in pixels."""

    def __init__(self, sheet: Sheet, room: QRectF | None = None) -> None:
        room = room or QRectF(3, 3, sheet.width - 6, sheet.height - 6)
        self._sheet, self._room = sheet, np.array([[room.left(), room.top()], [room.right(), room.bottom()]])
        self._cells = np.array([sheet.width, sheet.height], dtype=np.intp) // _CELL + 1
        self._marks = np.zeros(self._cells, dtype=np.int32)

    def avoid(self, places: Array, radius: float = 0, weight: int = 1) -> None:
        offsets = np.array([(0, 0), *CORNERS] if radius else [(0, 0)]) * radius * self._sheet.scale
        cells = ((places.reshape(-1, 1, 2) + offsets).reshape(-1, 2) / _CELL).astype(np.intp)
        self._marks[tuple(cells[((cells >= 0) & (cells < self._cells)).all(axis=1)].T)] += weight

    def avoid_lines(self, lines: Sequence[Array]) -> None:
        for line in lines:
            self.avoid(along(line, _CELL))

    def avoid_box(self, box: QRectF) -> None:
        left, top, right, bottom = (
            max(int(edge / _CELL), 0) for edge in (box.left(), box.top(), box.right(), box.bottom())
        )
        self._marks[left : right + 1, top : bottom + 1] += 20

    def place(self, size: QSizeF, middles: Array, detours: ArrayLike) -> QRectF:
        """The box that covers least, and of those the one with the smallest detour. It is then taken."""
        half = np.array([size.width(), size.height()]) / 2
        middles = np.clip(middles, self._room[0] + half, self._room[1] - half)
        sums = np.zeros(self._cells + 1, dtype=np.int32)  # of all marks above and to the left
        sums[1:, 1:] = self._marks.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
        (left, top), (right, bottom) = (
            np.clip((corner / _CELL).astype(np.intp), 0, self._cells).T
            for corner in (middles - half, middles + half + _CELL)
        )
        covered = sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]
        box = QRectF(QPointF(*middles[np.argmin(_COVERING * covered + np.asarray(detours))] - half), size)
        self.avoid_box(box)
        return box

    def beside(self, size: QSizeF, spots: Array, sides: ArrayLike = CORNERS, gap: float = 6) -> QRectF:
        """At the first of the spots that has a clear side. A side is a direction, such as (−1, −1) for above left."""
        reach = np.array([size.width(), size.height()]) / 2 + gap * self._sheet.scale
        middles = (spots.reshape(-1, 1, 2) + np.asarray(sides) * reach).reshape(-1, 2)
        return self.place(size, middles, np.arange(len(middles)))

    def name(self, text: str, colour: str, spots: Array, sides: ArrayLike = CORNERS) -> None:
        phrase = [(text, colour)]
        box = self.beside(size_of(self._sheet, phrase, bold=True), spots, sides)
        write(self._sheet, box.topLeft(), phrase, bold=True)

    def box(self, text: str, colour: str, spot: Array, gap: float = 14) -> None:
        """A boxed remark on a spot. If it has to stand off to leave the data clear, a thin line leads to it."""
        sheet, size = self._sheet, self._sheet.label_size(text, boxed=True)
        half, angles = np.array([size.width(), size.height()]) / 2, np.arange(0.5, 24) * np.pi / 12
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        gaps = np.arange(gap, 320, 14) * sheet.scale
        middles = spot + ways * ((half / np.abs(ways)).min(axis=1) + gaps[:, None])[..., None]
        self.avoid(spot, gap / 2, weight=50)
        box = self.place(size, middles.reshape(-1, 2), gaps.repeat(len(ways)))
        middle = np.array([box.center().x(), box.center().y()])
        way = np.clip(spot, middle - half, middle + half) - spot
        if (distance := np.hypot(*way)) > (gap + 6) * sheet.scale:
            sheet.trace(spot + np.outer([0.8 * gap * sheet.scale / distance, 1], way), Stroke(sheet.theme.muted))
        sheet.label(middle, text, colour, boxed=True)
