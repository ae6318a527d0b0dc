"""A student goes through the lessons with PageDown alone."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.explain.lessons import LESSONS
from lrviz.explain.slides import REVEALED
from lrviz.workspace import presenting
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
    assert len(first.state.deck.slides) == len(LESSONS["bayes"].slides())
    first.window.close()
    assert not launch().window.findChild(QWidget, "first_lesson").isVisible()


def test_a_new_workspace_leaves_the_lesson_and_never_saves_over_the_last_file(user, answer):
    user.menu("lesson_ascent")
    talk = answer("talk.lrviz")
    user.press("Ctrl+S")
    saved, second = talk.read_bytes(), answer("second.lrviz")
    user.menu("new_workspace")
    assert (user.state.deck.slides, user.state.origin.example, user.player.playing) == ((), "matched", True)
    user.press("A", "Ctrl+S")
    assert (talk.read_bytes(), second.exists()) == (saved, True)


@pytest.mark.parametrize("command", ["open", "xor"])
def test_a_lessons_penalty_stays_behind_even_under_the_users_caption(user, answer, command):
    answer("marks.csv").write_text(as_csv(exam()))
    user.menu("lesson_ascent")
    user.store.do(presenting.go_to_slide, list(LESSONS["ascent"].slides()).index("penalty"))
    user.press("C")
    QTest.keyClicks(user.control("caption_editor"), "mine\r")
    assert (user.state.screen.caption, user.state.settings.l2) == ("mine", 1)
    user.menu(command)
    assert (user.state.settings.l2, user.state.settings) == (0, WINDOW_DEFAULTS)
    assert not user.window.findChild(QWidget, "earlier_settings")
