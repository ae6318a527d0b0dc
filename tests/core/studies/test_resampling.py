"""Fits to many samples."""

import numpy as np

from lrviz.core import (
    fit_logistic,
    resample,
)
from tests.samples import exam


def test_bootstrap_boundaries_scatter_around_the_fit():
    slopes = np.array([logistic.coef for logistic, _ in resample(exam(400), repeats=60)])
    np.testing.assert_allclose(np.median(slopes, axis=0), fit_logistic(exam(400)).logit.coef, rtol=0.1)
    assert (slopes.std(axis=0) > 0.005).all()
