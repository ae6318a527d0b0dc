"""The numbers in the derivations are the run's own."""

import numpy as np
import pytest

from lrviz.core import (
    Dataset,
    Run,
)
from lrviz.core.numerals import parse_number
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.explain.derivations import Numbers, Worked, ascent_derivation, generative_derivation
from tests.samples import exam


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
