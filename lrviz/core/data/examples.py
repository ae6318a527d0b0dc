"""The examples. Each breaks at most one of GNB's assumptions."""

from typing import NamedTuple

from lrviz.core.data.sources import Recipe
from lrviz.i18n import N_


class Example(NamedTuple):
    title: str
    recipe: Recipe


def _spreads(first: float, second: float) -> tuple[tuple[float, float], tuple[float, float]]:
    return (first, first), (second, second)


EXAMPLES = {
    "matched": Example(
        N_("Assumptions hold"),
        Recipe(count=300),
    ),
    "correlated": Example(
        N_("Correlated features"),
        Recipe(count=400, correlation=0.8).placed(2, 0),
    ),
    "unequal-spread": Example(
        N_("Unequal spreads"),
        Recipe(count=400, spreads=_spreads(0.5, 2)).placed(2.5, 0),
    ),
    "imbalanced": Example(
        N_("Imbalanced classes"),
        Recipe(count=600, balance=1 / 12).placed(2, 30),
    ),
    "outliers": Example(
        N_("Far outliers"),
        Recipe(count=300, shape="outliers").placed(3, 45),
    ),
    "separable": Example(
        N_("Separable classes"),
        Recipe(count=100, spreads=_spreads(0.6, 0.6)).placed(5.5, 35),
    ),
    "few-points": Example(
        N_("Few points"),
        Recipe(count=12, seed=9).placed(2.5, 35),
    ),
    "xor": Example(
        N_("XOR"),
        Recipe(count=400, spreads=_spreads(0.7, 0.7), shape="xor").placed(3, 0),
    ),
    "rings": Example(
        N_("Rings"),
        Recipe(count=400, spreads=_spreads(0.65, 0.65), shape="rings").placed(3, 0),
    ),
}
