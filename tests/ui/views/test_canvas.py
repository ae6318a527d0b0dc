"""What the canvas shows, in pixels, and what the mouse does to it."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from lrviz.core import Dataset, fit_gnb, fit_logistic, generate
from lrviz.ui.layers import LAYERS
from lrviz.ui.theme import LIGHT
from tests.samples import exam
from tests.ui.user import LEFT, RIGHT


def unlabelled(user):
    """For tests that find a line or a point by its colour, which its name has too."""
    if user.state.shows("labels"):
        user.menu("labels")


def assert_drawn(user, stroke, logit, plot=None):
    """Every pixel in the stroke's colour is within its width of the model's boundary."""
    unlabelled(user)
    points, pixel = user.points_in(stroke.colour, plot), (plot or user.canvas).pixel_size()
    slopes = [logit.score(points + shift) - logit.score(points) for shift in np.diag(pixel)]
    assert len(points) > 150
    assert (np.abs(logit.score(points)) / np.hypot(*slopes)).max() < 2.5


def test_the_window_opens_playing_converges_and_then_idles(launch, qtbot):
    user = launch(paused=False)
    assert float(user.figures["accuracy"][0].rstrip("%")) < 60
    user.menu("speed_10")
    qtbot.waitUntil(lambda: user.status.startswith("Converged in"), timeout=20_000)
    assert not user.player.busy
    np.testing.assert_allclose(
        user.state.playback.position.weights.weights, fit_logistic(user.state.scene.data).logit.weights, rtol=1e-6
    )


def test_the_boundaries_are_where_the_models_say_through_zoom_and_pan(user):
    user.given(exam())
    for move in (lambda: user.press("End"), lambda: user.wheel((70, 55), 3), lambda: user.drag((50, 80), (58, 75))):
        move()
        assert_drawn(user, LIGHT.logistic, fit_logistic(exam()).logit)
        assert_drawn(user, LIGHT.generative, fit_gnb(exam()).logit)
        np.testing.assert_allclose(np.ravel(user.canvas.viewRange()), user.canvas.region)
    assert user.canvas.region.width < 50
    assert np.array_equal(user.state.scene.data.points, exam().points)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_a_vertical_boundary(user, offset):
    user.given(Dataset([[offset + x, y] for x in (0, 2, 1, 3) for y in (0, 1)], [0] * 4 + [1] * 4))
    user.press("G", "End")
    unlabelled(user)
    points = user.points_in(LIGHT.logistic.colour)
    assert np.abs(points[:, 0] - offset - 1.5).max() < 0.015
    assert np.ptp(points[:, 1]) > 1.1


def test_quadratic_features_close_the_boundary(user):
    user.choose("example", "rings")
    user.choose("features", "quadratic")
    user.choose("optimizer", "newton")
    user.press("End")
    assert_drawn(user, LIGHT.logistic, fit_logistic(user.state.scene.data, features="quadratic").logit)
    assert [row.cells[0] for row in user.window.summary.rows if row.key == "theta5"] == ["θ₅ (x₂²)"]


def test_each_side_has_its_class_colour(user):
    user.press("End")
    (red, _, blue), (other_red, _, other_blue) = user.colour_at((-4, -3)), user.colour_at((4, 3))
    assert (blue - red > 30, other_red - other_blue > 30) == (True, True)


def test_side_by_side_shows_each_model_with_linked_axes(user):
    user.press("D")
    left, right = user.window.stage.view.canvases
    user.wheel((0, 0), 2)
    np.testing.assert_allclose(left.region, right.region, atol=0.02)
    assert_drawn(user, LIGHT.logistic, user.state.playback.position.weights, left)
    assert_drawn(user, LIGHT.generative, user.state.generative.logit, right)
    assert len(user.points_in(LIGHT.generative.colour, left)) == len(user.points_in(LIGHT.logistic.colour, right)) == 0


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer not in ("least_squares", "all_digits")])
def test_every_layer_can_be_switched_and_switched_back(user, layer):
    user.press("Right", "Right")
    before = user.pixels()
    user.menu(layer)
    assert (user.pixels() != before).any(axis=2).sum() > 200
    user.menu(layer)
    assert np.array_equal(user.pixels(), before)


def test_hiding_gnb_hides_its_numbers_too(user):
    user.press("G")
    assert user.figures["models"] == ["Logistic"]


def test_starting_from_an_empty_canvas(user):
    user.press("Ctrl+N")
    region = user.canvas.region
    assert "Click to add" in user.status
    user.click((-2, -1))
    assert "class “1”" in user.status
    user.click((2, 1), RIGHT)
    assert "separable" in user.status
    user.press("1")
    user.click((-3, -1.5))
    data = user.state.scene.data
    np.testing.assert_allclose(data.points, [[-2, -1], [2, 1], [-3, -1.5]], atol=0.02)
    assert (data.labels.tolist(), user.canvas.region) == ([0, 1, 1], region)
    unlabelled(user)
    assert np.abs(user.points_in(LIGHT.classes[0]).mean(axis=0) - [-2, -1]).max() < 0.03
    assert_drawn(user, LIGHT.generative, fit_gnb(data).logit)


def test_each_gesture_is_one_undo(user):
    states = [user.state.scene.data]
    gestures = [
        lambda: user.click((-4, 3)),
        lambda: user.drag((-4, 3), (-3.5, 3.5)),
        lambda: (user.press("F"), user.click((-3.5, 3.5))),
        lambda: (user.press("S"), user.drag((3, -3), (4, -2), pause=50)),
        lambda: (user.press("E"), user.drag((-2, -1), (2, 1))),
        lambda: user.press("N"),
        lambda: user.given(exam()),
        lambda: user.press("Ctrl+N"),
    ]
    for gesture in gestures:
        gesture()
        states.append(user.state.scene.data)
    assert [len(state) for state in states[:4]] == [300, 301, 301, 301]
    assert len(states[4]) > 303 > len(states[5])
    np.testing.assert_allclose(states[2].points[-1], (-3.5, 3.5), atol=0.03)
    assert (states[2].labels[-1], states[3].labels[-1]) == (0, 1)
    for key, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Y", states[1:])):
        for state in expected:
            user.press(key)
            assert np.array_equal(user.state.scene.data.points, state.points)
            assert np.array_equal(user.state.scene.data.labels, state.labels)


def test_an_edit_carries_on_from_the_weights_on_screen_also_after_convergence(user):
    user.press("Space", "End")
    converged = user.state.playback.position.weights.weights
    user.click((3.5, 3))
    np.testing.assert_allclose(user.state.run.first.logit.weights, converged, rtol=1e-12)
    assert user.player.playing
    assert "no longer come from the source" in user.window.controls.caption.text()
    assert len(user.points_in(LIGHT.truth.colour)) == 0
    user.press("Space")
    user.click((3.5, 2))
    assert not user.player.playing


def test_the_picture_follows_a_slider_and_its_drag_is_one_undo(user):
    slider, before = user.control("distance_slider", QSlider), user.state.scene.data
    handle = QPoint(7 + (slider.width() - 14) * slider.value() // slider.maximum(), slider.height() // 2)
    QTest.mousePress(slider, LEFT, pos=handle)
    distances = []
    for shift in (15, 30, 45):
        QTest.mouseMove(slider, handle + QPoint(shift, 0))
        distances.append(np.linalg.norm(np.diff(user.state.generative.gaussians.means, axis=0)))
    QTest.mouseRelease(slider, LEFT, pos=handle + QPoint(45, 0))
    assert 2.7 < distances[0] < distances[1] < distances[2]
    user.press("Ctrl+Z")
    assert np.array_equal(user.state.scene.data.points, before.points)


def test_typed_means_and_deviations_as_in_an_exercise(user):
    user.push("more_data")
    for name, text in (
        ("means00", "170"),
        ("means10", "182,5"),
        ("spreads00", "6"),
    ):
        user.type(name, text)
    recipe, region = user.state.origin.recipe, user.canvas.region
    assert (recipe.means[0][0], recipe.means[1][0], recipe.spreads[0]) == (170, 182.5, (6, 1))
    assert 100 < region.left < user.state.scene.data.low[0]


def test_many_points_are_a_density_that_pans_and_zooms_into_markers(user):
    user.given(generate(count=300_000))
    assert user.colour_at((-1.5, -1.2))[0] < 110
    user.drag((1, 0.7), (2, 0.7))
    assert not user.state.origin.edited
    user.wheel((4, 2), 18)
    assert len(user.points_in(LIGHT.classes[1])) > 500
