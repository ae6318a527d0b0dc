"""The threshold, test points and high degrees on the canvas."""

import numpy as np
import pytest

from lrviz.core import Dataset, fit_gnb, fit_logistic
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.model.moving import raised
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.canvas.cloud import Cloud
from lrviz.ui.views.canvas.key import legend_entries
from lrviz.workspace.region import Region
from tests.samples import exam
from tests.ui.views.test_canvas import assert_drawn, unlabelled


def test_the_boundaries_and_the_rings_follow_the_threshold_and_the_points_stay(user, monkeypatch):
    data = exam()
    user.given(data)
    user.press("End", "M")
    unlabelled(user)
    user.pixels()
    drawn = []
    monkeypatch.setattr(Cloud, "draw_markers", lambda *given: drawn.append(given))
    user.configure(threshold=0.9)
    user.settle()
    logit = fit_logistic(data).logit
    assert_drawn(user, LIGHT.logistic, raised(logit, -np.log(9)))
    assert_drawn(user, LIGHT.generative, raised(fit_gnb(data).logit, -np.log(9)))
    wrong = data.points[(logit.probability(data.points) >= 0.9) != data.labels]
    offsets = (user.points_in(LIGHT.danger)[:, None] - wrong) / user.canvas.pixel_size()
    distances = np.linalg.norm(offsets, axis=2)
    assert distances.min(axis=0).max() < 16 and distances.min(axis=1).max() < 16
    assert not drawn


@pytest.mark.parametrize("count", [20, 20_000])
def test_a_test_point_is_hollow_and_in_the_legend(user, count):
    points = np.vstack([[[8, 8]], np.random.default_rng(0).normal(size=(count, 2))])
    user.given(Dataset(points, np.arange(count + 1) % 2, test=np.arange(count + 1) == 0))
    assert user.colour_at((8, 8)).min() > 235
    assert np.abs(user.points_in(LIGHT.classes[0]) - 8).max(axis=1).min() < 0.3
    assert "test points" in [entry.text for entry in legend_entries(user.state, LIGHT)[0]]


def test_starting_weights_bring_the_features_of_their_degree(user):
    circle = np.zeros(28)
    circle[[0, 21, 27]] = -64, 1, 1
    user.configure(start=Logit.from_weights(circle))
    user.press("G")
    assert user.state.settings.degree == 6
    assert_drawn(user, LIGHT.logistic, user.state.logistic)


def test_a_grid_of_high_degree_has_the_models_own_scores():
    logit = Logit(np.random.default_rng(0).normal(size=45), Frame(np.array([3.0, -1]), np.array([2.0, 5])))
    grid = Grid(Region(0, 5, -4, 6), 7, 4)
    np.testing.assert_allclose(grid.scores(logit), [[logit.score([x, y]) for x in grid.xs] for y in grid.ys])
    assert np.isfinite(Grid(Region(-1e51, 1e51, -1e51, 1e51), 5, 5).scores(logit)).all()
