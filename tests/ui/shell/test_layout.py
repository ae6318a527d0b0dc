import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea, QWidget

from lrviz.ui.shell.parts.appearance import type_size
from lrviz.ui.views.registry import PAGES, TOPICS, views_of
from tests.ui.user import LEFT


def showing(user):
    return set(user.window.views_on_screen())


def test_the_canvas_is_largest_and_keeps_its_size_beside_every_view(user):
    size = user.canvas.size()
    assert min(size.toTuple()) > 520
    user.configure(generative="qda")
    for topic in TOPICS:
        user.push(f"{topic}_topic")
        for view in views_of(topic):
            user.push(f"{view}_tab")
            assert showing(user) == {"canvas", view} | (set() if view == "bells" else {"likelihood"})
            assert user.control(f"{view}_tab").isChecked()
            assert user.canvas.size() == size
            assert 480 < user.window.view(view).width() < size.width()


def test_a_topics_key_goes_round_its_views_and_returns_to_the_last_seen(user):
    user.press("Ctrl+1")
    views = views_of("compare")
    for view in (*views, *views[:2]):
        user.press("Ctrl+3")
        assert user.state.display.second == view
    user.press("Ctrl+4", "Ctrl+3")
    assert user.state.display.second == views[1]


def test_an_unknown_view_falls_back_to_the_first(user):
    user.show(second="hologram")
    user.settle()
    assert PAGES[0] in showing(user)


@pytest.mark.parametrize(("part", "name"), [("canvas", "canvas"), ("second", "sigmoid")])
def test_either_view_can_fill_the_window(user, part, name):
    user.menu("view_sigmoid")
    view = user.window.view(name)
    before = view.size()
    user.menu(f"fill_{part}")
    assert (showing(user), view.width()) == ({name}, 1280)
    user.press("Esc")
    assert view.size() == before


@pytest.mark.parametrize(
    ("focused", "key"), [("canvas", "F7"), ("count", "F9"), ("why_topic", "F5"), ("timeline", "F5")]
)
def test_space_still_plays_after_the_focused_part_is_hidden(user, focused, key):
    user.control(focused).setFocus()
    user.press(key, "Space")
    assert user.player.playing or user.state.step.index > 0


def test_without_the_controls_a_changed_setting_stays_in_sight(user):
    changes, before = user.window.status.changes, user.canvas.width()
    user.configure(l2=2.0)
    assert not changes.isVisible()
    user.press("F9")
    assert user.canvas.width() > before + 100
    assert (changes.isVisible(), changes.text) == (True, "L2 penalty: 2")
    assert user.window.status.rect().contains(changes.geometry())


def test_a_presentation_has_both_views_in_large_type_and_its_keys_work(user):
    window = user.window
    user.press("A", "F5", "Right", "Ctrl+3")
    assert (window.isFullScreen(), showing(user)) == (True, {"canvas", "likelihood", "roc"})
    assert (user.canvas.theme.scale > 1.3, user.state.step.index) == (True, 1)
    assert (window.summary.fontInfo().pixelSize() >= 18, window.stage.caption.words()[0].size >= 18) == (True, True)
    strip = window.findChild(QWidget, "slides")
    around = strip, window.controls, window.toolbar, window.stage.tabs, window.status
    assert not any(part.isVisible() for part in around)
    user.press("Esc")
    assert (window.isFullScreen(), all(part.isVisible() for part in around)) == (False, True)


def test_the_text_size_scales_controls_and_plots_and_is_remembered(launch):
    first = launch()
    width = first.control("count").width()
    first.press("Ctrl+Up", "Ctrl+Up")
    assert first.control("count").width() > 1.1 * width
    first.window.close()
    second = launch()
    assert (second.control("count").fontInfo().pixelSize(), second.canvas.theme.scale) == (15, 15 / 13)
    second.menu("text_automatic")
    assert second.control("count").width() == width


def test_the_automatic_type_grows_with_the_screen():
    screens = QSize(1024, 768), QSize(1280, 720), QSize(1920, 1080)
    assert [type_size(screen, False, 0) for screen in screens] == [13, 13, 16]
    assert [type_size(screen, True, 0) for screen in screens] == [18, 18, 26]


def test_the_layout_and_the_theme_are_remembered_and_can_be_reset(launch):
    first = launch(controls=False)
    usual, handle = first.canvas.width(), first.window.stage.splitter.handle(1)
    QTest.mousePress(handle, LEFT)
    QTest.mouseMove(handle, handle.rect().center() + QPoint(80, 0))
    QTest.mouseRelease(handle, LEFT)
    first.press("F9")
    first.menu("theme_dark")
    dragged = first.canvas.width()
    assert dragged > 0.56 * first.window.stage.width()
    first.window.close()
    second = launch()
    assert (second.canvas.width(), second.window.controls.isVisible()) == (dragged, True)
    second.menu("reset_layout")
    assert second.canvas.width() == usual
    for part in (second.window.controls, second.window.status, second.window.toolbar, second.window.stage.second):
        assert second.pixels(part).mean() < 70


@pytest.mark.parametrize("view", ["coefficients", "checks"])
def test_a_scrolling_page_never_gets_lower_as_it_gets_narrower(user, view):
    """Or its scroll bar would come and go for ever at some heights of the window."""
    user.choose("features", "4")
    user.menu(f"view_{view}")
    page, heights = user.window.view(view).findChild(QScrollArea).widget(), []
    for width in range(1900, 900, -25):
        user.window.resize(width, 720)
        user.settle()
        heights.append(page.heightForWidth(page.width()))
    assert heights[0] < heights[-1]
    assert heights == sorted(heights)
