"""The title above the views and the caption under them. A click edits either in place."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from lrviz.explain.slides import words_of
from lrviz.i18n import _
from lrviz.ui.controls.widgets import fill, plain_tip, set_shown
from lrviz.ui.feed import Feed
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.painting.words import Words
from lrviz.workspace import history, presenting
from lrviz.workspace.changes import Change

_CHANGES_WORDS = (
    Change.QUESTION | Change.CAPTION | Change.DATA | Change.THEME | Change.LAYOUT | Change.VIEW_SETTING | Change.RUN
)


class _Editor(QPlainTextEdit):
    """Each key reaches the state at once. Enter or leaving ends, Esc takes all back, and Shift+Enter begins a line."""

    finished = Signal()

    def __init__(self, feed: Feed, part: str) -> None:
        super().__init__(tabChangesFocus=True)
        self._feed = feed
        self._about = self._place()
        self._part = part
        self.setObjectName(f"{part}_editor")
        self.setAccessibleName(_("Title") if part == "title" else _("Caption"))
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
            self._feed.do(presenting.write, **{self._part: self.toPlainText().strip()})

    def _finish(self) -> None:
        if self.isHidden():
            return
        is_loose = self.document().isModified() and self._feed.state.deck.slides and not self._feed.state.is_on_slide
        set_shown(self, False)
        self._feed.do(history.end_drag)
        self.finished.emit()
        if is_loose and self._feed.state.screen.caption:
            self._feed.tell(
                _("This caption is on no slide yet, since the scene has changed; A adds one, Shift+A replaces.")
            )


class WordsBar(QWidget):
    """The title or the caption. Its height is fixed, so that the views hold still; longer text gets smaller type."""

    changed = Signal()

    def __init__(self, feed: Feed, part: str) -> None:
        super().__init__()
        self._feed, self._is_title, self.text = feed, part == "title", ""
        self._editor, self._is_alone = _Editor(feed, part), False
        fill(self, self._editor)
        self._editor.hide()
        self._editor.finished.connect(self.changed)
        self.setObjectName(part)
        self.setAccessibleName(self._editor.accessibleName())
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.take_all_the_room(False)
        self._editor.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        feed.changed.connect(self._refresh)  # also while it is hidden, since its words decide whether it shows
        self._refresh(Change.THEME)

    @property
    def is_wanted(self) -> bool:
        return bool(self.text) or not self._editor.isHidden()

    @property
    def number(self) -> str:
        """Of the slide, which an audience sees beside the caption."""
        deck = self._feed.state.deck
        is_shown = self._feed.theme.for_audience and not self._is_title
        return f"{deck.current + 1} / {len(deck.slides)}" if is_shown and deck.current is not None else ""

    def edit(self) -> None:
        self._editor.show()
        self.changed.emit()
        self._editor.begin(self.text)

    def take_all_the_room(self, is_alone: bool) -> None:
        """On a slide of words alone."""
        self._is_alone, policy = is_alone, QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Expanding if is_alone else policy.Fixed)

    def words(self) -> tuple[Words, QRectF]:
        """Laid out, with the room that they have."""
        scale, theme = self._feed.theme.scale, self._feed.theme
        side = (110 if self._is_alone else 26 if theme.for_audience else 16) * scale
        box = QRectF(self.rect()).adjusted(side, 2, -side, -2)
        hint = _("Click to write a title.") if self._is_title else _("Click to write a caption.")
        text = self.text or (hint if self.underMouse() and not theme.for_audience else "")
        return Words.fitted(
            text, plot_font(1, self._type_size() * (1.45 if self._is_alone else 1), self._is_title), box
        ), box

    def sizeHint(self) -> QSize:
        lines = 2.1 if self._is_title else 3.5 if self._feed.theme.for_audience else 3.2
        return QSize(100, round(lines * self._type_size()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._feed.theme.for_audience:
            self.edit()

    def paintEvent(self, event: QPaintEvent) -> None:
        (words, box), theme = self.words(), self._feed.theme
        down = (box.height() - words.height) * (0.4 if self._is_alone else 0.7 if self._is_title else 0.5)
        with QPainter(self) as painter:
            words.draw(painter, box.topLeft() + QPointF(0, down), theme.ink if self.text else theme.muted)
            if self.number:
                painter.setFont(plot_font(theme.scale, 9))
                painter.setPen(QColor(theme.muted))
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(self.rect().adjusted(0, 0, -8, -4), corner, self.number)

    def _type_size(self) -> float:
        theme = self._feed.theme
        sizes = (25, 16.5) if theme.for_audience else (19, 14.5)
        return sizes[0 if self._is_title else 1] * theme.scale

    def _refresh(self, change: Change) -> None:
        if Change.SLIDES in change:
            self.update()
        if not change & _CHANGES_WORDS:
            return
        text = words_of(self._feed.state, self._feed.theme.for_audience)[0 if self._is_title else 1]
        if text is not self.text or Change.THEME in change:
            self.text = text
            self.setAccessibleDescription(text)
            self.setToolTip(plain_tip(text) if len(text) > 300 else "")
            self.updateGeometry()
            self.update()
            self.changed.emit()
