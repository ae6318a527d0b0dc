"""What lies over the canvas's points: the cut, the boundary's handles and the spotlight."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from lrviz.core import Dataset, fit_logistic
from lrviz.ui.feed import INSTANT
from lrviz.ui.views.canvas.cloud import Cloud
from lrviz.ui.views.canvas.holds import Hold
from lrviz.ui.views.cut import cut_of
from lrviz.workspace.region import Region
from tests.ui.user import LEFT, position_of


def handles(user):
    return Hold.of(user.state.logistic, user.canvas.region, user.canvas.pixel_size(), None).points()


@pytest.fixture
def by_hand(user):
    user.press("End")
    user.menu("handles")
    return user


def test_an_end_of_the_cut_follows_the_mouse_without_redrawing_the_points(user, monkeypatch):
    cut, data, drawn = cut_of(user.state), user.state.data, []
    monkeypatch.setattr(Cloud, "draw_markers", lambda *given: drawn.append(given))
    user.drag(cut.end, (3, -2))
    np.testing.assert_allclose(user.state.display.cut, [cut.start, (3, -2)], atol=0.05)
    assert (user.state.data is data, drawn) == (True, [])


def test_shifting_pauses_on_a_parallel_line_from_which_the_run_climbs(by_hand):
    before, pivot = by_hand.state.logistic, handles(by_hand)[0]
    by_hand.drag(pivot, (1.5, 1), pause=20)
    np.testing.assert_allclose(by_hand.state.logistic.coef, before.coef)
    assert by_hand.state.logistic.score([1.5, 1]) == pytest.approx(0, abs=0.1)
    assert (by_hand.state.step.index, by_hand.player.playing) == (0, False)
    by_hand.press("End")
    np.testing.assert_allclose(
        by_hand.state.logistic.weights, fit_logistic(by_hand.state.data).logit.weights, rtol=1e-5
    )


def test_turning_swings_the_line_about_the_pivot(by_hand):
    before, (pivot, turning, _) = by_hand.state.logistic, handles(by_hand)
    by_hand.drag(turning, (-3, 0))
    np.testing.assert_allclose(by_hand.state.logistic.score([pivot, (-3, 0)]), 0, atol=0.1)
    assert np.hypot(*by_hand.state.logistic.coef) == pytest.approx(np.hypot(*before.coef), rel=2e-3)  # a pixel in 500


def test_halving_the_arm_doubles_the_weights(by_hand):
    before, (pivot, _, steepening) = by_hand.state.logistic, handles(by_hand)
    by_hand.drag(steepening, (pivot + steepening) / 2)
    np.testing.assert_allclose(by_hand.state.logistic.weights, 2 * before.weights, rtol=0.06)


def test_a_click_on_a_handle_still_adds_a_point(by_hand):
    count = len(by_hand.state.data)
    by_hand.click(handles(by_hand)[0])
    assert len(by_hand.state.data) == count + 1


def test_zero_weights_offer_a_line_to_take(by_hand):
    by_hand.configure(start="zeros")
    by_hand.press("Home")
    by_hand.drag(handles(by_hand)[0], (2, 0))
    assert by_hand.state.logistic.predict([[1.9, 0], [2.1, 0]]).tolist() == [False, True]


def test_among_many_points_the_run_changes_only_when_the_drag_ends(by_hand):
    labels = np.arange(2 * INSTANT) % 2
    by_hand.given(Dataset(np.random.default_rng(0).normal(size=(len(labels), 2)) + labels[:, None], labels))
    run, viewport = by_hand.state.run, by_hand.canvas.viewport()
    start, end = (position_of(by_hand.canvas, point).toPoint() for point in (handles(by_hand)[0], (2, 2)))
    QTest.mousePress(viewport, LEFT, pos=start)
    QTest.mouseMove(viewport, end)
    assert by_hand.state.run is run
    assert by_hand.colour_at((2, 2)).min() > 240  # the middle of the handle
    QTest.mouseRelease(viewport, LEFT, pos=end)
    by_hand.settle()
    assert by_hand.state.logistic.probability([2, 2]) == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    "part", ["means", "spreads", "prior", "probe", "generative", "logistic", "shading", "points", "residuals", "first"]
)
def test_each_part_lights_up_and_goes_dark_again(user, part):
    user.show(probe=(1.0, -2.0))
    user.settle()
    before = user.pixels()
    user.window.store.light(frozenset({part}))
    assert (user.pixels() != before).any(axis=2).sum() > 200
    user.window.store.light(frozenset())
    assert np.array_equal(user.pixels(), before)


def test_the_histograms_count_the_training_points_only(user):
    data = user.state.data
    far_right = data.points[:, 0] > 1
    margins = []
    user.menu("histograms")
    for shown in (Dataset(data.points, data.labels, test=far_right), data.take(np.flatnonzero(~far_right))):
        user.given(shown)
        user.show(region=Region(-5, 5, -5, 5), layers=frozenset({"histograms"}))
        user.settle()
        margins.append(user.pixels()[: int(position_of(user.canvas, (0, 5)).y()) - 2])
    assert np.ptp(margins[0]) > 0
    assert (margins[0] == margins[1]).all()
