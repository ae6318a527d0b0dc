"""From Bayes' rule to the sigmoid. As in the textbooks, σ(z) is the sigmoid and σⱼ a standard deviation."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.densities import log_densities, log_ratios_by_feature
from lrviz.core.model.gaussians import Gaussians, GenerativeFit
from lrviz.core.model.logit import threshold_score
from lrviz.core.numerals import number, subscript
from lrviz.core.training.problem import Problem
from lrviz.explain.derivations.blocks import (
    Block,
    Board,
    Formula,
    Line,
    Numbers,
    Prose,
    Worked,
    abridged,
    from_logarithm,
    listed,
    polynomial,
    short,
    signed,
    table,
    with_typeset_indices,
)
from lrviz.explain.derivations.variants import WRITTEN, Move
from lrviz.i18n import _, paragraph

_ONE, _ZERO = r"\pi \, p(x \mid y = 1)", r"(1 - \pi) \, p(x \mid y = 0)"


class _Example(NamedTuple):
    """Bayes' rule at the point that is followed through the argument."""

    fit: GenerativeFit
    place: Array
    is_probe: bool

    @property
    def priors(self) -> Array:
        prior = float(self.fit.gaussians.prior)
        return np.array([1 - prior, prior])

    @property
    def log_densities(self) -> Array:
        return log_densities(self.fit.gaussians, self.place)

    @property
    def log_products(self) -> Array:
        return np.log(self.priors) + self.log_densities

    @property
    def log_prior_ratio(self) -> float:
        return math.log(self.priors[0] / self.priors[1])

    @property
    def log_ratio(self) -> float:
        """ln r"""
        return -float(self.fit.logit.score(self.place))

    @property
    def posterior(self) -> str:
        return short(self.fit.logit.probability(self.place))

    @property
    def lights(self) -> tuple[str, ...]:
        return ("probe",) if self.is_probe else ()


def generative_derivation(problem: Problem, probe: tuple[float, ...] | None = None) -> list[Line]:
    """For the chosen generative model, worked at the probe or else at the first point."""
    fit = problem.generative
    probe = probe if probe and len(probe) >= problem.basis.features else None
    place = np.array(probe[: problem.basis.features]) if probe else problem.train.columns[:, 0]
    example = _Example(fit, place, probe is not None)
    return [
        _assumptions(problem),
        _bayes_rule(example),
        _divide(example),
        _sigmoid(example),
        _split(example),
        _density(example),
        _squares(example),
        _collect(example, problem.settings.threshold),
    ]


def _assumptions(problem: Problem) -> Line:
    fit = problem.generative
    if problem.basis.features == 1:
        fourth = _("(4) There is only one feature, so nothing is assumed about correlations.")
    elif fit.variant.diagonal:
        fourth = _("(4) Within a class, one feature tells nothing about another: they are conditionally independent.")
    else:
        fourth = _("(4) Within a class, the features may be correlated.")
    assumptions = [
        _("(1) A point's class y is 0 or 1. Before we see the point, y = 1 has probability π, the prior."),
        _("(2) Its features x are continuous: any number can occur."),
        _(WRITTEN[fit.kind].bell),
        fourth,
    ]
    prior, train = number(float(fit.gaussians.prior)), problem.train
    if problem.settings.prior is None:
        worked = f"π = {train.class_counts[1]:,} / {len(train):,} = {prior}"
    else:
        worked = _("π = {prior}, set by hand.").format(prior=prior)
    blocks: list[Block] = [Prose("\n".join(assumptions)), Worked(worked), _fitted_gaussians(fit)]
    blocks.append(Prose(_divisor(problem)))
    if problem.test:
        blocks.append(Prose(_("The test points take no part.")))
    blocks += _spread_of_each_class(problem.each_class)
    formulas = r"P(y = 1) = \pi", WRITTEN[fit.kind].model
    board = Board(
        formulas, _("Each class $k$ has a prior and a normal bell, within which the features may be correlated.")
    )
    if fit.variant.diagonal:
        board = Board(
            (*formulas, r"p(x \mid y = k) = \prod_j p(x_j \mid y = k)"),
            _(
                r"In class $k$, feature $j$ has a normal bell with mean $\mu$ and spread $\sigma$. Within a class, one "
                "feature tells nothing about another: they are conditionally independent."
            ),
        )
    return Line(_("Assume a bell for each class"), blocks, ("means", "spreads", "prior"), board)


def _divisor(problem: Problem) -> str:
    if problem.generative.variant.shared and problem.settings.unbiased:
        return _("The shared variance is the sum of squares around each class's mean, divided by m − 2.")
    if problem.generative.variant.shared:
        return _("The shared variance is the sum of squares around each class's mean, divided by m.")
    if problem.settings.unbiased:
        return _("Each class's sum of squares is divided by its number of points less 1.")
    return _("Each class's sum of squares is divided by its number of points.")


