"""Among many points the window answers first, and the fits follow."""

import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from lrviz.core import Dataset, fit_gnb
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import glance
from lrviz.ui.feed import INSTANT
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.canvas import pair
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


def click_without_waiting(user, point):
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=position_of(user.canvas, point).toPoint())


def is_marked(user, point, label):
    return tuple(user.colour_at(point)) == QColor(LIGHT.classes[label]).getRgb()[:3]


def test_an_added_point_is_drawn_before_the_fits_and_no_score_passes_for_its_own(many):
    count = len(many.state.data)
    click_without_waiting(many, (6, -4))
    assert (len(many.workspace.data), len(many.state.data)) == (count + 1, count)
    assert is_marked(many, (6, -4), 0)
    assert many.figures["accuracy"] == ["…", "…"]
    many.settle()
    assert many.state.run.data is many.state.data is many.workspace.data
    assert many.window.feed.pointer.draft is None
    assert many.figures["theta0"][1] == glance(fit_gnb(many.state.data).logit.intercept)
    assert "…" not in many.figures["accuracy"]


def test_quick_clicks_are_all_kept_in_order_and_undone_one_by_one(many):
    count, places = len(many.state.data), [(6, -4), (5, -4), (4, -5)]
    for place in places:
        click_without_waiting(many, place)
    many.workspace.undo()
    many.settle()
    np.testing.assert_allclose(many.state.data.points[count:], places[:2], atol=0.05)
    assert many.state.run.data is many.state.data


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda user: user.editor.jobs.cancel("refit"),
        lambda user: user.editor.configure(threshold=0.7),
        lambda user: user.editor.show(second="roc"),
        lambda user: user.workspace.contents(),
        lambda user: user.player.play(),
    ],
)
def test_whatever_comes_before_the_refit_the_run_is_of_the_new_points(many, interrupt):
    count = len(many.state.data)
    click_without_waiting(many, (6, -4))
    interrupt(many)
    many.qtbot.waitUntil(lambda: many.state.run.optimum is not None and len(many.state.data) == count + 1)
    assert many.state.run.data is many.state.data
    assert (many.state.display, many.state.settings) == (many.workspace.display, many.workspace.settings)


def test_a_dragged_point_reaches_the_data_when_it_is_let_go(many):
    data, viewport = many.state.data, many.canvas.viewport()
    start, middle, end = (position_of(many.canvas, point).toPoint() for point in ((-6, 6), (-5, 5), (-4, 5)))
    QTest.mousePress(viewport, LEFT, pos=start)
    QTest.mouseMove(viewport, middle)
    QTest.mouseMove(viewport, end)
    assert many.workspace.data is data and is_marked(many, (-4, 5), 1)
    QTest.mouseRelease(viewport, LEFT, pos=end)
    many.settle()
    np.testing.assert_allclose(many.state.data.points[-2], (-4, 5), atol=0.05)
    many.press("Ctrl+Z")
    np.testing.assert_array_equal(many.state.data.points, data.points)


def test_a_flipped_point_is_drawn_before_the_fits(many):
    before = many.state.data
    many.press("F")
    click_without_waiting(many, (7, -6))
    assert (many.state.data is before, is_marked(many, (7, -6), 1)) == (True, True)
    many.settle()
    assert many.state.run.data.labels[-1] == 1
