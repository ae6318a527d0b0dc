"""The two derivations, with the current numbers filled in."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, subscript
from lrviz.core.training.optimizers import ADAM_DECAYS, MOMENTUM, OPTIMIZERS, Step
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Run
from lrviz.core.training.settings import Settings
from lrviz.i18n import N_, _, ngettext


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


class _Written(NamedTuple):
    """The lines in which the generative models differ."""

    assumptions: str
    squares: str
    weights: tuple[str, ...]


_PRIOR_ODDS = r"\theta_0 = \ln \frac{\pi}{1 - \pi}"
_GENERATIVE = {
    "gnb": _Written(
        N_(
            "(3) Given y = k, xᵢ is normal with mean μᵢₖ and a variance σᵢ² that both classes share. "
            "(4) Given y, the features are independent."
        ),
        r"\frac{(x_i - \mu_{i0})^2 - (x_i - \mu_{i1})^2}{2 \sigma_i^2} = "
        r"\frac{\mu_{i1} - \mu_{i0}}{\sigma_i^2} \, x_i + \frac{\mu_{i0}^2 - \mu_{i1}^2}{2 \sigma_i^2}",
        (
            r"\theta_i = \frac{\mu_{i1} - \mu_{i0}}{\sigma_i^2} \qquad "
            + _PRIOR_ODDS
            + r" + \sum_i \frac{\mu_{i0}^2 - \mu_{i1}^2}{2 \sigma_i^2}",
        ),
    ),
    "gnb-per-class": _Written(
        N_(
            "(3) Given y = k, xᵢ is normal with mean μᵢₖ and that class's own variance σᵢₖ². "
            "(4) Given y, the features are independent."
        ),
        r"\frac{x_i^2}{2 \sigma_{i0}^2} - \frac{x_i^2}{2 \sigma_{i1}^2} = "
        r"\frac{1}{2} \left( \frac{1}{\sigma_{i0}^2} - \frac{1}{\sigma_{i1}^2} \right) x_i^2",
        (
            r"\theta_i = \frac{\mu_{i1}}{\sigma_{i1}^2} - \frac{\mu_{i0}}{\sigma_{i0}^2}",
            _PRIOR_ODDS + r" + \sum_i \left( \ln \frac{\sigma_{i0}}{\sigma_{i1}}"
            r" + \frac{\mu_{i0}^2}{2 \sigma_{i0}^2} - \frac{\mu_{i1}^2}{2 \sigma_{i1}^2} \right)",
        ),
    ),
    "lda": _Written(
        N_(
            "(3) Given y = k, x is normal with mean μₖ and a covariance Σ that both classes share. "
            "The features may be correlated."
        ),
        r"\frac{1}{2} x^T \Sigma^{-1} x - \frac{1}{2} x^T \Sigma^{-1} x = 0",
        (
            r"\theta_i = [\, \Sigma^{-1} (\mu_1 - \mu_0) \,]_i",
            _PRIOR_ODDS + r" + \frac{\mu_0^T \Sigma^{-1} \mu_0 - \mu_1^T \Sigma^{-1} \mu_1}{2}",
        ),
    ),
    "qda": _Written(
        N_(
            "(3) Given y = k, x is normal with mean μₖ and that class's own covariance Σₖ. "
            "The features may be correlated."
        ),
        r"\frac{1}{2} x^T \Sigma_0^{-1} x - \frac{1}{2} x^T \Sigma_1^{-1} x = "
        r"\frac{1}{2} x^T (\Sigma_0^{-1} - \Sigma_1^{-1}) \, x",
        (
            r"\theta_i = [\, \Sigma_1^{-1} \mu_1 - \Sigma_0^{-1} \mu_0 \,]_i",
            _PRIOR_ODDS + r" + \frac{1}{2} \ln \frac{\det \Sigma_0}{\det \Sigma_1}"
            r" + \frac{\mu_0^T \Sigma_0^{-1} \mu_0 - \mu_1^T \Sigma_1^{-1} \mu_1}{2}",
        ),
    ),
}


def ascent_derivation(run: Run, step: Step) -> list[Block]:
    """From the hypothesis to the update that leaves `step` or, at the end of a run, that led to it."""
    return [
        Prose(_("The hypothesis"), heading=True),
        Formula(r"h(x) = \sigma(\theta^{T} x) \qquad \sigma(z) = \frac{1}{1 + e^{-z}}"),
        Worked(f"h(x) = σ({_polynomial(step.logit.weights, step.logit.basis.titles)})"),
        Prose(_("Its log-likelihood"), heading=True),
        Formula(r"\ell(\theta) = \sum \, [\, y \ln h + (1 - y) \ln (1 - h) \,]"),
        Worked(f"ℓ = {number(step.log_likelihood)},   J = {_cost_rule(run.settings)} = {number(step.cost)}"),
        Prose(_("The gradient"), heading=True),
        Formula(r"\sigma' = \sigma \, (1 - \sigma) \quad \Rightarrow \quad \nabla \ell = \sum \, (y - h(x)) \, x"),
        Prose(_("Error times input: this is the LMS rule of linear regression, with another h.")),
        *_update(run, run.seek(step.index - 1) if step.index and run.is_last(step) else step),
    ]


def _cost_rule(settings: Settings) -> str:
    if not settings.l2:
        return "−ℓ / m"
    return "(−ℓ + (λ/2)‖θ‖²) / m" if settings.raw else "(−ℓ + (λ/2)‖w‖²) / m"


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
    if direction:
        columns[direction] = (after - before) / (step.rate if step.optimizer.uses_rate else 1)
    columns[_("new {weight}").format(weight=weight)] = after
    latex = rf"g = {gradient} \qquad {rule}"
    return [
        Prose(
            _("From step {first:,} to step {second:,}").format(first=step.index, second=following.index), heading=True
        ),
        Formula(latex.replace("w \\", "\\theta \\").replace(" w", r" \theta") if settings.raw else latex),
        Prose(" ".join(_update_notes(step))),
        _table(columns, (f"{weight}{subscript(term)}" for term in range(len(before)))),
        *([] if settings.raw else _conversion(run.problem, after, following.logit.weights)),
    ]


def _update_notes(step: Step) -> list[str]:
    settings, total = step.problem.settings, len(step.problem.train)
    count = total if step.batch is None else len(step.batch)
    facts = []
    if step.optimizer.uses_rate:
        facts.append(f"α = {number(step.rate)}")
    if settings.l2:
        facts.append(f"λ = {number(settings.l2)}")
    facts.append(ngettext("m = {count:,} point", "m = {count:,} points", count).format(count=count))
    notes = [", ".join(facts) + "."]
    if not settings.raw:
        notes.append(_("w are the weights of the standardised terms z, and g here is their gradient."))
    if settings.l2:
        notes.append(_("The intercept has no penalty."))
    if step.batch is not None:
        notes.append(
            ngettext(
                "The batch is drawn from M = {count:,} point.", "The batch is drawn from M = {count:,} points.", total
            ).format(count=total)
        )
    if settings.optimizer == "adam":
        notes.append(
            _("m̂ and v̂ are running means of g and g², with decays {first} and {second}.").format(
                first=ADAM_DECAYS[0], second=ADAM_DECAYS[1]
            )
        )
    if settings.optimizer == "newton":
        notes.append(_("H is minus the derivative of g, and d is halved until J falls."))
    return notes


def steps_key(settings: Settings) -> str:
    """What the columns of the table of steps mean."""
    sentences = [f"J = {_cost_rule(settings)}.", _("θ and its gradient g are in the data's own units.")]
    if settings.l2:
        sentences.append(_("g includes the penalty, which spares the intercept."))
    if OPTIMIZERS[settings.optimizer].uses_batches:
        summed = _("g is the sum over the next batch, so −g over the batch's size only estimates ∇J.")
        mean = _("g is the mean over the next batch, so −g only estimates ∇J.")
    else:
        summed = _("g is the sum over the points, so ∇J = −g / m.")
        mean = _("g is the mean over the points, so ∇J is its negative, −g.")
    sentences.append(summed if settings.sum else mean)
    if not settings.raw:
        sentences.append(_("The update moves the standardised weights w by their own gradient, g(w)."))
    return " ".join(sentences)


def share_rule(step: Step) -> str:
    """How each point's share of the gradient is formed, and what the shares add up to."""
    settings = step.problem.settings
    count = len(step.problem.train if step.batch is None else step.batch)
    rule = "(y − h) x" if settings.sum else f"(y − h) x / {count:,}"
    total = f"g = ({', '.join(map(number, step.own_gradient))})"
    share = _("Each share is {rule}, in the data's own units.").format(rule=rule)
    if settings.l2:
        return " ".join([share, _("With the penalty's part, they add up to {total}.").format(total=total)])
    return " ".join([share, _("They add up to {total}.").format(total=total)])


