"""A caption that is still being typed stays on the slide where it was typed, whatever comes next."""

import pytest
from PySide6.QtTest import QTest

from lrviz.files.workspaces.archive import read_workspace
from tests.ui.user import LEFT


def captions(holder):
    return [slide.caption for slide in holder.slides]


@pytest.fixture
def typist(user):
    """On the first of two slides, with no Enter pressed yet."""
    user.press("A", "T", "A", "C")
    QTest.keyClicks(user.control("caption_editor"), "second\r")
    user.press("PgUp")
    QTest.mouseClick(user.control("caption"), LEFT)
    QTest.keyClicks(user.control("caption_editor"), "typed")
    return user


def click_the_other_slide(user):
    tiles = user.control("slides")
    QTest.mouseClick(tiles, LEFT, pos=tiles.box(1).center().toPoint())
    user.settle()


@pytest.mark.parametrize(
    ("leave", "current", "expected"),
    [
        (click_the_other_slide, 1, ["typed", "second"]),
        (lambda user: user.press("PgDown"), 1, ["typed", "second"]),
        (lambda user: user.menu("language_zh"), 0, ["typed", "second"]),
        (lambda user: user.push("add_slide_button"), 1, ["typed", "typed", "second"]),  # a copy of the screen
    ],
    ids=["click", "page down", "language", "add"],
)
def test_leaving_keeps_the_text_and_ends_the_typing(typist, leave, current, expected):
    leave(typist)
    deck, bar = typist.state.deck, typist.control("caption")
    assert (captions(deck), deck.current, bar.text) == (expected, current, expected[current])
    assert (bar.focusWidget() is None or bar.focusWidget().isHidden(), typist.state.drag) == (True, 0)


def test_saving_writes_the_text(typist, answer):
    talk = answer("talk.lrviz")
    typist.press("Ctrl+S")
    assert captions(read_workspace(talk)) == captions(typist.state.deck) == ["typed", "second"]


def test_escape_takes_back_this_typing_and_no_other(typist):
    typist.press("Esc")
    assert (captions(typist.state.deck), typist.state.screen.caption) == (["", "second"], "")
    typist.press("PgDown", "C", "Esc")
    assert (captions(typist.state.deck), typist.control("caption").text) == (["", "second"], "second")


def test_typing_that_came_to_nothing_is_undone_like_any_other(user):
    user.press("C", "X", "Backspace", "Return", "Ctrl+Z")
    assert [user.window.commands[name].isEnabled() for name in ("undo", "redo")] == [False, True]
