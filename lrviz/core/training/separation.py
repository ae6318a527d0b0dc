"""Whether the classes can be separated, in which case no finite weights maximise the likelihood."""

import math

import numpy as np

from lrviz.core.basics import Array, Indices, Progress, sample_indices
from lrviz.core.model.likelihood import Evaluation, Objective


def proves_separation(at: Evaluation) -> bool:
    """A single point on the wrong side, or on the boundary, would cost ln 2 by itself."""
    return bool(at.log_likelihood > -0.99 * math.log(2))


def is_separable(objective: Objective, progress: Progress) -> bool:
    """Whether some boundary has no point on its wrong side and at least one off it, by linear programming."""
    signed, active = _rescaled_terms(objective)
    direction = _cheapest_direction(signed.mean(axis=1), signed, active, progress)
    return direction is not None and bool((direction @ signed).min() < -1e-6)


def is_fully_separable(objective: Objective, progress: Progress) -> bool:
    """Whether some boundary has every point strictly on its right side."""
    signed, active = _rescaled_terms(objective)
    # One more unknown, the margin, is added to every point's score against its label, and made as large as it can be.
    with_margin = np.vstack([signed, np.ones(objective.count)])
    direction = _cheapest_direction(np.append(np.zeros(len(signed)), -1), with_margin, active, progress)
    return direction is not None and bool((direction[:-1] @ signed).max() < -1e-11)


def _rescaled_terms(objective: Objective) -> tuple[Array, Indices]:
    """The points' signed terms, rescaled, and a sample of them to begin with."""
    # Neither a linear map nor a positive factor on a point changes the answer. These ones make the
    # solver's fixed tolerance mean the same for far outliers and for nearly collinear features.
    terms, whitener = objective.even_terms()
    return objective.count**0.5 * whitener.T @ terms, sample_indices(objective.count, 2000)


def _cheapest_direction(costs: Array, signed: Array, active: Indices, progress: Progress) -> Array | None:
    """Of the directions that get no point wrong, the one that costs least."""
    from scipy.optimize import linprog  # slow to import, and Newton alone settles nearly every case

    while True:  # only the points that a candidate gets wrong join the program, which keeps it small
        progress(0.9)
        direction: Array | None = linprog(
            costs,
            A_ub=signed[:, active].T,
            b_ub=np.zeros(len(active)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": 1e-10},
        ).x
        if direction is None:
            return None
        against_label = direction @ signed
        wrong = np.setdiff1d(np.flatnonzero(against_label > 1e-9), active)
        if not len(wrong):
            return direction
        active = np.concatenate([active, wrong[np.argsort(against_label[wrong])[-500:]]])
