"""The two derivations, typeset."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from lrviz.core.options import Option
from lrviz.explain.captions import what_is_missing
from lrviz.explain.derivations import Prose, ascent_derivation, generative_derivation
from lrviz.i18n import N_
from lrviz.ui.controls.widgets import fill
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.typeset import TypesetPage
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.scene import ViewSetting


def _revealed(view: str, lines: int) -> ViewSetting:
    option = Option(N_("Lines"), N_("How many lines of the derivation show."), limits=(1, lines), whole=True)
    return ViewSetting(f"{view}.lines", option, 1)


REVEALED = {view: _revealed(view, lines) for view, lines in (("derivation-bayes", 8), ("derivation-ascent", 7))}


class _Derivation(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.page = TypesetPage(feed.jobs)
        fill(self, self.page)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.page.paint_onto(painter, target)


class BayesDerivationView(_Derivation):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        Follower(self, feed, NUMBERS & ~Change.STEP, self._refresh)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        blocks = generative_derivation(state.run.problem) if state.run else [Prose(what_is_missing(state.data))]
        self.page.show_blocks(blocks, self._feed.theme)


class AscentDerivationView(_Derivation):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed)
        Follower(self, feed, NUMBERS, self._refresh)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        run, step = state.run, state.step
        blocks = ascent_derivation(run, step) if run and step else [Prose(what_is_missing(state.data))]
        self.page.show_blocks(blocks, self._feed.theme)
