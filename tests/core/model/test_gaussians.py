import numpy as np
import pytest
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from lrviz.core import Dataset, InputError, Recipe, fit_gnb, fit_logistic, generate
from lrviz.core.model.gaussians import VARIANTS
from tests.samples import exam


def test_gnb_equals_bayes_rule_from_the_densities():
    data = exam()
    means = np.array([data.points[data.labels == label].mean(axis=0) for label in (0, 1)])
    deviations = np.sqrt(((data.points - means[data.labels]) ** 2).mean(axis=0))
    joint = [np.mean(data.labels == k) * norm.pdf(data.points, means[k], deviations).prod(axis=1) for k in (0, 1)]
    np.testing.assert_allclose(fit_gnb(data).logit.probability(data.points), joint[1] / sum(joint), rtol=1e-10)


@pytest.mark.parametrize(
    ("kind", "reference"),
    [
        ("gnb-per-class", GaussianNB(var_smoothing=0)),
        ("lda", LinearDiscriminantAnalysis(solver="lsqr")),
        ("qda", QuadraticDiscriminantAnalysis()),
    ],
)
def test_variants_equal_scikit_learn(kind, reference):
    data = exam()
    expected = reference.fit(data.points, data.labels).predict_proba(data.points)[:, 1]
    np.testing.assert_allclose(fit_gnb(data, kind).logit.probability(data.points), expected, rtol=1e-8)


def test_the_two_routes_meet_as_the_sample_grows():
    def gap(count):
        samples = (generate(count=count, seed=seed) for seed in range(5))
        return np.mean(
            [np.linalg.norm(fit_logistic(data).logit.weights - fit_gnb(data).logit.weights) for data in samples]
        )

    small, medium, large = gap(100), gap(3000), gap(100_000)
    assert small > 3 * medium > 9 * large
    np.testing.assert_allclose(fit_gnb(generate(count=100_000)).logit.weights, Recipe().source.bayes.weights, atol=0.05)


@pytest.mark.parametrize("kind", VARIANTS)
@pytest.mark.parametrize("points", [[[0, 0], [1, 1]], [[2, 2], [2, 2]], [[0, 5], [1e-30, 5]]])
def test_one_point_in_each_class_gives_finite_probabilities(kind, points):
    chances = fit_gnb(Dataset(points, [0, 1]), kind).logit.probability(points)
    assert chances.tolist() == pytest.approx([0.5, 0.5] if points[0] == points[1] else [0, 1])


@pytest.mark.parametrize("kind", ["gnb-per-class", "qda"])
def test_a_prior_of_ones_own_equals_scikit_learn(kind):
    data, priors = exam(), [0.8, 0.2]
    reference = (
        QuadraticDiscriminantAnalysis(priors=priors) if kind == "qda" else GaussianNB(priors=priors, var_smoothing=0)
    )
    expected = reference.fit(data.points, data.labels).predict_proba(data.points)[:, 1]
    np.testing.assert_allclose(fit_gnb(data, kind, prior=0.2).logit.probability(data.points), expected, rtol=1e-8)


def test_one_class_is_refused_by_name():
    with pytest.raises(InputError, match="none of class “ill”"):
        fit_gnb(Dataset([[0, 0]], [0], class_names=["well", "ill"]))
