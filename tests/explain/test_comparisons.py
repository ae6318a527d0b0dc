"""The sentences about two models speak of the boundaries that are drawn."""

import numpy as np

from lrviz.core import Dataset, Gaussians, Logit, Run
from lrviz.explain.comparisons import describe_gap, gap_at_a_glance


def test_the_boundaries_are_compared_at_the_threshold():
    unit_bells = Gaussians(np.asarray(0.5), np.array([[-1.0, 0], [1, 0]]), np.array([np.eye(2), np.eye(2)]))
    steep, gentle = Logit.from_weights([0, 2, 0]), Logit.from_weights([0, 1, 0])
    compared = steep, gentle, unit_bells, Dataset([[-1, 0], [1, 0]], [0, 1])
    assert gap_at_a_glance(*compared)[0] == "The lines nearly coincide."
    # P = 0.8 where the score is ln 4: at x₁ = 0.69 for one and at 1.39 for the other.
    assert gap_at_a_glance(*compared, threshold=0.8)[0] == "The lines run side by side."
    assert "0.0° and 0.69 standard deviations apart" in describe_gap(*compared, threshold=0.8)


def test_a_steep_s_is_not_called_flat_beside_a_steeper_one():
    data = Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, 0])
    run = Run(data, raw=True, sum=True, steps=500)
    fit = run.problem.generative
    sentences = gap_at_a_glance(run.finish().logit, fit.logit, fit.gaussians, data)
    assert sentences[1] == "The generative S is over 100 times as steep."
