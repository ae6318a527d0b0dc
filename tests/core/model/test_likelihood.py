"""ℓ and its derivatives, against the formulas as written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core import Dataset, Logit, log_likelihood, log_likelihood_gradient
from lrviz.core.matrices import outer_sum
from lrviz.core.model.basis import Basis
from lrviz.core.model.likelihood import Objective, signed_terms
from lrviz.core.model.logit import Frame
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


@pytest.mark.parametrize("basis", [Basis(1, 1), Basis(2, 1), Basis(2, 2), Basis(1, 8), Basis(2, 8)], ids=str)
def test_the_fast_form_equals_the_formulas_as_written(basis):
    random = np.random.default_rng(0)
    data = Dataset(random.uniform(-1, 1, (9000, basis.features)), random.integers(2, size=9000))
    theta, frame = random.normal(size=len(basis)), Frame.plain(basis.features)
    x, y = PolynomialFeatures(basis.degree).fit_transform(data.points), data.labels
    h = expit(x @ theta)
    ell, gradient = np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)), (y - h) @ x
    fast = Objective(signed_terms(data.columns, y, frame, basis)).at(theta, curvature=True)
    assert [fast.log_likelihood, log_likelihood(Logit(theta, frame), data)] == pytest.approx([ell, ell])
    assert fast.gradient == pytest.approx(gradient)
    assert log_likelihood_gradient(Logit(theta, frame), data) == pytest.approx(gradient)
    assert fast.curvature == pytest.approx(x.T * h * (1 - h) @ x)


@pytest.mark.parametrize("shape", [(28, 0), (28, 1000), (3, 45, 301), (100, 70)])
def test_a_sum_of_outer_products_is_the_same_in_pieces(shape):
    left, right = np.random.default_rng(0).random((2, *shape))
    np.testing.assert_allclose(outer_sum(left, right), np.einsum("...im,...jm->...ij", left, right), rtol=1e-12)


@pytest.mark.parametrize("count", [1600, 130_001])
@pytest.mark.parametrize("typical", [-30, -6, 0, 60])
def test_many_points_keep_their_digits_whether_all_right_or_all_wrong(count, typical):
    signed = np.vstack([np.ones(count), np.random.default_rng(0).uniform(-1, 1, count)])
    theta = np.array([typical, 2.0])
    u, at = theta @ signed, Objective(signed).at(theta, curvature=True)
    np.testing.assert_allclose(at.log_likelihood, -np.logaddexp(0, u).sum(), rtol=1e-14)
    np.testing.assert_allclose(at.gradient, -signed @ expit(u), rtol=1e-10)
    np.testing.assert_allclose(at.curvature, signed * expit(u) * expit(-u) @ signed.T, rtol=1e-10)


def test_the_rough_gradient_is_near_the_true_one():
    signed = np.vstack([np.ones(500), np.random.default_rng(0).uniform(-1, 1, 500)])
    objective, theta = Objective(signed, penalty=np.array([[0.0], [0.5]])), np.array([1.0, 200.0])
    np.testing.assert_allclose(objective.rough_gradient(theta), objective.at(theta).gradient, rtol=1e-6)
