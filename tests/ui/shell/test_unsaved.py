"""Nothing that the user made is lost, and nothing that they opened is overwritten."""

import json

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from lrviz.core import generate
from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.feed import INSTANT
from tests.samples import as_csv, exam, read_scene


def click_points(user, count):
    user.press("Ctrl+N")
    for place in range(count):
        user.click((place / 2 - 2, place % 2))


def listed(user):
    """The File menu's entries for unsaved sets, by their number of points."""
    file_menu = user.window.findChild(QMenu, "file_menu")
    file_menu.aboutToShow.emit()
    unsaved = user.window.findChild(QMenu, "unsaved_menu")
    entries = [menu for menu in unsaved.findChildren(QMenu) if menu.menuAction() in unsaved.actions()]
    return {int(entry.title().split()[0]): entry.actions() for entry in entries}


@pytest.mark.parametrize(
    ("button", "name", "stays_open", "left"),
    [
        ("Cancel", "", True, [301]),
        ("Discard", "", False, []),
        ("Save", "mine.lrviz", False, []),
        ("Save", "no/mine.lrviz", True, [301]),
    ],
)
def test_closing_with_unsaved_points_asks_first(user, answer, reply, copies, tmp_path, button, name, stays_open, left):
    user.click((3, -3))
    assert user.window.windowTitle().startswith("•")
    answer(name)
    reply(button)
    user.window.close()
    assert (user.window.isVisible(), (tmp_path / "mine.lrviz").exists()) == (stays_open, name == "mine.lrviz")
    assert copies(user) == left


def test_undo_and_redo_across_an_example_forget_nothing(user, answer, reply, copies):
    click_points(user, 7)
    user.choose("example", "xor")
    assert "Undo" in user.notice
    user.press("Ctrl+Z", "Ctrl+Y")
    assert copies(user) == [7]
    path, asked = answer("mine.lrviz"), reply("Save")
    user.window.close()
    assert (len(asked), user.window.isVisible(), len(read_scene(path).data), copies(user)) == (1, False, 7, [])


def test_each_set_has_its_own_copy_and_closing_asks_once(launch, reply, copies):
    user = launch()
    click_points(user, 7)
    user.choose("example", "xor")
    user.click((3, -3))
    QApplication.clipboard().setText(as_csv(exam(20)))
    user.press("Ctrl+V", "Ctrl+N")
    assert copies(user) == sorted(listed(user)) == [7, 20, 401]
    asked = reply("Discard")
    user.window.close()
    assert (len(asked), "20 points" in asked[0], copies(user)) == (1, True, [7, 401])
    later = launch()
    for size in (7, 401):
        listed(later)[size][0].trigger()
        later.settle()
        assert (len(later.state.scene.data), copies(later)) == (size, [7, 401])
    listed(later)[401][1].trigger()
    assert copies(later) == sorted(listed(later)) == [7]


def test_neither_the_eraser_nor_undo_is_a_discard(user, copies):
    click_points(user, 3)
    user.press("E")
    user.drag((-2, 0), (-1.5, 1))
    user.drag((-1, 0), (-1, 0.1))
    assert (len(user.state.scene.data), copies(user)) == (0, [1])
    click_points(user, 0)
    user.press("E")
    user.choose("example", "xor")
    user.click((3, -3))
    user.click((3, -2))
    user.press("Ctrl+Z", "Ctrl+Z")
    assert copies(user) == [1, 402]


def test_copies_are_offered_in_turn_but_not_while_their_window_lives(launch, copies):
    first = launch()
    click_points(first, 2)
    click_points(first, 3)
    assert (copies(first), launch().notice) == ([2, 3], "")
    first.window.close_without_asking()
    later, restored = launch(), []
    for _ in range(2):
        later.push("restore")
        restored.append(len(later.state.scene.data))
    assert sorted(restored) == copies(later) == [2, 3]


def test_save_never_overwrites_what_another_window_saved(launch, answer):
    first, second, shared = launch(), launch(), answer("shared.lrviz")
    first.press("Ctrl+S")
    second.press("Ctrl+O")
    second.click((3, -3))
    second.press("Ctrl+S", "Ctrl+S")
    other = answer("other.lrviz")
    first.press("Ctrl+S")
    assert [len(read_scene(path).data) for path in (shared, other)] == [301, 300]