def _spread_of_each_class(classes: Gaussians) -> tuple[Block, ...]:
    """Whatever the model assumes, since exercises ask for these."""
    features = [f"x{subscript(feature + 1)}" for feature in range(classes.means.shape[-1])]
    columns, names = [("σ", classes.deviations.ravel())], []
    for place, feature in enumerate(features):
        columns.append((f"Σ, {feature}", classes.covariances[:, :, place].ravel()))
    for label in (0, 1):
        names += [f"y = {label}, {feature}" for feature in features]
    return Prose(_("Each class by itself has these deviations σ and covariances Σ.")), table(columns, names)


def _fitted_gaussians(fit: GenerativeFit) -> Numbers:
    means, covariances = fit.gaussians.means, fit.gaussians.covariances
    features = fit.logit.basis.titles[1 : 1 + fit.logit.features]
    if fit.variant.diagonal:
        columns = [(_("μ in class 0"), means[0]), (_("μ in class 1"), means[1])]
        names = ["σ²"] if fit.variant.shared else [_("σ² in class 0"), _("σ² in class 1")]
        columns += [(name, np.diagonal(covariances[label])) for label, name in enumerate(names)]
    else:
        columns = [("μ₀", means[0]), ("μ₁", means[1])]
        for label, name in enumerate(["Σ"] if fit.variant.shared else ["Σ₀", "Σ₁"]):
            columns += [(f"{name}, {features[place]}", column) for place, column in enumerate(covariances[label])]
    return table(columns, features)


def _bayes_rule(example: _Example) -> Line:
    reason = _(
        "Which class is a point x from? Multiply the height of each class's bell at x, its density p, by its prior. "
        "Class 1's probability is its share of the total."
    )
    if example.is_probe:
        where = _("At the probe, marked by a cross, x = {place}:")
    else:
        where = _("At the first point, x = {place}. For another, set a probe under Numbers, in Points.")
    densities, products = example.log_densities, example.log_products
    rows = [["", _("prior"), _("density"), _("product")]]
    for label in (1, 0):
        heights = from_logarithm(densities[label]), from_logarithm(products[label])
        rows.append([f"y = {label}", short(example.priors[label]), *heights])
    zero, one = map(from_logarithm, products)
    board = Board(
        (rf"P(y = 1 \mid x) = \frac{{{_ONE}}}{{{_ONE} + {_ZERO}}}",),
        _("Multiply each bell's height at $x$ by its prior. Class 1's share of the total is the posterior."),
    )
    blocks: list[Block] = [
        Prose(reason),
        *map(Formula, board.formulas),
        Prose(where.format(place=listed(example.place))),
        Numbers(rows),
        Worked(f"P(y = 1 | x) = {one} / ({one} + {zero}) = {example.posterior}"),
    ]
    return Line(_("Bayes' rule"), blocks, ("prior", "spreads", *example.lights), board)


def _divide(example: _Example) -> Line:
    reason = _("Divide the top and the bottom by the top. All that is left is one ratio r, the odds against class 1.")
    zero, one = map(from_logarithm, example.log_products)
    ratio = from_logarithm(example.log_ratio)
    board = Board((r"P(y = 1 \mid x) = \frac{1}{1 + r}", rf"r = \frac{{{_ZERO}}}{{{_ONE}}}"), reason)
    blocks: list[Block] = [
        Prose(reason),
        *map(Formula, board.formulas),
        Worked(f"r = ({zero}) / ({one}) = {ratio}"),
        Worked(f"P(y = 1 | x) = 1 / (1 + {ratio}) = {example.posterior}"),
    ]
    return Line(_("Divide by the numerator"), blocks, ("spreads", *example.lights), board)


def _sigmoid(example: _Example) -> Line:
    reason = _(
        "Any positive r equals exp(ln r). Written so, the fraction is the S-shaped function called the sigmoid. "
        "We haven't used the bells yet: with two classes, Bayes' rule always gives a sigmoid of something."
    )
    board = Board(
        (r"P(y = 1 \mid x) = \frac{1}{1 + e^{-z}} = \sigma(z)", r"z = \text{−} \ln r"),
        _(
            "Write $r$ as a power of $e$, and the fraction is the S-shaped function called the sigmoid, "
            r"$\sigma(z)$. This σ is no spread."
        ),
    )
    blocks: list[Block] = [
        Prose(reason),
        *map(Formula, board.formulas),
        Worked(f"z = −ln r = {short(-example.log_ratio)},   P(y = 1 | x) = {example.posterior}"),
    ]
    return Line(_("A sigmoid appears"), blocks, ("generative", *example.lights), board)


def _evidence(example: _Example) -> dict[str, float]:
    """What the point's position adds to ln r: a term for each feature, or one for all if they are correlated."""
    if not example.fit.variant.diagonal:
        return {"t": example.log_ratio - example.log_prior_ratio}
    ratios = log_ratios_by_feature(example.fit.gaussians, example.place)
    return {f"t{subscript(feature)}": float(ratio) for feature, ratio in enumerate(ratios, start=1)}


