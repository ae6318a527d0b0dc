"""The numbers in the derivations are the run's own."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from lrviz.core import (
    Dataset,
    Run,
)
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.numerals import parse_number
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.explain.derivations import Numbers, Worked, ascent_derivation, generative_derivation
from lrviz.explain.derivations.blocks import from_logarithm
from tests.samples import exam


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_numbers_of_the_written_update_add_up(optimizer):
    run = Run(exam(), optimizer=optimizer, start="wrong", learning_rate=0.5, l2=1)
    (table,) = [block.rows for block in ascent_derivation(run, run.seek(2))[-1].blocks if isinstance(block, Numbers)]
    before, *_, direction, after = np.array([list(map(parse_number, row[1:])) for row in table[1:]]).T
    np.testing.assert_allclose(before + (1 if optimizer == "newton" else 0.5) * direction, after, atol=2e-5)
    np.testing.assert_allclose(after, run.seek(3).trained_weights, rtol=1e-5)


def test_the_gnb_page_gives_omega_with_the_other_sign():
    problem = Run(Dataset([[0, 0], [2, 2], [2, 4], [4, 6]], [0, 0, 1, 1])).problem
    worked = [block.text for block in generative_derivation(problem)[-1].blocks if isinstance(block, Worked)]
    assert worked == ["θᵀx = −16 + 2 x₁ + 4 x₂", "ω₀ = 16,   ω₁ = −2,   ω₂ = −4"]


def worked(line):
    return [block.text for block in line.blocks if isinstance(block, Worked)]


def last_number(text):
    return parse_number(text.split("= ")[-1].rstrip("."))


@pytest.mark.parametrize("prior", [None, 0.2])
@pytest.mark.parametrize("kind", VARIANTS)
def test_bayes_rule_at_the_probe_agrees_with_scipy(kind, prior):
    problem, probe = Run(exam(), generative=kind, prior=prior).problem, (60.0, 70.0)
    fitted, lines = problem.generative.gaussians, generative_derivation(problem, probe)
    densities = [multivariate_normal(fitted.means[k], fitted.covariances[k]).pdf(probe) for k in (1, 0)]
    pi = prior or exam().labels.mean()
    one, zero = pi * densities[0], (1 - pi) * densities[1]
    (rows,) = [block.rows for block in lines[1].blocks if isinstance(block, Numbers)]
    assert [row[2] for row in rows[1:]] == [from_logarithm(np.log(density)) for density in densities]
    for line in lines[1:4]:
        assert last_number(worked(line)[-1]) == pytest.approx(one / (one + zero), rel=1e-3)
    terms = [last_number(term) for term in worked(lines[5])[0].split(",")]
    assert sum(terms) == pytest.approx(np.log(densities[1] / densities[0]), abs=2e-3)
    assert len(lines) == 8


def test_a_likelihood_too_small_for_a_float_is_still_written():
    run = Run(Dataset(np.random.default_rng(0).normal(size=(2000, 2)), np.arange(2000) % 2), start="zeros")
    lines = ascent_derivation(run, run.first)
    assert worked(lines[2]) == ["m = 2,000,   L = 8.71 × 10⁻⁶⁰³"]  # 2⁻²⁰⁰⁰
    assert len(lines) == 7


@pytest.mark.parametrize(
    "settings", [*({"generative": kind} for kind in VARIANTS), *({"optimizer": name, "l2": 1} for name in OPTIMIZERS)]
)
def test_every_line_has_a_board_of_a_few_formulas_and_a_reason(settings):
    run = Run(exam(), **settings)
    for line in generative_derivation(run.problem) + ascent_derivation(run, run.first):
        assert 1 <= len(line.board.formulas) <= 3 and line.board.reason, line.heading


def test_on_raw_features_the_board_has_the_one_rule_and_numbers_that_follow_it():
    data = Dataset([[1, 2], [3, 1], [0, 4]], [1, 1, 0])
    run = Run(data, raw=True, sum=True, start="zeros", learning_rate=0.1)
    board = ascent_derivation(run, run.first)[-1].board
    assert board.formulas == (r"\theta \leftarrow \theta + \alpha \, \sum \, (y - h) \, x",)
    assert board.numbers.splitlines() == [  # every h is ½
        "θ₀ ← 0 + 0.1 × 0.5 = 0.05",
        "θ₁ ← 0 + 0.1 × 2 = 0.2",
        "θ₂ ← 0 + 0.1 × (−0.5) = −0.05",
    ]
