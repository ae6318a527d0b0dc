"""One update of the weights in numbers, for every optimiser."""

from string import Template

from lrviz.core.basics import Array
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, subscript
from lrviz.core.training.optimizers import ADAM_DECAYS, MOMENTUM, Step
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Run
from lrviz.explain.derivations.blocks import (
    MOST_TERMS,
    Block,
    Formula,
    Numbers,
    Prose,
    Worked,
    polynomial,
    signed,
    table,
)
from lrviz.i18n import _, ngettext

_ASCENT = r"$w \leftarrow $w + \alpha \, g"
# Each rule, with $w for the weights, and the name of what it multiplies by α if that is not the gradient itself.
_RULES = {
    "gradient": (_ASCENT, ""),
    "stochastic": (_ASCENT, ""),
    "momentum": (rf"v \leftarrow {MOMENTUM} \, v + g \qquad $w \leftarrow $w + \alpha \, v", "v"),
    "adam": (r"d = \frac{u}{\sqrt{v} + \varepsilon} \qquad $w \leftarrow $w + \alpha \, d", "d"),
    "newton": (r"d = H^{-1} g \qquad $w \leftarrow $w + d", "d"),
}


def worked_update(run: Run, step: Step) -> tuple[list[Block], list[Block]]:
    """The update that leaves `step` or, at the end of a run, that led to it: its numbers, and their details."""
    if step.index and run.is_last(step):
        step = run.recall(step.index - 1)
    if run.is_last(step):
        return [], []
    following = step.following()
    settings = run.settings
    weight, direction = "θ" if settings.raw else "w", _RULES[settings.optimizer][1]
    before, after = step.trained_weights, following.trained_weights
    columns = [(weight, before), ("g", step.gradient)]
    if direction:
        columns.append((direction, (after - before) / (step.rate if step.optimizer.uses_rate else 1)))
    columns.append((_("new {weight}").format(weight=weight), after))
    if settings.raw:
        lead = _("Here is step {first:,} to {second:,}, with the gradient called g.")
    else:
        lead = _("Step {first:,} to {second:,}, in rescaled weights w with gradient g:")
    numbers: list[Block] = [
        Prose(lead.format(first=step.index, second=following.index)),
        table(columns, (f"{weight}{subscript(term)}" for term in range(len(before)))),
    ]
    return numbers, [
        Formula(_rule_in_latex(step)),
        Prose(" ".join(_update_notes(step))),
        *([] if settings.raw else _conversion(run.problem, after, following.logit.weights)),
    ]


def _rule_in_latex(step: Step) -> str:
    settings, is_batched = step.problem.settings, step.optimizer.uses_batches
    gradient = r"\sum \, (y - h) \, $x"
    if settings.l2:
        gradient += r" - \frac{b}{m} \lambda \, $w" if is_batched else r" - \lambda \, $w"
    if not settings.sum:
        gradient = rf"\frac{{1}}{{{'b' if is_batched else 'm'}}} \left[ {gradient} \right]"
    symbols = {"w": r"\theta", "x": "x"} if settings.raw else {"w": "w", "x": "z"}
    return Template(rf"g = {gradient} \qquad {_RULES[settings.optimizer][0]}").substitute(symbols)


def _update_notes(step: Step) -> list[str]:
    settings, total = step.problem.settings, len(step.problem.train)
    facts = []
    if step.optimizer.uses_rate:
        facts.append(f"α = {number(step.rate)}")
    if settings.l2:
        facts.append(f"λ = {number(settings.l2)}")
    facts.append(ngettext("m = {count:,} point", "m = {count:,} points", total).format(count=total))
    notes = [", ".join(facts) + "."]
    if not settings.raw:
        notes.append(_("The weights w multiply z, which is x rescaled (standardised)."))
        notes.append(_("Standardising gives the terms mean 0 and spread 1, so one step size suits them all."))
    if not settings.sum:
        notes.append(_("g is a mean rather than a sum, so that more points don't make a longer step."))
    if settings.l2:
        notes.append(_("The penalty λ pulls every weight but the intercept towards 0."))
    if step.batch is not None:
        notes.append(
            ngettext(
                "The sum is over a batch of b = {count:,} point.",
                "The sum is over a batch of b = {count:,} points.",
                len(step.batch),
            ).format(count=len(step.batch))
        )
        if settings.in_order:
            notes.append(_("The batches take the rows in order."))
        else:
            notes.append(_("The rows are shuffled anew for each pass."))
    if step.problem.test:
        notes.append(_("The test points take no part."))
    if settings.optimizer == "momentum":
        notes.append(_("v is the velocity, which remembers the earlier gradients."))
    if settings.optimizer == "adam":
        notes.append(
            _("u and v are running means of g and g², with decays {first} and {second}.").format(
                first=ADAM_DECAYS[0], second=ADAM_DECAYS[1]
            )
        )
    if settings.optimizer == "newton":
        notes.append(_("H is minus the derivative of g, and d is halved until J falls."))
    return notes


def _conversion(problem: Problem, trained: Array, own: Array) -> list[Block]:
    """The standardised terms in the data's units, which turn w into θ."""
    terms = Logit(problem.trained.to_frame, problem.frame).weights
    titles = problem.basis.titles
    if len(terms) > MOST_TERMS:
        definition: Block = Prose(_("Each z is a polynomial in x. The table of steps has every weight."))
    elif not problem.basis.is_linear:
        names = [f"z{subscript(term)}" for term in range(len(terms))]
        rows = [[name, *(number(value, 4) for value in row)] for name, row in zip(names, terms, strict=True)]
        definition = Numbers([["", *titles], *rows])
    else:
        scaled = [
            f"({titles[i]} {signed(terms[i, 0] / terms[i, i])}) / {number(1 / terms[i, i])}" if terms[i, i] else "0"
            for i in range(1, len(terms))
        ]
        definition = Worked(",   ".join(f"z{subscript(i)} = {text}" for i, text in enumerate(scaled, start=1)))
    standard = polynomial(trained, [f"z{subscript(term)}" for term in range(len(trained))])
    return [
        Prose(_("Putting in what z stands for turns the new w into the new θ, in the data's own units.")),
        definition,
        Worked(f"wᵀz = {standard}"),
        Worked(f"θᵀx = {polynomial(own, titles)}"),
    ]