def _conversion(problem: Problem, trained: Array, own: Array) -> list[Block]:
    """The standardised terms in the data's units, which turn w into θ."""
    terms = Logit(problem.trained.to_frame, problem.frame).weights
    titles = problem.basis.titles
    if not problem.basis.is_linear:
        names = [f"z{subscript(term)}" for term in range(len(terms))]
        rows = [[name, *(number(value, 4) for value in row)] for name, row in zip(names, terms, strict=True)]
        definition: Block = Numbers([["", *titles], *rows])
    else:
        scaled = [
            f"({titles[i]} {_signed(terms[i, 0] / terms[i, i])}) / {number(1 / terms[i, i])}" if terms[i, i] else "0"
            for i in (1, 2)
        ]
        definition = Worked(f"z₁ = {scaled[0]},   z₂ = {scaled[1]}")
    standard = _polynomial(trained, [f"z{subscript(term)}" for term in range(len(trained))])
    return [
        Prose(_("In the data's own units"), heading=True),
        definition,
        Worked(f"wᵀz = {standard}"),
        Worked(f"θᵀx = {_polynomial(own, titles)}"),
    ]


def generative_derivation(problem: Problem) -> list[Block]:
    """From the chosen generative model's assumptions to its weights."""
    fit = problem.generative
    written = _GENERATIVE[fit.kind]
    theta = fit.logit.weights
    blocks: list[Block] = [
        Prose(_("The assumptions"), heading=True),
        Prose(
            " ".join(
                [_("(1) y is Bernoulli with π = P(y = 1). (2) The features are continuous."), _(written.assumptions)]
            )
        ),
        Worked(f"π = {problem.train.class_counts[1]} / {len(problem.train)} = {number(float(fit.gaussians.prior))}"),
        _fitted_gaussians(fit),
        Prose(_("Bayes' rule gives a sigmoid"), heading=True),
        Formula(r"P(y = 1 \mid x) = \sigma \left( \ln \frac{\pi \, p(x \mid 1)}{(1 - \pi) \, p(x \mid 0)} \right)"),
        Prose(_("The squares cancel") if fit.variant.shared else _("Unequal spreads leave squares"), heading=True),
        Formula(written.squares),
        Prose(_("What is left are the weights") if fit.variant.shared else _("Collect the weights"), heading=True),
        *map(Formula, written.weights),
        Worked(f"P(y = 1 | x) = σ({_polynomial(theta, fit.logit.basis.titles)})"),
    ]
    if fit.variant.shared:
        blocks += [
            Prose(_("For texts that write 1 / (1 + exp(ω₀ + Σ ωᵢxᵢ)), ω = −θ:")),
            Worked(",   ".join(f"ω{subscript(term)} = {number(-weight)}" for term, weight in enumerate(theta))),
        ]
    return blocks


