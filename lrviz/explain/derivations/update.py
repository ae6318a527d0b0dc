"""One update of the weights in numbers, for every optimiser."""

from string import Template

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, subscript
from lrviz.core.training.optimizers import ADAM_DECAYS, MOMENTUM, Step
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Run
from lrviz.core.training.settings import Settings
from lrviz.explain.derivations.blocks import (
    MOST_TERMS,
    Block,
    Board,
    Numbers,
    Prose,
    Worked,
    abridged,
    polynomial,
    rough,
    signed,
    table,
)
from lrviz.i18n import _, ngettext, paragraph

_ASCENT = r"$w \leftarrow $w + \alpha \, "
# Each rule's lines, with $w for the weights, and the name of what it multiplies by α.
_RULES = {
    "gradient": ((_ASCENT + "g",), "g"),
    "stochastic": ((_ASCENT + "g",), "g"),
    "momentum": ((rf"v \leftarrow {MOMENTUM} \, v + g", _ASCENT + "v"), "v"),
    "adam": ((r"d = \frac{u}{\sqrt{v} + \varepsilon}", _ASCENT + "d"), "d"),
    "newton": ((r"d = H^{-1} g", r"$w \leftarrow $w + d"), "d"),
}
_MOST_ON_A_BOARD = 3  # weights


def _shown_step(run: Run, step: Step) -> Step | None:
    """The step whose update is written out: this one or, at the end of a run, the one before."""
    if step.index and run.is_last(step):
        step = run.recall(step.index - 1)
    return None if run.is_last(step) else step


def _is_the_textbooks(settings: Settings) -> bool:
    """Whether the rule is θ ← θ + α Σ (y − h) x, which needs no name for the gradient."""
    return settings.optimizer == "gradient" and settings.raw and settings.sum and not settings.l2


def _direction(step: Step, following: Step) -> Array:
    return (following.trained_weights - step.trained_weights) / (step.rate if step.optimizer.uses_rate else 1)


def update_board(run: Run, step: Step) -> Board:
    """The rule that the run follows, and what it does to the first few weights."""
    weight, rows = "θ" if run.settings.raw else "w", []
    if shown := _shown_step(run, step):
        following = shown.following()
        rate = f"{rough(shown.rate)} × " if shown.optimizer.uses_rate else ""
        moves = np.transpose([shown.trained_weights, _direction(shown, following), following.trained_weights])
        for term, (before, along, after) in enumerate(moves[:_MOST_ON_A_BOARD]):
            change = f"({rough(along)})" if along < 0 else rough(along)
            rows.append(f"{weight}{subscript(term)} ← {rough(before)} + {rate}{change} = {rough(after)}")
    reasons = [_("Add up all the points' slopes, and take a step that way.")]
    if step.optimizer.uses_rate:
        reasons.append(_(r"The learning rate $\alpha$ says how far."))
    reasons += _optimizer_notes(run.settings)
    if not run.settings.raw:
        reasons.append(_("The weights w multiply x̃, which is x rescaled (standardised)."))
    return Board(_rule_in_latex(step), paragraph(reasons), "\n".join(rows))


def worked_update(run: Run, at: Step) -> tuple[list[Block], list[Block]]:
    """The update's numbers, and their details."""
    if (step := _shown_step(run, at)) is None:
        return [], []
    following, settings = step.following(), run.settings
    weight, direction = "θ" if settings.raw else "w", _RULES[settings.optimizer][1]
    before, after = step.trained_weights, following.trained_weights
    columns = [(weight, before), ("∑ (y − h) x" if _is_the_textbooks(settings) else "g", step.gradient)]
    if direction != "g":
        columns.append((direction, _direction(step, following)))
    columns.append((_("new {weight}").format(weight=weight), after))
    if settings.raw:
        lead = _("Here is step {first:,} to {second:,}.")
    else:
        lead = _("Step {first:,} to {second:,}, in rescaled weights w with gradient g:")
    numbers: list[Block] = [
        Prose(lead.format(first=step.index, second=following.index)),
        table(columns, (f"{weight}{subscript(term)}" for term in range(len(before)))),
    ]
    return numbers, [
        Prose(paragraph(_update_notes(step))),
        *([] if settings.raw else _conversion(run.problem, after, following.logit.weights)),
    ]


def _rule_in_latex(step: Step) -> tuple[str, ...]:
    settings, is_batched = step.problem.settings, step.optimizer.uses_batches
    gradient = r"\sum \, (y - h) \, $x"
    if settings.l2:
        gradient += r" - \frac{b}{m} \lambda \, $w" if is_batched else r" - \lambda \, $w"
    if not settings.sum:
        gradient = rf"\frac{{1}}{{{'b' if is_batched else 'm'}}} \left[ {gradient} \right]"
    lines = [_ASCENT + gradient] if _is_the_textbooks(settings) else [f"g = {gradient}", *_RULES[settings.optimizer][0]]
    symbols = {"w": r"\theta", "x": "x"} if settings.raw else {"w": "w", "x": r"\tilde{x}"}
    return tuple(Template(line).substitute(symbols) for line in lines)


def _update_notes(step: Step) -> list[str]:
    settings, total = step.problem.settings, len(step.problem.train)
    facts = []
    if step.optimizer.uses_rate:
        facts.append(f"α = {number(step.rate)}")
    if settings.l2:
        facts.append(f"λ = {number(settings.l2)}")
    facts.append(ngettext("m = {count:,} point", "m = {count:,} points", total).format(count=total))
    notes = [_("Here {facts}.").format(facts=", ".join(facts))]
    if not settings.raw:
        notes.append(_("The weights w multiply x̃, which is x rescaled (standardised)."))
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
    return notes + _optimizer_notes(settings)


def _optimizer_notes(settings: Settings) -> list[str]:
    notes = []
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
    titles, to_frame, frame = problem.basis.titles, problem.trained.to_frame, problem.frame
    if len(titles) > MOST_TERMS and not problem.basis.is_linear:
        definition: Block = Prose(_("Each x̃ is a polynomial in x. The table of steps has every weight."))
    elif not problem.basis.is_linear:
        terms = Logit(to_frame, frame).weights
        names = [f"x̃{subscript(term)}" for term in range(len(terms))]
        rows = [[name, *(number(value, 4) for value in row)] for name, row in zip(names, terms, strict=True)]
        definition = Numbers([["", *titles], *rows])
    else:
        shown = range(1, len(titles)) if len(titles) <= MOST_TERMS + 1 else [*range(1, MOST_TERMS + 1), len(titles) - 1]
        scaled = []
        for i, term in zip(shown, Logit(to_frame[list(shown)], frame).weights, strict=True):
            text = f"({titles[i]} {signed(term[0] / term[i])}) / {number(1 / term[i])}" if term[i] else "0"
            scaled.append(f"x̃{subscript(i)} = {text}")
        definition = Worked((",\n" if problem.train.is_wide else ",   ").join(abridged(scaled)))
    standard = polynomial(trained, [f"x̃{subscript(term)}" for term in range(len(trained))])
    return [
        Prose(_("Putting in what x̃ stands for turns the new w into the new θ, in the data's own units.")),
        definition,
        Worked(f"wᵀx̃ = {standard}"),
        Worked(f"θᵀx = {polynomial(own, titles)}"),
    ]
