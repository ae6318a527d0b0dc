"""Whether one set of weights is an optimum, a generative model's, or where an intended run stands."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, Progress
from lrviz.core.checking.conventions import Convention
from lrviz.core.checking.printed import Printed
from lrviz.core.matrices import pseudo_inverse
from lrviz.core.model.gaussians import VARIANTS, fit_gnb
from lrviz.core.model.likelihood import Objective
from lrviz.core.model.logit import Logit
from lrviz.core.training.newton import newton_iterates
from lrviz.core.training.run import Run

_SOLVERS_GAP = 2e-6  # in ℓ for each point: about what scikit-learn's default tolerance leaves
_SOLVERS_DIGITS = 2.5  # of each weight that such a solver gets right


class Answer(NamedTuple):
    convention: Convention
    findings: frozenset[str]
    l2: float = 0.0
    generative: str = ""  # which of `VARIANTS`


def explanations(weights: Array, rounding: Array, conventions: list[Convention], progress: Progress) -> list[Answer]:
    """With the fewest findings first."""
    found: list[Answer] = []
    for convention in conventions:
        progress(0.5)
        found += islice(_optima(weights, rounding, convention), 1)
        if found and not found[0].findings:  # nothing can be plainer, and each convention costs a pass
            break
    for kind, logit in _generative_models(conventions[0]) if all(each.findings for each in found) else ():
        for convention in conventions:
            if "no-intercept" not in convention.findings and _is_near(weights, convention.weights_of(logit), rounding):
                found.append(Answer(convention, convention.findings | {"generative"}, generative=kind))
    # Among so many conventions some fit by chance, so each finding must be paid for with a digit.
    digits = np.sort(np.log10(np.clip(np.abs(weights) / (2 * rounding), 1, 10**_SOLVERS_DIGITS)))
    found = [each for each in found if digits[: None if each.l2 in (0, 1) else -1].sum() >= 1.2 + len(each.findings)]
    return sorted(found, key=lambda answer: len(answer.findings))


def _is_near(weights: Array, right: Array, rounding: Array) -> bool:
    return bool((np.abs(weights - right) <= 1.01 * rounding + 1e-6 * np.abs(right)).all())


def _generative_models(convention: Convention) -> Iterator[tuple[str, Logit]]:
    problem = convention.problem
    for kind, variant in VARIANTS.items():
        for unbiased in (False, True) if variant.degree == problem.basis.degree else ():
            yield kind, fit_gnb(problem.train, kind, problem.settings.prior, unbiased).logit


def _optima(weights: Array, rounding: Array, convention: Convention) -> Iterator[Answer]:
    x = convention.terms()
    largest = np.abs(x).max(axis=1)
    scale = np.where(largest > 0, largest, 1)  # an `Objective` wants its terms within ±1
    signed = x / scale[:, None] * (1 - 2 * convention.labels)
    theta, rounding = weights * scale, rounding * scale
    at = Objective(signed).at(theta, curvature=True)
    if at.log_likelihood < -2 * len(convention.labels):  # far worse than guessing
        return
    for names, penalised in (("", 0.0), ("l2", convention.slopes), ("l2 penalised-intercept", 1.0)):
        per_l2 = penalised / scale**2
        for l2 in _likely_penalties(at.gradient, at.curvature, theta, rounding, per_l2) if names else [0.0]:
            objective = Objective(signed, np.diag(np.sqrt(l2 * per_l2)) if l2 else None)
            jump = pseudo_inverse(at.curvature + np.diag(l2 * per_l2)) @ (at.gradient - l2 * per_l2 * theta)
            if (np.abs(jump) <= 5 * rounding + 0.05 * np.abs(theta).max()).all() and _is_optimum(
                objective, theta, rounding
            ):
                yield Answer(convention, convention.findings | set(names.split()), l2)


def _likely_penalties(gradient: Array, curvature: Array, theta: Array, rounding: Array, per_l2: Array) -> list[float]:
    """scikit-learn's λ = 1, and then the roundest values near the λ for which ∇ℓ = λw."""
    l2 = 0.0
    for _round in range(3):  # in the space of the weights, where rounding is no larger than it was printed
        to_weights = pseudo_inverse(curvature + np.diag(l2 * per_l2)) / (rounding + 1e-4 * np.abs(theta))[:, None]
        pull, push = to_weights @ (per_l2 * theta), to_weights @ gradient
        l2 = max(float(pull @ push / (pull @ pull + 1e-300)), 0.0)
    return list(dict.fromkeys([1.0, *(float(f"{l2:.{digits}g}") for digits in range(1, 6) if l2)]))


def _is_optimum(objective: Objective, theta: Array, rounding: Array) -> bool:
    jumps = list(islice(newton_iterates(objective, objective.at(theta, curvature=True)), 20))
    if len(jumps) == 20:  # the classes are separable, or the optimum is far away
        return False
    best = jumps[-1].end
    unrounded = np.clip(best, theta - rounding, theta + rounding)
    return bool(objective.at(best).value - objective.at(unrounded).value <= _SOLVERS_GAP * objective.count)


class Replay(NamedTuple):
    convention: Convention
    right: Array  # the intended run's weights at the learner's rows, up to the first that differs
    fits: bool


def replayed(printed: Printed, steps: Indices, conventions: list[Convention], progress: Progress) -> Replay:
    """The learner's rows beside those steps of the run that the settings describe, as it suits them best."""
    problem = conventions[0].problem
    settings, tried = replace(problem.settings, holdout=0, steps=int(steps[-1]) + 1), []
    intended = Run(problem.train, settings)
    for convention in conventions:
        if "min-max" in convention.findings or (settings.raw and "standardised" in convention.findings):
            continue
        # A loop may count from 0 and print after its update, so that its step 0 is the run's step 1.
        runs = [(intended, steps, 0.0), (intended, steps + 1, 0.0)]
        if len(steps) > 1:  # or else from the learner's own first row, whose rounding then reaches the others
            own = Run(problem.train, settings, earlier=intended, start=convention.logit(printed.rows[0]))
            runs.insert(0, (own, steps - steps[0], 3 * printed.rounding[0].max()))
        for run, at, inherited in runs:
            right, fits = [], []
            for index, row, rounding in zip(at.tolist(), printed.rows, printed.rounding, strict=True):
                while run.head.index < index and run.ending is None:
                    progress(run.seek(min(run.head.index + 100, index)).index / settings.steps)
                right.append(convention.weights_of(run.seek(index).logit))
                fits.append(_is_near(row, right[-1], rounding + inherited))
                if not fits[-1]:
                    break
            tried.append(Replay(convention, np.array(right), all(fits)))
            if all(fits):
                return tried[-1]
    return max(tried, key=lambda replay: len(replay.right))
