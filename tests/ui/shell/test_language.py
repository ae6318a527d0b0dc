"""The window changes its language in place, and loses nothing by it."""

import re

from PySide6.QtWidgets import QMessageBox

from lrviz.ui.views.registry import PAGES
from lrviz.workspace import presenting


def is_chinese(text):
    return bool(re.search(r"[\u4e00-\u9fff]", text))


def test_the_language_changes_at_once_and_the_work_stays(user):
    user.menu("lesson_bayes")
    user.press("PgDown")
    user.click((3, -2))
    user.hover((0, 0))
    english = user.control("caption").text
    user.menu("language_zh")
    assert user.window.menuBar().actions()[0].text().startswith("文件")
    assert (is_chinese(user.status), is_chinese(user.control("caption").text)) == (True, True)
    assert (len(user.state.data), user.window.windowTitle()[0]) == (301, "•")
    box = QMessageBox(QMessageBox.Icon.Question, "", "", QMessageBox.StandardButton.Cancel, user.window)
    assert box.buttons()[0].text().startswith("取消")
    for view in PAGES:
        user.menu(f"view_{view}")
    user.press("Ctrl+Z")
    user.menu("language_en")
    assert (len(user.state.data), user.control("caption").text) == (300, english)
    user.press("PgDown")
    assert user.state.deck.current == 2


def test_a_users_caption_is_never_translated(user):
    user.store.do(presenting.write, caption="Canvas")
    user.menu("language_zh")
    assert user.control("caption").text == "Canvas"
