"""A student goes through the lessons with PageDown alone."""

import pytest
from PySide6.QtWidgets import QWidget

from lrviz.explain.lessons import LESSONS
from lrviz.ui.views.derivation import REVEALED


@pytest.mark.parametrize(("name", "line_count"), [("bayes", 8), ("ascent", 7), ("compare", 0)])
def test_page_down_shows_every_slide_and_every_line_once(user, name, line_count):
    user.menu(f"lesson_{name}")
    captions, lines = [], []
    while not user.notice:
        display = user.state.display
        assert user.window.view("canvas" if display.filled == "canvas" else display.second).isVisible()
        captions.append(user.control("caption").text)
        if display.second in REVEALED:
            lines.append(REVEALED[display.second].of(display))
        user.press("PgDown")
    assert user.notice == "That was the last slide."
    assert list(dict.fromkeys(captions)) == [slide.caption for slide in LESSONS[name].slides().values()]
    assert lines == list(range(1, line_count + 1))
    assert not user.window.windowTitle().startswith("•")


def test_the_first_start_points_to_the_lessons_until_one_is_taken(launch):
    first = launch()
    first.push("first_lesson")
    assert len(first.workspace.slides) == len(LESSONS["bayes"].slides())
    first.window.close()
    assert not launch().window.findChild(QWidget, "first_lesson").isVisible()
