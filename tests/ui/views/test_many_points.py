"""Among many points the window answers first, and the fits follow."""

import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from lrviz.core import Dataset, Recipe, fit_gnb
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import glance
from lrviz.ui.feed import INSTANT
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.canvas import pair
from lrviz.workspace import history, running
from lrviz.workspace.edits import Gesture
from tests.ui.user import LEFT, position_of


def test_resampled_lines_appear_as_they_come(user, monkeypatch):
    go_on = threading.Event()

    def pairs(*given):
        for across in (-2.5, 2.5):
            yield 2 * (Logit.from_weights((-across, 1, 0)),)
            go_on.wait(60)

    def changed_at(across):
        columns = np.flatnonzero((user.pixels() != before).any(axis=2).mean(axis=0) > 0.5)
        return (np.abs(columns - position_of(user.canvas, (across, 0)).x()) < 3).any()

    monkeypatch.setattr(pair, "resampled_pairs", pairs)
    user.press("End")
    user.menu("legend")  # its new entry would shift the picture
    before = user.pixels()
    user.window.commands.trigger("resample")
    user.qtbot.waitUntil(lambda: bool(changed_at(-2.5)))
    assert not changed_at(2.5)
    go_on.set()
    user.settle()
    assert changed_at(-2.5) and changed_at(2.5)


@pytest.fixture
def many(user):
    labels = np.arange(2 * INSTANT) % 2
    points = np.random.default_rng(0).normal(size=(len(labels), 2)) + labels[:, None]
    user.given(Dataset([*points, (-6, 6), (7, -6)], [*labels, 1, 0]))
    return user


def is_marked(user, point, label):
    return tuple(user.colour_at(point)) == QColor(LIGHT.classes[label]).getRgb()[:3]


def test_an_added_point_is_drawn_before_the_fits_and_no_score_passes_for_its_own(many):
    count = len(many.state.data)
    many.click_without_waiting((6, -4))
    assert (len(many.state.scene.data), len(many.state.data)) == (count + 1, count)
    assert is_marked(many, (6, -4), 0)
    assert many.figures["accuracy"] == ["…", "…"]
    many.settle()
    assert many.state.run.data is many.state.data is many.state.scene.data
    assert not many.state.is_pending
    assert many.figures["theta0"][1] == glance(fit_gnb(many.state.data).logit.intercept)
    assert "…" not in many.figures["accuracy"]


def test_quick_clicks_are_all_kept_in_order_and_undone_one_by_one(many):
    count, places = len(many.state.data), [(6, -4), (5, -4), (4, -5)]
    for place in places:
        many.click_without_waiting(place)
    many.store.do(history.undo)
    many.settle()
    np.testing.assert_allclose(many.state.data.points[count:], places[:2], atol=0.05)
    assert many.state.run.data is many.state.data


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda user: (user.store.jobs.cancel("fit"), user.settle(), user.press("Space")),
        lambda user: user.configure(threshold=0.7),
        lambda user: user.show(second="roc"),
        lambda user: user.window.commands.trigger("add_slide"),
        lambda user: user.store.do(running.play),
    ],
)
def test_whatever_comes_before_the_refit_the_run_is_of_the_new_points(many, interrupt):
    count = len(many.state.data)
    many.click_without_waiting((6, -4))
    interrupt(many)
    many.qtbot.waitUntil(lambda: not many.state.is_pending)
    state = many.state
    assert (state.run.data is state.scene.data, len(state.data)) == (True, count + 1)
    assert state.run.optimum and state.run.settings.threshold == state.settings.threshold


def test_a_dragged_point_is_drawn_under_the_hand_while_the_fits_lag(many):
    data, viewport = many.state.data, many.canvas.viewport()
    start, middle, end = (position_of(many.canvas, point).toPoint() for point in ((-6, 6), (-5, 5), (-4, 5)))
    QTest.mousePress(viewport, LEFT, pos=start)
    QTest.mouseMove(viewport, middle)
    QTest.mouseMove(viewport, end)
    assert (many.state.data is data, is_marked(many, (-4, 5), 1), is_marked(many, (-5, 5), 1)) == (True, True, False)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    many.settle()
    np.testing.assert_allclose(many.state.data.points[-2], (-4, 5), atol=0.05)
    many.press("Ctrl+Z")
    np.testing.assert_array_equal(many.state.data.points, data.points)


def test_a_flipped_point_is_drawn_before_the_fits(many):
    before = many.state.data
    many.press("F")
    many.click_without_waiting((7, -6))
    assert (many.state.data is before, is_marked(many, (7, -6), 1)) == (True, True)
    many.settle()
    assert many.state.run.data.labels[-1] == 1


def test_a_large_sample_never_lands_on_points_that_came_after_it(user):
    user.store.sample(Gesture.RESHAPE, Recipe(count=INSTANT + 1))
    user.click((3, -3))
    assert len(user.state.data) == 301
