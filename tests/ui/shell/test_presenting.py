"""A slide shows what it chooses, and an audience sees nothing else."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QProgressBar, QWidget

from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.painting.words import Words, formulas_in
from lrviz.ui.views.registry import VIEWS
from lrviz.workspace import presenting
from lrviz.workspace.slides import PlainText
from tests.ui.user import LEFT

ROOT = Path(__file__).parents[3]
CONTROLS = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QProgressBar)


def controls_in_sight(user):
    widgets = user.window.findChildren(QWidget)
    return [each.objectName() for each in widgets if isinstance(each, CONTROLS) and not each.visibleRegion().isEmpty()]


def test_the_first_screen_is_calm_and_offers_the_lessons(launch):
    user = launch(controls=False)
    assert len(controls_in_sight(user)) <= 28
    assert list(user.figures) == ["models", "theta0", "theta1", "theta2", "log_likelihood", "accuracy"]
    assert user.pixels(user.window.summary).std() > 10
    user.push("lesson_ascent_button")
    assert (len(user.state.deck.slides) > 5, "lesson_ascent_button" in controls_in_sight(user)) == (True, False)


def test_no_view_shows_an_audience_a_control(user):
    user.press("F5")
    for view in (view for view in VIEWS if view != "question"):  # which is no choice, and needs its field
        user.menu(f"second:{view}")
        assert (view, controls_in_sight(user), user.notice) == (view, [], "")
        assert user.pixels(user.window.stage.second).std() > 5, view


def test_a_slide_keeps_its_title_its_parts_and_its_control(user, answer):
    user.press("Shift+C")
    QTest.keyClicks(user.control("title_editor"), "The rate $\\alpha$\r")
    for choice in ("first:landscape", "second:", "figure:likelihood", "control:learning_rate", "add_slide"):
        user.menu(choice)
    path = answer("talk.lrviz")
    user.press("Ctrl+S", "F5")
    (slide,) = read_workspace(path).slides
    display = slide.scene.display
    assert (slide.title, display.views, display.figures) == ("The rate $\\alpha$", ("landscape",), {"likelihood"})
    assert (user.canvas.isVisible(), list(user.figures)) == (False, ["models", "log_likelihood"])
    assert sorted(controls_in_sight(user)) == ["learning_rate", "learning_rate_slider"]
    user.type("learning_rate", "0.5")
    assert user.state.settings.learning_rate == 0.5


def test_words_alone_fill_the_slide(user):
    user.store.do(presenting.write, caption="Questions?")
    for choice in ("first:", "second:", "present"):
        user.menu(choice)
    assert user.control("caption").height() > 0.9 * user.window.height()


def test_a_click_points_until_a_class_is_chosen(user):
    user.press("F5")
    place = user.canvas.mapTo(user.window, user.canvas.rect().center())
    before = user.pixels(user.window)
    QTest.mouseClick(user.canvas.viewport(), LEFT)
    after = user.pixels(user.window)
    assert (len(user.state.data), before[3, 3].min() - after[3, 3].max() > 60) == (300, True)
    assert (after[place.y() + 9, place.x() + 9] == before[place.y() + 9, place.x() + 9]).all()
    user.press("1")
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=user.canvas.rect().center() + QPoint(60, 60))
    assert (len(user.state.scene.data), user.window.presentation.curtain.isVisible()) == (301, False)


def test_b_blanks_the_screen_and_f9_brings_the_controls_over_the_slide(user):
    user.press("F5", "B")
    assert user.pixels(user.window).max() == 0
    user.press("B")
    place = user.canvas.geometry()
    user.press("F9")
    user.type("count", "50")
    assert (len(user.state.data), user.canvas.geometry()) == (50, place)
    user.press("Esc")
    assert (controls_in_sight(user), user.window.isFullScreen()) == ([], True)
    user.press("Esc")
    assert not user.window.isFullScreen()


TWO_SCREENS = """
import sys, pathlib
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from lrviz.ui.shell.window import MainWindow
from lrviz.workspace.scene import Scene
application = QApplication(["lrviz"])
window = MainWindow(Scene.of_example("matched"), QSettings("memory.ini", QSettings.Format.IniFormat), pathlib.Path())
window.show()
for _press in range(2):
    window.commands.trigger("present")
    application.processEvents()
    print(window.screen().name(), window.isFullScreen())
window.close()
"""


def test_with_two_screens_the_presentation_takes_the_other(tmp_path):
    size = {"y": 0, "width": 1600, "height": 900, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [{"name": "laptop", "x": 0, **size}, {"name": "projector", "x": 1600, **size}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", TWO_SCREENS]
    printed = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["projector", "True", "laptop", "False"]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"At $x_1 = 2$ and $\theta$.", ["x_1 = 2", r"\theta"]),
        ("概率是$h$。", ["h"]),
        ("It costs $5 and $6.", []),
        ("From $5-$6, or $ 7 $.", []),
        (r"$\frac{1}{$ and $\nosuchcommand x$ and $x^$", []),
        (PlainText("Stored as $x$."), []),
    ],
)
def test_only_good_formulas_are_typeset(text, formulas):
    assert [found[1] for found in formulas_in(text)] == formulas


@pytest.mark.usefixtures("qapp")
def test_a_formula_takes_its_own_width_and_long_words_shrink_to_fit():
    font = plot_font(1, 20)
    assert Words(r"a $\alpha$ b", font, 900).width < Words("a xx b", font, 900).width
    assert Words(r"a $x + y + z$ b", font, 900).width > Words("a xxxxx b", font, 900).width
    assert Words.fitted("many words " * 30, font, QRectF(0, 0, 400, 80)).height <= 81
