"""The commands that choose the second view, and let a view fill the window."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from lrviz.i18n import N_, _
from lrviz.ui.controls.kept import KEPT_CONTROLS
from lrviz.ui.feed import Feed
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.views.registry import PAGES, TOPICS, VIEWS, second_view, views_of
from lrviz.workspace import editing
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Display

_PARTS = "first", "second", "figure", "control"
_FIGURES = {
    "weights": N_("Weights"),
    "likelihood": N_("Log-likelihood"),
    "accuracy": N_("Accuracy"),
    "true_error": N_("True error, with the true boundary"),
    "difference": N_("How the models differ"),
    "curve": N_("Log-likelihood by step"),
}


def _sides(display: Display) -> dict[str, str]:
    """The view on each side, or "" for none."""
    return {
        "first": display.first if display.filled in ("", "canvas") else "",
        "second": display.second if display.filled in ("", "second") else "",
    }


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
        tip = _("Compare the weights or the steps of your own program with the right ones.")
        add("check_weights", _("&Check my weights…"), partial(self._show, "learner"), "Ctrl+K", tip)
        self._add_parts()
        feed.changed.connect(self._on_change)
        self._on_change(Change.LAYOUT)

    def _add_parts(self) -> None:
        """The menu with which a slide chooses what it shows."""
        views = {"": N_("Nothing")} | {name: kind.title for name, kind in VIEWS.items() if name != "question"}
        for part, title, choices, choose in (
            ("first", _("&Left view"), views, partial(self._choose_view, "first")),
            ("second", _("&Right view"), views, partial(self._choose_view, "second")),
            ("figure", _("Key &figures"), _FIGURES, self._toggle_figure),
            ("control", _("&Control in sight"), {"": N_("Nothing"), **KEPT_CONTROLS}, self._keep_control),
        ):
            for choice, text in choices.items():
                self._actions.add(f"{part}:{choice}", _(text), partial(choose, choice), switch=True)
            menu = self._actions.add_menu(f"{part}_choices", title, *(f"{part}:{choice}" for choice in choices))
            menu.aboutToShow.connect(partial(self._tick_chosen, menu))
        self._actions.add_menu("parts", _("&What it shows"), *(f"{part}_choices" for part in _PARTS))

    def _tick_chosen(self, menu: QMenu) -> None:
        display = self._feed.state.display
        chosen = {f"{side}:{view}" for side, view in _sides(display).items()} | {f"control:{display.control}"}
        chosen |= {f"figure:{figure}" for figure in display.key_figures}
        for action in menu.actions():
            action.setChecked(action.objectName() in chosen)

    def _choose_view(self, side: str, view: str) -> None:
        sides = _sides(self._feed.state.display) | {side: view}
        filled = ("" if sides["second"] else "canvas") if sides["first"] else "second" if sides["second"] else "words"
        self._feed.do(editing.show, filled=filled, **{side: view for side, view in sides.items() if view})

    def _toggle_figure(self, figure: str) -> None:
        self._feed.do(editing.show, figures=self._feed.state.display.key_figures ^ {figure})

    def _keep_control(self, name: str) -> None:
        self._feed.do(editing.show, control=name)

    def _turn_to(self, topic: str) -> None:
        display, views = self._feed.state.display, views_of(topic)
        current = second_view(display)
        if current in views and current in display.views:
            self._show(views[(views.index(current) + 1) % len(views)])
        else:
            self._show(self._last_seen[topic])

    def _show(self, view: str) -> None:
        filled = self._feed.state.display.filled
        self._feed.do(editing.show, second=view, filled={"canvas": "", "words": "second"}.get(filled, filled))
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
