"""The coordinates that the weights are trained in: standardised, or the data's own.

All sums run in the data's `Frame`, where they keep their digits. The trained terms are a linear map of the
frame's terms, so one small matrix each way carries weights and gradients between the two.
"""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Mask
from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Frame


class Coordinates(NamedTuple):
    """θ in the frame = θ as trained · `to_frame`, and θ as trained = θ in the frame · `from_frame`.

    A term that never varies has a row of zeros in `to_frame`, which pins its weight at 0.
    """

    to_frame: Array
    from_frame: Array

    def penalty(self, l2: float) -> Array | None:
        """R, for which ½‖θR‖² in the frame is (λ/2)‖w‖² over the trained weights less the intercept."""
        return np.clip(l2**0.5 * self.from_frame[..., 1:], -1e130, 1e130) if l2 else None  # the squares stay finite


def standardised(gram: Array, basis: Basis) -> Coordinates:
    """As StandardScaler would train them or, above degree 1, StandardScaler → PolynomialFeatures → StandardScaler."""
    moments = gram / gram[..., :1, :1]
    first = _scaler(moments[..., : basis.features + 1, : basis.features + 1])
    if basis.is_linear:
        return first
    to_frame, from_frame = (basis.substitution(_diagonal(matrix), matrix[..., 1:, 0]) for matrix in first)
    # High powers are differences of much larger numbers, whose rounding must not pass for a variance.
    rounding = 1e-15 * _diagonal(abs(to_frame) @ abs(moments) @ abs(to_frame).mT)
    second = _scaler(to_frame @ moments @ to_frame.mT, rounding)
    return Coordinates(second.to_frame @ to_frame, from_frame @ second.from_frame)


def raw(frame: Frame, constant: Mask, basis: Basis) -> Coordinates:
    """The data's own units. `constant` tells which features never vary."""
    own = Frame.plain(basis.features)
    to_frame, from_frame = own.substitution_to(frame, basis), frame.substitution_to(own, basis)
    pinned = basis.exponents[:, constant].any(axis=1)
    to_frame[pinned] = 0
    from_frame[pinned] = 0  # or the optimum would lower its penalty by moving weight to these terms
    return Coordinates(to_frame, from_frame)


def fits_in_floats(frame: Frame, degree: int, is_raw: bool) -> Mask:
    """For each feature, whether its powers, and their weights in its own units, stay clear of overflow."""
    digits_of_values = np.log10(abs(frame.centre) + frame.scale)
    digits_of_weights = np.log10(np.maximum(abs(frame.centre), 1) / frame.scale)
    most_digits = 105 if is_raw else 240  # training on raw powers squares them
    return (degree * digits_of_values <= most_digits) & (degree * digits_of_weights <= 240)


def _scaler(moments: Array, rounding: Array | float = 0.0) -> Coordinates:
    """Mean 0 and variance 1 for every term but the first, from the terms' mean products."""
    mean, square = moments[..., 0, 1:], _diagonal(moments)
    variance = square - mean**2
    varies = variance > np.maximum(1e-13 * square + 1e-200, rounding)
    deviation = np.sqrt(np.where(varies, variance, 1))
    inverse = np.where(varies, 1 / deviation, 0)
    each_term = Basis(mean.shape[-1], degree=1)
    return Coordinates(
        each_term.substitution(inverse, -mean * inverse), each_term.substitution(np.where(varies, deviation, 0), mean)
    )


def _diagonal(matrix: Array) -> Array:
    """Without the intercept's entry."""
    return matrix.diagonal(0, -2, -1)[..., 1:]
