"""The landscape, resampling, learning curves and the figures for each point."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.metrics import confusion_matrix, log_loss

from lrviz.core import (
    Dataset,
    InputError,
    Logit,
    Recipe,
    Run,
    fit_logistic,
    learning_curves,
    log_likelihood,
    resample,
    scores,
)
from lrviz.core.numerals import parse_number
from lrviz.core.studies.landscape import Landscape
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.core.training.pointwise import along_score, shares
from lrviz.explain.derivations import Numbers, Worked, ascent_derivation, generative_derivation
from tests.samples import exam


def test_the_landscape_has_the_best_intercept_for_each_pair_of_slopes():
    data = exam()
    run = Run(data, start="wrong")
    landscape = Landscape(run.problem, run.solve().logit, run.first.logit)
    for row, column in ((0, 0), (20, 9), (36, 30)):
        slopes = np.array([landscape.across[column], landscape.up[row]]) / data.points.std(axis=0)
        best = minimize_scalar(lambda b, slopes=slopes: -log_likelihood(Logit.from_weights([b, *slopes]), data))
        assert landscape.heights[row, column] == pytest.approx(-best.fun, rel=1e-6)
    peak = landscape.logit_at(*landscape.project(run.optimum.logit))
    np.testing.assert_allclose(peak.weights, run.optimum.logit.weights, rtol=1e-4)


def test_bootstrap_boundaries_scatter_around_the_fit():
    slopes = np.array([logistic.coef for logistic, _ in resample(exam(400), repeats=60)])
    np.testing.assert_allclose(np.median(slopes, axis=0), fit_logistic(exam(400)).logit.coef, rtol=0.1)
    assert (slopes.std(axis=0) > 0.005).all()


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


def test_scores_equal_scikit_learn():
    data, logit = exam(), fit_logistic(exam()).logit
    result, chances = scores(logit, data), logit.probability(data.points)
    assert result.log_loss == pytest.approx(log_loss(data.labels, chances))
    assert result.confusion == confusion_matrix(data.labels, chances >= 0.5).tolist()
    assert result.accuracy == np.trace(result.confusion) / 100


@pytest.mark.parametrize("options", [{}, {"raw": True, "sum": True}, {"optimizer": "stochastic", "holdout": 0.3}])
def test_the_points_shares_add_up_to_the_gradient(options):
    data = exam()
    step = Run(data, features="quadratic", start="wrong", **options).seek(3)
    parts = shares(step, data, np.arange(100))
    np.testing.assert_allclose(parts.gradients.sum(axis=0), step.own_gradient, rtol=1e-9)
    np.testing.assert_allclose(parts.residuals, data.labels - parts.probabilities, atol=1e-15)


def test_lines_along_the_score_are_least_squares():
    data, logit = exam(), fit_logistic(exam()).logit
    axis = along_score(logit, Logit.from_weights(logit.weights / 2 + [1, 0, 0]), data)
    np.testing.assert_allclose(axis.other_model, [1, 0.5])
    np.testing.assert_allclose(axis.labels[::-1], np.polyfit(axis.scores, data.labels, 1))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_numbers_of_the_written_update_add_up(optimizer):
    run = Run(exam(), optimizer=optimizer, start="wrong", learning_rate=0.5, l2=1)
    (table,) = [block.rows for block in ascent_derivation(run, run.seek(2)) if isinstance(block, Numbers)]
    before, *_, direction, after = np.array([list(map(parse_number, row[1:])) for row in table[1:]]).T
    np.testing.assert_allclose(before + (1 if optimizer == "newton" else 0.5) * direction, after, atol=2e-5)
    np.testing.assert_allclose(after, run.seek(3).trained_weights, rtol=1e-5)


def test_the_gnb_page_gives_omega_with_the_other_sign():
    problem = Run(Dataset([[0, 0], [2, 2], [2, 4], [4, 6]], [0, 0, 1, 1])).problem
    worked = [block.text for block in generative_derivation(problem) if isinstance(block, Worked)]
    assert worked[1:] == ["P(y = 1 | x) = σ(−16 + 2 x₁ + 4 x₂)", "ω₀ = 16,   ω₁ = −2,   ω₂ = −4"]
