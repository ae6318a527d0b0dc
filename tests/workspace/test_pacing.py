"""How fast a run plays."""

import numpy as np
import pytest

from lrviz.core import Dataset, Run, accuracy, line_gap
from lrviz.workspace.pacing import Playhead
from tests.samples import exam


@pytest.mark.parametrize("unit", [1e-6, 1, 1e9])
def test_playing_starts_wrong_swings_smoothly_and_ends_in_about_ten_seconds(unit):
    data = Dataset(exam().points * [unit, 1], exam().labels)
    run = Run(data, start="wrong")
    playhead, angles = Playhead(run, run.first), []
    assert accuracy(run.first.logit, data) < 0.5
    while not playhead.finished:
        angles.append(line_gap(playhead.logit, run.solve().logit, run.problem.generative.gaussians).angle)
        playhead.advance(1 / 60)
    assert np.abs(np.diff(angles)).max() < 2
    assert 1.5 < np.argmax(np.array(angles) < 10) / 60 < 3.5
    assert 4 < len(angles) / 60 < 12
