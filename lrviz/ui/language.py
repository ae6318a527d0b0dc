"""The language of the window, Qt's own dialogs included."""

from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, QSettings, QTranslator
from PySide6.QtGui import QFontDatabase, QFontInfo
from PySide6.QtWidgets import QApplication

from lrviz import i18n

# Left to itself, a system that isn't Chinese may draw the characters in their Japanese forms.
_CHINESE_FONTS = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC")


def remembered(memory: QSettings) -> str:
    """The language that the user chose in the menu, or "" for the system's."""
    choice = str(memory.value("language", ""))
    return choice if choice in i18n.LANGUAGES else ""


def speak(choice: str) -> None:
    """One of `i18n.LANGUAGES`, or "" for the system's."""
    preferred = QLocale.system().uiLanguages()  # a Mac's is in none of the variables that a terminal has
    i18n.choose(choice or i18n.language_of(preferred[0] if preferred else ""))
    dress_qt()


def dress_qt() -> None:
    """Give Qt the words and the font of the language in use."""
    if i18n.current_language() != "zh":
        QApplication.removeTranslator(_qt_in_chinese())
        return
    QApplication.installTranslator(_qt_in_chinese())
    font = QApplication.font()
    font.setFamilies([QFontInfo(font).family(), *filter(QFontDatabase.hasFamily, _CHINESE_FONTS)])
    QApplication.setFont(font)


@cache
def _qt_in_chinese() -> QTranslator:
    translator = QTranslator()
    translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator
