"""What a step makes of each point."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, Mask
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.likelihood import residuals
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step


class Shares(NamedTuple):
    """Of some points: h(x), y − h(x), whether the next update looks at them, and what each adds to its gradient."""

    probabilities: Array
    residuals: Array
    used: Mask
    gradients: Array  # (points, terms); with the penalty's part, they sum to `Step.own_gradient`


def shares(step: Step, data: Dataset, rows: Indices) -> Shares:
    """`data` is the run's whole data set, held-out points included."""
    problem, points = step.problem, data.take(rows)
    batch = batch_rows(step)
    used = ~problem.held_out[rows] if batch is None else np.isin(rows, batch)
    y_minus_h = residuals(step.logit, points)
    x = problem.basis.expand(problem.frame.locate(points.columns)).T
    in_frame = x * np.where(used, y_minus_h, 0)[:, None]
    gradients = problem.in_own_units(in_frame, len(problem.train if batch is None else batch))
    return Shares(step.logit.probability(points.points), y_minus_h, used, gradients)


def batch_rows(step: Step) -> Indices | None:
    """The rows of the whole data set in the next stochastic update, or None if it takes every training point."""
    batch = step.batch
    return batch if batch is None or step.problem.test is None else np.flatnonzero(~step.problem.held_out)[batch]


class ScoreAxis(NamedTuple):
    """Points along one model's score z."""

    scores: Array
    line: Array  # the least-squares line of y on z, as (intercept, slope), which is linear regression


def along_score(logit: Logit, data: Dataset, training: Mask | None = None) -> ScoreAxis:
    """The line is fitted to the `training` rows alone, if there are any."""
    all_scores = logit.score(data.points)
    rows = training if training is not None and training.any() else slice(None)
    scores, labels = all_scores[rows], data.labels[rows]
    centred = scores - scores.mean()
    reach = np.abs(centred).max()
    slope = 0.0
    if reach > 1e-12:
        unit = centred / reach
        slope = labels @ unit / (unit @ unit) / reach
    return ScoreAxis(all_scores, np.array([labels.mean() - slope * scores.mean(), slope]))
