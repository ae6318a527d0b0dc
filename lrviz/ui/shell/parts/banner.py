"""A notice that floats over the views."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.widgets import button, described, label
from lrviz.ui.feed import Feed, Follower, Notice
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.parts.caption import WordsBar
from lrviz.workspace.changes import Change


class Banner(QFrame):
    """It floats, because taking room from the canvas would move the axes under the user's hand."""

    def __init__(self, feed: Feed, stage: QWidget, canvas: QWidget, caption: WordsBar) -> None:
        super().__init__(stage)
        self._feed, self._stage, self._canvas, self._caption = feed, stage, canvas, caption
        self.message = label(wrap=True)
        self._about: str | None = None
        self._is_lasting = False
        self.offers: list[QPushButton] = []
        self._close = described(QToolButton(), "dismiss", _("Dismiss"), _("Dismiss this notice (Esc)."))
        self._close.clicked.connect(self.hide)
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(14, 5, 8, 5)
        self._layout.addWidget(self.message, 1)
        self._layout.addWidget(self._close)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.hide)
        self.hide()
        feed.changing.connect(self._hide_if_outdated)  # before anything can show a notice about this very change
        Follower(self, feed, Change.THEME, lambda change: self.place())
        caption.changed.connect(self.place)

    def place(self) -> None:
        """In the caption's row if that is blank. Else over the canvas, so that the key figures stay in sight."""
        if self.isHidden():  # the caption asks at every edit
            return
        room = self._stage.rect()
        scale = self._feed.theme.scale
        offers = sum(offer.sizeHint().width() + 8 for offer in self.offers)
        wanted = self.fontMetrics().horizontalAdvance(self.message.text()) + round(80 * scale) + offers
        over = self._canvas.width() if self._canvas.isVisible() else room.width()
        widest, above = min(max(over - 24, offers + round(300 * scale)), round(760 * scale)), round(96 * scale)
        if not self._caption.is_wanted:
            over, widest, above = room.width(), room.width(), 2
        width = min(wanted, widest, room.width() - 24)
        height = self.heightForWidth(width)
        self.setGeometry(max(12, (over - width) // 2), room.height() - height - above, width, height)

    def _hide_if_outdated(self, change: Change) -> None:
        if Change.THEME in change and self._feed.theme.for_audience:
            self.hide()
        moved_on = Change.SLIDES in change or self._about != self._feed.state.origin.title
        corrected = self._about is None and change & (Change.SETTINGS | Change.DISPLAY)  # after a refusal
        if ((Change.POINTS in change and moved_on) or corrected) and not self._is_lasting:
            self.hide()

    def show_notice(self, notice: Notice) -> None:
        if self._feed.theme.for_audience and not (notice.refusal or notice.offers):
            return
        self._about = None if notice.refusal else self._feed.state.origin.title  # it lasts while that file does
        self._is_lasting = notice.outlasts_the_data
        self.message.setText(notice.text)
        self.setProperty("role", "refusal" if notice.refusal else "notice")
        self.style().polish(self)
        self._close.setIcon(icon("close", self._feed.theme))
        for offer in self.offers:
            self._layout.removeWidget(offer)
            offer.deleteLater()
        self.offers = [self._offer(*offer) for offer in notice.offers]
        self.show()
        self.place()
        self.raise_()
        self._expiry.stop()
        if not notice.offers:
            self._expiry.start((12_000 if notice.refusal else 2_500) + 50 * len(notice.text))

    def _offer(self, key: str, text: str, accept: Callable[[], object]) -> QPushButton:
        offer = button(key, text, text, self.hide)
        offer.clicked.connect(lambda: accept())
        self._layout.insertWidget(self._layout.count() - 1, offer)
        return offer
