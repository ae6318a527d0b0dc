"""The examples. Each breaks at most one of GNB's assumptions, and its caption says what to look at."""

from typing import NamedTuple

from lrviz.core.data.sources import Recipe
from lrviz.i18n import N_


class Example(NamedTuple):
    title: str
    caption: str
    recipe: Recipe


def _spreads(first: float, second: float) -> tuple[tuple[float, float], tuple[float, float]]:
    return (first, first), (second, second)


EXAMPLES = {
    "matched": Example(
        N_("Assumptions hold"),
        "Both classes are Gaussian, equally spread and uncorrelated, just as GNB assumes. "
        "Gradient ascent ends close to the line that GNB wrote down at once.",
        Recipe(count=300),
    ),
    "correlated": Example(
        N_("Correlated features"),
        "GNB treats the features as independent, so it misses the tilt and lands about 39° off. "
        "Logistic regression finds the true line, and so does LDA.",
        Recipe(count=400, correlation=0.8).placed(2, 0),
    ),
    "unequal-spread": Example(
        N_("Unequal spreads"),
        "One class is four times as wide as the other, so the true boundary is a circle that no line can follow. "
        "GNB with per-class variances bends to it.",
        Recipe(count=400, spreads=_spreads(0.5, 2)).placed(2.5, 0),
    ),
    "imbalanced": Example(
        N_("Imbalanced classes"),
        "Only one point in twelve is of class 1, so both boundaries move from the middle towards the rare class. "
        "Accuracy stays high although many of the rare points are missed.",
        Recipe(count=600, balance=1 / 12).placed(2, 30),
    ),
    "outliers": Example(
        N_("Far outliers"),
        "The far points are labelled correctly, yet they inflate GNB's variance and swing its line away. "
        "Logistic regression is already sure of them, so they barely pull on it.",
        Recipe(count=300, shape="outliers").placed(3, 45),
    ),
    "separable": Example(
        N_("Separable classes"),
        "A line splits the classes perfectly, so the ascent never converges: its probability lines keep closing in. "
        "GNB's sigmoid is steep too, but its weights are finite and final.",
        Recipe(count=100, spreads=_spreads(0.6, 0.6)).placed(5.5, 35),
    ),
    "few-points": Example(
        N_("Few points"),
        "With twelve points, both lines jump about from one new sample to the next. "
        "GNB's assumptions hold, so on average its true error is the lower one.",
        Recipe(count=12, seed=9).placed(2.5, 35),
    ),
    "xor": Example(
        N_("XOR"),
        "Each class sits in two opposite corners, so both lines do little better than a coin. "
        "Quadratic features or QDA find the cross.",
        Recipe(count=400, spreads=_spreads(0.7, 0.7), shape="xor").placed(3, 0),
    ),
    "rings": Example(
        N_("Rings"),
        "One class surrounds the other, so no line can part them. "
        "Quadratic features, or GNB with per-class variances, close the boundary into a ring.",
        Recipe(count=400, spreads=_spreads(0.65, 0.65), shape="rings").placed(3, 0),
    ),
}
