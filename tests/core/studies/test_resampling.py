"""Fits to many samples."""

import numpy as np

from lrviz.core import (
    fit_logistic,
    resample,
)
from lrviz.core.studies.resampling import resampled_pairs
from tests.samples import exam


def test_bootstrap_boundaries_scatter_around_the_fit():
    slopes = np.array([logistic.coef for logistic, _ in resample(exam(400), repeats=60)])
    np.testing.assert_allclose(np.median(slopes, axis=0), fit_logistic(exam(400)).logit.coef, rtol=0.1)
    assert (slopes.std(axis=0) > 0.005).all()


def test_the_first_pair_comes_before_the_others_are_fitted():
    shares = []
    logistic, _generative = next(resampled_pairs(exam(100), progress=shares.append))
    assert set(shares) == {0}
    assert np.array_equal(logistic.weights, resample(exam(100), repeats=2)[0][0].weights)
