"""The window's actions, by their object names."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from lrviz.ui.controls.widgets import described, plain_tip
from lrviz.ui.feed import Feed

Keys = str | QKeySequence.StandardKey


def _without_accelerator(text: str) -> str:
    """&File and 文件(&F) as a button shows them."""
    return re.sub(r"\(&\w\)|&|…", "", text)


class Actions(QObject):
    """They are added to the window itself, so their keys work without a menu bar. What watches them is their child."""

    def __init__(self, window: QWidget, feed: Feed) -> None:
        super().__init__(window)
        self._window, self._feed = window, feed
        feed.triggered.connect(self.trigger)
        self._by_name: dict[str, QAction] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def trigger(self, name: str) -> None:
        self[name].trigger()

    def add(
        self, name: str, text: str, do: Callable[[], object], keys: Keys = "", tip: str = "", switch: bool = False
    ) -> QAction:
        """Several keys are separated by spaces. What `do` refuses becomes a sentence on screen."""

        def triggered() -> None:
            with self._feed.refusing():
                do()

        action = self._by_name[name] = QAction(text, self, checkable=switch)
        action.setObjectName(name)
        action.setIconText(_without_accelerator(text))  # a lasting name, since some menu texts change
        if keys:
            action.setShortcuts(list(map(QKeySequence, keys.split(" "))) if isinstance(keys, str) else keys)
        tip, key = tip or action.iconText(), action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(plain_tip(f"{tip} ({key})" if key else tip))
        action.setIconVisibleInMenu(False)
        action.triggered.connect(triggered)
        self._window.addAction(action)
        return action

    def button(self, name: str, short_text: str = "") -> QToolButton:
        button = described(QToolButton(), f"{name}_button", self[name].iconText(), "")
        button.setDefaultAction(self[name])
        if short_text:  # Qt puts the action's own text back whenever the action changes
            self[name].changed.connect(partial(button.setText, short_text))
            button.setText(short_text)
        return button

    def add_menu(self, name: str, title: str, *entries: str) -> QMenu:
        """A menu of the named actions and menus. An empty name is a separator."""
        menu = QMenu(title, self._window)
        menu.setObjectName(f"{name}_menu")
        menu.menuAction().setIconVisibleInMenu(False)
        menu.menuAction().setIconText(_without_accelerator(title))
        self._by_name[name] = menu.menuAction()
        self.destroyed.connect(menu.deleteLater)
        for entry in entries:
            if entry:
                menu.addAction(self[entry])
            else:
                menu.addSeparator()
        return menu
