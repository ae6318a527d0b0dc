"""Among many points the window answers first, and the fits follow."""

import threading

import numpy as np

from lrviz.core.model.logit import Logit
from lrviz.ui.views.canvas import pair
from tests.ui.user import position_of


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
