"""A question as it is printed: what is given, the table of points, and the task."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from lrviz.explain.questions import Wording
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.painting.words import Words
from lrviz.ui.theme import Theme


class QuestionText:
    """Laid out for a width, in type of the given size in pixels."""

    def __init__(self, wording: Wording, width: float, size: float) -> None:
        self._table, self.size, self._font = wording.table, size, plot_font(1, size)
        self._given, self._task = Words(wording.given, self._font, width), Words(wording.task, self._font, width)
        cells = [cell for row in wording.table for cell in row]
        needed = max(map(QFontMetricsF(self._font).horizontalAdvance, cells), default=0) + 0.6 * size
        self._column = min(max(2.8 * size, needed), width / max(map(len, wording.table), default=1))
        self._table_font = plot_font(1, size * min(1, self._column / needed))
        self.height = self._given.height + (1.6 * len(wording.table) + 1.4) * size + self._task.height

    def draw(self, painter: QPainter, corner: QPointF, theme: Theme) -> None:
        self._given.draw(painter, corner, theme.ink)
        top, line = corner.y() + self._given.height + 0.6 * self.size, 1.6 * self.size
        painter.setFont(self._table_font)
        for row in self._table:
            if row is self._table[-1]:  # a rule between the features and the labels
                painter.fillRect(QRectF(corner.x(), top, len(row) * self._column, 1), QColor(theme.rule))
            for place, cell in enumerate(row):
                is_label = place and row is self._table[-1]
                painter.setPen(QColor(theme.classes[int(cell)] if is_label else theme.ink if place else theme.muted))
                box = QRectF(corner.x() + place * self._column, top, self._column, line)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, cell)
            top += line
        self._task.draw(painter, QPointF(corner.x(), corner.y() + self.height - self._task.height), theme.ink)
