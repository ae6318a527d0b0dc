"""From the likelihood to the update. The score is called s, since z names the standardised terms."""

from typing import NamedTuple

from lrviz.core.basics import Array
from lrviz.core.model.logit import sigmoid
from lrviz.core.numerals import number
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.explain.derivations.blocks import (
    Block,
    Formula,
    Line,
    Prose,
    Worked,
    from_logarithm,
    listed,
    polynomial,
    short,
    struck,
)
from lrviz.explain.derivations.keys import cost_rule
from lrviz.explain.derivations.update import worked_update
from lrviz.i18n import _


class _Example(NamedTuple):
    """The point that is followed through the argument."""

    place: Array
    y: int
    score: float

    @property
    def h(self) -> float:
        return float(sigmoid(self.score))

    @property
    def rest(self) -> float:
        """1 − h, which keeps its digits when h is near 1."""
        return float(sigmoid(-self.score))


def ascent_derivation(run: Run, step: Step) -> list[Line]:
    train = run.problem.train
    place = train.columns[:, 0]
    example = _Example(place, int(train.labels[0]), float(step.logit.score(place)))
    return [
        _hypothesis(step, example),
        _one_point(example),
        _likelihood(step),
        _logarithm(step),
        _slope_of_sigmoid(example),
        _chain_rule(step, example),
        _update(run, step),
    ]


def _hypothesis(step: Step, example: _Example) -> Line:
    reason = _(
        "We want h, the probability that a point x is in class 1. A weighted sum s of its features can be any "
        "number, and the sigmoid squeezes it between 0 and 1. Here σ names the sigmoid, not a spread."
    )
    terms = _("The weights are θ, and x₀ = 1 makes θ₀ a constant, the intercept.")
    if not step.logit.basis.is_linear:
        terms = _("The weights θ multiply the terms of x, which are 1, the features and their products.")
    blocks: list[Block] = [
        Prose(f"{reason} {terms}"),
        Formula(r"s = \theta^{T} x = \sum_j \theta_j x_j \qquad h = \sigma(s) = \frac{1}{1 + e^{-s}}"),
        Worked(f"s = {polynomial(step.logit.weights, step.logit.basis.titles)}"),
        Worked(
            _("The first point is {place}.\nThere s = {score} and h = {h}.").format(
                place=listed(example.place), score=short(example.score), h=short(example.h)
            )
        ),
    ]
    return Line(_("Squeeze a line into a probability"), blocks, ("logistic", "shading", "first"))


def _one_point(example: _Example) -> Line:
    reason = _(
        "The model gives the label y = 1 the probability h, and y = 0 the rest, 1 − h. "
        "One formula says both, because a factor to the power 0 is 1."
    )
    worked = f"P(y | x) = h = {short(example.h)}" if example.y else f"P(y | x) = 1 − h = {short(example.rest)}"
    blocks: list[Block] = [
        Prose(reason),
        Formula(r"P(y \mid x) = h^{y} \, (1 - h)^{1 - y}"),
        Worked(_("The first point has y = {label}, so {equation}.").format(label=example.y, equation=worked)),
    ]
    return Line(_("The probability of one label"), blocks, ("shading", "first"))


def _likelihood(step: Step) -> Line:
    reason = _(
        "The m points are independent, so the probability of all their labels is the product ∏ over the points n. "
        "This is the likelihood L, and the best θ is the one that makes it largest."
    )
    blocks: list[Block] = [
        Prose(reason),
        Formula(r"L(\theta) = \prod_{n=1}^{m} h_n^{y_n} \, (1 - h_n)^{1 - y_n}"),
        Worked(f"m = {len(step.problem.train):,},   L = {from_logarithm(step.log_likelihood)}"),
        Prose(_("Every factor is below 1, so with many points L is usually tiny, even for a good fit.")),
    ]
    return Line(_("Multiply over all the points"), blocks, ("points",))


