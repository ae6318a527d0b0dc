"""Newton's method, for one sample or for many at once."""

from collections.abc import Iterator

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.likelihood import Evaluation, Objective

SINGULAR = 1e-13  # an eigenvalue below this share of the largest is rounding error
_MOST_HALVINGS = 40


def whitener(matrix: Array) -> Array:
    """W with WᵀMW = I on the range of a positive semi-definite M, and zero columns for its null space."""
    # Scaling to a unit diagonal first keeps a term's mere size from passing for singularity.
    diagonal = np.diagonal(matrix, axis1=-2, axis2=-1)
    scale = np.where(diagonal > 0, 1 / np.sqrt(np.maximum(diagonal, 1e-300)), 0)
    values, vectors = np.linalg.eigh(matrix * scale[..., None] * scale[..., None, :])
    kept = values > SINGULAR * values[..., -1:]
    lengths = np.where(kept, 1 / np.sqrt(np.where(kept, values, 1)), 0)
    return scale[..., None] * vectors * lengths[..., None, :]


def rank(matrix: Array) -> int:
    if plain_inverse(matrix) is not None:  # much quicker than the eigenvalues
        return len(matrix)
    return int(np.count_nonzero(whitener(matrix).any(axis=0)))


def plain_inverse(curvature: Array) -> Array | None:
    """The inverse, or None if the matrix is too near to singular for that."""
    try:
        inverse: Array = np.linalg.inv(curvature).astype(float, copy=False)
    except np.linalg.LinAlgError:
        return None
    inflation = inverse.diagonal(0, -2, -1) * curvature.diagonal(0, -2, -1)
    return inverse if np.vdot(inflation, inflation) < 1e18 else None


def pseudo_inverse(curvature: Array) -> Array:
    inverse = plain_inverse(curvature)
    if inverse is not None:
        return inverse
    root = whitener(curvature)
    return root @ root.mT


def newton_direction(at: Evaluation) -> Array:
    """H⁻¹∇, the jump to the top of the parabola that fits the objective here."""
    return np.matvec(pseudo_inverse(at.curvature), at.gradient)


def halve_until_better(objective: Objective, at: Evaluation, jump: Array) -> Evaluation:
    """θ + jump, with the jump halved until the objective rises. Undamped, Newton fails from a wrong start."""
    floor = at.value + 1e-13 * at.value  # the objective is negative, so this allows for rounding
    for halvings in range(_MOST_HALVINGS):
        # The curvature is most of the work, and only the whole jump is likely to be kept.
        trial = objective.at(at.theta + jump, curvature=halvings == 0)
        fell = trial.value < floor
        if not np.count_nonzero(fell):
            return objective.at(trial.theta, curvature=True) if halvings else trial
        jump = np.where(fell[..., None], jump / 2, jump)
    # So flat a curvature means saturated sigmoids, and smaller weights bring them back to life.
    return objective.at(np.where(fell[..., None], at.theta / 2, at.theta + jump), curvature=True)


def newton_iterates(objective: Objective, at: Evaluation) -> Iterator[tuple[Evaluation, Array]]:
    """Each iterate with its next jump. It ends once that jump lands on the maximiser, to 7 digits or more."""
    last_length: Array | float = 0.0
    while True:
        jump = newton_direction(at)
        yield at, jump
        # Convergence is quadratic, so a jump of 1e-4 leaves 1e-8. Huge weights reach their rounding sooner.
        length, size = np.vecdot(jump, jump), np.vecdot(at.theta, at.theta)
        is_long = (length > 4e-10 * (1 + size)) | (length > 4e-8 + 1e-20 * size)
        # A jump 50 times shorter than the last leaves 1/2500 of itself, so it may be a little longer.
        is_slow = (length > 4e-4 * last_length) | (length > 1e-8 * size) | (length > 1e-6)
        if not np.count_nonzero(is_long & is_slow):
            return
        at, last_length = halve_until_better(objective, at, jump), length
