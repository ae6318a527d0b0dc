"""What is climbed, and the numbers that are shown about it."""

import numpy as np
import pytest

from lrviz.core.dataset import Dataset
from lrviz.core.run import Run


def overlapping(count=80):
    random = np.random.default_rng(4)
    labels = np.arange(count) % 2
    return Dataset((random.normal(size=(count, 2)) + labels[:, None]) * [3, 20] + [10, -50], labels)


@pytest.mark.parametrize("raw", [False, True])
def test_the_track_is_the_likelihood_less_the_penalty_and_never_falls(raw):
    run = Run(overlapping(), l2=30.0, raw=raw, start="gnb", steps=200)
    expected = [step.log_likelihood - 15 * np.sum(step.trained_weights[1:] ** 2) for step in run]
    assert run.track().heights == pytest.approx(expected)
    assert np.diff(run.track().heights).min() > -1e-9
