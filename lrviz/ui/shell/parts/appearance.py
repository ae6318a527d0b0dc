"""The theme and the size of text. Both follow the system and the screen, unless the user chose."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSettings, QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.theme import DARK, LIGHT, THEMES, USUAL_TYPE

_SMALL_SCREEN = QSize(1280, 720)  # what the usual type is made for
_BACK_ROW = 1.35  # how much larger a presentation's type is on that screen
_TEXT_STEPS = range(-4, 9)


def type_size(screen: QSize, presenting: bool, steps: int) -> int:
    """In pixels. A presentation grows in step with the screen; the ordinary window spends half its gain on room."""
    gain = max(1, min(screen.width() / _SMALL_SCREEN.width(), screen.height() / _SMALL_SCREEN.height()))
    automatic = _BACK_ROW * gain if presenting else (1 + gain) / 2
    return max(10, round(USUAL_TYPE * automatic * 1.09**steps))


class Appearance(QObject):
    def __init__(self, window: QWidget, feed: Feed, memory: QSettings) -> None:
        super().__init__(window)
        self._window, self._feed, self._memory = window, feed, memory
        self.choice, self._presenting = str(memory.value("theme", "system")), False
        steps = memory.value("text_size", 0, int)
        self._steps = steps if isinstance(steps, int) and steps in _TEXT_STEPS else 0
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        window.installEventFilter(self)
        self._apply()

    def add_commands(self, actions: Actions) -> None:
        add, themes = actions.add, QActionGroup(actions)
        for name, text in (("system", _("Follow the &system")), ("light", _("&Light")), ("dark", _("&Dark"))):
            action = themes.addAction(add(f"theme_{name}", text, partial(self.choose, name), switch=True))
            action.setChecked(name == self.choice)
        add("text_larger", _("&Larger text"), lambda: self._resize_text(self._steps + 1), "Ctrl+Up")
        add("text_smaller", _("&Smaller text"), lambda: self._resize_text(self._steps - 1), "Ctrl+Down")
        add("text_automatic", _("Text that &suits the screen"), partial(self._resize_text, 0))

    def choose(self, name: str) -> None:
        self.choice = name
        self._memory.setValue("theme", name)
        self._apply()

    def present(self, presenting: bool) -> None:
        self._presenting = presenting
        self._apply()

    def needed_size(self) -> QSize:
        """Of a window in which nothing is crowded."""
        return _SMALL_SCREEN * self._feed.theme.scale

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ScreenChangeInternal:  # as when it is dragged to the projector
            self._apply()
        return False

    def _resize_text(self, steps: int) -> None:
        if steps in _TEXT_STEPS:
            self._steps = steps
            self._memory.setValue("text_size", steps)
            self._apply()

    def _apply(self) -> None:
        system = DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        pixels = type_size(self._window.screen().size(), self._presenting, self._steps)
        theme = replace(THEMES.get(self.choice, system), scale=pixels / USUAL_TYPE, for_audience=self._presenting)
        if self._window.styleSheet() != theme.style_sheet() or theme != self._feed.theme:
            font = QApplication.font()
            font.setPixelSize(pixels)
            QApplication.setFont(font)
            QToolTip.setFont(font)
            QApplication.setPalette(theme.palette())
            QToolTip.setPalette(theme.palette())
            self._window.setPalette(theme.palette())
            self._window.setStyleSheet(theme.style_sheet())
            self._feed.set_theme(theme)
