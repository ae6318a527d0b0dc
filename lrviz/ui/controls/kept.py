"""The one control that a slide keeps in sight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from lrviz.core.data.sources import RECIPE_OPTIONS
from lrviz.core.training.settings import OPTIONS
from lrviz.ui.controls.data import RECIPE_SCALES, recipe_slider
from lrviz.ui.controls.training import SCALES, setting_choice, setting_slider
from lrviz.ui.controls.widgets import label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import Change


def _named_choice(feed: Feed, name: str) -> QWidget:
    choice = setting_choice(feed, name)
    return row(label(choice.accessibleName()), choice)


_BUILDERS: dict[str, Callable[[Feed, str], QWidget]] = {
    **dict.fromkeys(SCALES, partial(setting_slider, in_line=True)),
    **dict.fromkeys(("optimizer", "features", "generative"), _named_choice),
    **dict.fromkeys(RECIPE_SCALES, partial(recipe_slider, in_line=True)),
}
KEPT_CONTROLS = {name: (RECIPE_OPTIONS | OPTIONS)[name].label for name in _BUILDERS}


class KeptControl(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._built: dict[str, QWidget] = {}
        self._layout = QHBoxLayout(self)
        Follower(self, feed, Change.LAYOUT | Change.THEME, self._refresh)

    def _refresh(self, change: Change) -> None:
        name, scale = self._feed.state.display.control, self._feed.theme.scale
        if name in _BUILDERS and name not in self._built:
            self._built[name] = _BUILDERS[name](self._feed, name)
            self._layout.addWidget(self._built[name])
        for each, control in self._built.items():
            control.setVisible(each == name)
        self._layout.setContentsMargins(0, round(10 * scale), round(20 * scale), 0)
        self.setFixedWidth(round(330 * scale) if name in _BUILDERS else 1)
