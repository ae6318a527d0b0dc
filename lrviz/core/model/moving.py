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
    ratio = complex(*after.slope) / complex(*before.slope)  # its angle is the turn, and its size the steepening
    cos, sin = ratio.real / abs(ratio), ratio.imag / abs(ratio)
    # A polynomial is fixed by its values on a small grid, so the moved one is read off those.
    ticks = np.linspace(-1, 1, basis.degree + 1)
    grid = np.array(np.meshgrid(ticks, ticks)).reshape(2, -1)
    sources = before.pivot[:, None] + np.array([[cos, sin], [-sin, cos]]) @ (grid - after.pivot[:, None])
    scores = abs(ratio) * logit.weights_in(frame, basis) @ basis.expand(sources)
    return Logit(np.linalg.lstsq(basis.expand(grid).T, scores)[0].astype(float), frame)
