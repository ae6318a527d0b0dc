"""The bells as a view: the picture, and the prior's slider under it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from lrviz.i18n import _
from lrviz.ui.controls.training import setter, setting_slider
from lrviz.ui.controls.widgets import column, described, fill, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.views.bells.picture import BellsPlot
from lrviz.workspace.changes import Change


class BellsView(QFrame):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.setProperty("role", "card")
        self.plot = BellsPlot(feed)
        self._prior = setting_slider(feed, "prior", in_line=True)
        name, tip = _("Use the data's π"), _("Set π back to class 1's share of the points.")
        self._reset = described(QToolButton(), "prior_reset", name, tip)
        self._reset.setText(name)
        self._reset.clicked.connect(lambda: setter(feed, "prior")(None))
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the slider would shorten under the hand
        self._reset.setSizePolicy(policy)
        self._controls = row(self._prior, self._reset)
        self._controls.setContentsMargins(12, 0, 10, 3)
        self._controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        fill(self, column(self.plot, self._controls, spacing=0))
        Follower(
            self, feed, Change.RUN | Change.SETTINGS | Change.DISPLAY | Change.LAYOUT | Change.THEME, self._refresh
        )

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.plot.paint_onto(painter, target)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        is_elsewhere = self._feed.theme.for_audience or state.display.control == "prior"
        self._controls.setVisible(state.generative is not None and not is_elsewhere)
        self._reset.setVisible(state.settings.prior is not None)
