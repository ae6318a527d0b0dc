"""How two boundaries differ."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Frame, Logit, threshold_score


class LineGap(NamedTuple):
    """Two lines, after dividing each feature by its pooled within-class standard deviation."""

    angle: float  # degrees between the directions in which P(y = 1) rises
    offset: float  # between the lines, in standard deviations, from midway between the class means
    steepness: float  # the first sigmoid's slope over the second's


def line_gap(first: Logit, second: Logit, classes: Gaussians, threshold: float = 0.5) -> LineGap | None:
    """None unless both boundaries are lines."""
    if not (first.basis.is_linear and second.basis.is_linear):
        return None
    pooled = np.sqrt(np.array([1 - classes.prior, classes.prior]) @ classes.deviations**2)
    frame = Frame(classes.means.mean(axis=0), pooled)
    a, b = first.weights_in(frame, first.basis), second.weights_in(frame, second.basis)
    length_a, length_b = math.hypot(*a[1:]), math.hypot(*b[1:])
    if min(length_a, length_b) < 1e-12:
        return None
    a, b = a / length_a, b / length_b
    offset = abs(a[0] - b[0] - threshold_score(threshold) * (1 / length_a - 1 / length_b))
    angle = 2 * math.atan2(math.hypot(*(a[1:] - b[1:])), math.hypot(*(a[1:] + b[1:])))
    return LineGap(math.degrees(angle), float(offset), length_a / length_b)


def disagreement(first: Logit, second: Logit, data: Dataset, threshold: float = 0.5) -> float:
    """The share of the points that the two classify differently."""
    differ = first.predict(data.points, threshold) != second.predict(data.points, threshold)
    return int(np.count_nonzero(differ)) / len(data)
