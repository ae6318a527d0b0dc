"""The right panel: the figures, the likelihood curve and the pages. Any of them can take the whole panel."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton, QWidget

from lrviz.core.studies.learning_curves import LearningCurves
from lrviz.ui.controls.widgets import column, described, grid, label, row, rule
from lrviz.ui.feed import Follower
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.shell.player import Player
from lrviz.ui.views.checks import ChecksPage
from lrviz.ui.views.curves import CurvesPage
from lrviz.ui.views.derivation import MathsPage
from lrviz.ui.views.landscape import LandscapePlot
from lrviz.ui.views.likelihood import LikelihoodPlot
from lrviz.ui.views.points import PointsPage
from lrviz.ui.views.scores import ScoresPage
from lrviz.ui.views.sigmoid import SigmoidPlot
from lrviz.ui.views.steps import StepsPage
from lrviz.ui.views.summary import Summary
from lrviz.workspace.changes import Change


class Page(NamedTuple):
    tip: str
    build: Callable[[Workspace, Player], QWidget]
    roomy: bool = True  # it needs the whole panel


PAGES = {
    "Landscape": Page("the hill that the ascent climbs", lambda workspace, _: LandscapePlot(workspace), roomy=False),
    "Sigmoid": Page("every point on the S-curve", lambda workspace, _: SigmoidPlot(workspace), roomy=False),
    "Maths": Page("both derivations, with the current numbers", lambda workspace, _: MathsPage(workspace)),
    "Scores": Page("log-loss, accuracy and the confusion matrix", lambda workspace, _: ScoresPage(workspace)),
    "Points": Page(
        "type points, see their shares of the gradient, pin a probe", lambda workspace, _: PointsPage(workspace)
    ),
    "Steps": Page("the run as a table", StepsPage),
    "Checks": Page("which of GNB's assumptions the data breaks", lambda workspace, _: ChecksPage(workspace)),
    "Curves": Page("learning curves: test error against training size", lambda workspace, _: CurvesPage(workspace)),
}


class SidePanel(QFrame):
    enlarged_changed = Signal(bool)

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._workspace, self._player = workspace, player
        self.summary, self.likelihood = Summary(workspace), LikelihoodPlot(workspace)
        self.pages: dict[str, QWidget] = {}
        self.current = self._last_small = "Landscape"
        self.enlarged: str | None = None
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs = {name: self._tab(name) for name in PAGES}
        self.zooms = {name: self._zoom(name) for name in ("figures", "curve", "pages")}
        self.zooms["figures"].setParent(self.summary)  # in the table's empty corner
        self.zooms["figures"].resize(20, 20)
        tabs = QWidget()
        cells = grid(tabs, spacing=0, margin=2)
        cells.addWidget(self.zooms["pages"], 0, 0)
        for place, tab in enumerate(self.tabs.values()):
            cells.addWidget(tab, place // 4, place % 4 + 1)
        title = label(self.likelihood.title, "heading")
        self.likelihood.retitled.connect(title.setText)
        heading = row(self.zooms["curve"], title, None, margin=2)
        self._cards = {
            "figures": row(self.summary, margin=6),
            "curve": column(rule(), heading, self.likelihood, spacing=0),
            "pages": column(rule(), tabs, self._stack, spacing=0),
        }
        self._layout = grid(self, spacing=0)
        for place, card in enumerate(self._cards.values()):
            self._layout.addWidget(card, place, 0)
        self.show_page(self.current)
        Follower(self, workspace, Change.THEME, lambda _: self._show_zooms())

    @property
    def curves(self) -> LearningCurves | None:
        """The learning curves, while they are on screen and so up to date."""
        page = self.pages.get(self.current)
        return page.plot.curves if isinstance(page, CurvesPage) and page.isVisible() else None

    def show_page(self, name: str) -> None:
        if name not in self.pages:
            self.pages[name] = PAGES[name].build(self._workspace, self._player)
            self._stack.addWidget(self.pages[name])
        was_roomy, self.current = PAGES[self.current].roomy, name
        self._last_small = self._last_small if PAGES[name].roomy else name
        self.tabs[name].setChecked(True)
        if self._stack.isAncestorOf(self.focusWidget() or self):
            self._stack.setFocus()  # or it would land in the new page's first field
        self._stack.setCurrentWidget(self.pages[name])
        if PAGES[name].roomy:
            self.enlarge("pages")
        elif was_roomy or self.enlarged != "pages":
            self.enlarge(None)

    def enlarge(self, card: str | None) -> None:
        if card != "pages" and PAGES[self.current].roomy:
            self.show_page(self._last_small)
        before, self.enlarged = self.enlarged, card
        for place, ((name, widget), share) in enumerate(zip(self._cards.items(), (0, 2, 3), strict=True)):
            widget.setVisible(card in (None, name))
            self._layout.setRowStretch(place, share if card is None else name == card)
        self._show_zooms()
        if bool(before) != bool(card):
            self.enlarged_changed.emit(bool(card))

    def _tab(self, name: str) -> QToolButton:
        tab = described(QToolButton(), name, PAGES[name].tip)
        tab.setText(name)
        tab.setCheckable(True)
        tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tab.setAutoExclusive(True)
        tab.clicked.connect(lambda: self.show_page(name))
        return tab

    def _zoom(self, card: str) -> QToolButton:
        zoom = described(QToolButton(), f"Enlarge the {card}", "enlarge this panel, or shrink it again")
        zoom.setIconSize(QSize(13, 13))
        zoom.clicked.connect(lambda: self.enlarge(None if self.enlarged else card))
        return zoom

    def _show_zooms(self) -> None:
        picture = icon("shrink" if self.enlarged else "enlarge", self._workspace.theme)
        for zoom in self.zooms.values():
            zoom.setIcon(picture)
