"""A lecture is prepared, kept and given."""

import json
import zipfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from lrviz.core import EXAMPLES, generate
from lrviz.explain.slides import REVEALED
from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.views.registry import PAGES
from tests.ui.user import LEFT

SECOND_VIEWS = [view for view in PAGES if view not in ("curves", *REVEALED)]


def write_caption(user, text):
    QTest.mouseClick(user.control("caption"), LEFT)
    QTest.keyClicks(QApplication.focusWidget(), text + "\r")
    user.settle()


def prepare(user, count):
    for place, example in enumerate([*EXAMPLES, "matched"][:count]):
        user.menu(example)
        user.menu(f"view_{SECOND_VIEWS[place % len(SECOND_VIEWS)]}")
        user.type("step_number", str(place // 2))
        user.press("A")
        write_caption(user, f"<b>{place}</b>")


def captions(user):
    return [int(slide.caption[3:-4]) for slide in user.state.deck.slides]


def test_ten_slides_are_given_with_page_down_alone_after_a_restart(launch, answer):
    lecturer, path = launch(), answer("lecture.lrviz")
    prepare(lecturer, 10)
    assert lecturer.window.windowTitle().startswith("•")
    lecturer.press("Ctrl+S")
    assert lecturer.window.windowTitle() == "lecture.lrviz – lrviz"
    assert sum(name.startswith("points") for name in zipfile.ZipFile(path).namelist()) == 9
    lecturer.window.close()
    later = launch()
    later.press("Ctrl+O", "F5")
    for place, example in enumerate([*EXAMPLES, "matched"]):
        view = SECOND_VIEWS[place % len(SECOND_VIEWS)]
        assert (later.state.origin.example, later.state.step.index, later.player.playing) == (
            example,
            place // 2,
            False,
        )
        assert (later.control("caption").text, later.window.view(view).isVisible()) == (f"<b>{place}</b>", True)
        later.press("PgDown")
    assert later.window.windowTitle() == "lecture.lrviz – lrviz"


def test_a_slide_made_while_playing_plays_on_arrival(user, qtbot):
    user.menu("speed_4")
    user.press("Space", "A", "Space", "Right", "A", "PgUp")
    qtbot.waitUntil(lambda: user.state.step.index > 1)
    user.push("slide_plays_button")
    user.press("PgDown", "PgUp")
    assert (user.state.step.index, user.player.playing) == (0, False)


def test_a_large_slide_shows_at_once_and_replays_to_its_step(user):
    user.given(generate(count=60_000))
    user.type("step_number", "12")
    weights = user.state.step.logit.weights
    user.press("A", "Ctrl+N", "PgDown", "PgUp")
    assert np.array_equal(user.state.step.logit.weights, weights)


def test_the_strip_goes_to_reorders_replaces_and_deletes_with_undo(user):
    prepare(user, 4)
    tiles = user.control("slides")
    places = [tiles.box(place).center().toPoint() for place in range(4)]
    assert user.pixels(tiles)[5:30, places[0].x() - 30 : places[0].x() + 30].std() > 15
    QTest.mouseClick(tiles, LEFT, pos=places[1])
    assert user.state.origin.example == "correlated"
    QTest.mousePress(tiles, LEFT, pos=places[0])
    QTest.mouseMove(tiles, places[2] + QPoint(3, 0))
    QTest.mouseRelease(tiles, LEFT, Qt.KeyboardModifier.NoModifier, places[2])
    assert captions(user) == [1, 2, 0, 3]
    user.click((3, 2))
    user.push("replace_slide_button")
    assert len(user.state.deck.slides[0].scene.data) == 401
    user.push("delete_slide_button")
    assert captions(user) == [2, 0, 3]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert (captions(user), len(user.state.deck.slides[0].scene.data)) == ([1, 2, 0, 3], 400)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert captions(user) == [0, 1, 2, 3]


def test_unsaved_slides_are_offered_back_and_asked_about(launch, answer, monkeypatch):
    first = launch()
    prepare(first, 3)
    first.window.close_without_asking()
    later = launch()
    assert "3 slides" in later.notice
    later.push("restore")
    later.click((3, -2))
    path, asked = answer("kept.lrviz"), []
    monkeypatch.setattr(QMessageBox, "question", lambda *given: asked.append(given) or QMessageBox.StandardButton.Save)
    later.window.close()
    contents = read_workspace(path)
    assert (len(asked), len(contents.slides), len(contents.screen.scene.data), launch().notice) == (1, 3, 301, "")
    assert not later.window.findChild(QWidget, "slides").isVisible()


def test_a_presentation_numbers_its_slides(user):
    prepare(user, 3)
    assert user.control("caption").number == ""
    user.press("F5", "PgUp")
    assert user.control("caption").number == "2 / 3"


def test_a_handout_is_named_after_its_workspace(user, answer, monkeypatch):
    answer("week 3.lrviz")
    user.press("A", "Ctrl+S")
    suggested = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *asked: (suggested.append(asked[2]), ""))
    user.menu("export_handout")
    assert [Path(name).name for name in suggested] == ["week 3-handout"]


def test_the_strips_buttons_keep_their_short_names(user):
    user.press("A")
    user.push("slide_plays_button")
    user.push("delete_slide_button")
    user.press("A")
    assert user.control("delete_slide_button").text() == "Delete"


def test_the_first_change_of_the_slides_can_be_undone(user):
    user.press("A", "Ctrl+Z")
    assert user.state.deck.slides == ()
    user.menu("redo")
    assert len(user.state.deck.slides) == 1


def test_the_strip_and_a_notice_say_when_the_screen_has_left_its_slide(user):
    user.press("A")
    tiles = user.control("slides")
    band = tiles.box(0).bottomRight().toPoint() - QPoint(6, 6)

    def is_filled():
        return tuple(user.pixels(tiles)[band.y(), band.x()]) == QColor(user.window.store.theme.accent).getRgb()[:3]

    write_caption(user, "kept")
    assert (is_filled(), user.notice) == (True, "")
    user.menu("view_roc")
    write_caption(user, "loose")
    assert (is_filled(), "on no slide yet" in user.notice) == (False, True)
    user.press("Shift+A")
    assert is_filled()


def test_an_export_waits_for_the_slides_step(user, answer):
    user.given(generate(count=60_000))
    user.type("step_number", "80")
    user.press("A", "Ctrl+N")
    path = answer("weights.json")
    user.window.commands.trigger("first_slide")
    user.press("Ctrl+E")
    assert json.loads(path.read_text(encoding="utf-8"))["logistic"]["steps"] == 80


def test_turning_away_from_an_edited_slide_interrupts_nobody(user):
    user.press("A", "A", "PgUp")
    user.click((3, -2))
    user.press("PgDown")
    assert (len(user.state.data), user.notice) == (300, "")
