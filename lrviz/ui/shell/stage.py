"""The canvas, or two side by side, with notices floating above."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QWidget

from lrviz.ui.controls.widgets import button, described, label
from lrviz.ui.feed import Follower
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.views.canvas.picture import Canvas
from lrviz.workspace.changes import Change, Notice


class Banner(QFrame):
    """It floats, because taking room from the canvas would move the axes under the user's hand."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.message = label(wrap=True)
        self._subject: str | None = None
        self.offers: list[QPushButton] = []
        self._close = described(QToolButton(), "Dismiss", "dismiss this notice (Esc)")
        self._close.clicked.connect(self.hide)
        self._layout = QHBoxLayout(self)
        self._layout.setContentsMargins(14, 8, 8, 8)
        self._layout.addWidget(self.message, 1)
        self._layout.addWidget(self._close)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self.hide)
        self.hide()
        workspace.noticed.connect(self._show_notice)
        workspace.changed.connect(self._on_change)

    def place(self) -> None:
        room = self.parentWidget().rect() if self.parentWidget() else self.rect()  # type: ignore[union-attr]
        wanted = self.fontMetrics().horizontalAdvance(self.message.text()) + 80 + 96 * len(self.offers)
        width = min(wanted, room.width() - 70)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width + 30) // 2, room.height() - height - 76, width, height)

    def _on_change(self, change: Change) -> None:
        if Change.DATA in change and not self.offers and self._subject != self._workspace.origin.title:
            self.hide()

    def _show_notice(self, notice: Notice) -> None:
        self._subject = None if notice.refusal else self._workspace.origin.title  # it lasts while that file does
        self.message.setText(notice.text)
        self.setProperty("role", "refusal" if notice.refusal else "notice")
        self.style().polish(self)
        self._close.setIcon(icon("close", self._workspace.theme))
        for offer in self.offers:
            self._layout.removeWidget(offer)
            offer.deleteLater()
        self.offers = [self._offer(text, accept) for text, accept in notice.offers]
        self.show()
        self.place()
        self.raise_()
        self._expiry.stop()
        if not notice.offers:
            self._expiry.start((12_000 if notice.refusal else 2_500) + 50 * len(notice.text))

    def _offer(self, text: str, accept: Callable[[], object]) -> QPushButton:
        offer = button(text, f"{text} them", self.hide)
        offer.clicked.connect(lambda: accept())
        self._layout.insertWidget(self._layout.count() - 1, offer)
        return offer


class Stage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.canvas = Canvas(workspace)
        self.canvas.setObjectName("canvas")
        self._second: Canvas | None = None
        self._layout = QHBoxLayout(self)
        self._layout.setSpacing(0)
        self._layout.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.addWidget(self.canvas, 1)
        self.banner = Banner(workspace, self)
        Follower(self, workspace, Change.DISPLAY, self._refresh)

    @property
    def canvases(self) -> list[Canvas]:
        return [self.canvas, self._second] if self._second and self._second.isVisible() else [self.canvas]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.banner.place()

    def _refresh(self, change: Change) -> None:
        side_by_side = self._workspace.shows("side_by_side")
        if side_by_side and self._second is None:
            self._second = Canvas(self._workspace, second=True)
            self._layout.addWidget(self._second, 1)
        if self._second:
            self._second.setVisible(side_by_side)
            self.banner.raise_()
