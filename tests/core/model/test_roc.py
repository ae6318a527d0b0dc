import numpy as np
import pytest
from sklearn import metrics

from lrviz.core import Dataset, InputError, Logit, accuracy, roc_curve, scores

MODEL = Logit.from_weights([-0.3, 0.7, 0.31])


def tied_points(seed):
    random = np.random.default_rng(seed)
    points = random.integers(-2, 3, (203 + seed, 2)) / 1.7
    return Dataset(points, random.random(len(points)) < MODEL.probability(points))


@pytest.mark.parametrize("seed", range(8))
def test_the_curve_and_its_area_are_scikit_learns_with_ties(seed):
    data = tied_points(seed)
    score = -0.3 + 0.7 * data.columns[0] + 0.31 * data.columns[1]
    false_rates, true_rates, cuts = metrics.roc_curve(data.labels, score, drop_intermediate=False)
    roc = roc_curve(MODEL, data)
    assert roc.false_positive_rates == pytest.approx(false_rates)
    assert roc.true_positive_rates == pytest.approx(true_rates)
    assert roc.scores == pytest.approx(cuts)
    assert roc.auc == pytest.approx(metrics.roc_auc_score(data.labels, score))


@pytest.mark.parametrize("threshold", [0.01, 0.2, 0.5, 0.7])
def test_the_scores_at_a_threshold_are_scikit_learns(threshold):
    data = tied_points(0)
    predicted = MODEL.probability(data.points) >= threshold
    found = scores(MODEL, data, threshold)
    assert found.confusion == metrics.confusion_matrix(data.labels, predicted).tolist()
    assert found.precision == pytest.approx(metrics.precision_score(data.labels, predicted))
    assert found.recall == pytest.approx(metrics.recall_score(data.labels, predicted))
    assert found.specificity == pytest.approx(metrics.recall_score(data.labels, predicted, pos_label=0))
    assert found.accuracy == accuracy(MODEL, data, threshold)
    assert roc_curve(MODEL, data).scores_at(threshold) == found


def test_a_probability_at_the_threshold_predicts_class_1():
    roc = roc_curve(Logit.from_weights([0, 0, 0]), tied_points(0))
    assert (roc.auc, roc.scores_at(0.5).recall, roc.scores_at(0.51).recall) == (0.5, 1, 0)


def test_shares_of_no_points_are_none():
    roc = roc_curve(MODEL, Dataset([[-5, 0], [-4, 0]], [0, 0]))
    found = roc.scores_at(0.5)
    assert (roc.auc, found.precision, found.recall, found.specificity) == (None, None, None, 1)


def test_a_threshold_must_be_a_probability():
    with pytest.raises(InputError, match="Threshold"):
        scores(MODEL, tied_points(0), 1)


@pytest.mark.parametrize("decimals", [1, 15])
def test_a_set_that_is_sorted_on_two_threads_has_the_same_curve(decimals):
    random = np.random.default_rng(4)
    data = Dataset(random.standard_normal((120_000, 2)).round(decimals), random.random(120_000) < 0.5)
    false_rates, true_rates, cuts = metrics.roc_curve(data.labels, MODEL.score(data.points), drop_intermediate=False)
    roc = roc_curve(MODEL, data)
    assert np.array_equal(roc.scores, cuts)
    assert np.array_equal(roc.false_positive_rates, false_rates)
    assert np.array_equal(roc.true_positive_rates, true_rates)
