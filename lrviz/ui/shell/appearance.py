"""Which theme is in use: the system's, unless the user chose one."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from lrviz.ui.feed import Feed
from lrviz.ui.theme import DARK, LIGHT, THEMES

_SMALLEST_TYPE = 13  # pixels; a projector blurs anything smaller


class Appearance(QObject):
    def __init__(self, window: QWidget, feed: Feed, memory: QSettings) -> None:
        super().__init__(window)
        self._window, self._feed, self._memory = window, feed, memory
        self.choice, self._scale = str(memory.value("theme", "system")), 1.0
        font = QApplication.font()
        if QFontInfo(font).pixelSize() < _SMALLEST_TYPE:
            font.setPixelSize(_SMALLEST_TYPE)
            QApplication.setFont(font)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, name: str) -> None:
        self.choice = name
        self._memory.setValue("theme", name)
        self._apply()

    def magnify(self, scale: float) -> None:
        self._scale = scale
        self._apply()

    def _apply(self) -> None:
        system = DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        theme = THEMES.get(self.choice, system)
        if self._window.styleSheet() != theme.style_sheet():
            QApplication.setPalette(theme.palette())
            QToolTip.setPalette(theme.palette())
            self._window.setPalette(theme.palette())
            self._window.setStyleSheet(theme.style_sheet())
        self._feed.set_theme(replace(theme, scale=self._scale))
