"""The right but different ways to write the same model: the order of the weights, their scaling and their sign."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrviz.core.basics import Array, Indices
from lrviz.core.model.likelihood import signs
from lrviz.core.model.logit import Logit
from lrviz.core.training.problem import Problem

MISTAKES = frozenset(
    {
        "wrong-sign",
        "sigmoid-sign",
        "no-sigmoid",
        "rounded-sigmoid",
        "extra-slope",
        "labels",
        "one-at-a-time",
        "stale-weights",
        "broadcast",
        "overwritten",
        "no-intercept",
        "penalised-intercept",
        "rate-too-large",
    }
)


@dataclass(frozen=True, eq=False)
class Convention:
    """How a learner's weights w give a score: z = wᵀ · to_frame · (the terms in the problem's frame)."""

    problem: Problem
    findings: frozenset[str]
    to_frame: Array  # a row for each of their weights, in their order
    slopes: Array  # 1 for each weight, but 0 for the intercept

    @property
    def sign(self) -> int:
        return -1 if "other-class" in self.findings else 1

    @cached_property
    def labels(self) -> Array:
        """1 for the class whose probability their sigmoid gives."""
        labels = self.problem.train.labels
        return (labels if self.sign > 0 else 1 - labels).astype(float)

    def terms(self, rows: slice | Indices = slice(None)) -> Array:
        """The x that their weights multiply, shaped (k, points)."""
        return self.to_frame @ (self.problem.objective.signed[:, rows] * signs(self.problem.train.labels[rows]))

    @cached_property
    def totals(self) -> Array:
        """Σx over all the points, as a column."""
        return self.terms().sum(axis=1, keepdims=True)

    def logit(self, weights: Array) -> Logit:
        """The log-odds of class 1."""
        return Logit(self.sign * weights @ self.to_frame, self.problem.frame)

    def weights_of(self, logit: Logit) -> Array:
        in_frame = logit.weights_in(self.problem.frame, self.problem.basis)
        lengths = np.maximum(np.abs(self.to_frame).max(axis=1), 1e-300)  # so that no weight's unit drowns another's
        return self.sign * np.linalg.lstsq(self.to_frame.T / lengths, in_frame, rcond=1e-15)[0] / lengths


def conventions(problem: Problem, count: int) -> list[Convention]:
    """All that there are for `count` weights, the plainest first."""
    terms = np.arange(len(problem.basis))
    orders = {"": terms, "intercept-last": np.roll(terms, -1)} if count == len(terms) else {"no-intercept": terms[1:]}
    found = [
        Convention(problem, frozenset({scaling, order, side}) - {""}, to_frame[rows], (rows > 0).astype(float))
        for scaling, to_frame in _scalings(problem)
        for order, rows in orders.items()
        for side in ("", "other-class")
    ]
    return sorted(found, key=lambda convention: len(convention.findings))


def _scalings(problem: Problem) -> Iterator[tuple[str, Array]]:
    own, count = problem.own.to_frame, len(problem.train)
    yield "", own
    terms = own[1:] @ (problem.objective.signed * signs(problem.train.labels))
    for name, centre, scale in (
        ("standardised", terms.mean(axis=1), terms.std(axis=1)),
        ("standardised", terms.mean(axis=1), terms.std(axis=1) * (count / (count - 1)) ** 0.5),
        ("min-max", terms.min(axis=1), np.ptp(terms, axis=1)),
    ):
        yield name, np.vstack([own[0], (own[1:] - centre[:, None] * own[0]) / np.where(scale > 0, scale, 1)[:, None]])
    if not problem.basis.is_linear:  # lrviz's own way standardises the features first, and then their products
        yield "standardised", problem.standardised.to_frame
