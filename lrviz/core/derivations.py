"""The two derivations, with the current numbers filled in."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.gaussians import fit_gnb
from lrviz.core.logit import Logit
from lrviz.core.numerals import counted, number, subscript
from lrviz.core.optimizers import ADAM_DECAYS, MOMENTUM, Step
from lrviz.core.problem import Problem
from lrviz.core.run import Run

TERMS = ("1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²")


class Prose(NamedTuple):
    text: str
    heading: bool = False


class Formula(NamedTuple):
    latex: str


class Worked(NamedTuple):
    """An equation with numbers in it."""

    text: str


class Numbers(NamedTuple):
    rows: list[list[str]]  # the first is the header


Block = Prose | Formula | Worked | Numbers

_ASCENT = r"w \leftarrow w + \alpha \, g"
# Each rule, and the name of what it multiplies by α if that is not the gradient itself.
_RULES = {
    "gradient": (_ASCENT, ""),
    "stochastic": (_ASCENT, ""),
    "momentum": (rf"v \leftarrow {MOMENTUM} \, v + g \qquad w \leftarrow w + \alpha \, v", "v"),
    "adam": (r"d = \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon} \qquad w \leftarrow w + \alpha \, d", "d"),
    "newton": (r"d = H^{-1} g \qquad w \leftarrow w + d", "d"),
}
_NOTES = {
    "adam": "m̂ and v̂ are running means of g and g², with decays {} and {}.".format(*ADAM_DECAYS),
    "newton": "H is the curvature of −ℓ, and d is halved until the objective rises.",
}


def ascent_derivation(run: Run, step: Step) -> list[Block]:
    """From the hypothesis to the update that leaves `step` or, at the end of a run, that led to it."""
    count = len(run.problem.train)
    return [
        Prose("The hypothesis", heading=True),
        Formula(r"h(x) = \sigma(\theta^{T} x) \qquad \sigma(z) = \frac{1}{1 + e^{-z}}"),
        Worked(f"h(x) = σ({_polynomial(step.logit.weights)})"),
        Prose("Its log-likelihood", heading=True),
        Formula(r"\ell(\theta) = \sum \, [\, y \ln h + (1 - y) \ln (1 - h) \,]"),
        Worked(f"ℓ = {number(step.log_likelihood)},   J = −ℓ / {count} = {number(-step.log_likelihood / count)}"),
        Prose("The gradient", heading=True),
        Formula(r"\sigma' = \sigma \, (1 - \sigma) \quad \Rightarrow \quad \nabla \ell = \sum \, (y - h(x)) \, x"),
        Prose("Error times input: this is the LMS rule of linear regression, with another h."),
        *_update(run, run.seek(step.index - 1) if step.index and run.is_last(step) else step),
    ]


def _update(run: Run, step: Step) -> list[Block]:
    following = step if run.optimum is None else run.seek(step.index + 1)
    if following.index == step.index:
        return []
    settings, batch = run.settings, step.batch
    rule, direction = _RULES[settings.optimizer]
    weight, term = ("θ", "x") if settings.raw else ("w", "z")
    share = "" if not settings.l2 else r" - \lambda \, w" if batch is None else r" - \frac{m}{M} \lambda \, w"
    gradient = rf"\sum \, (y - h) \, {term}{share}"
    gradient = gradient if settings.sum else rf"\frac{{1}}{{m}} \left[ {gradient} \right]"
    before, after = step.trained_weights, following.trained_weights
    columns = {weight: before, "g": step.gradient}
    columns |= {direction: (after - before) / (step.rate if step.optimizer.uses_rate else 1)} if direction else {}
    facts = [f"α = {number(step.rate)}"] * step.optimizer.uses_rate + [f"λ = {number(settings.l2)}"] * (settings.l2 > 0)
    facts.append(f"m = {counted(len(run.problem.train if batch is None else batch), 'point')}")
    notes = [
        "" if settings.raw else "w are the weights of the standardised terms z.",
        "The intercept has no penalty." if settings.l2 else "",
        f"The batch is drawn from M = {len(run.problem.train):,} points." if batch is not None else "",
        _NOTES.get(settings.optimizer, ""),
    ]
    latex = rf"g = {gradient} \qquad {rule}"
    return [
        Prose(f"From step {step.index:,} to step {following.index:,}", heading=True),
        Formula(latex.replace("w \\", "\\theta \\").replace(" w", r" \theta") if settings.raw else latex),
        Prose(" ".join(filter(None, [", ".join(facts) + ".", *notes]))),
        _table(columns | {f"new {weight}": after}, (f"{weight}{subscript(term)}" for term in range(len(before)))),
        *([] if settings.raw else _conversion(run.problem, after, following.logit.weights)),
    ]


def share_rule(step: Step) -> str:
    """How each point's share of the gradient is formed, and what the shares add up to."""
    settings = step.problem.settings
    rule = f"(y − h) {'x' if settings.raw else 'z'}{'' if settings.sum else ' / m'}"
    standardised = "" if settings.raw else ", z being standardised"
    total = f"g = ({', '.join(map(number, step.gradient))}){', with the penalty' * (settings.l2 > 0)}"
    advice = "" if settings.raw and settings.sum else " For the textbook's, tick Raw and Summed under Training ▸ More."
    return f"Each share is {rule}{standardised}. They add up to {total}.{advice}"