def _split(example: _Example) -> Line:
    if example.fit.variant.diagonal:
        reason = _(
            "The features are conditionally independent, so the logarithm splits into a sum: a term for the "
            "prior, and a term tⱼ for each feature."
        )
        terms, definition = r"\sum_j t_j", r"t_j = \ln \frac{p(x_j \mid y = 0)}{p(x_j \mid y = 1)}"
    else:
        reason = _(
            "What is ln r? The logarithm turns the product into a sum: a term for the prior, and a term t for "
            "the bells. The features may be correlated, so t doesn't split any further."
        )
        terms, definition = "t", r"t = \ln \frac{p(x \mid y = 0)}{p(x \mid y = 1)}"
    added = " ".join(abridged([signed(term, 4) for term in _evidence(example).values()])).replace("…", "+ …")
    board = Board((rf"\ln r = \ln \frac{{1 - \pi}}{{\pi}} + {terms}", definition), with_typeset_indices(reason))
    blocks: list[Block] = [
        Prose(reason),
        *map(Formula, board.formulas),
        Worked(f"ln r = {short(example.log_prior_ratio)} {added} = {short(example.log_ratio)}"),
    ]
    return Line(_("Split the logarithm"), blocks, ("prior", "spreads", *example.lights), board)


def _written(heading: str, move: Move, worked: str, lights: tuple[str, ...]) -> Line:
    blocks: list[Block] = [Prose(_(move.reason)), *map(Formula, move.formulas), Worked(worked)]
    return Line(heading, blocks, lights, Board(move.formulas, with_typeset_indices(_(move.reason))))


def _density(example: _Example) -> Line:
    worked = ",   ".join(abridged([f"{name} = {short(term)}" for name, term in _evidence(example).items()]))
    return _written(_("Put in the bells"), WRITTEN[example.fit.kind].density, worked, ("means", "spreads"))


def _squares(example: _Example) -> Line:
    fit = example.fit
    weights = -fit.logit.weights
    weights[0] -= example.log_prior_ratio
    total = " + ".join(abridged(list(_evidence(example))))
    heading = _("The squares cancel") if fit.variant.shared else _("Unequal spreads leave squares")
    return _written(
        heading, WRITTEN[fit.kind].squares, f"{total} = {_without_zeros(weights, fit)}", ("spreads", "generative")
    )


def _without_zeros(weights: Array, fit: GenerativeFit) -> str:
    """The polynomial, less the products of different features if the model never has them."""
    basis = fit.logit.basis
    kept = [
        term for term, powers in enumerate(basis.exponents) if np.count_nonzero(powers) < 2 or not fit.variant.diagonal
    ]
    return polynomial(weights[kept], np.take(basis.titles, kept))


def _collect(example: _Example, threshold: float) -> Line:
    fit = example.fit
    theta = fit.logit.weights
    result = r"P(y = 1 \mid x) = \sigma(\theta_0 + \theta_1 x_1 + \cdots) = \sigma(\theta^T x)"
    formulas = (*WRITTEN[fit.kind].weights, result)
    reason = _("Put this into line 5 and change the sign. Call what multiplies xⱼ its weight θⱼ, and the constant θ₀.")
    if fit.variant.shared:
        omegas = ",   ".join(abridged([f"ω{subscript(term)} = {number(-weight)}" for term, weight in enumerate(theta)]))
        form = _(
            "This is the form of logistic regression. P = ½ where θᵀx = 0, which is a straight line between "
            "two features, or a point along one. Texts that write 1 / (1 + exp(ωᵀx)) have ω = −θ."
        )
        if fit.logit.features > 2:
            form = _(
                "This is the form of logistic regression. P = ½ where θᵀx = 0, which is flat: a hyperplane. "
                "Texts that write 1 / (1 + exp(ωᵀx)) have ω = −θ."
            )
        ending: list[Block] = [Prose(form), Worked(omegas)]
    else:
        curved = _("Here θᵀx has weights for the squares too, so the boundary θᵀx = 0, where P = ½, is a curve.")
        if fit.logit.features == 1:
            curved = _("Here θᵀx has a weight for the square too, so P can pass ½ at two points.")
        ending = [Prose(curved)]
    if threshold != 0.5:
        moved = _("With the threshold {threshold}, the boundary lies at θᵀx = {score} instead of 0.")
        ending.append(Prose(moved.format(threshold=number(threshold), score=short(threshold_score(threshold)))))
    blocks: list[Block] = [
        Prose(reason),
        *map(Formula, formulas),
        Worked(f"θᵀx = {_without_zeros(theta, fit)}"),
        *ending,
    ]
    gist = _(r"Change the sign to get $z$, and call what multiplies $x_j$ its weight $\theta_j$.")
    if fit.variant.shared:
        gist = paragraph([gist, _("The posterior is the sigmoid of a weighted sum: the form of logistic regression.")])
    return Line(_("Collect the weights"), blocks, ("generative",), Board(formulas, gist))
