"""From the likelihood to the update. Points are indexed by i and features by j."""

from typing import NamedTuple

from lrviz.core.basics import Array
from lrviz.core.model.logit import sigmoid
from lrviz.core.numerals import number
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.explain.derivations.blocks import (
    Block,
    Board,
    Formula,
    Line,
    Prose,
    Worked,
    from_logarithm,
    listed,
    polynomial,
    rough,
    short,
    struck,
)
from lrviz.explain.derivations.keys import cost_rule
from lrviz.explain.derivations.update import update_board, worked_update
from lrviz.i18n import _, paragraph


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
        "We want h, the probability that a point x is in class 1. A weighted sum z of its features can be any "
        "number, and the sigmoid σ squeezes it between 0 and 1."
    )
    terms = _("The weights are θ, and x₀ = 1 makes θ₀ a constant, the intercept.")
    if not step.logit.basis.is_linear:
        terms = _("The weights θ multiply the terms of x, which are 1, the features and their products.")
    board = Board(
        (r"z = \theta^T x = \theta_0 + \theta_1 x_1 + \cdots", r"h = \sigma(z) = \frac{1}{1 + e^{-z}}"),
        _(
            r"The weights $\theta$ give each point a score $z$. The sigmoid turns it into $h$, the probability of "
            "class 1."
        ),
    )
    blocks: list[Block] = [
        Prose(paragraph([reason, terms])),
        *map(Formula, board.formulas),
        Worked(f"z = {polynomial(step.logit.weights, step.logit.basis.titles)}"),
        Worked(
            _("The first point is {place}.\nThere z = {score} and h = {h}.").format(
                place=listed(example.place), score=short(example.score), h=short(example.h)
            )
        ),
    ]
    return Line(_("Squeeze a line into a probability"), blocks, ("logistic", "shading", "first"), board)


def _one_point(example: _Example) -> Line:
    both = r"P(y \mid x) = h^{y} \, (1 - h)^{1 - y}"
    reason = _(
        "The label is 1 with probability h, and 0 otherwise: a Bernoulli distribution. One formula says both, "
        "because a factor to the power 0 is 1."
    )
    worked = f"P(y | x) = h = {short(example.h)}" if example.y else f"P(y | x) = 1 − h = {short(example.rest)}"
    blocks: list[Block] = [
        Prose(reason),
        Formula(both),
        Worked(_("The first point has y = {label}, so {equation}.").format(label=example.y, equation=worked)),
    ]
    board = Board((r"P(y = 1 \mid x) = h", r"P(y = 0 \mid x) = 1 - h", both), reason)
    return Line(_("The probability of one label"), blocks, ("shading", "first"), board)


def _likelihood(step: Step) -> Line:
    product = r"L(\theta) = \prod_{i=1}^{m} h_i^{y_i} \, (1 - h_i)^{1 - y_i}"
    reason = _(
        "The m points are independent, so their probabilities multiply to the likelihood L. Choosing the θ "
        "that makes it largest is called maximum likelihood."
    )
    count = f"m = {len(step.problem.train):,}"
    blocks: list[Block] = [
        Prose(reason),
        Formula(product),
        Worked(f"{count},   L = {from_logarithm(step.log_likelihood)}"),
        Prose(_("Every factor is below 1, so with many points L is usually tiny, even for a good fit.")),
    ]
    board = Board((product,), reason, f"{count},   L = {from_logarithm(step.log_likelihood, 3)}")
    return Line(_("Multiply over all the points"), blocks, ("points",), board)


