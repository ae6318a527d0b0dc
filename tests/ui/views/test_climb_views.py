"""The curve of the climb and the Maths page follow the settings."""

import pytest
from PySide6.QtWidgets import QLabel

from lrviz.core.model.gaussians import VARIANTS
from lrviz.explain.derivations import Formula, Prose


def test_with_a_penalty_the_curve_rises_to_its_optimum(user):
    user.show(figures=frozenset({"curve"}))
    user.configure(l2=300.0, start="gnb")
    user.settle()
    user.press("R", "End")
    plot, run = user.window.view("likelihood"), user.state.run
    curve = user.points_in(user.store.theme.logistic.colour, plot)
    left, right = curve[curve[:, 0].argmin()], curve[curve[:, 0].argmax()]
    near = 6 * plot.pixel_size()[1]
    assert (left[1], right[1]) == pytest.approx((run.problem.generative_height, run.solve().ceiling), abs=near)
    assert right[1] > left[1] + 2 * near
    assert "Penalised ℓ by step" in [title.text() for title in user.window.stage.findChildren(QLabel)]


def test_the_maths_page_follows_the_generative_model(user):
    user.menu("view_derivation-bayes")
    user.push("line_all")
    page = user.window.view("derivation-bayes")
    for kind, variant in VARIANTS.items():
        user.configure(generative=kind)
        user.settle()
        assert (Prose("7. The squares cancel", heading=True) in page.page.blocks) == variant.shared
        assert any(isinstance(block, Formula) for block in page.page.blocks)
        assert user.pixels(page.page.viewport()).std() > 10
