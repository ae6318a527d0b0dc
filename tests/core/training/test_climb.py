"""What is climbed, and the numbers that are shown about it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from lrviz.core.data.dataset import Dataset
from lrviz.core.numerals import number, parse_number
from lrviz.core.studies.assumptions import check_assumptions
from lrviz.core.training.pointwise import shares
from lrviz.core.training.problem import fit_logistic
from lrviz.core.training.run import Run
from lrviz.explain.derivations import (
    Numbers,
    Prose,
    Worked,
    ascent_derivation,
    generative_derivation,
    page_of,
    steps_key,
)
from lrviz.explain.verdicts import commentary, verdict
from lrviz.files.export.tables import write_trace
from lrviz.files.export.weights import weights_document


def overlapping(count=80):
    random = np.random.default_rng(4)
    labels = np.arange(count) % 2
    return Dataset((random.normal(size=(count, 2)) + labels[:, None]) * [3, 20] + [10, -50], labels)


@pytest.mark.parametrize("raw", [False, True])
def test_the_track_is_the_likelihood_less_the_penalty_and_never_falls(raw):
    run = Run(overlapping(), l2=30.0, raw=raw, start="gnb", steps=200)
    expected = [step.log_likelihood - 15 * np.sum(step.trained_weights[1:] ** 2) for step in run]
    assert run.track().heights == pytest.approx(expected)
    assert np.diff(run.track().heights).min() > -1e-9


def by_hand(theta, data, l2, raw):
    """J, from its definition."""
    score = theta[0] + data.points @ theta[1:]
    weights = theta[1:] * (1 if raw else data.points.std(axis=0))
    return (np.sum(np.logaddexp(0, score) - data.labels * score) + l2 / 2 * weights @ weights) / len(data)


@pytest.mark.parametrize("l2", [0, 7])
@pytest.mark.parametrize("summed", [False, True])
@pytest.mark.parametrize("raw", [False, True])
def test_the_trace_has_the_cost_and_each_gradient_beside_its_own_weights(tmp_path, raw, summed, l2):
    data, theta = overlapping(), np.array([-1, 0.2, 0.03])
    run = Run(data, start=tuple(theta), l2=l2, raw=raw, sum=summed, steps=1)
    write_trace(tmp_path / "t.csv", run)
    first, second = np.genfromtxt(tmp_path / "t.csv", delimiter=",", names=True)

    def columns(row, name):
        return np.array([row[f"{name}{term}"] for term in range(3)])

    cost = by_hand(theta, data, l2, raw)
    slope = [(by_hand(theta + d, data, l2, raw) - by_hand(theta - d, data, l2, raw)) / 2e-6 for d in 1e-6 * np.eye(3)]
    assert (first["J"], weights_document(run, run.first)["logistic"]["cost"]) == pytest.approx((cost, cost))
    assert -columns(first, "gradient") / (len(data) if summed else 1) == pytest.approx(slope, rel=1e-6)
    weights, gradient = ("theta", "gradient") if raw else ("standardised", "standardised_gradient")
    moved = columns(second, weights) - columns(first, weights)
    assert moved == pytest.approx(run.first.rate * columns(first, gradient))
    assert ("∇J = −g / m" if summed else "∇J is its negative") in steps_key(run.settings)
    worked = [block.text for block in ascent_derivation(run, run.first)[3].blocks if isinstance(block, Worked)]
    assert worked[1].endswith(f"/ m = {number(cost)}")


def test_a_points_share_is_its_error_times_its_own_coordinates():
    data = overlapping()
    parts = shares(Run(data, start="wrong").first, data, np.arange(80))
    assert parts.gradients == pytest.approx(parts.residuals[:, None] * np.c_[np.ones(80), data.points] / 80)


@pytest.mark.parametrize("raw", [False, True])
def test_the_levels_and_the_sentences_take_the_penalty_off_too(raw):
    data = overlapping()
    run = Run(data, l2=30, raw=raw, start="gnb")
    top, start = (-80 * by_hand(fit.logit.weights, data, 30, raw) for fit in (run.solve(), run.problem.generative))
    assert (run.solve().ceiling, run.problem.generative_height) == pytest.approx((top, start))
    assert f"the penalised ℓ is {number(top - start, 3)} below" in commentary(run, run.first)
    assert f"the penalised ℓ is {number(top - start, 3)} below" in verdict(run, run.first)
    assert Run(data, l2=30, generative="qda").problem.generative_height is None


def test_a_penalised_run_that_swings_says_so():
    run = Run(overlapping(), l2=30, learning_rate=5)
    assert commentary(run, run.seek(12)).startswith("The penalised ℓ swings")


@pytest.mark.parametrize("kind", ["gnb", "gnb-per-class", "lda", "qda"])
def test_the_derivation_has_the_chosen_models_own_numbers(kind):
    data = overlapping()
    problem = Run(data, generative=kind).problem
    lines, variant = generative_derivation(problem), problem.generative.variant
    own = [np.cov(data.points[data.labels == label].T, bias=True) for label in (0, 1)]
    spreads = [np.mean(own, axis=0)] if variant.shared else own
    expected = np.column_stack([np.diag(spread) if variant.diagonal else spread for spread in spreads])
    table, by_class = [block.rows for block in lines[0].blocks if isinstance(block, Numbers)]
    covariances = np.array([list(map(parse_number, row[2:])) for row in by_class[1:]])
    assert covariances == pytest.approx(np.vstack(own), rel=1e-4)
    assert np.array([list(map(parse_number, row[3:])) for row in table[1:]]) == pytest.approx(expected, rel=1e-4)
    text = " ".join(block.text for block in page_of(lines) if isinstance(block, Prose | Worked))
    assert ("squares cancel" in text, "independent" in text) == (variant.shared, variant.diagonal)
    assert text.count(f"θᵀx = {number(problem.generative.logit.intercept)} ") == 1


def test_a_flag_that_only_one_class_has_is_partial_separation():
    data = overlapping()
    flag = (data.labels == 1) & (np.arange(80) < 10)
    run = Run(Dataset(np.c_[data.points[:, 0], flag], data.labels), optimizer="newton")
    last = run.finish()
    assert run.status(last) == "separable"
    for sentence in (verdict(run, last), check_assumptions(run.data).reason):
        assert "partial separation" in sentence
        assert "are separable" not in sentence
    rest = fit_logistic(Dataset(data.points[~flag] * [1, 0], data.labels[~flag]))
    assert run.solve().ceiling == pytest.approx(rest.log_likelihood)


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.booleans()), max_size=6))
def test_separation_is_partial_exactly_when_no_boundary_clears_every_point(rows):
    table = np.array([*rows, (0, 0, True), (1, 1, False)], dtype=float)
    signed = np.c_[np.ones(len(table)), table[:, :2]] * (2 * table[:, 2:] - 1)
    clears = linprog(np.zeros(3), A_ub=-signed, b_ub=-np.ones(len(table)), bounds=(None, None)).success
    fit = fit_logistic(Dataset(table[:, :2], table[:, 2]))
    assert fit.partial == (fit.status == "separable" and not clears)
