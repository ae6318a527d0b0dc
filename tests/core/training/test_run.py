from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from lrviz.core import Dataset, Run, ascend, fit_gnb, fit_logistic
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.explain.verdicts import commentary, verdict
from tests.samples import exam

QUASI = Dataset([[0, 0], [0, 1], [1, 0], [1, 0], [1, 1], [1, 1], [2, 0], [2, 1]], [0, 0, 0, 1, 0, 1, 1, 1])


def design(data, standardise=True):
    points = (data.points - data.points.mean(axis=0)) / data.points.std(axis=0) if standardise else data.points
    return np.column_stack([np.ones(len(data)), points])


def test_500_raw_summed_steps_equal_the_textbook_loop():
    data = Dataset(exam().points / 20 - 3, exam().labels)
    x, theta = design(data, standardise=False), np.ones(3)
    for _ in range(500):
        theta += 0.001 * x.T @ (data.labels - expit(x @ theta))
    run = Run(data, raw=True, sum=True, learning_rate=0.001, start=[1, 1, 1], steps=500)
    np.testing.assert_allclose(run.finish().logit.weights, theta, rtol=1e-10)
    assert (run.head.index, run.ending) == (500, "stopped")


@pytest.mark.parametrize("optimizer", ["gradient", "momentum", "adam"])
def test_each_rule_equals_its_textbook_form(optimizer):
    data, rate, l2 = exam(), 0.05, 2.0
    z, w, velocity, square = design(data), np.zeros(3), 0, 0
    for count in range(1, 21):
        g = (z.T @ (data.labels - expit(z @ w)) - l2 * w * [0, 1, 1]) / len(data)
        velocity = 0.9 * velocity + (0.1 if optimizer == "adam" else 1) * g
        square = 0.999 * square + 0.001 * g**2
        adam = velocity / (1 - 0.9**count) / (np.sqrt(square / (1 - 0.999**count)) + 1e-8)
        w = w + rate * {"gradient": g, "momentum": velocity, "adam": adam}[optimizer]
    step = Run(data, optimizer=optimizer, learning_rate=rate, l2=l2).seek(20)
    np.testing.assert_allclose(step.trained_weights, w, rtol=1e-9)
    np.testing.assert_allclose(step.logit.score(data.points), z @ w, atol=1e-10)


def test_the_default_rate_is_the_safe_one_and_never_falls():
    data = exam()
    z = design(data)
    assert Run(data).first.rate == pytest.approx(len(data) / (np.linalg.eigvalsh(z.T @ z)[-1] / 4))
    assert np.diff([step.log_likelihood for step in ascend(data, start="wrong")]).min() > -1e-12


@pytest.mark.parametrize("optimizer", ["gradient", "momentum", "adam", "newton"])
@pytest.mark.parametrize("options", [{"start": "wrong"}, {"l2": 3}, {"features": "quadratic", "start": "gnb"}])
def test_optimisers_converge_with_their_defaults(optimizer, options):
    run = Run(exam(), optimizer=optimizer, **options)
    np.testing.assert_allclose(run.finish().logit.weights, fit_logistic(exam(), **options).logit.weights, rtol=2e-6)
    assert verdict(run, run.head).startswith("Converged in")


def test_stochastic_ascent_comes_close_and_replays_by_seed():
    run = Run(exam(), optimizer="stochastic", steps=5000, start="wrong")
    assert run.finish().log_likelihood > fit_logistic(exam()).log_likelihood - 0.1
    assert run.ending == "stopped"
    epoch = np.concatenate([run.seek(index).batch for index in range(10)])
    assert sorted(epoch) == list(range(100))
    again, other = (Run(exam(), run.settings, seed=seed).seek(3777).theta for seed in (0, 1))
    assert np.array_equal(run.seek(3777).theta, again)
    assert not np.array_equal(again, other)


@pytest.mark.parametrize("start", [[1e3, 1e3, -1e3], [-1e30, 0, 0], [0, -5, -5]])
def test_newton_recovers_from_any_start(start):
    run = Run(exam(), optimizer="newton", start=start)
    np.testing.assert_allclose(run.finish().logit.weights, fit_logistic(exam()).logit.weights, rtol=1e-6)


