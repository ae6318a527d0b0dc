"""The coordinates that the weights are trained in: standardised, or the data's own.

All sums run in the data's `Frame`, where they keep their digits. The trained terms are a linear map of the
frame's terms, so one small matrix each way carries weights and gradients between the two.
"""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Mask
from lrviz.core.model.logit import Frame, substitution, term_factors


class Coordinates(NamedTuple):
    """θ in the frame = θ as trained · `to_frame`, and θ as trained = θ in the frame · `from_frame`.

    A term that never varies has a row of zeros in `to_frame`, which pins its weight at 0.
    """

    to_frame: Array
    from_frame: Array

    def penalty(self, l2: float) -> Array | None:
        """R, for which ½‖θR‖² in the frame is (λ/2)‖w‖² over the trained weights less the intercept."""
        return np.clip(l2**0.5 * self.from_frame[..., 1:], -1e130, 1e130) if l2 else None  # the squares stay finite


def standardised(gram: Array, features: int) -> Coordinates:
    """As StandardScaler would train them, or StandardScaler → PolynomialFeatures(2) → StandardScaler."""
    moments = gram / gram[..., :1, :1]
    linear = _scaler(moments[..., : features + 1, : features + 1])
    if gram.shape[-1] == features + 1:
        return linear
    to_frame, from_frame = (
        substitution(np.diagonal(matrix, axis1=-2, axis2=-1)[..., 1:], matrix[..., 1:, 0], quadratic=True)
        for matrix in linear
    )
    second = _scaler(to_frame @ moments @ to_frame.mT)
    return Coordinates(second.to_frame @ to_frame, from_frame @ second.from_frame)


def raw(frame: Frame, constant: Mask, quadratic: bool) -> Coordinates:
    """The data's own units."""
    own = Frame.plain(len(constant))
    i, j = term_factors(len(constant), quadratic)
    varies = np.concatenate([[True], ~constant])
    alive = (varies[i] & varies[j])[:, None]
    return Coordinates(alive * own.substitution_to(frame, quadratic), frame.substitution_to(own, quadratic))


def _scaler(moments: Array) -> Coordinates:
    """Mean 0 and variance 1 for every term but the first, from the terms' mean products."""
    mean = moments[..., 0, 1:]
    square = np.diagonal(moments, axis1=-2, axis2=-1)[..., 1:]
    variance = square - mean**2
    varies = variance > 1e-13 * square + 1e-200
    deviation = np.sqrt(np.where(varies, variance, 1))
    inverse = np.where(varies, 1 / deviation, 0)
    return Coordinates(
        substitution(inverse, -mean * inverse, quadratic=False),
        substitution(np.where(varies, deviation, 0), mean, quadratic=False),
    )
