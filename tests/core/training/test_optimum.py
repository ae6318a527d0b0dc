"""The exact fit, against statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lrviz.core import Dataset, accuracy, fit_gnb, fit_logistic
from lrviz.core.training.problem import Problem
from lrviz.core.training.settings import Settings
from tests.samples import exam


def statsmodels_fit(data):
    return sm.Logit(data.labels, sm.add_constant(data.points)).fit(disp=0, tol=1e-10)


@pytest.mark.parametrize("count", [30, 200, 10_000, 250_000])
@pytest.mark.parametrize("seed", range(3))
def test_weights_equal_statsmodels(count, seed):
    data = exam(count, seed)
    fit, reference = fit_logistic(data), statsmodels_fit(data)
    assert fit.status == "converged"
    np.testing.assert_allclose(fit.logit.weights, reference.params, rtol=1e-7)
    assert fit.log_likelihood == pytest.approx(reference.llf, rel=1e-10)


@pytest.mark.parametrize("kind", ["sorted", "rare", "every seventh", "nearly collinear", "outlier"])
def test_awkward_large_sets_equal_statsmodels(kind):
    data = exam(60_000)
    points, labels = data.points.copy(), data.labels.copy()
    if kind == "sorted":
        points, labels = points[np.argsort(labels)], np.sort(labels)
    elif kind == "rare":
        labels[200:] = 0
    elif kind == "every seventh":
        labels[::7] = 0
    elif kind == "nearly collinear":
        points[:, 1] = points[:, 0] + 1e-3 * points[:, 1]
    else:
        points[1], labels[1] = (3000, 2000), 1
    data = Dataset(points, labels)
    np.testing.assert_allclose(fit_logistic(data).logit.weights, statsmodels_fit(data).params, rtol=1e-6)


@pytest.mark.parametrize("l2", [0, 0.1, 10])
@pytest.mark.parametrize("features", ["linear", "quadratic"])
def test_penalised_and_quadratic_fits_equal_scikit_learn(l2, features):
    data = exam(150)
    model = LogisticRegression(C=1 / l2 if l2 else 1e15, solver="newton-cholesky", tol=1e-12)
    expand = [PolynomialFeatures(2, include_bias=False), StandardScaler()] if features == "quadratic" else []
    reference = make_pipeline(StandardScaler(), *expand, model).fit(data.points, data.labels)
    logit = fit_logistic(data, l2=l2, features=features).logit
    np.testing.assert_allclose(logit.score(data.points), reference.decision_function(data.points), atol=1e-7)


def test_a_raw_penalty_equals_scikit_learn():
    data = exam()
    reference = LogisticRegression(C=0.01, solver="newton-cholesky", tol=1e-12).fit(data.points, data.labels)
    weights = fit_logistic(data, l2=100, raw=True).logit.weights
    np.testing.assert_allclose(weights, [*reference.intercept_, *reference.coef_[0]], rtol=1e-7)


@given(
    powers=st.tuples(st.integers(-40, 40), st.integers(-40, 40)),
    offset=st.sampled_from([0, -1e3, 1e7]),
    features=st.sampled_from(["linear", "quadratic"]),
)
def test_units_and_offsets_change_no_probability(powers, offset, features):
    data = exam()
    moved = Dataset((data.points + offset) * 10.0 ** np.array(powers), data.labels)
    for fit in (lambda d: fit_logistic(d, features=features), fit_gnb, lambda d: fit_gnb(d, "qda")):
        expected = fit(data).logit.probability(data.points)
        np.testing.assert_allclose(fit(moved).logit.probability(moved.points), expected, atol=1e-7)


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.booleans()), min_size=2, max_size=12))
def test_separable_is_said_exactly_when_no_maximiser_exists(rows):
    table = np.array([*rows, (0, 0, True), (1, 1, False)], dtype=float)
    signed = np.column_stack([np.ones(len(table)), table[:, :2]]) * (2 * table[:, 2:] - 1)
    margin = -linprog(-signed.sum(axis=0), A_ub=-signed, b_ub=np.zeros(len(table)), bounds=(-1, 1)).fun
    fit = fit_logistic(Dataset(table[:, :2], table[:, 2]))
    assert fit.status == ("separable" if margin > 1e-7 else "converged")
    assert np.isfinite(fit.logit.weights).all()


def test_a_separable_fit_separates():
    data = Dataset(exam().points, exam().points @ [1, 1] > 130)
    assert (fit_logistic(data).status, accuracy(fit_logistic(data).logit, data)) == ("separable", 1)
    assert fit_logistic(data, l2=0.01).status == "converged"


def test_a_constant_column_gets_weight_zero():
    data = exam()
    flat = Dataset(np.column_stack([data.points[:, 0], np.full(100, 7.1)]), data.labels, ["mark", "flat"])
    alone = sm.Logit(data.labels, sm.add_constant(data.points[:, 0])).fit(disp=0).params
    np.testing.assert_allclose(fit_logistic(flat).logit.weights, [*alone, 0], rtol=1e-7)
    assert fit_gnb(flat).logit.coef[1] == 0
    assert Problem(flat, Settings()).train.constant.tolist() == [False, True]


def test_collinear_columns_fit_and_are_known_as_such():
    data = exam()
    twice = Dataset(data.points[:, [0, 0]] * [1, 1.8] + [0, 32], data.labels)
    alone = sm.Logit(data.labels, sm.add_constant(data.points[:, 0])).fit(disp=0)
    np.testing.assert_allclose(fit_logistic(twice).logit.probability(twice.points), alone.predict(), atol=1e-8)
    assert Problem(twice, Settings()).is_collinear


def test_one_far_point_makes_nothing_collinear():
    data = Dataset([*exam().points, (1e10, 1e10)], [*exam().labels, 1])
    assert not Problem(data, Settings()).is_collinear
    np.testing.assert_allclose(fit_logistic(data).logit.weights, fit_logistic(exam()).logit.weights, rtol=1e-6)