@pytest.mark.parametrize("data", [QUASI, Dataset([[0, 0], [1, 1]], [0, 1])])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_separable_data_keeps_steepening_and_is_never_converged(data, optimizer):
    run = Run(data, optimizer=optimizer, steps=600)
    assert run.status(run.first) == "separable"
    assert np.linalg.norm(run.finish().logit.coef) > np.linalg.norm(run.seek(run.head.index // 2).logit.coef)
    assert run.ending == "separable"
    assert "L2" in verdict(run, run.head)


@pytest.mark.parametrize("options", [{"learning_rate": 1000}, {"learning_rate": 1e50, "raw": True, "l2": 5}])
def test_a_huge_rate_diverges_with_finite_numbers(options):
    run = Run(exam(), **options)
    assert all(np.isfinite([step.log_likelihood, *step.logit.weights]).all() for step in run)
    assert run.ending == "diverged"
    assert "learning rate" in verdict(run, run.head)


def test_oscillation_is_named_before_the_run_is_called_off():
    run = Run(exam(), learning_rate=1000)
    assert "swings" in commentary(run, run.seek(12))
    calm = Run(exam())
    assert commentary(calm, calm.seek(12)).startswith("Climbing")


def test_small_steps_on_raw_features_are_not_convergence():
    run = Run(exam(), raw=True, steps=2000)
    assert run.status(run.finish()) == "stopped"
    assert "standardising" in verdict(run, run.head)


def test_any_step_is_found_again_from_a_thinned_history():
    run = Run(QUASI, optimizer="momentum", steps=40_000)
    expected = {step.index: step.theta for step in ascend(QUASI, run.settings) if step.index % 9973 == 0}
    run.finish()
    assert len(run.track().steps) < 5500
    for index in sorted(expected, reverse=True):
        assert np.array_equal(run.seek(index).theta, expected[index])


def test_held_out_points_take_no_part():
    data = exam()
    run = Run(data, holdout=0.25, optimizer="newton")
    kept = data.take(np.flatnonzero(~run.problem.held_out))
    assert (len(kept), len(run.problem.test)) == (75, 25)
    np.testing.assert_allclose(run.finish().logit.weights, fit_logistic(kept).logit.weights, rtol=1e-7)
    np.testing.assert_allclose(run.problem.generative.logit.weights, fit_gnb(kept).logit.weights)


@given(
    rows=st.lists(st.tuples(*[st.floats(-1e50, 1e50)] * 2), min_size=2, max_size=8),
    optimizer=st.sampled_from(list(OPTIMIZERS)),
    rate=st.sampled_from([None, 1e-9, 1e6]),
    raw=st.booleans(),
    start=st.sampled_from(["zeros", "wrong", "gnb"]),
)
def test_no_data_yields_nan(rows, optimizer, rate, raw, start):
    data = Dataset(rows, np.arange(len(rows)) % 2)
    for step in islice(ascend(data, optimizer=optimizer, learning_rate=rate, raw=raw, start=start), 8):
        assert np.isfinite([step.log_likelihood, *step.logit.weights, *step.logit.probability(data.points)]).all()


@pytest.mark.parametrize(
    ("rows", "options", "ending"),
    [
        ("0,2,0 1,0,0 0,1,1", {"start": "wrong"}, "separable"),
        ("37,0,0 37,1,1 37,0,1 37,1,0", {"start": "wrong", "features": "quadratic", "l2": 1}, "converged"),
        ("170.1,1,1 170.1,1,0 170.2,4,0 170.1,2,0", {"start": "wrong"}, "separable"),
        (
            "41,170.2,1 36,170.2,1 37,170.2,1 41,170.3,0 41,170.4,1 40,170.5,0 40,170.4,1 38,170.3,0 37,170.3,0 "
            "36,170.2,0",
            {"features": "quadratic"},
            "separable",
        ),
        (
            "2004,174,1 2002,170,1 2000,174,0 2000,173,0 2003,175,0 2002,173,0 2001,172,1",
            {"features": "quadratic", "raw": True, "l2": 1},
            "converged",
        ),
    ],
)
def test_newton_ends_soon_and_truly_on_degenerate_tables(rows, options, ending):
    table = np.array([row.split(",") for row in rows.split()], dtype=float)
    run = Run(Dataset(table[:, :2], table[:, 2]), optimizer="newton", **options)
    assert (run.finish().index < 200, run.ending) == (True, ending)
    assert run.head.log_likelihood > run.optimum.log_likelihood - 1e-6


@pytest.mark.parametrize("start", ["wrong", "gnb"])
@pytest.mark.parametrize("optimizer", ["momentum", "stochastic"])
def test_another_generative_model_leaves_the_run_alone_and_climbs_as_a_fresh_one(optimizer, start):
    run = Run(exam(), optimizer=optimizer, start=start, steps=300)
    run.seek(20)
    other, fresh = run.with_comparison(generative="lda"), Run(run.data, run.settings, generative="lda")
    assert (other.optimum is run.optimum, other.head.index) == ((True, 20) if start == "wrong" else (False, 0))
    assert other.finish().theta.tolist() == fresh.finish().theta.tolist()
    assert other.track().heights.tolist() == fresh.track().heights.tolist()
    assert other.seek(5).problem.generative.kind == "lda"
    assert (run.settings.generative, run.problem.generative.kind, len(run.track().steps)) == ("gnb", "gnb", 21)


@pytest.mark.parametrize("change", [{}, {"l2": 2}, {"holdout": 0.3}, {"learning_rate": 0.5}])
@pytest.mark.parametrize("start", ["zeros", "gnb", (1, 0, -0.02)])
def test_a_run_from_another_start_borrows_the_optimum_and_climbs_as_a_fresh_one(start, change):
    earlier = Run(exam(), steps=200)
    earlier.finish()
    options = {"steps": 200, "start": start, **change}
    other, fresh = Run(earlier.data, earlier=earlier, **options), Run(earlier.data, **options)
    assert (other.optimum is earlier.optimum) == (not change)
    assert (other.finish().theta.tolist(), other.ending) == (fresh.finish().theta.tolist(), fresh.ending)
    assert Run(exam(9), earlier=earlier, steps=200).optimum is None
