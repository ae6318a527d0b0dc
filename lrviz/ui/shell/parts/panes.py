"""What the stage is made of: a pane for each view, the tabs above the second, and the key figures under it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QStackedWidget, QToolButton, QWidget

from lrviz.ui.controls.widgets import column, described, fill, label, row, rule, set_shown
from lrviz.ui.export.pictures import Paintable
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.views.likelihood import LikelihoodView, climb_title
from lrviz.ui.views.registry import PAGES, TOPICS, VIEWS, second_view, views_of
from lrviz.ui.views.summary import Summary, goes_across
from lrviz.workspace.changes import EVERYTHING, Change
from lrviz.workspace.snapshot import Snapshot

_IGNORED = QSizePolicy.Policy.Ignored
_FIGURES_HEIGHT, _ACROSS_HEIGHT = 178, 84  # pixels at the usual text size


class Tabs(QWidget):
    """A row of topics, and a row of the current topic's views."""

    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__()
        self._feed, self._actions = feed, actions
        self._topics = {topic: self._tab(f"{topic}_topic", f"topic_{topic}", "topic") for topic in TOPICS}
        self._views = {view: self._tab(f"{view}_tab", f"view_{view}", "view") for view in PAGES}
        topics = row(*self._topics.values(), None, actions.button("fill_second"), spacing=0)
        topics.setContentsMargins(6, 0, 0, 0)
        views = row(*self._views.values(), None, margin=4, spacing=2)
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


class _Projection(QWidget):
    """A view as an audience sees it: its exported picture, which has no buttons and never scrolls."""

    def __init__(self, feed: Feed, name: str) -> None:
        super().__init__()
        self._feed, self._mirror = feed, Feed(feed.state, replace(feed.theme, scale=1), self)
        self._mirror.jobs = feed.jobs
        self._view = VIEWS[name].build(self._mirror)
        self._view.setParent(self)
        self._view.setFont(plot_font(1))
        self._view.setGeometry(-5000, -5000, 640, 480)  # out of sight, but shown, so that it follows the state
        feed.jobs.changed.connect(self.update)
        Follower(self, feed, EVERYTHING & ~(Change.HOVER | Change.GLIDE), self._refresh, self._forget)

    def paintEvent(self, event: QPaintEvent) -> None:
        assert isinstance(self._view, Paintable)
        zoom = 1.05 * self._feed.theme.scale
        with QPainter(self) as painter:
            painter.scale(zoom, zoom)
            self._view.paint_onto(painter, QRectF(12, 4, self.width() / zoom - 24, self.height() / zoom - 8))

    def _refresh(self, change: Change) -> None:
        self._mirror.publish(self._feed.state)
        if Change.THEME in change:
            self._mirror.set_theme(replace(self._feed.theme, scale=1))
        self.update()

    def _forget(self) -> None:
        self._mirror.publish(Snapshot(self._feed.state.screen))


class Pane(QStackedWidget):
    """Shows one view at a time, and builds each when it is first wanted."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._built: dict[tuple[str, bool], QWidget] = {}
        self.setSizePolicy(_IGNORED, _IGNORED)  # so that no view can take room from the other

    def view(self, name: str) -> QWidget:
        key = name, self._feed.theme.for_audience and VIEWS[name].is_a_form
        if key not in self._built:
            self._built[key] = _Projection(self._feed, name) if key[1] else VIEWS[name].build(self._feed)
            self.addWidget(self._built[key])
        return self._built[key]

    def show_view(self, name: str) -> None:
        view = self.view(name)
        if view is not self.currentWidget() and self.isAncestorOf(self.focusWidget() or self):
            self.setFocus()  # or it would land in the new view's first field
        self.setCurrentWidget(view)


class KeyFigures(QWidget):
    """The table of both models' figures, and the curve of the climb beside it."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.summary, self.likelihood = Summary(feed), LikelihoodView(feed)
        self._curve_title = label(role="muted")
        self._curve_title.setSizePolicy(_IGNORED, QSizePolicy.Policy.Fixed)
        self._curve_title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._curve = column(self._curve_title, self.likelihood, spacing=0)
        self.setSizePolicy(_IGNORED, QSizePolicy.Policy.Fixed)
        for part in (self.summary, self.likelihood, self._curve):
            part.setSizePolicy(_IGNORED, _IGNORED)
        self._content = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._content.addWidget(self.summary)
        self._content.addWidget(self._curve)

    def arrange(self, room: int, is_alone: bool) -> None:
        """Under a view they take a band of the `room`'s height, and alone all of it."""
        state, scale = self._feed.state, self._feed.theme.scale
        chosen = state.display.key_figures
        has_curve = "curve" in chosen and state.shows("logistic")
        self.summary.setVisible(bool(chosen - {"curve"}))
        self._curve.setVisible(has_curve)
        self._curve_title.setText(climb_title(state.settings))
        self._content.setDirection(QBoxLayout.Direction.TopToBottom if is_alone else QBoxLayout.Direction.LeftToRight)
        side, above = round((40 if is_alone else 12) * scale), round(0.2 * room if is_alone and not has_curve else 4)
        self._content.setContentsMargins(side, above, side, above)
        self._content.setSpacing(round(12 * scale))
        is_short = not has_curve and goes_across(state)
        height = min((_ACROSS_HEIGHT if is_short else _FIGURES_HEIGHT) * scale, 0.285 * room)
        self.setFixedHeight(room if is_alone else round(height))
