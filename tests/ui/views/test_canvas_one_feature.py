"""The canvas as the S-curve."""

import json

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, fit_gnb, fit_logistic
from lrviz.ui.layers import LAYERS
from lrviz.ui.theme import LIGHT
from lrviz.workspace.region import Region
from tests.ui.user import RIGHT

HOURS = Dataset(np.arange(1.0, 11)[:, None], [0, 0, 0, 1, 0, 1, 0, 1, 1, 1], ["hours"])


def test_the_region_holds_every_point_and_every_chance():
    region = Region.around(HOURS)
    assert region.holds((1, 0)) and region.holds((10, 1)) and not region.holds((12,))
    assert Region(-50, -40, 7, 8).following(HOURS) == region


@pytest.mark.parametrize("threshold", [0.5, 0.8])
def test_each_model_is_its_curve_and_an_upright_line_at_the_threshold(user, threshold):
    user.given(HOURS)
    user.configure(threshold=threshold)
    user.press("End")
    user.menu("labels")  # they have the colours of the curves
    for stroke, logit in ((LIGHT.logistic, fit_logistic(HOURS).logit), (LIGHT.generative, fit_gnb(HOURS).logit)):
        drawn = user.points_in(stroke.colour)
        assert np.ptp(drawn[:, 0]) > 8
        assert np.abs(logit.probability(drawn[:, :1]) - drawn[:, 1]).max() < 0.025
    intercept, slope = fit_logistic(HOURS).logit.weights
    boundary = (np.log(threshold / (1 - threshold)) - intercept) / slope
    darkest = min(user.colour_at((boundary + shift, 1.08)).sum() for shift in (-0.01, 0, 0.01))
    assert darkest < user.colour_at((boundary + 0.1, 1.08)).sum() - 100


def test_the_mouse_adds_moves_flips_erases_and_sprays(user):
    user.given(HOURS)
    user.click((2.5, 0.7), RIGHT)
    user.drag((2.5, 1), (3.5, 0.6))
    assert user.state.data.points[-1] == pytest.approx([3.5], abs=0.05) and user.state.data.labels[-1] == 1
    user.press("F")
    user.click((10, 1))
    assert user.state.data.labels[9] == 0
    user.press("E")
    user.drag((1, 0), (3, 0))
    assert user.state.data.points.min() > 3
    user.press("S")
    user.click((6, 0.5))
    assert len(user.state.data) > 8 and np.abs(user.state.data.points[8:] - 6).max() < 1


def test_zoom_and_pan_go_across_only(user):
    user.given(HOURS)
    before = user.canvas.region
    user.wheel((5, 0.8), 3)
    user.drag((4, 0.8), (5, 0.6))
    assert user.canvas.region[2:] == before[2:] and user.canvas.region.width < 0.7 * before.width


def test_the_handles_shift_and_steepen_the_curve_at_the_threshold(user):
    user.given(HOURS)
    user.configure(threshold=0.3)
    user.press("End", "V")
    intercept, slope = user.state.logistic.weights
    score = np.log(0.3 / 0.7)
    boundary = (score - intercept) / slope
    user.drag((boundary, 0.3), (3, 0.6))
    assert user.state.logistic.coef == pytest.approx([slope])
    assert user.state.logistic.probability([3]) == pytest.approx(0.3, abs=0.01)
    arm = min(2 / slope, 0.3 * user.canvas.region.width)
    height = float(user.state.logistic.probability([3 + arm]))
    user.drag((3 + arm, height), (3 + arm / 2, height))
    assert user.state.logistic.coef == pytest.approx([2 * slope], rel=0.05)
    assert user.state.logistic.probability([3]) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(("count", "features"), [(40, "linear"), (40, "5"), (20_000, "linear")])
def test_every_layer_draws(user, count, features):
    labels = np.arange(count) % 2
    values = np.random.default_rng(0).normal(2 * labels)[:, None]
    user.given(Dataset(values, labels, test=np.arange(count) % 5 == 0))
    user.configure(features=features)
    user.show(layers=frozenset({*LAYERS, "side_by_side"}), probe=(1.0,))
    user.press("Right", "Right")
    user.hover((0, 0))
    for label in (0, 1):
        assert np.abs(user.points_in(LIGHT.classes[label])[:, 1] - label).min() < 0.05


def test_an_empty_canvas_keeps_its_one_feature(user):
    user.press("Ctrl+Shift+N", "Ctrl+N")
    user.click((-1, 0.2))
    user.click((1, 0.2), RIGHT)
    assert user.state.run and user.state.data.points.shape == (2, 1)
    user.press("Ctrl+N")
    assert user.state.data.points.shape == (0, 1)
    user.menu("two_features")
    user.click((1, 3))
    assert user.state.data.points[0] == pytest.approx([1, 3], abs=0.05)


def test_the_weights_export_with_a_probe(user, answer):
    user.given(HOURS)
    user.show(probe=(4.0, 0.5))
    path = answer("weights.json")
    user.menu("export_weights")
    assert [prediction["at"] for prediction in json.loads(path.read_text())["predictions"]] == [[4.0]]


def test_a_refused_start_leaves_the_settings_alone(user):
    with pytest.raises(InputError, match="another number of features"):
        user.configure(start=fit_gnb(HOURS).logit)
    user.press("R")
    assert (user.state.settings.start, user.notice) == ("wrong", "")


def test_the_blank_table_names_the_chosen_model(user):
    user.configure(generative="qda")
    user.menu("one_feature")
    assert user.figures["models"] == ["Logistic", "QDA"]
