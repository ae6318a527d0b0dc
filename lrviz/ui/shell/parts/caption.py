"""The scene's caption, under the views. A click edits it in place."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from lrviz.explain.captions import scene_caption
from lrviz.i18n import _
from lrviz.ui.controls.widgets import fill, plain_tip
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import Change

_LINES = 2
_FLAGS = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap


class _Editor(QPlainTextEdit):
    """Enter or leaving keeps the text, Esc drops it, and Shift+Enter begins a line."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(tabChangesFocus=True)
        self._feed = feed
        self.setObjectName("caption_editor")
        self.setAccessibleName(_("Caption"))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_S):
                self._keep_if_command(event)
            elif event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape:
            self.document().setModified(False)
            self.finish()
        elif is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()

    def finish(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self._feed.ask.caption(self.toPlainText().strip())
        self.clearFocus()
        self.hide()

    def _keep_if_command(self, event: QKeyEvent) -> None:
        """What is typed belongs to this slide, and to the file that is about to be saved."""
        if event.key() != Qt.Key.Key_S or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.finish()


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
        self._editor.setPlainText(self.text)
        self._editor.selectAll()
        self._editor.show()
        self._editor.setFocus()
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
        self.text = scene_caption(self._feed.state.scene)
        self.setAccessibleDescription(self.text)
        self.setToolTip(plain_tip(self.text) if len(self.text) > 300 else "")
        self.update()
        self.changed.emit()
