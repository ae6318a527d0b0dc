"""The training options, defined once for the window, the command line and Python."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from lrviz.core.basics import InputError
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import parse_number, parse_numbers, parse_whole


@dataclass(frozen=True)
class Option:
    """How a setting is named, explained and checked: a choice, a number in a range, or else a switch."""

    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)  # each value with its name on screen
    limits: tuple[float, float] | None = None
    whole: bool = False

    @property
    def parse(self) -> Callable[[str], float]:
        return parse_whole if self.whole else parse_number

    def check(self, value: object) -> None:
        if self.choices:
            if not isinstance(value, str) or value not in self.choices:
                raise InputError(f"{self.label} must be one of {', '.join(self.choices)}, not “{value}”.")
        elif self.limits:
            low, high = self.limits
            if not isinstance(value, Integral if self.whole else Real) or not low <= float(value) <= high:
                span = f"whole number from {low:,} to {high:,}" if self.whole else f"number from {low:g} to {high:g}"
                raise InputError(f"{self.label} must be a {span}, not {value}.")
        elif value not in (True, False):
            raise InputError(f"{self.label} must be true or false, not “{value}”.")


OPTIONS = {
    "optimizer": Option(
        "Optimiser",
        "the rule that climbs the log-likelihood",
        {
            "gradient": "Gradient ascent",
            "stochastic": "Stochastic ascent",
            "momentum": "Momentum",
            "adam": "Adam",
            "newton": "Newton's method",
        },
    ),
    "learning_rate": Option(
        "Learning rate", "α; left out, a rate that cannot oscillate is chosen for the data", limits=(1e-50, 1e50)
    ),
    "steps": Option("Step limit", "the most steps that a run takes", limits=(0, 10_000_000), whole=True),
    "batch_size": Option("Batch size", "points in each stochastic step", limits=(1, 10_000_000), whole=True),
    "l2": Option("L2 penalty", "λ, which is scikit-learn's 1/C; the intercept is free", limits=(0, 1e20)),
    "raw": Option("Raw features", "train on the data's own units instead of standardised features"),
    "sum": Option("Summed gradient", "use the gradient's sum over the points instead of its mean"),
    "seed": Option("Seed", "fixes the batches and the held-out points", limits=(0, 2**32 - 1), whole=True),
    "start": Option(
        "Start", "the weights of step 0", {"wrong": "A wrong line", "zeros": "Zeros", "gnb": "GNB's weights"}
    ),
    "features": Option(
        "Features",
        "quadratic adds x1^2, x1*x2 and x2^2, so that the boundary can bend",
        {"linear": "Linear", "quadratic": "Quadratic"},
    ),
    "generative": Option(
        "Generative model",
        "the closed-form model beside logistic regression",
        {kind: variant.title for kind, variant in VARIANTS.items()},
    ),
    "holdout": Option("Held-out share", "the share of the points kept back for scoring", limits=(0, 0.9)),
}


@dataclass(frozen=True)
class Settings:
    """One field for each of `OPTIONS`. `start` may also be a `Logit`, or weights in the data's own units."""

    optimizer: str = "gradient"
    learning_rate: float | None = None
    steps: int = 100_000
    batch_size: int = 10
    l2: float = 0.0
    raw: bool = False
    sum: bool = False
    seed: int = 0
    start: str | Logit | Sequence[float] = "zeros"
    features: str = "linear"
    generative: str = "gnb"
    holdout: float = 0.0

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            automatic_rate = name == "learning_rate" and value is None
            given_weights = name == "start" and not isinstance(value, str)
            if not automatic_rate and not given_weights:
                option.check(value)

    @property
    def quadratic(self) -> bool:
        return self.features == "quadratic"

    def as_dict(self) -> dict[str, Any]:
        """Plain values, with given starting weights as a list in the data's own units."""
        start = self.start.weights if isinstance(self.start, Logit) else self.start
        return vars(self) | {"start": start if isinstance(start, str) else [float(w) for w in start]}


WINDOW_DEFAULTS = Settings(start="wrong")
FIT_DEFAULTS = Settings(optimizer="newton")


def parse_start(text: str) -> str | Logit:
    """A named start, or typed weights."""
    return text if text in OPTIONS["start"].choices else Logit.from_weights(parse_numbers(text))
