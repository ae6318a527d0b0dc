"""The bells and their S, in pixels."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from lrviz.core import Dataset
from lrviz.core.model.gaussians import VARIANTS
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.bells.picture import FLOOR
from lrviz.ui.views.cut import cut_of
from tests.ui.user import LEFT, position_of


def drawn_share_of(user, stroke, logit):
    """Of the places along the cut, the share at which the stroke's colour lies on the model's curve."""
    plot, places = user.control("bells-plot"), np.linspace(0.02, 0.98, 60)
    curve = np.column_stack([places, logit.probability(cut_of(user.state).points(places))])
    gaps = (curve[:, None] - user.points_in(stroke.colour, plot)) / plot.pixel_size()
    return (np.linalg.norm(gaps, axis=2).min(axis=1, initial=99) < 5).mean()


def bell_height(user, label):
    """Of the outline, which is the lowest thing in its colour above the mean's name."""
    centre = cut_of(user.state).bells(user.state.generative.gaussians).centres[label]
    points = user.points_in(LIGHT.classes[label], user.control("bells-plot"))
    return points[(np.abs(points[:, 0] - centre) < 0.01) & (points[:, 1] > FLOOR + 0.3), 1].min() - FLOOR


@pytest.mark.parametrize("kind", VARIANTS)
def test_both_curves_are_the_models_probabilities_along_the_cut(user, kind):
    user.choose("example", "unequal-spread")
    user.choose("generative", kind)
    user.press("Home", "Right")
    assert drawn_share_of(user, LIGHT.generative, user.state.generative.logit) > 0.9
    user.press("G")
    assert drawn_share_of(user, LIGHT.logistic, user.state.logistic) > 0.95
    assert len(user.points_in(LIGHT.generative.colour, user.control("bells-plot"))) == 0


def test_the_prior_grows_one_bell_on_still_axes_and_can_be_given_back(user):
    plot = user.control("bells-plot")
    before, heights, slopes = (
        user.pixels(plot),
        [bell_height(user, 0), bell_height(user, 1)],
        user.state.generative.logit.coef,
    )
    user.control("prior_slider").setFocus()
    user.press("Right")
    assert user.state.settings.prior == 0.51
    slider = user.control("prior_slider")
    slider.setSliderDown(True)
    user.configure(prior=0.58)
    user.settle()
    np.testing.assert_allclose(
        [bell_height(user, 0) / heights[0], bell_height(user, 1) / heights[1]], [0.84, 1.16], atol=0.04
    )
    slider.setSliderDown(False)
    user.type("prior", "0.75")  # once the hand has let go, the higher bell fits again
    assert (user.state.settings.prior, bell_height(user, 1)) == (0.75, pytest.approx(max(heights), abs=0.06))
    np.testing.assert_allclose(user.state.generative.logit.coef, slopes)
    user.push("prior_reset")
    assert user.state.settings.prior is None
    assert np.array_equal(user.pixels(plot), before)


def test_hovering_stacks_the_two_heights_and_marks_the_canvas(user):
    plot = user.control("bells-plot")
    user.hover((0.55, 2), plot)
    point = cut_of(user.state).points(0.55)
    bar = user.points_in(LIGHT.classes[1], plot)
    assert bar[bar[:, 1] < 1, 1].max() == pytest.approx(user.state.generative.logit.probability(point), abs=0.08)
    assert user.colour_at(point).max() < 60


def test_the_probes_nearest_place_is_marked(user):
    user.show(cut=((-3.0, 0.0), (3.0, 0.0)), probe=(1.5, 2.0))
    user.settle()
    bar = user.points_in(LIGHT.classes[1], user.control("bells-plot"))
    assert bar[bar[:, 1] < 1, 0].mean() == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_a_cut_far_from_two_lone_points_still_draws_the_s(user, offset):
    user.given(Dataset(np.array([[0, 0], [1, 1]]) + offset, [0, 1]))
    user.show(cut=((offset, offset + 0.4), (offset + 0.9, offset + 1)), probe=(offset, offset))
    user.settle()
    assert drawn_share_of(user, LIGHT.generative, user.state.generative.logit) > 0.8


def test_a_double_click_on_an_end_puts_the_cut_back_and_adds_no_point(user):
    start = cut_of(user.state).start
    user.drag(start, (-3, 3))
    assert cut_of(user.state).start == pytest.approx((-3, 3), abs=0.05)
    user.click((-3, 3))
    QTest.mouseDClick(user.canvas.viewport(), LEFT, pos=position_of(user.canvas, (-3, 3)).toPoint())
    assert (cut_of(user.state).start.tolist(), len(user.state.data)) == (start.tolist(), 300)
