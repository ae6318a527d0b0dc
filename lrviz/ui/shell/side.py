"""The right panel: the figures, the likelihood curve and the pages. Any of them can take the whole panel."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.widgets import column, described, grid, label, row, rule
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.icons import icon
from lrviz.ui.views.likelihood import LikelihoodView, climb_title
from lrviz.ui.views.registry import PAGES, VIEWS
from lrviz.ui.views.summary import Summary
from lrviz.workspace.changes import Change


class SidePanel(QFrame):
    enlarged_changed = Signal(bool)

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._feed = feed
        self.summary, self.likelihood = Summary(feed), LikelihoodView(feed)
        self.pages: dict[str, QWidget] = {}
        self.current = self._last_small = "landscape"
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
        title = label(role="heading")
        Follower(title, feed, Change.SETTINGS, lambda change: title.setText(climb_title(feed.state.settings)))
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
        Follower(self, feed, Change.THEME, lambda change: self._show_zooms())

    def show_page(self, name: str) -> None:
        if name not in self.pages:
            self.pages[name] = VIEWS[name].build(self._feed)
            self._stack.addWidget(self.pages[name])
        was_roomy, self.current = VIEWS[self.current].roomy, name
        self._last_small = self._last_small if VIEWS[name].roomy else name
        self.tabs[name].setChecked(True)
        if self._stack.isAncestorOf(self.focusWidget() or self):
            self._stack.setFocus()  # or it would land in the new page's first field
        self._stack.setCurrentWidget(self.pages[name])
        if VIEWS[name].roomy:
            self.enlarge("pages")
        elif was_roomy or self.enlarged != "pages":
            self.enlarge(None)

    def enlarge(self, card: str | None) -> None:
        if card != "pages" and VIEWS[self.current].roomy:
            self.show_page(self._last_small)
        before, self.enlarged = self.enlarged, card
        for place, ((name, widget), share) in enumerate(zip(self._cards.items(), (0, 2, 3), strict=True)):
            widget.setVisible(card in (None, name))
            self._layout.setRowStretch(place, share if card is None else name == card)
        self._show_zooms()
        if bool(before) != bool(card):
            self.enlarged_changed.emit(bool(card))

    def _tab(self, name: str) -> QToolButton:
        tab = described(QToolButton(), f"{name}_tab", _(VIEWS[name].title), _(VIEWS[name].tip))
        tab.setText(tab.accessibleName())
        tab.setCheckable(True)
        tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        tab.setAutoExclusive(True)
        tab.clicked.connect(lambda: self.show_page(name))
        return tab

    def _zoom(self, card: str) -> QToolButton:
        zoom = described(QToolButton(), f"enlarge_{card}", _("Enlarge"), _("Enlarge this panel, or shrink it again."))
        zoom.setIconSize(QSize(13, 13))
        zoom.clicked.connect(lambda: self.enlarge(None if self.enlarged else card))
        return zoom

    def _show_zooms(self) -> None:
        picture = icon("shrink" if self.enlarged else "enlarge", self._feed.theme)
        for zoom in self.zooms.values():
            zoom.setIcon(picture)
