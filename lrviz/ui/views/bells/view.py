"""The bells as a view: the picture, and the prior's slider under it."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSlider, QToolButton, QVBoxLayout, QWidget

from lrviz.core.numerals import number
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import _
from lrviz.ui.controls.widgets import described, label
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.views.bells.picture import BellsPlot
from lrviz.workspace.changes import Change

_NOTCHES = 100


class BellsView(QFrame):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.setProperty("role", "card")
        self.plot = BellsPlot(feed)
        self._title, self._value = label(_("Prior π")), label()
        self._slider = described(
            QSlider(Qt.Orientation.Horizontal), "bells-prior", _("Prior π"), _(OPTIONS["prior"].help)
        )
        self._slider.setRange(1, _NOTCHES - 1)
        self._slider.valueChanged.connect(self._on_slid)
        name, tip = _("Use the data's π"), _("Set π back to class 1's share of the points.")
        self._reset = described(QToolButton(), "bells-prior-reset", name, tip)
        self._reset.setText(name)
        self._reset.clicked.connect(self._on_reset)
        self._controls = QWidget()
        row = QHBoxLayout(self._controls)
        row.setContentsMargins(12, 0, 10, 3)
        for widget in (self._title, self._slider, self._value, self._reset):
            row.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.plot, 1)
        column.addWidget(self._controls)
        Follower(self, feed, Change.RUN | Change.SETTINGS | Change.DISPLAY | Change.THEME, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.plot.paint_onto(painter, target)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        self._controls.setVisible(state.generative is not None)
        if state.generative is None:
            return
        prior, is_own = float(state.generative.gaussians.prior), state.settings.prior is not None
        with QSignalBlocker(self._slider):
            self._slider.setValue(round(prior * _NOTCHES))
        self._value.setText(number(prior, 3))
        self._value.setMinimumWidth(self._value.fontMetrics().horizontalAdvance("0.000"))
        self._reset.setEnabled(is_own)

    def _on_slid(self, notch: int) -> None:
        self._feed.ask.configure(prior=notch / _NOTCHES)

    def _on_reset(self) -> None:
        self._feed.ask.configure(prior=None)
