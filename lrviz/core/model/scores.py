"""How well a model fits a data set."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.likelihood import log_likelihood_of_scores
from lrviz.core.model.logit import Logit, least_score


class Scores(NamedTuple):
    """A share of no points at all is None."""

    log_likelihood: float  # ℓ, the sum
    log_loss: float  # −ℓ/m, which is the cost J without any penalty
    accuracy: float
    confusion: list[list[int]]  # [true class][predicted class]
    precision: float | None  # of the points predicted to be 1, the share that are
    recall: float | None  # of class 1, the share predicted rightly
    specificity: float | None  # of class 0, the share predicted rightly

    @classmethod
    def of_counts(cls, ell: float, class_counts: tuple[int, int], false_ones: int, true_ones: int) -> "Scores":
        """From ℓ, the size of each class, and how many of each are predicted to be 1."""
        zeros, ones = class_counts
        true_zeros, count = zeros - false_ones, zeros + ones
        return cls(
            log_likelihood=ell,
            log_loss=-ell / count,
            accuracy=(true_zeros + true_ones) / count,
            confusion=[[true_zeros, false_ones], [ones - true_ones, true_ones]],
            precision=_share(true_ones, true_ones + false_ones),
            recall=_share(true_ones, ones),
            specificity=_share(true_zeros, zeros),
        )


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def scores(logit: Logit, data: Dataset, threshold: float = 0.5) -> Scores:
    """A probability at or above the `threshold` predicts class 1."""
    data.require_points()
    least = least_score(threshold)
    ell, predicted_ones, true_ones = 0.0, 0, 0
    for block in blocks(len(data)):
        score, labels = logit.score(data.points[block]), data.labels[block]
        ell += float(log_likelihood_of_scores(score, labels))
        predicted = score >= least
        predicted_ones += int(np.count_nonzero(predicted))
        true_ones += int(np.count_nonzero(predicted & (labels == 1)))
    return Scores.of_counts(ell, data.class_counts, predicted_ones - true_ones, true_ones)


def accuracy(logit: Logit, data: Dataset, threshold: float = 0.5) -> float:
    data.require_points()
    right = (logit.predict(data.points[block], threshold) == data.labels[block] for block in blocks(len(data)))
    return sum(int(np.count_nonzero(block)) for block in right) / len(data)
