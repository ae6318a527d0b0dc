"""An axis keeps to one notation."""

import numpy as np
import pytest
from PySide6.QtCore import QRect

from lrviz.core.numerals import parse_number, tick_texts


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([80_000, 100_000, 120_000], "80000 100000 120000"),
        ([0, 5e6, 1e7], "0 0.5e7 1.0e7"),
        ([-2.5, 0, 2.5, 5], "−2.5 0 2.5 5.0"),
        ([5e-5, 1e-4, 1.5e-4], "0.00005 0.00010 0.00015"),
        ([1.7e9, 1.7e9 + 1], "1700000000 1700000001"),
    ],
)
def test_one_axis_has_one_notation(values, texts):
    assert tick_texts(values, values[1] - values[0]) == texts.split()


def test_ticks_read_back_as_their_values():
    dice = np.random.default_rng(0)
    for _ in range(300):
        spacing = dice.choice([1, 2, 2.5, 5]) * 10.0 ** dice.integers(-30, 30)
        values = spacing * (dice.integers(-2000, 2000) + np.arange(6))
        texts = tick_texts(values.tolist(), spacing)
        assert [parse_number(text) for text in texts] == pytest.approx(values, abs=spacing / 100)
        assert len({text.partition("e")[2] for text in texts if text != "0"}) == 1


def test_the_ticks_follow_a_new_range(user):
    axis = QRect(0, 100, 40, 300)
    before = user.canvas.grab(axis).toImage()
    user.show(region=user.state.display.region.scaled(7, 7))
    assert user.canvas.grab(axis).toImage() != before
