"""A million points take 17 MB and their run 24 MB more, so nothing may hold on to one that is outdated."""

import gc
import weakref

import pytest

from lrviz.core import Recipe, Run, generate
from lrviz.ui.feed import INSTANT
from lrviz.ui.views.registry import PAGES


@pytest.mark.parametrize("view", PAGES)
def test_a_hidden_view_lets_go_of_earlier_points(user, view):
    user.given(generate(Recipe(count=INSTANT + 1)))
    user.click((0, 0))  # undo keeps the points as they arrived
    user.menu(f"view_{view}")
    earlier = [weakref.ref(each) for each in (user.state.data, user.state.run.problem.objective)]
    user.menu("view_steps" if view == "bells" else "view_bells")
    user.click((1, 1))
    user.window.recovery.work.sync()  # which is due a moment later, and lets go of the last copy
    gc.collect()
    assert [each() for each in earlier] == [None, None]


def test_a_slides_picture_leaves_no_run_behind(user):
    user.given(generate(Recipe(count=INSTANT + 1)))
    gc.collect()
    gc.disable()
    try:
        user.press("A")
        runs = [each for each in gc.get_objects() if isinstance(each, Run) and each.data is user.state.data]
    finally:
        gc.enable()
    assert runs == [user.state.run]
