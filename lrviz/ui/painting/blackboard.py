"""A derivation on a slide: the current line large and whole, under the end of the line before it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.derivations import Line
from lrviz.ui.painting.formulas import draw_formula, extent, renderer
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.painting.words import Words
from lrviz.ui.theme import Theme, mix

_EARLIER = 0.72  # the size of the line before, over that of the current one
_GAP = 0.65  # between formulas, in sizes of their type


class Blackboard:
    """The last of the `lines`, laid out as large as fits the box."""

    def __init__(self, lines: Sequence[Line], box: QRectF, theme: Theme, with_reason: bool) -> None:
        self._theme, self._whole, board = theme, box, lines[-1].board
        self._box = box = box.adjusted(
            0.04 * box.width(), 0.03 * box.height(), -0.04 * box.width(), -0.03 * box.height()
        )
        faint = mix(theme.muted, theme.paper, 0.3).name()
        earlier = lines[-2].board.formulas if len(lines) > 1 else ()
        earlier = earlier[-2 if earlier and earlier[-1].startswith(r"\qquad") else -1 :]  # an indented row continues
        self._formulas = [(renderer(latex, faint, faint), _EARLIER) for latex in earlier]
        self._formulas += [(renderer(latex, theme.ink, theme.danger), 1.0) for latex in board.formulas]
        notes = "\n".join(filter(None, [board.numbers, board.reason if with_reason else ""]))
        room = QRectF(0, 0, box.width(), box.height() / 3)
        self.notes = Words.fitted(notes, plot_font(1, min(box.height() / 15, box.width() / 26)), room)
        boxes = [extent(formula, share) for formula, share in self._formulas]
        widest, tall = max(each.width() for each in boxes), sum(each.height() + _GAP for each in boxes)
        self.size = min(box.height() / 9, box.width() / widest, (box.height() - self.notes.height) / tall)
        self._slack = box.height() - self.notes.height - tall * self.size
        self._indent = min((box.width() - widest * self.size) / 2, 0.12 * box.width())

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self._whole, QColor(self._theme.paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        left, top = self._box.left() + self._indent, self._box.top() + 0.45 * self._slack
        for formula, share in self._formulas:
            room = extent(formula, share * self.size)
            draw_formula(painter, formula, share * self.size, QPointF(left, top - room.top()))
            top += room.height() + _GAP * self.size
        self.notes.draw(
            painter,
            QPointF(left if self.notes.width < self._box.right() - left else self._box.left(), top),
            self._theme.ink,
        )
