"""The strip of slides: a click goes to one, and a drag moves it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QToolTip, QWidget

from lrviz.explain.questions import TITLES
from lrviz.explain.slides import caption_of, in_own_language
from lrviz.i18n import _
from lrviz.ui.controls.widgets import column, fill, grid, plain_tip, row, rule
from lrviz.ui.feed import Follower
from lrviz.ui.painting.sheet import plot_font, translucent
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.parts.thumbnails import Thumbnails
from lrviz.ui.shell.store import Store
from lrviz.ui.views.registry import VIEWS, shown_views
from lrviz.workspace import presenting
from lrviz.workspace.changes import EVERYTHING, Change
from lrviz.workspace.slides import BuiltInText, Slide

_WHAT_A_SLIDE_KEEPS = EVERYTHING & ~(Change.STEP | Change.GLIDE | Change.HOVER)
_GAP = 6
_DRAG = 6  # pixels that a click may slip


def _title(slide: Slide) -> str:
    """Or the start of the user's caption, or else the name of the view."""
    words = in_own_language(slide.title) or ("" if isinstance(slide.caption, BuiltInText) else slide.caption)
    words = words or (_(TITLES[slide.question.asks]) if slide.question else "")
    views = shown_views(slide.scene.display)
    return " ".join(words[:80].replace("$", "").split()) or (_(VIEWS[views[-1]].title) if views else "")


class Tiles(QWidget):
    """The thumbnails in a row. The wheel scrolls it, and the current slide is kept in sight."""

    def __init__(self, feed: Store, actions: Actions) -> None:
        super().__init__()
        self._feed, self._actions = feed, actions
        self._thumbnails = Thumbnails(feed, self)
        self._thumbnails.arrived.connect(self.update)
        self._scrolled, self._is_on_slide = 0.0, True
        self._pressed: tuple[int, QPointF] | None = None
        self._dragged_to: int | None = None
        self.setObjectName("slides")
        self.setAccessibleName(_("Slides"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        Follower(self, feed, _WHAT_A_SLIDE_KEEPS, self._compare_with_slide)

    def sizeHint(self) -> QSize:
        return QSize(100, round(3.5 * self.fontMetrics().height()) + _GAP)

    def box(self, place: int) -> QRectF:
        height = self.height() - _GAP
        return QRectF(_GAP + place * self._pitch() - self._scrolled, _GAP / 2, self._pitch() - _GAP, height)

    def show_current(self) -> None:
        current = self._feed.state.deck.current
        box = self.box(current or 0).adjusted(-self._pitch() / 2, 0, self._pitch() / 2, 0)
        self._scroll_by(min(box.left(), 0) + max(box.right() - self.width(), 0))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (place := self._place_at(event.pos().x())) is not None:
            caption = caption_of(self._feed.state.deck.slides[place]) or _("Drag a slide to move it.")
            QToolTip.showText(event.globalPos(), plain_tip(caption), self, self.box(place).toRect())
            return True
        if event.type() == QEvent.Type.Resize:
            self.show_current()
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll_by(-(event.angleDelta().x() or event.angleDelta().y()) / 120 * self._pitch())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if focused := self.window().focusWidget():
            focused.clearFocus()  # a half-typed number belongs to the scene that is about to go
        place = self._place_at(event.position().x())
        if event.button() == Qt.MouseButton.LeftButton and place is not None:
            self._pressed = place, event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._pressed and (self._dragged_to is not None or abs(x - self._pressed[1].x()) > _DRAG):
            self._scroll_by(min(x, 0) + max(x - self.width(), 0))
            self._dragged_to = min(
                max(int((x + self._scrolled) // self._pitch()), 0), len(self._feed.state.deck.slides) - 1
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, to = self._pressed, self._dragged_to
        self._pressed = self._dragged_to = None
        if pressed and pressed[0] < len(self._feed.state.deck.slides):
            if to is None:
                self._feed.do(presenting.go_to_slide, pressed[0])
            else:
                self._feed.do(presenting.move_slide, pressed[0], to)
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (place := self._place_at(event.pos().x())) is not None:
            self._feed.do(presenting.choose_slide, place)
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions([self._actions[name] for name in ("replace_slide", "slide_plays", "delete_slide")])
            menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        deck = self._feed.state.deck
        if self._pressed and self._dragged_to is not None and self._pressed[0] < len(deck.slides):
            deck = deck.with_moved(self._pressed[0], self._dragged_to)
        marked = deck.current if self._dragged_to is None else self._dragged_to
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setFont(plot_font(self.fontMetrics().height() / 16, 11))
            for place, slide in enumerate(deck.slides):
                if self.box(place).intersects(QRectF(self.rect())):
                    self._paint_tile(painter, place, slide, place == marked)

    def _compare_with_slide(self, change: Change) -> None:
        is_on_slide = self._feed.state.is_on_slide
        if is_on_slide != self._is_on_slide:
            self._is_on_slide = is_on_slide
            self.update()

    def _paint_tile(self, painter: QPainter, place: int, slide: Slide, marked: bool) -> None:
        theme, box, metrics = self._feed.theme, self.box(place), painter.fontMetrics()
        painter.fillRect(box, QColor(theme.paper))
        if picture := self._thumbnails.of(slide):
            painter.drawImage(box, picture)
        band = box.adjusted(0, box.height() - metrics.height(), 0, 0)
        filled = marked and self._is_on_slide  # an outline alone says that the screen has moved on from it
        painter.fillRect(band, QColor(theme.accent) if filled else translucent(theme.paper, 0.88))
        title = f"{place + 1} ▸ {_title(slide)}" if slide.plays else f"{place + 1}  {_title(slide)}"
        painter.setPen(QColor(theme.paper if filled else theme.ink))
        title = metrics.elidedText(title, Qt.TextElideMode.ElideRight, int(band.width()) - 6)
        painter.drawText(band.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, title)
        painter.setPen(QPen(QColor(theme.accent), 2) if marked else QPen(QColor(theme.rule), 1))
        painter.drawRoundedRect(box, 2, 2)

    def _pitch(self) -> float:
        return 1.85 * (self.height() - _GAP) + _GAP

    def _place_at(self, x: float) -> int | None:
        place = int((x + self._scrolled - _GAP / 2) // self._pitch())
        return place if 0 <= place < len(self._feed.state.deck.slides) else None

    def _scroll_by(self, pixels: float) -> None:
        hidden = len(self._feed.state.deck.slides) * self._pitch() + _GAP - self.width()
        self._scrolled = max(min(self._scrolled + pixels, hidden), 0)
        self.update()


class SlideStrip(QWidget):
    """Takes no room while there are no slides."""

    def __init__(self, feed: Store, actions: Actions) -> None:
        super().__init__()
        self._feed = feed
        self.tiles = Tiles(feed, actions)
        buttons = QWidget()
        cells = grid(buttons, spacing=0, margin=2)
        texts = {
            "add_slide": _("Add"),
            "replace_slide": _("Replace"),
            "delete_slide": _("Delete"),
            "slide_plays": _("Autoplay"),
            "parts": _("Parts"),
            "present": _("Present"),
        }
        for place, (name, text) in enumerate(texts.items()):
            button = actions.button(name, text)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
            cells.addWidget(button, place % 2, place // 2)
        self._content = column(rule(), row(self.tiles, buttons), spacing=0)
        fill(self, self._content)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        feed.changed.connect(self._on_change)
        self._on_change(Change.SLIDES)

    def _on_change(self, change: Change) -> None:
        if Change.SLIDES in change:
            self._content.setVisible(bool(self._feed.state.deck.slides))
            self.tiles.show_current()
