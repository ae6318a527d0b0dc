"""Newton's method, θ ← θ + H⁻¹∇, and the safeguards that it needs far from the optimum and with high powers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.matrices import plain_inverse, pseudo_inverse, whitener, whitener_from_root
from lrviz.core.model.likelihood import Evaluation, Objective

_SURE = 20.0  # log-odds on its own side from which a point adds nothing to six digits of ℓ
_MOST_ROUNDING = 1e-3  # of a score that is still taken at its word
_LARGE_WEIGHTS = 1e8  # the terms lie within ±1, so smaller weights give scores that are good to 7 decimals


class Jump(NamedTuple):
    """H⁻¹∇, which leads from `start` to the top of the parabola that fits `objective` there."""

    objective: Objective
    start: Evaluation
    change: Array
    inverse: Array | None = None  # H⁻¹, if H is far from singular
    is_complete: bool = True  # false if rounding has hidden the curvature in some direction

    @property
    def end(self) -> Array:
        return self.start.theta + self.change


def newton_jump(objective: Objective, at: Evaluation) -> Jump:
    if at.theta.ndim > 1:  # many small samples at once, whose penalty keeps the curvature sound
        return Jump(objective, at, np.matvec(pseudo_inverse(at.curvature), at.gradient))
    if (steady := steadied(objective, at.theta)) is not objective:
        objective, at = steady, steady.at(at.theta, curvature=True)
    inverse = plain_inverse(at.curvature)
    if inverse is not None:
        return Jump(objective, at, inverse @ at.gradient, inverse)
    root = _root_of_inverse(objective, at)
    slopes = at.gradient @ root
    # In a direction that is nearly flat, the gradient's rounding error would send the weights anywhere.
    slopes[abs(slopes) < objective.rounding_of_gradient(at.theta) @ abs(root)] = 0
    return Jump(objective, at, root @ slopes, is_complete=root.shape[1] >= objective.rank)


def _root_of_inverse(objective: Objective, at: Evaluation) -> Array:
    """W with WWᵀ = H⁻¹, or the pseudo-inverse if terms are collinear. It has a column for each direction found."""
    directions = objective.rank if objective.penalty is None else np.count_nonzero(at.curvature.diagonal())
    root = whitener(at.curvature)
    root = root[:, root.any(axis=0)]
    if root.shape[1] >= directions:
        return root
    # H squares the terms, which loses half of their digits. High powers need them all.
    return whitener_from_root(objective.root_of_curvature(at.theta), smallest=2e-15)[:, :directions]


def inverse_curvature(jump: Jump) -> Array:
    """H⁻¹ where the jump starts."""
    if jump.inverse is not None:
        return jump.inverse
    root = _root_of_inverse(jump.objective, jump.start)
    return root @ root.T


def steadied(objective: Objective, theta: Array) -> Objective:
    """The objective with a gentler sigmoid for each point whose score is blurred by rounding.

    Far out, a polynomial is a difference of huge terms. A point there only has to stay on its own side, and a gentle
    sigmoid keeps it there by a margin that rounding cannot cross.
    """
    if objective.degree == 1 or np.vdot(theta, theta) < _LARGE_WEIGHTS**2:
        return objective
    blur = objective.rounding_of_scores(theta) / _MOST_ROUNDING
    return objective if blur.max() <= 1 else objective.with_gentler_sigmoids(np.maximum(blur, 1))


def _halved_until_better(jump: Jump) -> Evaluation:
    """Where the jump lands, once halved until the objective rises. Undamped, Newton fails from a wrong start."""
    objective, at, change = jump.objective, jump.start, jump.change
    floor = at.value - objective.rounding(at)
    most_halvings = 40 if objective.degree <= 2 else 200  # a high power can overshoot by that much at a far point
    for halvings in range(most_halvings):
        # The curvature is most of the work, and only the whole jump is likely to be kept.
        trial = objective.at(at.theta + change, curvature=halvings == 0)
        fell = trial.value < floor
        if not np.count_nonzero(fell):
            return objective.at(trial.theta, curvature=True) if halvings else trial
        change = np.where(fell[..., None], change / 2, change)
    # So flat a curvature means saturated sigmoids, and smaller weights bring them back to life.
    return objective.at(np.where(fell[..., None], at.theta / 2, at.theta + change), curvature=True)


def landing(objective: Objective, jump: Jump) -> Evaluation:
    """`objective` after the jump, which may have been worked out for a `steadied` one."""
    landed = _halved_until_better(jump)
    return landed if jump.objective is objective else objective.at(landed.theta, curvature=True)


def restrained(jump: Jump) -> Jump:
    """The jump, made safe for any start that a user may give."""
    at, change, count = jump.start, jump.change, jump.objective.count
    if at.log_likelihood < -30 * count:
        # The average point is so far on the wrong side that the curvature is only rounding error: shrink the weights.
        change = at.theta * (count / -at.log_likelihood - 1)
    # Where the curvature is nearly flat, a jump would fling the weights far past all that there is to gain.
    promised_gain, possible_gain = float(at.gradient @ change), max(-float(at.value), 1e-300)
    growth = np.abs(change).max() / (1 + np.abs(at.theta).max())
    excess = max(promised_gain / possible_gain / 8, growth / 1000)
    change = change / 2 ** math.ceil(math.log2(excess)) if excess > 1 else change
    return jump if change is jump.change else jump._replace(change=change)


def newton_iterates(objective: Objective, at: Evaluation) -> Iterator[Jump]:
    """Each jump in turn. They end with one that lands on the maximiser, to 7 digits or as many as rounding leaves."""
    last_length: Array | float = 0.0
    while True:
        jump = newton_jump(objective, at)
        yield jump
        # Convergence is quadratic, so a jump of 1e-4 leaves 1e-8.
        length, size = np.vecdot(jump.change, jump.change), np.vecdot(at.theta, at.theta)
        is_long = (length > 4e-10 * (1 + size)) | (length > 4e-8)
        # A jump 50 times shorter than the last leaves 1/2500 of itself, so it may be a little longer.
        is_slow = (length > 4e-4 * last_length) | (length > 1e-8 * size) | (length > 1e-6)
        if not np.count_nonzero(is_long & is_slow) or (at.theta.ndim == 1 and size > 1e8 and _moves_no_score(jump)):
            return
        at, last_length = landing(objective, jump), length


def _moves_no_score(jump: Jump) -> bool:
    """Huge weights never stop changing in their last digits, so they are judged by the scores that they give."""
    objective, theta = jump.objective, jump.start.theta
    against_label, moves = theta @ objective.signed, jump.change @ objective.signed
    is_sure = against_label < -_SURE
    rounding = objective.rounding_of_scores(theta).max(initial=0, where=~is_sure)
    # A far point can hold the weights back long after it has stopped counting in ℓ. It then moves by 1 in each jump.
    allowed = np.where(is_sure, 0.1, 1e-5 + 10 * rounding)
    is_out_of_play = np.maximum(against_label, against_label + moves) < -500
    return bool((is_out_of_play | (abs(moves) < allowed)).all())
