"""A fault in a view is reported, and never ends the program. A view only reads."""

import math

import pytest
from PySide6.QtWidgets import QWidget

from lrviz.ui.feed import Follower
from lrviz.ui.layers import LAYERS
from lrviz.ui.views.registry import PAGES
from lrviz.workspace.changes import Change


def test_a_view_that_fails_as_it_is_shown_is_reported(user, qtbot):
    view = QWidget(user.window)
    Follower(view, user.window.store, Change.DATA, lambda change: math.log(0))
    with qtbot.captureExceptions() as caught:
        view.show()
    assert [kind for kind, _error, _traceback in caught] == [ValueError]


def test_a_view_that_arrives_with_fewer_points_forgets_the_old_ones(user):
    user.menu("view_sigmoid")
    user.press("A")
    user.click((3, -2))
    user.menu("view_bells")
    user.press("Right")
    user.menu("first_slide")
    assert (user.window.view("sigmoid").isVisible(), len(user.state.data), user.notice) == (True, 300, "")


@pytest.mark.parametrize("optimizer", ["gradient", "stochastic"])
def test_no_view_takes_the_run_further(user, optimizer):
    user.choose("optimizer", optimizer)
    user.show(layers=frozenset(LAYERS) - {"resample"})
    user.press("Right", "Right")
    run, head = user.state.run, user.state.run.head
    for page in PAGES:
        user.menu(f"view_{page}")
        user.store.set_theme(user.store.theme)  # which has every view refresh
        user.settle()
        user.window.grab()
        assert (user.state.run, run.head, head.index) == (run, head, 2), page
