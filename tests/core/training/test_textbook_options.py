import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core import (
    Dataset,
    InputError,
    Logit,
    Recipe,
    Run,
    Settings,
    check_assumptions,
    fit_gnb,
    fit_logistic,
    generate,
    learning_curves,
    line_gap,
    resample,
    sigmoid,
)


def disc(features=2):
    random = np.random.default_rng(3)
    points = random.uniform(-1, 1, (120, features))
    return Dataset(points, random.random(120) < sigmoid(3 - 7 * (points**2).sum(axis=1)))


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize(("degree", "l2"), [(6, 1), (6, 100), (8, 0.1)])
def test_high_degrees_are_scikit_learns(features, degree, l2):
    data = disc(features)
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(data.points)
    expected = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-12).fit(terms, data.labels)
    weights = fit_logistic(data, features=degree, raw=True, l2=l2).logit.weights
    np.testing.assert_allclose(weights, [*expected.intercept_, *expected.coef_[0]], atol=1e-7)
    assert Run(data, features=degree, raw=True, l2=l2, start=weights.tolist()).finish().index == 0


def test_a_degree_names_its_features():
    assert [Settings(features=degree).features for degree in (1, "2", 6)] == ["linear", "quadratic", "6"]
    with pytest.raises(InputError, match="Features"):
        Settings(features=9)


@pytest.mark.parametrize(("unit", "raw"), [(1e40, False), (1e-40, False), (1e15, True)])
def test_powers_that_would_overflow_are_refused_by_name(unit, raw):
    with pytest.raises(InputError, match="“x₂” are too large or too small for degree 8"):
        Run(Dataset(disc().points * [1, unit], disc().labels), features=8, raw=raw)


@pytest.mark.parametrize("degree", [2, 3])
def test_a_constant_feature_takes_no_weight_under_a_raw_penalty(degree):
    alone = disc(1)
    both = Dataset(np.c_[alone.points, np.full(len(alone), 3.0)], alone.labels)
    logit = fit_logistic(both, features=degree, raw=True, l2=1).logit
    has_x2 = logit.basis.exponents[:, 1] > 0
    assert not logit.weights[has_x2].any()
    assert logit.weights[~has_x2] == pytest.approx(fit_logistic(alone, features=degree, raw=True, l2=1).logit.weights)


def test_unbiased_variances_divide_by_one_less():
    data = disc()
    own = [np.cov(data.columns[:, data.labels == label]) for label in (0, 1)]
    pooled = sum((count - 1) * matrix for count, matrix in zip(data.class_counts, own, strict=True)) / (len(data) - 2)
    np.testing.assert_allclose(fit_gnb(data, "qda", unbiased=True).gaussians.covariances, own)
    run = Run(data, generative="lda")
    assert not np.allclose(run.problem.generative.gaussians.covariances[0], pooled)
    np.testing.assert_allclose(run.with_comparison(unbiased=True).problem.generative.gaussians.covariances[0], pooled)


def test_steps_in_order_are_the_textbooks_loop():
    data, theta = disc(), np.ones(3)
    for row in [*range(120), *range(30)]:
        x = np.append(1, data.points[row])
        theta += 0.01 * (data.labels[row] - sigmoid(theta @ x)) * x
    options = {"batch_size": 1, "in_order": True, "raw": True, "learning_rate": 0.01, "start": [1, 1, 1], "steps": 150}
    assert Run(data, optimizer="stochastic", **options).finish().logit.weights == pytest.approx(theta)


def test_the_true_error_of_a_polynomial_is_that_of_a_large_sample():
    recipe = Recipe(count=60, correlation=0.5)
    logit = fit_logistic(generate(recipe), features=6, l2=0.01).logit
    many = generate(Recipe(count=400_000, correlation=0.5, seed=1))
    assert recipe.source.error(logit) == pytest.approx((logit.predict(many.points) != many.labels).mean(), abs=2e-3)
    line = recipe.source.bayes
    padded = Logit(line.weights_in(line.frame, logit.basis), line.frame)
    assert recipe.source.error(padded) == pytest.approx(recipe.source.bayes_error, abs=1e-3)


def test_the_true_error_of_a_polynomial_among_rings_is_that_of_a_large_sample():
    recipe = Recipe(count=30, shape="rings")
    logit, many = fit_logistic(generate(recipe), features=6, l2=0.1).logit, generate(recipe, count=400_000, seed=1)
    assert recipe.source.error(logit) == pytest.approx((logit.predict(many.points) != many.labels).mean(), abs=2e-3)


@pytest.mark.parametrize(("features", "degree"), [(1, 1), (1, 8), (2, 6)])
def test_no_study_sees_the_test_points(features, degree):
    plain = disc(features)
    points, labels = np.vstack([plain.points, plain.points + 5]), np.tile(plain.labels, 2)
    tested, settings = Dataset(points, labels, test=np.arange(240) >= 120), Settings(features=degree, l2=1)
    assert check_assumptions(tested, settings) == check_assumptions(plain, settings)
    for study in (
        lambda data: fit_gnb(data).logit.weights,
        lambda data: resample(data, settings, repeats=1)[0][0].weights,
        lambda data: learning_curves(data, features=degree, repeats=3).logistic,
    ):
        np.testing.assert_array_equal(study(tested), study(plain))


def test_the_offset_is_between_the_boundaries_at_the_threshold():
    classes = fit_gnb(disc(1)).gaussians
    gap = line_gap(Logit.from_weights([0, 1], 1), Logit.from_weights([0, 2], 1), classes, threshold=0.2)
    assert gap.offset == pytest.approx(np.log(4) / 2 / classes.deviations[0, 0])


def test_starting_weights_must_have_the_datas_features():
    with pytest.raises(InputError, match="another number of features"):
        Run(disc(1), start=Logit.from_weights([1, 2, 3]))