def _logarithm(step: Step) -> Line:
    total = r"\ell(\theta) = \ln L = \sum_{i=1}^{m} [\, y_i \ln h_i + (1 - y_i) \ln (1 - h_i) \,]"
    reason = _(
        "A logarithm turns the product into a sum ∑, which is easier to differentiate, and brings the powers down. "
        "It rises whenever L does, so the same θ is best."
    )
    blocks: list[Block] = [
        Prose(reason),
        Formula(total),
        Worked(f"ℓ = {number(step.log_likelihood)}"),
        Prose(_("Some texts make a cost J small instead. Its part −ℓ / m is called the cross-entropy.")),
        Worked(f"J = {cost_rule(step.problem.settings)} = {number(step.cost)}"),
    ]
    board = Board(
        (total,),
        _(
            r"The logarithm makes it a sum, the log-likelihood $\ell$, and the same $\theta$ is best. As a cost to "
            r"make small, $-\ell / m$ is called the cross-entropy."
        ),
        f"ℓ = {rough(step.log_likelihood)}",
    )
    return Line(_("Take the logarithm"), blocks, ("points",), board)


def _slope_of_sigmoid(example: _Example) -> Line:
    board = Board(
        (
            r"\sigma'(z) = \frac{e^{-z}}{(1 + e^{-z})^2} = \frac{1}{1 + e^{-z}} \cdot \frac{e^{-z}}{1 + e^{-z}}",
            r"\sigma'(z) = h \, (1 - h)",
        ),
        _(
            "To climb ℓ we need its slope, and for that the sigmoid's. It splits into two factors: the first is "
            "h, and the second is 1 − h."
        ),
    )
    worked = f"σ′ = {short(example.h)} × {short(example.rest)} = {short(example.h * example.rest)}"
    blocks: list[Block] = [
        Prose(board.reason),
        *map(Formula, board.formulas),
        Worked(_("At the first point, {equation}.").format(equation=worked)),
    ]
    return Line(_("The slope of the sigmoid"), blocks, ("shading", "first"), board)


def _chain_rule(step: Step, example: _Example) -> Line:
    reason = _(
        "Take one point's term of the sum, ℓᵢ. A weight θⱼ moves z, z moves h, and h moves the term, so the "
        "three slopes, or partial derivatives ∂, multiply. They come from lines 4, 5 and 1."
    )
    error = example.rest if example.y else -example.h
    terms = step.logit.basis.expand(example.place[:, None])[:, 0]
    both, slope = struck(r"h \, (1 - h)"), r"\frac{\partial \ell_i}{\partial \theta_j}"
    chain = (
        rf"{slope} = \frac{{\partial \ell_i}}{{\partial h}} \cdot \frac{{\partial h}}{{\partial z}}"
        r" \cdot \frac{\partial z}{\partial \theta_j}"
        r" = \left( \frac{y}{h} - \frac{1 - y}{1 - h} \right) \cdot h \, (1 - h) \cdot x_j"
    )
    cancelled = rf"{slope} = \frac{{y - h}}{{{both}}} \cdot {both} \cdot x_j = (y - h) \, x_j"
    blocks: list[Block] = [
        Prose(reason),
        Formula(chain),
        Prose(
            _(
                "Since y(1 − h) − (1 − y)h = y − h, the bracket is one fraction. Then h(1 − h) cancels, "
                "and the error y − h times the feature is left."
            )
        ),
        Formula(cancelled),
        Worked(
            _("The first point has y − h = {error},\nso (y − h) x = {share}.").format(
                error=short(error), share=listed(error * terms, 4)
            )
        ),
    ]
    board = Board(
        (chain, cancelled),
        _(
            r"For one point's term $\ell_i$, three slopes multiply. The sigmoid's cancels, which leaves the error "
            "$y - h$ times the feature."
        ),
    )
    return Line(_("The chain rule"), blocks, ("residuals", "first"), board)


def _update(run: Run, step: Step) -> Line:
    reason = _(
        "Add up all the points' slopes to get the gradient, which points uphill. Take a step along it, scaled "
        "by the learning rate α, and repeat. Linear regression's LMS rule is the same, with h = z."
    )
    board = update_board(run, step)
    numbers, details = worked_update(run, step)
    # The numbers come before the prose, so that a low page has them in sight while the steps go by.
    blocks: list[Block] = [*map(Formula, board.formulas), *numbers, Prose(reason), *details]
    return Line(_("Step uphill"), blocks, ("logistic", "residuals"), board)
