"""The commands that choose the second view, and let a view fill the window."""

from functools import partial

from PySide6.QtCore import QObject

from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.views.registry import PAGES, TOPICS, VIEWS, second_view, views_of
from lrviz.workspace import editing
from lrviz.workspace.changes import Change


class ViewCommands(QObject):
    def __init__(self, actions: Actions, feed: Feed) -> None:
        super().__init__(actions)
        self._actions, self._feed = actions, feed
        self._last_seen = {topic: views_of(topic)[0] for topic in TOPICS}
        add = actions.add
        for place, (topic, title) in enumerate(TOPICS.items(), 1):
            tip = _("Show this topic. Its key then goes through its views.")
            add(f"topic_{topic}", _(title), partial(self._turn_to, topic), f"Ctrl+{place}", tip)
        for view in PAGES:
            add(f"view_{view}", _(VIEWS[view].title), partial(self._show, view), tip=_(VIEWS[view].tip), switch=True)
        add("fill_canvas", _("Only the c&anvas"), partial(self._toggle_filled, "canvas"), "F6", switch=True)
        add("fill_second", _("Only the seco&nd view"), partial(self._toggle_filled, "second"), "F7", switch=True)
        feed.changed.connect(self._on_change)
        self._on_change(Change.LAYOUT)

    def _turn_to(self, topic: str) -> None:
        display, views = self._feed.state.display, views_of(topic)
        current = second_view(display)
        if current in views and display.filled != "canvas":
            self._show(views[(views.index(current) + 1) % len(views)])
        else:
            self._show(self._last_seen[topic])

    def _show(self, view: str) -> None:
        filled = self._feed.state.display.filled
        self._feed.do(editing.show, second=view, filled="" if filled == "canvas" else filled)
        self._on_change(Change.LAYOUT)  # choosing the current view again must leave it ticked

    def _toggle_filled(self, part: str) -> None:
        self._feed.do(editing.show, filled="" if self._feed.state.display.filled == part else part)

    def _on_change(self, change: Change) -> None:
        if not change & (Change.LAYOUT | Change.THEME):
            return
        display = self._feed.state.display
        current = second_view(display)
        self._last_seen[VIEWS[current].topic] = current
        for view in PAGES:
            self._actions[f"view_{view}"].setChecked(view == current)
        for part in ("canvas", "second"):
            action = self._actions[f"fill_{part}"]
            action.setChecked(display.filled == part)
            action.setIcon(icon("shrink" if display.filled == part else "enlarge", self._feed.theme))
