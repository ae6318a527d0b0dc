"""The scene's caption, under the views. A click edits it in place."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from lrviz.explain.captions import caption_of
from lrviz.i18n import _
from lrviz.ui.controls.widgets import fill, plain_tip, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace import history, presenting
from lrviz.workspace.changes import Change

_LINES = 2
_FLAGS = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class _Editor(QPlainTextEdit):
    """Each key reaches the state at once. Enter or leaving ends, Esc takes all back, and Shift+Enter begins a line."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(tabChangesFocus=True)
        self._feed = feed
        self._about = self._place()
        self.setObjectName("caption_editor")
        self.setAccessibleName(_("Caption"))
        self.textChanged.connect(self._write)
        feed.changed.connect(self._on_change)

    def begin(self, text: str) -> None:
        self.hide()
        self.setPlainText(text)
        self.selectAll()
        self.show()
        self.setFocus()
        self._about = self._place()
        self._feed.do(history.begin_drag)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (event.type(), event.key()) == (
            QEvent.Type.ShortcutOverride,
            Qt.Key.Key_Escape,
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape:
            state = self._feed.state
            if state.past and state.past[-1].drag == state.drag != 0:
                self._feed.do(history.undo)
            self._finish()
        elif is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()

    def _place(self) -> object:
        return self._feed.state.points_id, self._feed.state.deck.current

    def _on_change(self, change: Change) -> None:
        if self._place() != self._about:  # what was typed stays with the slide that it was typed on
            self._finish()

    def _write(self) -> None:
        if self.isVisible():
            self._feed.do(presenting.write, caption=self.toPlainText().strip())

    def _finish(self) -> None:
        if self.isHidden():
            return
        is_loose = self.document().isModified() and self._feed.state.deck.slides and not self._feed.state.is_on_slide
        set_shown(self, False)
        self._feed.do(history.end_drag)
        if is_loose and self._feed.state.screen.caption:
            self._feed.tell(
                _("This caption is on no slide yet, since the scene has changed; A adds one, Shift+A replaces.")
            )


class CaptionBar(QWidget):
    """Always two lines high, so that the views hold still. A longer caption gets smaller type."""

    changed = Signal()

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed, self.text = feed, ""
        self._editor = _Editor(feed)
        fill(self, self._editor)
        self._editor.hide()
        self.setObjectName("caption")
        self.setAccessibleName(_("Caption"))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        Follower(self, feed, Change.CAPTION | Change.DATA | Change.THEME, self._refresh)

    @property
    def is_blank(self) -> bool:
        return not self.text and self._editor.isHidden()

    def edit(self) -> None:
        self._editor.begin(self.text)
        self.changed.emit()

    def sizeHint(self) -> QSize:
        return QSize(100, _LINES * QFontMetrics(self._font(1.12)).lineSpacing() + 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.edit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = self._feed.theme, self.rect().adjusted(20, 2, -20, -2)
        text = self.text or (_("Click to write a caption.") if self.underMouse() else "")
        sizes = [self._font(size) for size in (1.12, 1.0, 0.9, 0.8, 0.7)]
        fitting = (
            font for font in sizes if QFontMetrics(font).boundingRect(box, _FLAGS, text).height() <= box.height()
        )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            painter.setFont(next(fitting, sizes[-1]))
            painter.setPen(QColor(theme.ink if self.text else theme.muted))
            painter.drawText(box, _FLAGS, text)

    def _font(self, size: float) -> QFont:
        font = self.font()
        usual = font.pixelSize() if font.pixelSize() > 0 else font.pointSizeF() * self.logicalDpiY() / 72
        font.setPixelSize(round(size * usual))
        return font

    def _refresh(self, change: Change) -> None:
        self.text = caption_of(self._feed.state.screen)
        self.setAccessibleDescription(self.text)
        self.setToolTip(plain_tip(self.text) if len(self.text) > 300 else "")
        self.update()
        self.changed.emit()
