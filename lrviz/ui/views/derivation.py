"""The derivations, typeset."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTabBar, QWidget

from lrviz.core.model.gaussians import VARIANTS
from lrviz.explain.captions import what_is_missing
from lrviz.explain.derivations import Prose, ascent_derivation, generative_derivation
from lrviz.i18n import _
from lrviz.ui.controls.widgets import column, described, fill
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.typeset import TypesetPage
from lrviz.workspace.changes import NUMBERS, Change


class DerivationView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        tip = _("Choose the model whose weights are derived.")
        self.tabs = described(QTabBar(drawBase=False), "derived_model", _("Derivation"), tip)
        self.tabs.addTab(_("Logistic regression"))
        self.tabs.addTab("")
        self.tabs.currentChanged.connect(lambda index: self._refresh(Change.RUN))
        self.page = TypesetPage(feed.jobs)
        fill(self, column(self.tabs, self.page, spacing=0))
        Follower(self, feed, NUMBERS, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.page.paint_onto(painter, target)

    def _refresh(self, change: Change) -> None:
        state, theme = self._feed.state, self._feed.theme
        self.tabs.setTabText(1, _(VARIANTS[state.settings.generative].title))
        if not (state.run and state.step):
            self.page.show_blocks([Prose(what_is_missing(state.data))], theme)
        elif self.tabs.currentIndex() == 0:
            self.page.show_blocks(ascent_derivation(state.run, state.step), theme)
        elif change != Change.STEP:
            self.page.show_blocks(generative_derivation(state.run.problem), theme)
