"""High powers and far values, against Newton's method in 120 digits."""

import mpmath
import numpy as np
import pytest

from lrviz.core import EXAMPLES, Dataset, Inference, Run, accuracy, fit_logistic, generate, inference
from lrviz.core.model.basis import Basis
from lrviz.explain.verdicts import verdict
from tests.samples import exam


@mpmath.workdps(120)
def exact_optimum(data, degree, l2=0):
    """The height, the weights and their standard errors, from the textbook's formulas in the data's own units."""
    powers = Basis(len(data.columns), degree).exponents.tolist()
    x = np.array([[mpmath.fprod(map(mpmath.power, point, term)) for term in powers] for point in data.points.tolist()])
    y, penalty = data.labels.astype(object), np.array([0] + [l2] * (len(powers) - 1), dtype=object)

    def height(theta):
        against = (1 - 2 * y) * (x @ theta)
        losses = (u if u > 300 else 0 if u < -300 else mpmath.log1p(mpmath.exp(u)) for u in against)
        return -mpmath.fsum(losses) - penalty @ theta**2 / 2

    theta = np.array([mpmath.mpf(0)] * len(powers))
    while True:
        h = np.array([mpmath.sigmoid(min(max(z, -250), 250)) for z in x @ theta])
        gradient = (y - h) @ x - penalty * theta
        covariance = mpmath.inverse(mpmath.matrix(((x.T * (h * (1 - h))) @ x + np.diag(penalty)).tolist()))
        covariance = np.array(covariance.tolist())
        jump, before = covariance @ gradient, height(theta)
        if gradient @ jump < 1e-70:
            return float(before), theta.astype(float), covariance.diagonal().astype(float) ** 0.5
        while height(theta + jump) < before:
            jump = jump / 2
        theta = theta + jump


def with_a_far_value(seed, far):
    random = np.random.default_rng(seed)
    labels = np.arange(40) % 2
    marks = np.round(random.normal(50 + 6 * labels, 10))
    marks[0] = far
    return Dataset(marks[:, None], labels)


@pytest.mark.parametrize(("seed", "far", "degree"), [(0, 5e3, 4), (1, 5e3, 5), (2, -900, 6), (3, 3e4, 7), (5, 5e3, 8)])
def test_one_far_value_hides_no_optimum(seed, far, degree):
    data = with_a_far_value(seed, far)
    height, weights, errors = exact_optimum(data, degree)
    run = Run(data, optimizer="newton", features=degree)
    last = run.finish()
    assert (run.status(last), run.optimum.status, run.problem.is_collinear) == ("converged", "converged", False)
    assert last.log_likelihood == pytest.approx(height, rel=1e-8)
    np.testing.assert_allclose(last.logit.weights, weights, rtol=1e-5)
    table = inference(run.optimum)
    assert isinstance(table, Inference)
    np.testing.assert_allclose(table.standard_errors, errors, rtol=1e-4)


def test_a_raw_penalty_far_from_zero_reaches_its_optimum():
    far = Dataset(exam(30).points + 1e12, exam(30).labels)
    fit = fit_logistic(far, raw=True, l2=1, features="quadratic")
    assert (fit.status, fit.ceiling) == ("converged", pytest.approx(exact_optimum(far, 2, l2=1)[0], rel=1e-6))


def test_an_optimum_that_rounding_hides_is_not_called_converged():
    run = Run(Dataset(exam().points + 1e12, exam().labels), optimizer="newton", raw=True, l2=1, features=4)
    last = run.finish()
    assert (run.optimum.status, run.status(last)) == ("stopped", "stopped")
    assert verdict(run, last).endswith("more digits than the computer's 16. Centring the features on 0 would help.")


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("degree", [7, 8])
def test_separable_means_that_the_boundary_separates(name, degree):
    data = generate(EXAMPLES[name].recipe)
    run = Run(data, optimizer="newton", features=degree)
    last = run.finish()
    assert run.status(last) == run.optimum.status != "stopped"
    assert (accuracy(last.logit, data) == 1) == (accuracy(run.optimum.logit, data) == 1) == (run.ending == "separable")
