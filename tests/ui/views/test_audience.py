"""What the plots leave out for an audience, and what they make plain."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lrviz.core import Dataset, Run
from lrviz.core.studies.landscape import Landscape
from lrviz.ui.theme import LIGHT
from tests.samples import exam
from tests.ui.user import LEFT


def test_while_pointing_only_a_drag_on_the_landscape_sets_a_start(user):
    user.menu("view_landscape")
    user.store.choose_tool("point", 0)
    viewport = user.window.view("landscape").viewport()
    middle = viewport.rect().center()
    QTest.mouseClick(viewport, LEFT, pos=middle)
    assert user.state.settings.start == "wrong"
    QTest.mousePress(viewport, LEFT, pos=middle)
    QTest.mouseMove(viewport, middle + QPoint(20, 0))
    QTest.mouseRelease(viewport, LEFT, pos=middle + QPoint(20, 0))
    assert user.state.settings.start != "wrong"


def test_a_stray_point_shows_among_later_ones_of_the_other_class(user):
    user.given(Dataset([[0, 0], *[[0, 0]] * 9, [-5, -4], [5, 4]], [0, *[1] * 9, 0, 1]))
    user.show(layers=frozenset({"points"}))
    user.settle()
    assert bytes(user.colour_at((0, 0)).tolist()).hex() == LIGHT.classes[0][1:]


@pytest.mark.parametrize("stretch", [[1, 2], [1, 1000], [0.1]])
def test_raw_training_is_mapped_in_theta(stretch):
    run = Run(Dataset(exam().points[:, : len(stretch)] * stretch, exam().labels), raw=True)
    best = run.solve()
    landscape = Landscape(run.problem, best.logit, run.track())
    summit = landscape.project(best.logit)
    np.testing.assert_allclose(summit / landscape.units, best.logit.weights[[1, 2 if stretch[1:] else 0]])
    np.testing.assert_allclose(landscape.logit_at(*summit).weights, best.logit.weights, rtol=1e-3)
    assert landscape.height_at(summit[None])[0] == pytest.approx(best.ceiling, rel=1e-4)
