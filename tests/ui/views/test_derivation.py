"""The derivations are revealed a line at a time."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtTest import QTest

from lrviz.explain.derivations import Prose
from lrviz.explain.slides import REVEALED
from lrviz.ui.painting.formulas import typeset
from tests.ui.user import LEFT


def opened(user, view):
    user.menu(f"view_{view}")
    return user.window.view(view).page


def headings(page):
    return [block.text for block in page.blocks if isinstance(block, Prose) and block.heading]


@pytest.mark.parametrize("view", REVEALED)
def test_the_buttons_reveal_lines_and_the_newest_is_in_view(user, view):
    page, total = opened(user, view), REVEALED[view].option.limits[1]
    for count in range(2, total + 1):
        user.push("line_next")
        assert len(headings(page)) == count
        top = page.document().sections()[-1][0] - page.verticalScrollBar().value()
        assert -1 <= top < page.viewport().height() - 40
    assert not user.control("line_next").isEnabled()
    user.push("line_back")
    assert len(headings(page)) == total - 1


@pytest.mark.parametrize(("view", "count"), [("derivation-bayes", 7), ("derivation-ascent", 6)])
def test_what_cancels_is_coloured(user, view, count):
    page = opened(user, view)
    danger = QColor(user.window.store.theme.danger).getRgb()[:3]

    def coloured():
        return (np.abs(user.pixels(page.viewport()) - danger).sum(axis=2) < 60).sum()

    before = coloured()
    for _line in range(1, count):
        user.push("line_next")
    assert coloured() > before + 20


def test_a_line_lights_up_what_it_speaks_of(user):
    page, feed = opened(user, "derivation-bayes"), user.window.store
    assert feed.pointer.spotlight == {"means", "spreads", "prior"}
    user.push("line_all")
    assert feed.pointer.spotlight == {"generative"}
    page.verticalScrollBar().setValue(0)
    QTest.mouseClick(page.viewport(), LEFT, pos=QPoint(60, 40))
    assert feed.pointer.spotlight == {"means", "spreads", "prior"}
    opened(user, "derivation-ascent")
    assert feed.pointer.spotlight == {"logistic", "shading", "first"}
    user.menu("view_steps")
    assert not feed.pointer.spotlight


def test_presenting_writes_each_line_once(user):
    page = opened(user, "derivation-bayes")
    user.push("line_all")
    user.press("F5")
    assert [page.toPlainText().count(heading) for heading in headings(page)] == [1] * 8


def test_an_export_has_every_line_until_some_are_chosen(user, tmp_path):
    opened(user, "derivation-bayes")

    def exported():
        svg = QSvgGenerator()
        svg.setFileName(str(tmp_path / "page.svg"))
        svg.setSize(QSize(760, 570))
        with QPainter(svg) as painter:
            user.window.view("derivation-bayes").paint_onto(painter, QRectF(0, 0, 760, 570))
        return (tmp_path / "page.svg").read_text(encoding="utf-8")

    assert "Collect the weights" in exported()
    user.push("line_next")
    assert "Collect the weights" not in exported()


IN_MANY_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from lrviz.ui.painting.formulas import typeset
typeset("1")
sys.setswitchinterval(1e-6)
print(*ThreadPoolExecutor(4).map(typeset, sys.argv[1:]), sep="", end="")
"""


def test_formulas_typeset_in_many_threads_at_once_are_not_garbled():
    formulas = ["abcdef", "ghijkl", "mnopqr", "stuvwx"]
    command = [sys.executable, "-c", IN_MANY_THREADS, *formulas]  # a new process, which has read no glyph yet
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "".join(map(typeset, formulas))
