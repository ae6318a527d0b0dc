"""What a step makes of each point."""

import numpy as np
import pytest

from lrviz.core import (
    Run,
    fit_logistic,
)
from lrviz.core.training.pointwise import along_score, shares
from tests.samples import exam


@pytest.mark.parametrize("options", [{}, {"raw": True, "sum": True}, {"optimizer": "stochastic", "holdout": 0.3}])
def test_the_points_shares_add_up_to_the_gradient(options):
    data = exam()
    step = Run(data, features="quadratic", start="wrong", **options).seek(3)
    parts = shares(step, data, np.arange(100))
    np.testing.assert_allclose(parts.gradients.sum(axis=0), step.own_gradient, rtol=1e-9)
    np.testing.assert_allclose(parts.residuals, data.labels - parts.probabilities, atol=1e-15)


def test_lines_along_the_score_are_least_squares():
    data, logit = exam(), fit_logistic(exam()).logit
    axis = along_score(logit, data)
    np.testing.assert_allclose(axis.line[::-1], np.polyfit(axis.scores, data.labels, 1))
