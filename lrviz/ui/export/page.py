"""Views side by side, and the page that gives them their titles, step and caption."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from lrviz.explain.slides import caption_of
from lrviz.i18n import _
from lrviz.ui.export.pictures import Paintable
from lrviz.ui.feed import Feed
from lrviz.ui.painting.prose import paint_note, paint_text
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.views.likelihood import climb_title

_MARGIN, _GAP, _HEADING = 14, 16, 24
_FIGURES_SHARE = 0.32  # of the height


@dataclass(frozen=True)
class Page:
    feed: Feed
    views: Sequence[Paintable]
    titles: Sequence[str]
    figures: tuple[Paintable, Paintable] | None = None  # the summary and the curve, under the last view
    footer: str = ""

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        state, theme = self.feed.state, self.feed.theme
        painter.fillRect(target, QColor(theme.paper))
        room = target.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        room = paint_note(painter, room, self.footer, plot_font(1, 11), theme.muted, Qt.AlignmentFlag.AlignRight)
        caption = caption_of(state.screen)
        room = paint_note(painter, room, caption, plot_font(1, 14), theme.ink, Qt.AlignmentFlag.AlignHCenter)
        heading = QRectF(room.left(), room.top(), room.width(), _HEADING)
        if state.step:
            step = _("step {index:,}").format(index=state.step.index)
            paint_text(painter, heading, step, plot_font(1, 14), theme.muted, Qt.AlignmentFlag.AlignRight)
        boxes = _columns(room.adjusted(0, _HEADING, 0, 0), len(self.views))
        if self.figures:
            above = boxes[-1].height() * (1 - _FIGURES_SHARE)
            self._paint_figures(painter, boxes[-1].adjusted(0, above + 8, 0, 0), *self.figures)
            boxes[-1].setHeight(above)
        for view, title, box in zip(self.views, self.titles, boxes, strict=True):
            beside_step = QRectF(box.left(), heading.top(), box.width() - 90, _HEADING)
            paint_text(painter, beside_step, title, plot_font(1, 14, bold=True), theme.ink)
            _paint_view(painter, view, box)

    def _paint_figures(self, painter: QPainter, box: QRectF, summary: Paintable, curve: Paintable) -> None:
        """As in the window, the curve is there only with the model that climbs it."""
        state = self.feed.state
        left, right = _columns(box, 2)
        _paint_view(painter, summary, left)
        if state.shows("logistic"):
            _paint_view(painter, curve, right.adjusted(0, 16, 0, 0))
            paint_text(painter, right, climb_title(state.settings), plot_font(1, 12, bold=True), self.feed.theme.ink)


def _columns(box: QRectF, count: int) -> list[QRectF]:
    width = (box.width() - _GAP * (count - 1)) / count
    return [QRectF(box.left() + place * (width + _GAP), box.top(), width, box.height()) for place in range(count)]


def _paint_view(painter: QPainter, view: Paintable, box: QRectF) -> None:
    painter.save()
    view.paint_onto(painter, box)
    painter.restore()
