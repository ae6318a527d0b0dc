"""A student goes through the lessons with PageDown alone."""

import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.explain.lessons import LESSONS
from lrviz.explain.slides import REVEALED
from lrviz.ui.painting.words import formulas_in
from lrviz.ui.shell.parts import appearance
from lrviz.workspace import presenting
from tests.samples import as_csv, exam


@pytest.mark.parametrize(("name", "line_count"), [("bayes", 8), ("ascent", 7), ("compare", 0)])
def test_page_down_shows_every_slide_and_every_line_once(user, name, line_count):
    user.menu(f"lesson_{name}")
    captions, lines = [], []
    while not user.notice:
        display = user.state.display
        assert all(user.window.view(view).isVisible() for view in display.views)
        if display.second in REVEALED:
            lines.append(REVEALED[display.second].of(display))
        elif user.state.screen.caption:
            captions.append(user.control("caption").text)
        user.press("PgDown")
    assert user.notice == "That was the last slide."
    assert captions == [slide.caption for slide in LESSONS[name].slides().values() if slide.caption]
    assert lines == list(range(1, line_count + 1))
    assert not user.window.windowTitle().startswith("•")


def illegible_parts(user):
    """What the back row could not read, by the least size of its type as a share of the screen's height."""
    window, view = user.window, user.state.display.second
    for name, least in (("title", 1 / 23), ("caption", 1 / 36)):
        bar = user.control(name)
        if name == "caption" and user.state.screen.question and not bar.text:
            continue
        words, room = bar.words()
        is_whole = bar.visibleRegion().boundingRect() == bar.rect() and words.height <= room.height() + 1
        is_typeset = bar.text.count("$") == 2 * len(formulas_in(bar.text))
        if not (bar.text and is_whole and is_typeset and words.size >= least * window.height()):
            yield name, bar.text, words.size
    if user.state.screen.question:
        shown = window.view("question")
        if (size := shown.laid_out(QRectF(shown.text.rect())).size) < window.height() / 36:
            yield "question", user.control("title").text, size
    if view in REVEALED:
        shown = window.view(view)
        board = shown.blackboard(QRectF(shown.rect()))
        is_whole = shown.visibleRegion().boundingRect() == shown.rect() and not shown.page.isVisible()
        if not (is_whole and board.size >= window.height() / 20 and board.notes.size >= window.height() / 30):
            yield "board", user.control("title").text, board.size


@pytest.mark.parametrize(("language", "size"), [("en", (1280, 720)), ("zh", (1280, 720)), ("en", (1920, 1080))])
def test_every_press_of_every_lesson_is_whole_and_legible(user, monkeypatch, language, size):
    for_a_screen = appearance.type_size
    monkeypatch.setattr(appearance, "type_size", lambda _screen, *rest: for_a_screen(QSize(*size), *rest))
    user.menu(f"language_{language}")
    user.press("F5")
    user.window.setGeometry(0, 0, *size)
    user.window.setUpdatesEnabled(False)  # only the layout is judged
    faults, presses = [], 0
    for name in LESSONS:
        user.menu(f"lesson_{name}")
        assert (user.window.size().toTuple(), user.store.theme.for_audience) == (size, True)
        earlier = None
        while earlier != (place := (user.state.deck.current, user.state.display.view_settings)):
            faults += illegible_parts(user)
            earlier, presses = place, presses + 1
            user.window.commands["next_slide"].trigger()  # without waiting for the studies, which move no words
            for _level in range(4):
                QApplication.processEvents()
    assert faults == []
    assert presses > sum(len(lesson.slides()) for lesson in LESSONS.values())


def test_the_first_start_points_to_the_lessons_until_one_is_taken(launch):
    first = launch()
    first.push("lesson_bayes_button")
    assert len(first.state.deck.slides) == len(LESSONS["bayes"].slides())
    first.window.close()
    assert not launch().window.findChild(QWidget, "lesson_bayes_button").isVisible()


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
