"""How fast a run plays."""

import numpy as np
import pytest

from lrviz.core import Dataset, Run, accuracy, line_gap
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import generate
from lrviz.core.training.optimum import Status
from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.workspace.pacing import Playhead
from tests.samples import exam


@pytest.mark.parametrize("unit", [1e-6, 1, 1e9])
def test_playing_starts_wrong_swings_smoothly_and_ends_in_about_ten_seconds(unit):
    data = Dataset(exam().points * [unit, 1], exam().labels)
    run = Run(data, WINDOW_DEFAULTS)
    playhead, angles = Playhead(run, run.first), []
    assert accuracy(run.first.logit, data) < 0.5
    while not playhead.finished:
        angles.append(line_gap(playhead.logit, run.solve().logit, run.problem.generative.gaussians).angle)
        playhead.advance(1 / 60)
    assert np.abs(np.diff(angles)).max() < 2
    assert 1.5 < np.argmax(np.array(angles) < 10) / 60 < 3.5
    assert 4 < len(angles) / 60 < 12


def random_data(seed):
    random = np.random.default_rng(seed)
    labels = np.arange(random.integers(30, 300)) % random.integers(2, 5) == 0
    points = random.normal(size=(len(labels), 2)) + labels[:, None] * random.normal(size=2)
    mixed = points @ [[1, random.uniform(-1, 1)], [0, 1]]
    return Dataset(mixed * 10 ** random.uniform(-3, 3, 2) + random.normal(size=2), labels)


def seconds_to_play(run):
    playhead, seconds = Playhead(run, run.first), 0
    while not playhead.finished:
        playhead.advance(0.1)
        seconds += 0.1
    return seconds


@pytest.mark.parametrize("case", [*range(25), *EXAMPLES])
def test_the_windows_steps_are_small_and_arrive_about_as_soon_as_full_ones(case):
    data = generate(EXAMPLES[case].recipe) if case in EXAMPLES else random_data(case)
    gentle, full = Run(data, WINDOW_DEFAULTS, steps=5000), Run(data, start="wrong", steps=5000)
    seconds = seconds_to_play(gentle), seconds_to_play(full)
    assert seconds[0] < seconds[1] + 2
    assert gentle.ending is full.ending or full.ending is not Status.CONVERGED
    track = gentle.track()
    assert (np.diff(track.heights) > -1e-9).all()
    if len(data.columns) == 2:
        slopes = track.logits.weights[:, 1:] * data.points.std(axis=0) @ [1, 1j]
        assert np.abs(np.angle(slopes[1:] / slopes[:-1], deg=True)).max() < 10


def test_only_the_windows_automatic_rate_warms_up():
    full = Run(exam()).first.rate
    gentle = Run(exam(), WINDOW_DEFAULTS)
    assert (gentle.first.rate <= full / 8, gentle.seek(40).rate) == (True, full)
    assert Run(exam(), WINDOW_DEFAULTS, learning_rate=3).first.rate == 3
    assert "warm_up" not in Run(exam()).settings.as_dict()
