"""The landscape, against a search for each intercept."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from lrviz.core import (
    Logit,
    Run,
    log_likelihood,
)
from lrviz.core.studies.landscape import Landscape
from tests.samples import exam


def test_the_landscape_has_the_best_intercept_for_each_pair_of_slopes():
    data = exam()
    run = Run(data, start="wrong")
    landscape = Landscape(run.problem, run.solve().logit, run.first.logit)
    for row, column in ((0, 0), (20, 9), (36, 30)):
        slopes = np.array([landscape.across[column], landscape.up[row]]) / data.points.std(axis=0)
        best = minimize_scalar(lambda b, slopes=slopes: -log_likelihood(Logit.from_weights([b, *slopes]), data))
        assert landscape.heights[row, column] == pytest.approx(-best.fun, rel=1e-6)
    peak = landscape.logit_at(*landscape.project(run.optimum.logit))
    np.testing.assert_allclose(peak.weights, run.optimum.logit.weights, rtol=1e-4)
