"""The ROC curve: what a model predicts at every threshold."""

from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from operator import neg

import numpy as np

from lrviz.core.basics import Array, Indices, Labels, Mask, blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.likelihood import log_likelihood_of_scores
from lrviz.core.model.logit import Logit, least_score
from lrviz.core.model.scores import Scores

_WORTH_TWO_THREADS = 100_000


@dataclass(frozen=True, eq=False)
class Roc:
    """An entry for each distinct score, from the highest down, after a first one at +∞ that no point reaches.

    With one class only, the other's rates are all 0 and there is no `auc`.
    """

    scores: Array
    false_positives: Indices  # the points of class 0 that score at least so much
    true_positives: Indices  # and those of class 1
    log_likelihood: float

    @property
    def class_counts(self) -> tuple[int, int]:
        return int(self.false_positives[-1]), int(self.true_positives[-1])

    @property
    def false_positive_rates(self) -> Array:
        return self.false_positives / max(self.class_counts[0], 1)

    @property
    def true_positive_rates(self) -> Array:
        return self.true_positives / max(self.class_counts[1], 1)

    @cached_property
    def auc(self) -> float | None:
        """The area under the curve: how often a point of class 1 outscores one of class 0. Ties count half."""
        zeros, ones = self.class_counts
        if not zeros or not ones:
            return None
        widths, both_sides = np.diff(self.false_positives), self.true_positives[:-1] + self.true_positives[1:]
        return int(widths @ both_sides) / (2 * zeros * ones)

    def index_at(self, threshold: float) -> int:
        """The entry that a threshold on the probability selects."""
        return bisect_right(self.scores, -least_score(threshold), key=neg) - 1

    def scores_at(self, threshold: float) -> Scores:
        """What `scores` gives at this threshold, without a pass over the points."""
        index = self.index_at(threshold)
        false_ones, true_ones = int(self.false_positives[index]), int(self.true_positives[index])
        return Scores.of_counts(self.log_likelihood, self.class_counts, false_ones, true_ones)


def roc_curve(logit: Logit, data: Dataset) -> Roc:
    data.require_points()
    score = logit.score(data.points)
    ell = sum(float(log_likelihood_of_scores(score[block], data.labels[block])) for block in blocks(len(data)))
    if len(data) < _WORTH_TWO_THREADS:
        parts = [_ranked(score, data.labels)]
    else:  # sorting is most of the work, so the upper and the lower half take a core each
        upper = score >= np.median(score[:: len(score) // 1000])
        with ThreadPoolExecutor(2) as threads:
            halves = (upper, ~upper)
            parts = list(threads.map(lambda half: _ranked(score.compress(half), data.labels.compress(half)), halves))
    scores, are_ones = zip(*parts, strict=True)
    descending = np.concatenate([[np.inf], *scores])
    ones_so_far = np.cumulative_sum(np.concatenate(are_ones), dtype=np.intp, include_initial=True)
    last_of_ties = np.flatnonzero(np.append(descending[:-1] != descending[1:], True))
    if len(last_of_ties) < len(descending):
        descending, ones_so_far = descending[last_of_ties], ones_so_far[last_of_ties]
    return Roc(descending, last_of_ties - ones_so_far, ones_so_far, ell)


def _ranked(score: Array, labels: Labels) -> tuple[Array, Mask]:
    """The scores from the highest down, and which are of class 1."""
    # Sorting each class by itself and merging the two is faster than one argsort.
    zeros, ones = (np.sort(score.compress(labels == label)) for label in (0, 1))
    by_class = np.concatenate([zeros, ones])
    order = np.argsort(by_class, kind="stable")[::-1]
    return by_class[order], order >= len(zeros)
