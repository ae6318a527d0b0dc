"""Under a pseudo-language, the window shows no word that was not marked for translation."""

import html
import re
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QGraphicsScene, QMenu, QTabBar, QTableView, QWidget

from lrviz.ui.export.pictures import Paintable, as_svg
from lrviz.ui.layers import LAYERS
from lrviz.ui.views.registry import PAGES
from tests.pseudo import pseudo_language, unmarked
from tests.samples import as_csv, exam

KEYS = "English Ctrl Shift Alt Space Left Right Up Down End Home Esc PgDown PgUp Del"
PROPERTIES = "text", "toolTip", "title", "windowTitle", "placeholderText", "plainText", "accessibleName"


@pytest.fixture
def user(launch):
    with pseudo_language():
        yield launch()


def texts(window):
    for menu in window.findChildren(QMenu):
        menu.aboutToShow.emit()
    # pyqtgraph gives each scene an action for a menu that never opens here.
    actions = [action for action in window.findChildren(QAction) if not isinstance(action.parent(), QGraphicsScene)]
    for part in (window, *window.findChildren(QWidget), *actions):
        if isinstance(part.parent(), QTabBar):  # its arrows are Qt's own
            continue
        yield from (part.property(name) or "" for name in (*PROPERTIES, "accessibleDescription"))
        if isinstance(part, QComboBox):
            yield from map(part.itemText, range(part.count()))
        elif isinstance(part, QTabBar):
            yield from map(part.tabText, range(part.count()))
        elif isinstance(part, QTableView):
            model = part.model()
            yield from (model.headerData(each, Qt.Orientation.Horizontal) for each in range(model.columnCount()))
        elif isinstance(part, Paintable) and part.isVisible():
            yield "".join(ElementTree.fromstring(as_svg(part, "", (1600, 1200))).itertext())


def assert_all_marked(user, *names):
    plain = {html.unescape(re.sub(r"<[^>]+>", " ", text)) for text in texts(user.window)}
    assert len(plain) > 100
    assert [text for text in plain if unmarked(text, ("lrviz", KEYS, *names))] == []


def test_every_view_with_every_layer(user):
    for layer in LAYERS:
        if not user.state.shows(layer):
            user.menu(layer)
    user.configure(optimizer="stochastic", holdout=0.2, l2=1, raw=True, features="quadratic")
    user.press("Right", "P")
    for name in ("more_data", "more_training", "more_training"):
        user.push(name)
    for view in PAGES:
        user.menu(f"view_{view}")
        assert_all_marked(user)


def test_notices_dialogs_and_an_empty_canvas(user, answer):
    user.click((3, -3))
    user.press("Ctrl+N", "F1")
    assert_all_marked(user)
    answer("甲.数").write_text(as_csv(exam(), "一,二,三") + "1,,0\n", encoding="utf-8")
    user.menu("open")
    user.menu("columns")
    assert_all_marked(user, answer("").name)
