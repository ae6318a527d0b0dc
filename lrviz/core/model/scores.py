"""How well a model fits a data set."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.likelihood import log_likelihood_of_scores
from lrviz.core.model.logit import Logit


class Scores(NamedTuple):
    log_likelihood: float  # ℓ, the sum
    log_loss: float  # −ℓ/m, which is the cost J without any penalty
    accuracy: float
    confusion: list[list[int]]  # [true class][predicted class]


def scores(logit: Logit, data: Dataset) -> Scores:
    data.require_points()
    ell, predicted_ones, true_ones = 0.0, 0, 0
    for block in blocks(len(data)):
        score, labels = logit.score(data.points[block]), data.labels[block]
        ell += float(log_likelihood_of_scores(score, labels))
        predicted_ones += int(np.count_nonzero(score >= 0))
        true_ones += int(np.count_nonzero((score >= 0) & (labels == 1)))
    zeros, ones = data.class_counts
    false_ones = predicted_ones - true_ones
    confusion = [[zeros - false_ones, false_ones], [ones - true_ones, true_ones]]
    return Scores(ell, -ell / len(data), (confusion[0][0] + true_ones) / len(data), confusion)


def accuracy(logit: Logit, data: Dataset) -> float:
    data.require_points()
    right = (logit.predict(data.points[block]) == data.labels[block] for block in blocks(len(data)))
    return sum(int(np.count_nonzero(block)) for block in right) / len(data)