@pytest.mark.parametrize("name", ["marks.csv", "link.csv"])
def test_an_export_never_replaces_a_file_that_was_opened(user, answer, name):
    path = answer("marks.csv")
    path.write_text(as_csv(exam()))
    answer("link.csv").hardlink_to(path)
    answer("marks.csv")
    user.press("Ctrl+O")
    answer(name)
    user.menu("export_steps")
    assert "overwrite" in user.notice
    assert path.read_text() == answer(name).read_text() == as_csv(exam())


def test_closing_waits_for_an_export(user, answer, qtbot):
    user.given(generate(count=200_000))
    path = answer("points.csv")
    user.window.commands["export_points"].trigger()
    user.window.close()
    assert (user.window.isVisible(), "points.csv" in user.notice) == (True, True)
    qtbot.waitUntil(lambda: not user.window.isVisible(), timeout=60_000)
    assert len(path.read_text().splitlines()) == 200_001


def delete_a_slide(user):
    user.push("delete_slide_button")


def erase_points(user):
    user.press("E")
    user.drag((-1, 0), (1, 0))


@pytest.mark.parametrize(("remove", "kept"), [(delete_a_slide, (2, 300)), (erase_points, (0, 301))])
def test_what_undo_restores_after_saving_is_asked_about_and_has_a_copy(launch, answer, reply, tmp_path, remove, kept):
    author, talk = launch(), answer("talk.lrviz")
    if remove is delete_a_slide:
        author.press("A", "T", "A")
    else:
        author.click((3, -3))
    author.press("Ctrl+S")
    author.window.close()
    user = launch()
    user.press("Ctrl+O")
    remove(user)
    user.press("Ctrl+S")
    saved = read_workspace(talk)
    assert (len(saved.slides), len(saved.screen.scene.data)) < kept
    assert user.window.windowTitle() == "talk.lrviz – lrviz"
    user.press("Ctrl+Z")
    asked = reply("Cancel")
    user.window.close()
    assert (len(asked), user.window.isVisible(), user.window.windowTitle()[0]) == (1, True, "•")
    user.window.close_without_asking()
    (copy,) = map(read_workspace, (tmp_path / "recovery").glob("*.lrviz"))
    assert (len(copy.slides), len(copy.screen.scene.data)) == kept


def test_an_export_straight_after_a_click_among_many_points_has_that_point(user, answer):
    user.given(generate(count=INSTANT + 1))
    weights = answer("weights.json")
    user.click_without_waiting((4, -3))
    assert user.state.is_pending
    user.press("Ctrl+E")
    assert json.loads(weights.read_text(encoding="utf-8"))["rows"]["used"] == INSTANT + 2
    assert user.window.windowTitle().startswith("•")
    for count, command in enumerate(["export_points", "export_probabilities"], INSTANT + 3):
        points = answer(f"{command}.csv")
        user.click_without_waiting((-4, count - INSTANT - 3))
        assert user.state.is_pending
        user.menu(command)
        assert len(points.read_text(encoding="utf-8").splitlines()) == 1 + count
        assert not user.window.windowTitle().startswith("•")


@pytest.mark.parametrize("lock", ["", "1\nlrviz\nanother-computer\nits-id\nits-boot\n"], ids=["empty", "foreign"])
def test_a_lock_of_no_running_window_hides_no_copy(launch, copies, tmp_path, lock):
    first = launch()
    first.click((3, -3))
    first.window.close_without_asking()
    (copy,) = (tmp_path / "recovery").glob("*.lrviz")
    copy.with_suffix(".lock").write_text(lock)
    later = launch()
    assert ("301 points" in later.notice, list(listed(later))) == (True, [301])
    later.push("restore")
    assert (len(later.state.data), copies(later), copy.with_suffix(".lock").exists()) == (301, [301], False)


@pytest.mark.parametrize(("keys", "words"), [((), "Your slides are kept"), (("Ctrl+S",), "the place of your slides")])
def test_a_lesson_says_that_it_displaces_the_users_slides(user, answer, keys, words):
    answer("talk.lrviz")
    user.press("A", *keys)
    slides = user.state.deck.slides
    user.menu("lesson_bayes")
    assert words in user.notice
    user.press("Ctrl+Z")
    assert user.state.deck.slides == slides
