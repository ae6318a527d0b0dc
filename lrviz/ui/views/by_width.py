"""A view that is one thing for one or two features, and another for more."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from lrviz.explain.names import origin_name
from lrviz.i18n import _
from lrviz.ui.controls.fields import command_button
from lrviz.ui.controls.widgets import column, fill, grid, label, row, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.prose import paint_text
from lrviz.ui.painting.sheet import plot_font
from lrviz.workspace.changes import Change

Builder = Callable[[Feed], QWidget]


class ByWidth(QWidget):
    """Only the view that suits the data is ever shown, so neither has to cope with the other's."""

    def __init__(self, narrow: Builder, wide: Builder, feed: Feed) -> None:
        super().__init__()
        self._feed, self._builders = feed, (narrow, wide)
        self._built: dict[bool, QWidget] = {}
        self._layout = grid(self, spacing=0)
        self._layout.setSizeConstraint(self._layout.SizeConstraint.SetNoConstraint)
        feed.changed.connect(self._swap)  # before its views connect, so that it hears of other data first
        self.current()

    def current(self) -> QWidget:
        is_wide = self._feed.state.data.is_wide
        if is_wide not in self._built:
            view = self._built[is_wide] = self._builders[is_wide](self._feed)
            view.hide()
            self._layout.addWidget(view, 0, 0)
        return self._built[is_wide]

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.current().paint_onto(painter, target)  # type: ignore[attr-defined]

    def showEvent(self, event: QShowEvent) -> None:
        self._swap()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # or it would come back with this widget, whatever the data is by then
            for view in self._built.values():
                view.hide()

    def _swap(self) -> None:
        if self.isVisible() and (current := self.current()).isHidden():
            for view in self._built.values():
                if view is not current:
                    set_shown(view, False)
            current.show()


class NeedsTwoFeatures(QFrame):
    """Says why a view can't show so many features, and offers to choose two."""

    def __init__(self, reason: str, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.setProperty("role", "card")
        self.reason = label(_(reason), "muted", wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tip = _("Choose other columns or classes of this file.")
        self._choose = command_button(feed, "two_columns", _("Choose two features…"), tip)
        fill(self, column(None, self.reason, row(None, self._choose, None), None, margin=40, spacing=14))
        Follower(self, feed, Change.DATA | Change.THEME, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        theme, box = self._feed.theme, target.adjusted(20, 0.4 * target.height(), -20, 0)
        painter.fillRect(target, QColor(theme.paper))
        paint_text(painter, box, self.reason.text(), plot_font(1, 14), theme.muted, Qt.AlignmentFlag.AlignHCenter)

    def _refresh(self, change: Change) -> None:
        self._choose.setVisible(bool(origin_name(self._feed.state.origin)) and not self._feed.theme.for_audience)
