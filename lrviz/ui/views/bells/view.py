"""The bells as a view: the picture, and the prior's slider under it."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import _
from lrviz.ui.controls.fields import Scale, SliderField
from lrviz.ui.controls.training import setter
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
        set_prior = setter(feed, "prior")
        unset = partial(set_prior, None)
        self._prior = SliderField(feed, "prior", OPTIONS["prior"], Scale(0.01, 0.99), set_prior, unset, in_line=True)
        name, tip = _("Use the data's π"), _("Set π back to class 1's share of the points.")
        self._reset = described(QToolButton(), "prior_reset", name, tip)
        self._reset.setText(name)
        self._reset.clicked.connect(lambda: unset())
        self._controls = row(self._prior, self._reset)
        self._controls.setContentsMargins(12, 0, 10, 3)
        self._controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        fill(self, column(self.plot, self._controls, spacing=0))
        Follower(self, feed, Change.RUN | Change.SETTINGS | Change.DISPLAY, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.plot.paint_onto(painter, target)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        self._controls.setVisible(state.generative is not None)
        if state.generative:
            self._prior.show_value(state.settings.prior, float(state.generative.gaussians.prior))
            self._reset.setEnabled(state.settings.prior is not None)
