"""The second view: its tabs above it, and the key figures under it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolButton, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.widgets import column, described, fill, label, row, rule, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.views.likelihood import LikelihoodView, climb_title
from lrviz.ui.views.registry import PAGES, TOPICS, VIEWS, second_view, views_of
from lrviz.ui.views.summary import Summary
from lrviz.workspace.changes import Change

_IGNORED = QSizePolicy.Policy.Ignored
_FIGURES_HEIGHT = 178  # pixels at the usual text size


class Tabs(QWidget):
    """A row of topics, and a row of the current topic's views."""

    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__()
        self._feed, self._actions = feed, actions
        self._topics = {topic: self._tab(f"{topic}_topic", f"topic_{topic}", "topic") for topic in TOPICS}
        self._views = {view: self._tab(f"{view}_tab", f"view_{view}", "view") for view in PAGES}
        self.enlarge = actions.button("fill_second")
        topics = row(*self._topics.values(), None, spacing=0)
        topics.setContentsMargins(6, 0, 0, 0)
        views = row(*self._views.values(), None, self.enlarge, margin=4, spacing=2)
        views.setContentsMargins(4, 0, 0, 0)
        fill(self, column(topics, rule(), views, spacing=0))
        Follower(self, feed, Change.LAYOUT, lambda change: self._refresh())

    def _tab(self, key: str, command: str, role: str) -> QToolButton:
        action = self._actions[command]
        tab = described(QToolButton(), key, action.iconText(), "")
        tab.setText(action.iconText())
        tab.setToolTip(action.toolTip())
        tab.setProperty("role", role)
        tab.setCheckable(True)
        tab.clicked.connect(partial(self._choose, tab, command))
        return tab

    def _choose(self, tab: QToolButton, command: str) -> None:
        if tab.isChecked():  # the click has toggled it, so it was not the current one
            self._actions.trigger(command)
        self._refresh()

    def _refresh(self) -> None:
        current = second_view(self._feed.state.display)
        topic = VIEWS[current].topic
        for name, tab in self._topics.items():
            tab.setChecked(name == topic)
        for name, tab in self._views.items():
            tab.setChecked(name == current)
            set_shown(tab, name in views_of(topic))


class SecondPanel(QFrame):
    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._feed = feed
        self._built: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(_IGNORED, _IGNORED)
        self.tabs, self.title = Tabs(feed, actions), label(role="title")
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.summary, self.likelihood = Summary(feed), LikelihoodView(feed)
        curve_title = label(role="muted")
        curve_title.setSizePolicy(_IGNORED, QSizePolicy.Policy.Fixed)
        curve_title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        Follower(self, feed, Change.SETTINGS, lambda change: curve_title.setText(climb_title(feed.state.settings)))
        curve = column(curve_title, self.likelihood, spacing=0)
        for part in (self.summary, self.likelihood, curve):
            part.setSizePolicy(_IGNORED, _IGNORED)
        Follower(self, feed, Change.DISPLAY, lambda change: curve.setVisible(feed.state.shows("logistic")))
        figures = row(self.summary, curve, margin=6, spacing=12)
        figures.setContentsMargins(6, 0, 0, 0)
        self.figures = column(rule(), figures, spacing=0)
        content = column(self.tabs, self.title, self._stack, self.figures, spacing=0)
        content.setSizePolicy(_IGNORED, _IGNORED)  # so that no view can take room from the canvas
        fill(self, content)
        self.setMinimumWidth(300)
        self.present(False)
        self._refresh(Change.LAYOUT)
        Follower(self, feed, Change.LAYOUT | Change.THEME, self._refresh)

    def view(self, name: str) -> QWidget:
        """A view is built when it is first wanted."""
        if name not in self._built:
            self._built[name] = VIEWS[name].build(self._feed)
            self._stack.addWidget(self._built[name])
        return self._built[name]

    def present(self, presenting: bool) -> None:
        set_shown(self.tabs, not presenting)
        self.title.setVisible(presenting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_figures()

    def _size_figures(self) -> None:
        self.figures.setFixedHeight(round(min(_FIGURES_HEIGHT * self._feed.theme.scale, 0.285 * self.height())))

    def _refresh(self, change: Change) -> None:
        display = self._feed.state.display
        name = second_view(display)
        view = self.view(name)
        if view is not self._stack.currentWidget() and self._stack.isAncestorOf(self.focusWidget() or self):
            self._stack.setFocus()  # or it would land in the new view's first field
        self._stack.setCurrentWidget(view)
        self.title.setText(_(VIEWS[name].title))
        set_shown(self.figures, display.filled != "second")
        self._size_figures()