def _fitted_gaussians(fit: GenerativeFit) -> Numbers:
    means, covariances = fit.gaussians.means, fit.gaussians.covariances
    features = fit.logit.basis.titles[1 : 1 + fit.logit.features]
    if fit.variant.diagonal:
        columns = {_("μ in class 0"): means[0], _("μ in class 1"): means[1]}
        names = ["σ²"] if fit.variant.shared else [_("σ² in class 0"), _("σ² in class 1")]
        columns |= {name: np.diagonal(covariances[label]) for label, name in enumerate(names)}
    else:
        columns = {"μ₀": means[0], "μ₁": means[1]}
        for label, name in enumerate(["Σ"] if fit.variant.shared else ["Σ₀", "Σ₁"]):
            columns |= {f"{name}, {features[place]}": column for place, column in enumerate(covariances[label])}
    return _table(columns, features)


def _table(columns: dict[str, Array], names: Iterable[str]) -> Numbers:
    rows = zip(names, np.array(list(columns.values())).T, strict=True)
    return Numbers([["", *columns], *([name, *map(number, row)] for name, row in rows)])


def _signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


def _polynomial(weights: Array, terms: Iterable[str]) -> str:
    rest = list(zip(weights, terms, strict=True))[1:]
    return " ".join([number(weights[0]), *(f"{_signed(weight)} {term}" for weight, term in rest)])
