"""The landscape, the sigmoid and the weights, in the window."""

import numpy as np

from lrviz.ui.theme import LIGHT
from tests.samples import exam


def test_the_landscape_widens_to_keep_an_overshoot_in_view(user, qtbot):
    user.menu("view_landscape")
    plot = user.window.view("landscape")
    qtbot.waitUntil(lambda: plot.landscape is not None)
    before = plot.region
    user.configure(learning_rate=60.0)
    user.type("step_number", "5")
    track = user.state.run.track(5)
    qtbot.waitUntil(lambda: plot.landscape.holds(plot.landscape.place(track.logits, track.heights)))
    assert plot.region.height > 2 * before.height
    user.configure(learning_rate=None, start="zeros")
    qtbot.waitUntil(lambda: plot.region.height < 2 * before.height)


def test_the_sigmoid_stays_where_it_bends_and_has_no_generative_curve(user):
    user.given(exam())
    user.configure(start=(-60.0, 0.5, 0.5))
    user.menu("view_sigmoid")
    plot = user.window.view("sigmoid")
    assert np.abs(user.state.step.logit.score(user.state.data.points)).max() > 7
    assert plot.region[:2] == (-7, 7)
    assert len(user.points_in(LIGHT.generative.colour, plot)) == 0


def test_the_weights_end_at_those_of_the_step(user):
    user.menu("view_weights")
    user.type("step_number", "20")
    plot, weights = user.window.view("weights"), user.state.step.logit.weights
    assert [end.name for end in plot.ends] == ["θ₀", "θ₁", "θ₂", "‖θ‖"]
    np.testing.assert_allclose([end.value for end in plot.ends], [*weights, np.linalg.norm(weights)])
    np.testing.assert_allclose([end.generative for end in plot.ends[:3]], user.state.generative.logit.weights)
    drawn = user.points_in(LIGHT.pins[1], plot)
    assert np.hypot(*(drawn - (np.log1p(20), weights[1])).T).min() < 0.1