def _logarithm(step: Step) -> Line:
    reason = _(
        "A logarithm turns the product into a sum ∑, which is easier to differentiate, and brings the powers down. "
        "It rises whenever L does, so the same θ is best."
    )
    blocks: list[Block] = [
        Prose(reason),
        Formula(r"\ell(\theta) = \ln L = \sum_{n=1}^{m} [\, y_n \ln h_n + (1 - y_n) \ln (1 - h_n) \,]"),
        Worked(f"ℓ = {number(step.log_likelihood)}"),
        Prose(_("Some texts change the sign, call the result the cost J, and make it small.")),
        Worked(f"J = {cost_rule(step.problem.settings)} = {number(step.cost)}"),
    ]
    return Line(_("Take the logarithm"), blocks, ("points",))


def _slope_of_sigmoid(example: _Example) -> Line:
    reason = _(
        "To climb ℓ we need its slope, and for that the sigmoid's. Differentiate 1 / (1 + e⁻ˢ) and split the "
        "result in two: the first factor is σ, and the second is 1 − σ."
    )
    worked = f"σ′ = {short(example.h)} × {short(example.rest)} = {short(example.h * example.rest)}"
    blocks: list[Block] = [
        Prose(reason),
        Formula(r"\sigma'(s) = \frac{e^{-s}}{(1 + e^{-s})^2} = \frac{1}{1 + e^{-s}} \cdot \frac{e^{-s}}{1 + e^{-s}}"),
        Formula(r"\sigma' = \sigma \, (1 - \sigma) = h \, (1 - h)"),
        Worked(_("At the first point, {equation}.").format(equation=worked)),
    ]
    return Line(_("The slope of the sigmoid"), blocks, ("shading", "first"))


def _chain_rule(step: Step, example: _Example) -> Line:
    reason = _(
        "Take one point's term of the sum, ℓₙ. A weight θⱼ moves s, s moves h, and h moves the term, so the "
        "three slopes, written with ∂, multiply. They come from lines 4, 5 and 1."
    )
    error = example.rest if example.y else -example.h
    terms = step.logit.basis.expand(example.place[:, None])[:, 0]
    both = struck(r"h \, (1 - h)")
    blocks: list[Block] = [
        Prose(reason),
        Formula(
            r"\frac{\partial \ell_n}{\partial \theta_j} = "
            r"\frac{\partial \ell_n}{\partial h} \cdot \frac{\partial h}{\partial s}"
            r" \cdot \frac{\partial s}{\partial \theta_j}"
            r" = \left( \frac{y}{h} - \frac{1 - y}{1 - h} \right) \cdot h \, (1 - h) \cdot x_j"
        ),
        Prose(
            _(
                "Since y(1 − h) − (1 − y)h = y − h, the bracket is one fraction. Then h(1 − h) cancels, "
                "and the error y − h times the feature is left."
            )
        ),
        Formula(rf"= \frac{{y - h}}{{{both}}} \cdot {both} \cdot x_j = (y - h) \, x_j"),
        Worked(
            _("The first point has y − h = {error},\nso (y − h) x = {share}.").format(
                error=short(error), share=listed(error * terms, 4)
            )
        ),
    ]
    return Line(_("The chain rule"), blocks, ("residuals", "first"))


def _update(run: Run, step: Step) -> Line:
    reason = _(
        "Add up all the points' slopes to get the gradient ∇ℓ, which points uphill. Take a step along it, scaled "
        "by the learning rate α, and repeat. Linear regression's LMS rule is the same, with h = s."
    )
    rule = Formula(r"\theta \leftarrow \theta + \alpha \, \nabla \ell \qquad \nabla \ell = \sum \, (y - h) \, x")
    numbers, details = worked_update(run, step)
    # The numbers come before the prose, so that a low page has them in sight while the steps go by.
    blocks: list[Block] = [rule, *numbers, Prose(reason), *details]
    return Line(_("Step uphill"), blocks, ("logistic", "residuals"))
