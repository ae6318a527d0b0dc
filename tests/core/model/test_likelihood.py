"""ℓ and its derivatives, against the formulas as written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrviz.core import Logit, log_likelihood, log_likelihood_gradient
from tests.samples import exam


@given(st.lists(st.floats(-0.2, 0.2), min_size=3, max_size=3))
def test_the_gradient_matches_finite_differences(weights):
    data, step = exam(40), 1e-6

    def height(change):
        return log_likelihood(Logit.from_weights(weights + change), data)

    slopes = [(height(step * unit) - height(-step * unit)) / (2 * step) for unit in np.eye(3)]
    np.testing.assert_allclose(log_likelihood_gradient(weights, data), slopes, rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize("size", [1e3, 1e30, 1e100])
def test_huge_scores_stay_finite(size):
    data, logit = exam(), Logit.from_weights([0, size, -size])
    wrong = np.maximum(logit.score(data.points) * (1 - 2 * data.labels), 0)
    assert log_likelihood(logit, data) == pytest.approx(-wrong.sum())
    assert np.isfinite(log_likelihood_gradient(logit, data)).all()
