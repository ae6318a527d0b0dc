"""How well a model fits a data set."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, InputError, blocks
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit, sigmoid


class Scores(NamedTuple):
    log_likelihood: float  # ℓ, the sum
    log_loss: float  # −ℓ/m, which is the cost J without any penalty
    accuracy: float
    confusion: list[list[int]]  # [true class][predicted class]


def scores(logit: Logit, data: Dataset) -> Scores:
    _require_points(data)
    loss, predicted_ones, true_ones = 0.0, 0, 0
    for block in blocks(len(data)):
        score, labels = logit.score(data.points[block]), data.labels[block]
        wrongness = score * (1 - 2 * labels)
        loss += np.maximum(wrongness, 0).sum() + np.log1p(np.exp(-np.minimum(np.abs(score), 700))).sum()
        predicted_ones += int(np.count_nonzero(score >= 0))
        true_ones += int(np.count_nonzero((score >= 0) & (labels == 1)))
    zeros, ones = data.class_counts
    false_ones = predicted_ones - true_ones
    confusion = [[zeros - false_ones, false_ones], [ones - true_ones, true_ones]]
    return Scores(-float(loss), float(loss) / len(data), (confusion[0][0] + true_ones) / len(data), confusion)


def log_likelihood(logit: Logit, data: Dataset) -> float:
    """ℓ = Σ [y ln h + (1 − y) ln(1 − h)]"""
    return scores(logit, data).log_likelihood


def accuracy(logit: Logit, data: Dataset) -> float:
    _require_points(data)
    right = (logit.predict(data.points[block]) == data.labels[block] for block in blocks(len(data)))
    return sum(int(np.count_nonzero(block)) for block in right) / len(data)


def residuals(logit: Logit, data: Dataset) -> Array:
    """y − h(x) for each point, exact also where h is nearly 1."""
    sign = 2.0 * data.labels - 1
    return sign * sigmoid(-sign * logit.score(data.points))


def _require_points(data: Dataset) -> None:
    if not len(data):
        raise InputError("There are no points to score.")
