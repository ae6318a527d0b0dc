"""A student goes through the lessons with PageDown alone."""

import pytest
from PySide6.QtWidgets import QWidget

from lrviz.explain.lessons import LESSONS
from lrviz.ui.views.derivation import REVEALED
from tests.samples import as_csv, exam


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


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_that_a_lesson_chose_reaches_the_users_own_file(user, answer, name):
    answer("marks.csv").write_text(as_csv(exam()))
    user.press("Ctrl+O")
    fresh = user.state.settings, user.state.display
    user.menu(f"lesson_{name}")
    for place in range(len(user.workspace.slides)):
        user.window.slides.go(place)
        user.press("Ctrl+O")
        assert (user.state.settings, user.state.display) == fresh


def test_a_new_workspace_leaves_the_lesson_and_never_saves_over_the_last_file(user, answer):
    user.menu("lesson_ascent")
    talk = answer("talk.lrviz")
    user.press("Ctrl+S")
    saved, second = talk.read_bytes(), answer("second.lrviz")
    user.menu("new_workspace")
    assert (user.workspace.slides, user.state.origin.example, user.player.playing) == ((), "matched", True)
    user.press("A", "Ctrl+S")
    assert (talk.read_bytes(), second.exists()) == (saved, True)
