"""Any degree, with one feature or two, against scikit-learn."""

from dataclasses import dataclass

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lrviz.core import Dataset, InputError, Logit, Run, Settings, accuracy, fit_logistic
from lrviz.core.training.problem import Problem
from tests.samples import exam

every_shape = pytest.mark.parametrize(("features", "degree"), [(d, n) for d in (1, 2) for n in (1, 2, 3, 5, 8)])


def of_degree(degree, **options):
    @dataclass(frozen=True)
    class OfDegree(Settings):
        @property
        def degree(self):
            return degree

    return OfDegree(**options)


def marks(features):
    return Dataset(exam(400).points[:, :features], exam(400).labels)


def expansion(degree):
    return [StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()]


def classifier(l2):
    return LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12)


@every_shape
def test_standardised_training_equals_the_pipeline(features, degree):
    data = marks(features)
    reference = make_pipeline(*expansion(degree), classifier(0.5)).fit(data.points, data.labels)
    run = Run(data, of_degree(degree, l2=0.5, optimizer="newton", start="wrong"))
    last = run.finish()
    assert run.ending == "converged"
    assert last.trained_weights == pytest.approx([*reference[-1].intercept_, *reference[-1].coef_[0]], abs=1e-6)
    own_units = PolynomialFeatures(degree).fit_transform(data.points) @ last.logit.weights
    assert own_units == pytest.approx(reference.decision_function(data.points), abs=1e-5)


@every_shape
def test_raw_training_equals_scikit_learn(features, degree):
    data = Dataset(marks(features).points / 40 - 1.3, marks(features).labels)
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(data.points)
    reference = classifier(2).fit(terms, data.labels)
    fit = fit_logistic(data, of_degree(degree, l2=2, raw=True))
    assert fit.status == "converged"
    assert fit.logit.weights == pytest.approx([*reference.intercept_, *reference.coef_[0]], abs=1e-6)


@every_shape
def test_the_wrong_start_is_a_line_that_the_default_rate_climbs_from(features, degree):
    data = marks(features)
    run = Run(data, of_degree(degree, start="wrong", steps=10))
    assert not run.first.logit.weights[features + 1 :].any()
    assert accuracy(run.first.logit, data) < 0.5
    run.finish()
    assert np.diff(run.track().heights).min() > 0


@pytest.mark.parametrize("degree", [2, 3, 8])
def test_every_term_of_a_constant_feature_has_weight_zero(degree):
    alone = Dataset(marks(1).points / 40 - 1.3, marks(1).labels)
    data = Dataset(np.column_stack([alone.points, np.full(400, 7.1)]), alone.labels)
    settings = of_degree(degree, l2=1)
    logit = fit_logistic(data, settings).logit
    uses_constant = logit.basis.exponents[:, 1] > 0
    assert not logit.weights[uses_constant].any()
    assert logit.weights[~uses_constant] == pytest.approx(fit_logistic(alone, settings).logit.weights, abs=1e-6)
    assert not Problem(data, settings).is_collinear
    raw = Run(data, of_degree(degree, raw=True, start="wrong")).seek(5)
    assert not raw.logit.weights[uses_constant].any()


@pytest.mark.parametrize("degree", [3, 8])
def test_even_powers_of_a_balanced_flag_never_vary(degree):
    data = Dataset(np.column_stack([marks(1).points, np.tile([0.1, 0.7], 200)]), marks(1).labels)
    problem = Problem(data, of_degree(degree))
    first, second = problem.basis.exponents[1:].T
    pinned = ~problem.standardised.to_frame[1:].any(axis=1)
    assert pinned.tolist() == ((first == 0) & (second % 2 == 0)).tolist()


@pytest.mark.parametrize("degree", [2, 3, 8])
def test_terms_are_collinear_exactly_when_a_feature_has_too_few_values(degree):
    for values in (degree, degree + 1):
        data = Dataset((np.arange(400) % values)[:, None] * 0.3, marks(1).labels)
        assert Problem(data, of_degree(degree)).is_collinear == (values == degree)


@every_shape
def test_skewed_features_are_not_collinear(features, degree):
    data = Dataset(np.random.default_rng(0).lognormal(size=(400, features)), marks(1).labels)
    assert not Problem(data, of_degree(degree)).is_collinear


def test_starting_weights_may_have_any_degree_up_to_that_of_the_features():
    cubic = [1, 0.1, 0.01, -0.001]
    assert Run(marks(1), of_degree(5, start=cubic)).first.logit.weights == pytest.approx([*cubic, 0, 0])
    with pytest.raises(InputError, match="terms of degree 3"):
        Run(marks(1), features="quadratic", start=Logit.from_weights(cubic, features=1))


def test_a_far_point_has_a_finite_score_at_any_degree():
    assert np.isfinite(fit_logistic(marks(2), of_degree(8, l2=1)).logit.score([1e50, -1e50]))
