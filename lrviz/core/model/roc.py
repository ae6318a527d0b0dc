"""The ROC curve: what a model predicts at every threshold."""

from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from operator import neg

import numpy as np

from lrviz.core.basics import Array, Indices, blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.likelihood import log_likelihood_of_scores
from lrviz.core.model.logit import Logit, threshold_score
from lrviz.core.model.scores import Scores

_WORTH_A_THREAD = 50_000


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
        return bisect_right(self.scores, -threshold_score(threshold), key=neg) - 1

    def scores_at(self, threshold: float) -> Scores:
        """What `scores` gives at this threshold, without a pass over the points."""
        index = self.index_at(threshold)
        false_ones, true_ones = int(self.false_positives[index]), int(self.true_positives[index])
        return Scores.of_counts(self.log_likelihood, self.class_counts, false_ones, true_ones)


def roc_curve(logit: Logit, data: Dataset) -> Roc:
    data.require_points()
    score, is_one = logit.score(data.points), data.labels == 1
    ell = sum(float(log_likelihood_of_scores(score[block], data.labels[block])) for block in blocks(len(data)))
    # Sorting each class by itself and merging the two is faster than one argsort.
    zeros, by_class = data.class_counts[0], np.full(len(data) + 1, np.inf)
    by_class[:zeros], by_class[zeros:-1] = score.compress(~is_one), score.compress(is_one)
    _sort_both(by_class[:zeros], by_class[zeros:-1])
    order = np.argsort(by_class, kind="stable")[::-1]
    descending = by_class[order]
    ones_so_far = np.cumulative_sum(order[1:] >= zeros, dtype=np.intp, include_initial=True)
    last_of_ties = np.flatnonzero(np.append(descending[:-1] != descending[1:], True))
    if len(last_of_ties) < len(descending):
        descending, ones_so_far = descending[last_of_ties], ones_so_far[last_of_ties]
    return Roc(descending, last_of_ties - ones_so_far, ones_so_far, ell)


def _sort_both(first: Array, second: Array) -> None:
    """In place, and on two cores if both are long, since sorting is most of a curve's work."""
    if min(len(first), len(second)) < _WORTH_A_THREAD:
        first.sort()
        second.sort()
    else:
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(np.ndarray.sort, (first, second)))
