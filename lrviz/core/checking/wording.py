"""What a check says to a beginner."""

from collections.abc import Collection, Iterable

from lrviz.core.basics import Array
from lrviz.core.checking.conventions import MISTAKES
from lrviz.core.numerals import number
from lrviz.i18n import N_, _

# Each finding's short name, and the sentence that says what it is and, for a mistake, what to change.
FINDINGS = {
    "wrong-sign": (
        N_("the wrong sign"),
        N_("Your steps go downhill: they subtract α Σ (y − h) x. Add it, or subtract α Σ (h − y) x."),
    ),
    "sigmoid-sign": (
        N_("a sigmoid of −z"),
        N_("Your sigmoid has lost its minus sign: it is 1 / (1 + exp(z)). Write h = 1 / (1 + exp(−z))."),
    ),
    "no-sigmoid": (
        N_("no sigmoid"),
        N_("Your h is the score z = θᵀx itself, as in linear regression. Write h = 1 / (1 + exp(−z))."),
    ),
    "rounded-sigmoid": (
        N_("h rounded to 0 or 1"),
        N_("Your h is rounded to 0 or 1, as in the perceptron. Use the probability itself in y − h."),
    ),
    "extra-slope": (
        N_("an extra factor h (1 − h)"),
        N_("You multiply the error by h (1 − h), as for squared error. Leave that out: the gradient is Σ (y − h) x."),
    ),
    "labels": (
        N_("labels other than 0 and 1"),
        N_("Your labels are −1 and 1, or 1 and 2, but y − h needs 0 and 1. Recode y before the loop."),
    ),
    "one-at-a-time": (
        N_("weights updated one at a time"),
        N_(
            "Each weight is updated from the new values of those before it. "
            "Work out the whole gradient first, and then change all the weights together."
        ),
    ),
    "stale-weights": (
        N_("h worked out only once"),
        N_("Your h is worked out once, from the starting weights. Work it out inside the loop, from the current ones."),
    ),
    "broadcast": (
        N_("a column less a row"),
        N_(
            "Your y − h is a column less a row, which broadcasts to an m × m table, so every error meets every point. "
            "Give y and h the same shape, as with y.ravel()."
        ),
    ),
    "overwritten": (
        N_("weights replaced by the step"),
        N_("Each step replaces your weights instead of changing them. Write θ = θ + α Σ (y − h) x."),
    ),
    "no-intercept": (
        N_("no intercept"),
        N_("Your model has no intercept θ₀, so its boundary must pass through the origin. Add a column of ones to X."),
    ),
    "penalised-intercept": (
        N_("a penalised intercept"),
        N_("Your penalty includes the intercept θ₀. Leave that weight out of it."),
    ),
    "rate-too-large": (
        N_("too large a rate"),
        N_("Your rule is right, but the rate is so large that the steps overshoot and ℓ falls."),
    ),
    "intercept-last": (N_("the intercept last"), N_("The intercept is your last weight.")),
    "standardised": (N_("standardised features"), N_("Your features are standardised.")),
    "min-max": (N_("min-max scaling"), N_("Your features are scaled to run from 0 to 1.")),
    "other-class": (N_("the other class"), N_("Your sigmoid gives P(y = 0), so every sign is flipped.")),
    "l2": (N_("an L2 penalty"), N_("You have an L2 penalty with λ = {l2}.")),
    "stochastic": (N_("stochastic steps"), N_("Each step takes one point: stochastic gradient ascent.")),
    "newton": (N_("Newton's method"), N_("The steps are those of Newton's method.")),
    "generative": (N_("a generative model"), ""),
}


def in_order(findings: Collection[str]) -> tuple[str, ...]:
    """The mistakes first."""
    return tuple(finding for finding in FINDINGS if finding in findings)


def about(findings: Collection[str], l2: float, mistakes: bool) -> list[str]:
    chosen = (finding for finding in in_order(findings) if (finding in MISTAKES) == mistakes)
    return [_(FINDINGS[finding][1]).format(l2=number(l2, 4)) for finding in chosen if FINDINGS[finding][1]]


def rule_name(findings: Collection[str]) -> str:
    return " + ".join(_(FINDINGS[finding][0]) for finding in in_order(findings)) or _("the plain rule")


def cannot_tell(first: Collection[str], second: Collection[str]) -> str:
    sentence = _("These numbers cannot tell “{first}” from “{second}”; print more steps, with more digits.")
    return sentence.format(first=rule_name(first), second=rule_name(second))


def rates(summed: float, count: int, is_stochastic: bool) -> str:
    if is_stochastic:
        return _("The rate is α = {rate}.").format(rate=number(summed, 3))
    sentence = _("The rate is α = {summed} for the summed gradient, which is {mean} for the mean.")
    return sentence.format(summed=number(summed, 3), mean=number(summed * count, 3))


def difference(step: int, theirs: Array, right: Array) -> str:
    """With as many digits as it takes to see it."""
    digits = next((digits for digits in range(4, 12) if _listed(theirs, digits - 1) != _listed(right, digits - 1)), 12)
    sentence = _("At step {step:,} you have {theirs}, where the right rule gives {right}.")
    return sentence.format(step=step, theirs=_listed(theirs, digits), right=_listed(right, digits))


def _listed(weights: Iterable[float], digits: int) -> str:
    texts = [number(weight, digits) for weight in weights]
    return f"({', '.join(texts if len(texts) <= 6 else [*texts[:5], '…'])})"
