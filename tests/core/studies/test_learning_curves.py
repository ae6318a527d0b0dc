"""Test error against training size."""

import numpy as np
import pytest

from lrviz.core import (
    Dataset,
    InputError,
    Recipe,
    learning_curves,
)
from tests.samples import exam


def test_the_learning_curves_cross():
    curves = learning_curves(Recipe(correlation=0.1).placed(2, 0), dimensions=20, sizes=(30, 1000), repeats=300)
    assert curves.generative.mean(axis=0) == pytest.approx([0.270, 0.235], abs=0.008)
    assert curves.logistic.mean(axis=0) == pytest.approx([0.294, 0.203], abs=0.008)
    assert curves.logistic.min() > curves.bayes_error


def test_learning_curves_of_loaded_data_test_on_unseen_points():
    noise = Dataset(exam(80).points, np.arange(80) % 2)
    curves = learning_curves(noise, repeats=200)
    assert (curves.sizes[-1], curves.bayes_error) == (60, None)
    assert curves.logistic.mean() > 0.47
    assert learning_curves(exam(400), repeats=50).logistic[:, -1].mean() < 0.22


def test_learning_curves_can_be_cancelled_and_refuse_too_few_points():
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learning_curves(Recipe(), progress=cancel)
    with pytest.raises(InputError, match="at least 8 points"):
        learning_curves(exam(6))
