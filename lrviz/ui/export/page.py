"""The page that lays out a slide: its title, its views, its key figures and its caption."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from lrviz.i18n import _
from lrviz.ui.export.pictures import Paintable
from lrviz.ui.feed import Feed
from lrviz.ui.painting.prose import paint_text
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.painting.words import Words
from lrviz.ui.views.likelihood import climb_title
from lrviz.ui.views.summary import goes_across

MARGIN = 14
TITLE_SIZE, CAPTION_SIZE = 24, 16
_GAP, _HEADING, _STEP_WIDTH = 16, 24, 110
_ALONE_SIZE = 26  # of a caption that has the page to itself


@dataclass(frozen=True)
class Page:
    feed: Feed
    views: Sequence[Paintable]
    titles: Sequence[str]  # of the views, which head a page that has no title of its own
    summary: Paintable | None = None
    curve: Paintable | None = None
    title: str = ""
    caption: str = ""
    bare: bool = False  # without headings and the step

    @property
    def has_parts(self) -> bool:
        return bool(self.views or self.summary or self.curve)

    def words(self, target: QRectF) -> tuple[Words, Words]:
        """The title and the caption, in smaller type if they are too long for their share of the page."""
        width, height = target.width() - 2 * MARGIN, target.height() - 2 * MARGIN
        size, share = (CAPTION_SIZE, 0.25) if self.has_parts else (_ALONE_SIZE, 0.75)
        return (
            Words.fitted(self.title, plot_font(1, TITLE_SIZE, True), QRectF(0, 0, width - _STEP_WIDTH, height / 8)),
            Words.fitted(self.caption, plot_font(1, size), QRectF(0, 0, width, share * height)),
        )

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        state, theme = self.feed.state, self.feed.theme
        painter.fillRect(target, QColor(theme.paper))
        margin = 4 if self.bare else MARGIN
        room = target.adjusted(margin, margin, -margin, -margin)
        title, caption = self.words(target)
        heading = QRectF(room.left(), room.top() + (8 if self.title else 0), room.width(), _HEADING)
        title.draw(painter, room.topLeft(), theme.ink)
        if not self.bare:
            room.setTop(room.top() + (title.height + 10 if self.title else _HEADING))
        spare = room.height() - caption.height
        caption.draw(painter, QPointF(room.left(), room.top() + spare * (1 if self.has_parts else 0.35)), theme.ink)
        if not self.has_parts:
            return
        room.setHeight(spare - (10 if self.caption else 0))
        if state.step and not self.bare and (state.shows("logistic") or not self.title):
            step = _("step {index:,}").format(index=state.step.index)
            paint_text(painter, heading, step, plot_font(1, 14), theme.muted, Qt.AlignmentFlag.AlignRight)
        for view, name, box in zip(self.views, self.titles, self._paint_figures(painter, room), strict=True):
            if not (self.title or self.bare):
                beside_step = QRectF(box.left(), heading.top(), box.width() - 90, _HEADING)
                paint_text(painter, beside_step, name, plot_font(1, 14, bold=True), theme.ink)
            _paint_view(painter, view, box)

    def _paint_figures(self, painter: QPainter, room: QRectF) -> list[QRectF]:
        """As in the window: under the second view, or else in its place. Returns the boxes that the views get."""
        state, count = self.feed.state, len(self.views)
        figures = [part for part in (self.summary, self.curve) if part]
        if not figures:
            return _columns(room, count)
        if not count or state.display.filled == "canvas":
            *boxes, own = _columns(room, count + 1)
            height = own.height() / max(len(figures), 1.6)
            top = own.center().y() - height * len(figures) / 2
            places = [QRectF(own.left(), top + place * height, own.width(), height) for place in range(len(figures))]
        else:
            boxes = _columns(room, count)
            above = room.height() * (0.84 if not self.curve and goes_across(state) else 0.68)
            places = _columns(boxes[-1].adjusted(0, above + 8, 0, 0), len(figures))
            boxes[-1].setHeight(above)
        for part, box in zip(figures, places, strict=True):
            _paint_view(painter, part, box.adjusted(0, 18 if part is self.curve else 0, 0, 0))
        if self.curve:
            name, font = climb_title(state.settings), plot_font(1, 12, bold=True)
            paint_text(painter, places[-1], name, font, self.feed.theme.ink, Qt.AlignmentFlag.AlignHCenter)
        return boxes


def _columns(box: QRectF, count: int) -> list[QRectF]:
    width = (box.width() - _GAP * (count - 1)) / count
    return [QRectF(box.left() + place * (width + _GAP), box.top(), width, box.height()) for place in range(count)]


def _paint_view(painter: QPainter, view: Paintable, box: QRectF) -> None:
    painter.save()
    view.paint_onto(painter, box)
    painter.restore()
