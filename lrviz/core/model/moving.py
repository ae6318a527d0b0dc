"""Moving a model by hand: finding a place on its boundary, and carrying the whole polynomial along."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import Frame, Logit


class Pose(NamedTuple):
    """Where a model is held: a point of its boundary, and the gradient of the log-odds there. Both are in a frame."""

    pivot: Array
    slope: Array


def pose_at(logit: Logit, frame: Frame, pivot: Array) -> Pose:
    """About the pivot, a polynomial's linear weights are its gradient."""
    about_pivot = Frame(frame.centre + pivot * frame.scale, frame.scale)
    return Pose(pivot, logit.weights_in(about_pivot, logit.basis)[1 : logit.features + 1])


def moved(logit: Logit, frame: Frame, before: Pose, after: Pose) -> Logit:
    """The model shifted, turned and steepened from one pose into the other. Its boundary keeps its shape in `frame`."""
    basis = logit.basis
    steepening, turn_back = _between(before.slope, after.slope)
    # A polynomial is fixed by its values on a small grid, so the moved one is read off those.
    ticks = np.linspace(-1, 1, basis.degree + 1)
    grid = np.array(np.meshgrid(*[ticks] * basis.features)).reshape(basis.features, -1)
    sources = before.pivot[:, None] + turn_back @ (grid - after.pivot[:, None])
    scores = steepening * logit.weights_in(frame, basis) @ basis.expand(sources)
    return Logit(np.linalg.lstsq(basis.expand(grid).T, scores)[0].astype(float), frame)


def raised(logit: Logit, score: float) -> Logit:
    """The model with `score` added to its log-odds everywhere."""
    weights = logit.centred.copy()
    weights[..., 0] += score
    return Logit(weights, logit.frame)


def _between(before: Array, after: Array) -> tuple[float, Array]:
    """How much steeper the second slope is, and the matrix that turns it back. One feature can only be mirrored."""
    ratio = complex(*after) / complex(*before)  # its angle is the turn, and its size the steepening
    cos, sin = ratio.real / abs(ratio), ratio.imag / abs(ratio)
    return abs(ratio), np.array([[cos, sin], [-sin, cos]])[: len(before), : len(before)]
