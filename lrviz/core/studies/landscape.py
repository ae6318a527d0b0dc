"""The objective as a landscape over the two standardised slopes."""

import numpy as np

from lrviz.core.basics import Array, Indices, Labels, Progress, no_progress, sample_indices
from lrviz.core.model.likelihood import log_likelihood_of_scores, signs
from lrviz.core.model.logit import Logit
from lrviz.core.training.problem import Problem

MOST_POINTS = 2000
_GRID = 37


class Landscape:
    """`heights[row, column]` is the objective at slopes (`across[column]`, `up[row]`).

    The intercept is at its best for each pair, because a fixed one would make good slopes look bad. Higher
    terms are held at the optimum's values. Above `MOST_POINTS` a sample stands in for the data.
    """

    def __init__(self, problem: Problem, optimum: Logit, start: Logit, progress: Progress = no_progress) -> None:
        self._problem = problem
        self._best = problem.standard_weights(optimum)
        labels = problem.train.labels
        rows = _sample_of_each_class(labels)
        self.sampled = len(rows) < len(labels)
        self._labels = labels[rows]
        self._terms = problem.standardised.to_frame @ (problem.objective.signed[:, rows] * signs(self._labels))
        # Each sampled point stands for its share of its class.
        self._stands_for = np.array(problem.train.class_counts) / np.bincount(self._labels)
        self._counts = self._stands_for[self._labels]
        marks = [np.zeros(2), *map(self.project, (optimum, problem.generative.logit, start))]
        # A mark that is far out, as after a diverged run, would shrink all that matters to a dot.
        reach = 3 * max(np.abs(marks[1]).max(), 2)
        low, high = np.clip([np.min(marks, axis=0), np.max(marks, axis=0)], -reach, reach)
        margin = 0.3 * max(high - low) + 0.5
        self.across, self.up = np.linspace(low - margin, high + margin, _GRID).T
        self.heights = np.empty((_GRID, _GRID))
        for row, second in enumerate(self.up):
            progress(row / _GRID)
            self.heights[row] = self._profile(np.column_stack([self.across, np.full(_GRID, second)]))[1]

    def project(self, logit: Logit) -> Array:
        """Where a model, or each of a batch, lies on the landscape."""
        return self._problem.standard_weights(logit)[..., 1:3]

    def logit_at(self, first: float, second: float) -> Logit:
        return self._problem.standard_logit(self._profile(np.array([[first, second]]))[0][0])

    def _profile(self, slopes: Array) -> tuple[Array, Array]:
        """The standardised weights with the best intercept for each pair of slopes, and the objective there."""
        weights = np.tile(self._best, (len(slopes), 1))
        weights[:, 0], weights[:, 1:3] = 0, slopes
        scores = weights @ self._terms
        ones, total = self._counts @ self._labels, self._counts.sum()
        odds = np.log(ones / (total - ones))
        low, high = odds - scores.max(axis=1), odds - scores.min(axis=1)
        intercept = odds - scores @ self._counts / total
        for _ in range(60):  # Newton, with bisection where it would leave the bracket
            h = (1 + np.tanh((scores + intercept[:, None]) / 2)) / 2
            gradient, curvature = ones - h @ self._counts, (h * (1 - h)) @ self._counts + 1e-12
            if (gradient * gradient / curvature).max() < 1e-9 * total:
                break
            low, high = np.where(gradient > 0, intercept, low), np.where(gradient < 0, intercept, high)
            guess = intercept + gradient / curvature
            intercept = np.where((low <= guess) & (guess <= high), guess, (low + high) / 2)
        weights[:, 0] = intercept
        scores += intercept[:, None]
        heights = np.zeros(len(slopes))
        for label, stands_for in enumerate(self._stands_for):
            members = self._labels == label
            heights += stands_for * log_likelihood_of_scores(scores.compress(members, axis=1), self._labels[members])
        penalty = self._problem.objective.penalty
        if penalty is not None:
            heights -= ((weights @ self._problem.standardised.to_frame @ penalty) ** 2).sum(axis=1) / 2
        return weights, heights


def _sample_of_each_class(labels: Labels) -> Indices:
    """So that a rare class is in the sample too."""
    if len(labels) <= MOST_POINTS:
        return np.arange(len(labels))
    members = [np.flatnonzero(labels == label) for label in (0, 1)]
    return np.concatenate([rows[sample_indices(len(rows), MOST_POINTS // 2)] for rows in members])
