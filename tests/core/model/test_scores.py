"""The scores, against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, log_loss

from lrviz.core import (
    fit_logistic,
    scores,
)
from tests.samples import exam


def test_scores_equal_scikit_learn():
    data, logit = exam(), fit_logistic(exam()).logit
    result, chances = scores(logit, data), logit.probability(data.points)
    assert result.log_loss == pytest.approx(log_loss(data.labels, chances))
    assert result.confusion == confusion_matrix(data.labels, chances >= 0.5).tolist()
    assert result.accuracy == np.trace(result.confusion) / 100