def _conversion(problem: Problem, trained: Array, own: Array) -> list[Block]:
    """The standardised terms in the data's units, which turn w into θ."""
    terms = Logit(problem.trained.to_frame, problem.frame).weights
    if problem.settings.quadratic:
        names = [f"z{subscript(term)}" for term in range(len(terms))]
        rows = [[name, *(number(value, 4) for value in row)] for name, row in zip(names, terms, strict=True)]
        definition: Block = Numbers([["", *TERMS], *rows])
    else:
        scaled = [
            f"({TERMS[i]} {_signed(terms[i, 0] / terms[i, i])}) / {number(1 / terms[i, i])}" if terms[i, i] else "0"
            for i in (1, 2)
        ]
        definition = Worked(f"z₁ = {scaled[0]},   z₂ = {scaled[1]}")
    standard = _polynomial(trained, [f"z{subscript(term)}" for term in range(len(trained))])
    return [
        Prose("In the data's own units", heading=True),
        definition,
        Worked(f"wᵀz = {standard}"),
        Worked(f"θᵀx = {_polynomial(own)}"),
    ]


def gnb_derivation(problem: Problem) -> list[Block]:
    """From GNB's four assumptions to its weights."""
    chosen = problem.generative
    fit = chosen if chosen.kind == "gnb" else fit_gnb(problem.train)
    classes, theta = fit.gaussians, fit.logit.weights
    means, variances = classes.means, classes.deviations[0] ** 2
    blocks: list[Block] = [
        Prose("Four assumptions", heading=True),
        Prose(
            "(1) y is Bernoulli with π = P(y = 1). (2) The features are continuous. (3) Given y = k, xᵢ is normal with "
            "mean μᵢₖ and a variance σᵢ² that both classes share. (4) Given y, the features are independent."
        ),
        Worked(f"π = {problem.train.class_counts[1]} / {len(problem.train)} = {number(float(classes.prior))}"),
        _table({"μ in class 0": means[0], "μ in class 1": means[1], "σ²": variances}, TERMS[1:3]),
        Prose("Bayes' rule gives a sigmoid", heading=True),
        Formula(r"P(y = 1 \mid x) = \sigma \left( \ln \frac{\pi \, p(x \mid 1)}{(1 - \pi) \, p(x \mid 0)} \right)"),
        Prose("The squares cancel", heading=True),
        Formula(
            r"\frac{(x_i - \mu_{i0})^2 - (x_i - \mu_{i1})^2}{2 \sigma_i^2} = "
            r"\frac{\mu_{i1} - \mu_{i0}}{\sigma_i^2} \, x_i + \frac{\mu_{i0}^2 - \mu_{i1}^2}{2 \sigma_i^2}"
        ),
        Prose("What is left are the weights", heading=True),
        Formula(
            r"\theta_i = \frac{\mu_{i1} - \mu_{i0}}{\sigma_i^2} \qquad "
            r"\theta_0 = \ln \frac{\pi}{1 - \pi} + \sum_i \frac{\mu_{i0}^2 - \mu_{i1}^2}{2 \sigma_i^2}"
        ),
        Worked(f"P(y = 1 | x) = σ({_polynomial(theta)})"),
        Prose("For texts that write 1 / (1 + exp(ω₀ + Σ ωᵢxᵢ)), ω = −θ:"),
        Worked(",   ".join(f"ω{subscript(term)} = {number(-weight)}" for term, weight in enumerate(theta))),
    ]
    if chosen is not fit:
        relaxed = [f"({n})" for n, kept in ((3, chosen.variant.shared), (4, chosen.variant.diagonal)) if not kept]
        outcome = "still cancel" if chosen.variant.shared else "stay, so the boundary bends"
        blocks += [
            Prose(chosen.variant.title, heading=True),
            Prose(f"This model relaxes {' and '.join(relaxed)}. The squares {outcome}."),
            Worked(f"P(y = 1 | x) = σ({_polynomial(chosen.logit.weights)})"),
        ]
    return blocks


def _table(columns: dict[str, Array], names: Iterable[str]) -> Numbers:
    rows = zip(names, np.array(list(columns.values())).T, strict=True)
    return Numbers([["", *columns], *([name, *map(number, row)] for name, row in rows)])


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def _polynomial(weights: Array, terms: Iterable[str] = TERMS) -> str:
    _, *rest = zip(weights, terms, strict=False)
    return " ".join([number(weights[0]), *(f"{_signed(weight)} {term}" for weight, term in rest)])
