"""The training options, defined once for the window, the command line and Python."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lrviz.core.basics import InputError
from lrviz.core.checking.printed import read_printed
from lrviz.core.model.basis import HIGHEST_DEGREE, Basis
from lrviz.core.model.gaussians import PRIOR, VARIANTS
from lrviz.core.model.logit import THRESHOLD, Logit
from lrviz.core.numerals import parse_numbers
from lrviz.core.options import Option
from lrviz.i18n import N_

OPTIONS = {
    "optimizer": Option(
        N_("Optimiser"),
        N_("The rule that climbs the log-likelihood."),
        {
            "gradient": N_("Gradient ascent"),
            "stochastic": N_("Stochastic ascent"),
            "momentum": N_("Momentum"),
            "adam": N_("Adam"),
            "newton": N_("Newton's method"),
        },
    ),
    "learning_rate": Option(
        N_("Learning rate"),
        N_("The rate α. Left out, a rate that cannot oscillate is chosen for the data."),
        limits=(1e-50, 1e50),
    ),
    "steps": Option(N_("Step limit"), N_("The most steps that a run takes."), limits=(0, 10_000_000), whole=True),
    "batch_size": Option(
        N_("Batch size"), N_("The number of points in each stochastic step."), limits=(1, 10_000_000), whole=True
    ),
    "l2": Option(
        N_("L2 penalty"), N_("The strength λ, which is scikit-learn's 1/C. The intercept is free."), limits=(0, 1e20)
    ),
    "raw": Option(N_("Raw features"), N_("Train on the data's own units instead of standardised features.")),
    "sum": Option(N_("Summed gradient"), N_("Use the gradient's sum over the points instead of its mean.")),
    "seed": Option(
        N_("Seed"), N_("The seed fixes the batches and the held-out points."), limits=(0, 2**32 - 1), whole=True
    ),
    "start": Option(
        N_("Start"),
        N_("The weights of step 0."),
        {"wrong": N_("A wrong line"), "zeros": N_("Zeros"), "gnb": N_("GNB's weights")},
    ),
    "features": Option(
        N_("Features"),
        N_("Every product of the features up to this degree is a term, so that the boundary can bend."),
        {
            "linear": N_("Linear"),
            "quadratic": N_("Quadratic"),
            "3": N_("Degree 3"),
            "4": N_("Degree 4"),
            "5": N_("Degree 5"),
            "6": N_("Degree 6"),
            "7": N_("Degree 7"),
            "8": N_("Degree 8"),
        },
    ),
    "generative": Option(
        N_("Generative model"),
        N_("The closed-form model beside logistic regression."),
        {kind: variant.title for kind, variant in VARIANTS.items()},
    ),
    "prior": PRIOR,
    "unbiased": Option(
        N_("Variances over n − 1"), N_("Divide a class's variances by its count less 1, and pooled ones by m − 2.")
    ),
    "threshold": THRESHOLD,
    "in_order": Option(
        N_("Rows in order"),
        N_("Take stochastic steps in the order of the rows, without shuffling."),
    ),
    "holdout": Option(N_("Held-out share"), N_("The share of the points kept back for scoring."), limits=(0, 0.9)),
}
DEGREES = dict(zip(OPTIONS["features"].choices, range(1, HIGHEST_DEGREE + 1), strict=True))


def features_named(features: str | int) -> str:
    """The choice of features that a name or a degree stands for: 2 and "2" are "quadratic"."""
    names = {str(degree): name for name, degree in DEGREES.items()}
    name = names.get(str(features), str(features))
    OPTIONS["features"].check(name)
    return name


@dataclass(frozen=True)
class Settings:
    """One field for each of `OPTIONS`.

    `start` may also be a `Logit`, or weights in the data's own units. `features` may also be a degree.
    `warm_up` is no option: it is how the window's automatic rate begins, so that the first steps can be watched.
    """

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
    prior: float | None = None
    unbiased: bool = False
    threshold: float = 0.5
    in_order: bool = False
    warm_up: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", features_named(self.features))
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            automatic = name in ("learning_rate", "prior") and value is None
            given_weights = name == "start" and not isinstance(value, str)
            if not automatic and not given_weights:
                option.check(value)

    @property
    def degree(self) -> int:
        return DEGREES[self.features]

    def as_dict(self) -> dict[str, Any]:
        """Plain values, with given starting weights as a list in the data's own units."""
        start = self.start.weights if isinstance(self.start, Logit) else self.start
        given = {name: value for name, value in vars(self).items() if name in OPTIONS or value}
        return given | {"start": start if isinstance(start, str) else [float(w) for w in start]}


# The settings that take no part in the climb.
COMPARISON = frozenset({"generative", "prior", "unbiased", "threshold"})
WINDOW_DEFAULTS = Settings(start="wrong", warm_up=True)
FIT_DEFAULTS = Settings(optimizer="newton")


def parse_start(text: str, features: int = 2) -> str | Logit:
    """A named start, or weights as they were typed or printed."""
    if text in OPTIONS["start"].choices:
        return text
    try:
        return Logit.from_weights(parse_numbers(text), features)
    except InputError as refusal:
        for size in (len(Basis(features, degree)) for degree in DEGREES.values()):
            with suppress(InputError):
                if (rows := read_printed(text, size).rows).shape == (1, size):
                    return Logit.from_weights(rows[0], features)
        raise refusal from None
