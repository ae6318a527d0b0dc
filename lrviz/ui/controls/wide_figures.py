"""A table of many columns. Where they don't fit side by side, the last ones go under the first."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from lrviz.i18n import ngettext
from lrviz.ui.controls.figures import Figures, Row, Rows, paint_rows, row_height, tip_of_line
from lrviz.ui.painting.prose import LEGIBLE

_NAMES_SHARE = 0.4  # of the width, at most
_TIGHTEST = 1.25  # the least height of a row, over the size of its type


class WideFigures(Figures):
    def sizeHint(self) -> QSize:
        return QSize(280, math.ceil(row_height(self.font()) * len(self.lines(self.width()))))

    def show_rows(self, rows: Rows) -> None:
        super().show_rows(rows)
        self.updateGeometry()  # longer figures may need another band

    def lines(self, room: float) -> Rows:
        """The rows as they are drawn, in as few bands as fit."""
        count = len(self.rows[0].cells) - 1 if self.rows else 0
        for bands in range(1, count):
            lines = _in_bands(self.rows, math.ceil(count / bands))
            if sum(_needed_widths(lines, self.font(), room)) <= room:
                return lines
        return _in_bands(self.rows, 1)

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        lines, font = self.lines(box.width()), self.font()
        if not lines:
            return
        needed = _needed_widths(lines, font, box.width())
        slack = (box.width() - sum(needed)) / (len(needed) - 1)
        # An export can't scroll, so its type shrinks, and then it leaves rows out. In bands it shrinks to just below
        # `LEGIBLE`, which earns it a wider page in a handout.
        bands, size = len(lines) // len(self.rows), self.fontInfo().pixelSize()
        least = LEGIBLE - 1 if bands > 1 else LEGIBLE
        most = int(box.height() / (_TIGHTEST * least))
        kept = max((most - 1) // bands, 4)  # the note takes a line
        if len(lines) > most and (count := len(self.rows) - kept) > 0:
            size = min(size, least)
            note = ngettext("{count:,} more row does not fit.", "{count:,} more rows do not fit.", count)
            lines = [*_in_bands(self.rows[:kept], len(needed) - 1), Row("more", [note.format(count=count)])]
        font.setPixelSize(min(size, max(int(box.height() / len(lines) / _TIGHTEST), 6)))
        painter.setFont(font)
        paint_rows(painter, box, lines, self.feed.theme, [needed[0], *(width + slack for width in needed[1:])])

    def _tip(self, y: int) -> str:
        return tip_of_line(self.lines(self.width()), int(y / row_height(self.font())))


def _in_bands(rows: Rows, columns: int) -> Rows:
    lines: list[Row] = []
    for first in range(0, len(rows[0].cells) - 1 if rows else 0, columns):
        band = slice(first, first + columns)
        lines += (row._replace(cells=[row.cells[0], *row.cells[1:][band]], exact=row.exact[band]) for row in rows)
    return lines


def _needed_widths(lines: Rows, font: QFont, room: float) -> list[float]:
    bold = QFont(font)
    bold.setBold(True)
    plain_metrics, bold_metrics = QFontMetricsF(font), QFontMetricsF(bold)
    widths = [0.0] * len(lines[0].cells)
    for line in lines:
        metrics = bold_metrics if line.header else plain_metrics
        for place, text in enumerate(line.cells):
            widths[place] = max(widths[place], metrics.horizontalAdvance(text) + metrics.height())
    return [min(widths[0], _NAMES_SHARE * room), *widths[1:]]
