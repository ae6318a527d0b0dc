"""The objective as a landscape over two weights."""

import numpy as np

from lrviz.core.basics import Array, Indices, Labels, Progress, no_progress, sample_indices
from lrviz.core.model.likelihood import Evaluation, log_likelihood_of_scores, signs
from lrviz.core.model.logit import Logit, sigmoid
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Track

MOST_POINTS = 2000
_GRID = 45, 41  # nodes across and up
_ASPECTS = 0.75, 2.6  # the map fills any picture whose width is between these multiples of its height
_FARTHEST = 15  # times the optimum's slopes; a diverged run would shrink all that matters to a dot
_MOST_STRETCH = 4  # by which raw features may distort the map before its grid gets too coarse
# Catmull and Rom's cubic: (1, t, t², t³) times this weighs four neighbouring nodes.
_CUBIC = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2


class Landscape:
    """`heights[row, column]` is the objective at slopes (`across[column]`, `up[row]`).

    The intercept is at its best for each pair, because a fixed one would make good slopes look bad.
    With one feature, the slope runs across and the intercept itself runs up. Higher
    terms are held at the optimum's values. Above `MOST_POINTS` a sample stands in for the data.
    The box from `low` to `high` holds zero, the optimum, the generative model and the track.

    The weights are the standardised ones, unless there are `units`: then they are θ times those.
    """

    def __init__(self, problem: Problem, optimum: Logit, track: Track, progress: Progress = no_progress) -> None:
        self._problem = problem
        self.shows_intercept = problem.basis.features == 1
        self._axes = [1, 0] if self.shows_intercept else [1, 2]
        self._to_map, self.units = _map_of_weights(problem)
        self._to_frame = np.linalg.solve(self._to_map, problem.standardised.to_frame)
        self._best = problem.standard_weights(optimum) @ self._to_map
        labels = problem.train.labels
        rows = _sample_of_each_class(labels)
        self.sampled = len(rows) < len(labels)
        self._labels = labels[rows]
        self._terms = self._to_frame @ (problem.objective.signed[:, rows] * signs(self._labels))
        # Each sampled point stands for its share of its class.
        self._stands_for = np.array(problem.train.class_counts) / np.bincount(self._labels)
        self._counts = self._stands_for[self._labels]
        self._tilt, self._lift = np.zeros(len(self._best)), 0.0
        theta = optimum.weights_in(problem.frame, problem.basis)
        whole = problem.objective.at(theta)
        # Above −ln 2 every point is on its own side, so without a penalty there is no top to show.
        has_top = problem.objective.penalty is not None or whole.value < -np.log(2)
        # Without a top the higher terms have no best values, and many of them held anywhere dwarf the two on the map.
        self.is_telling = has_top or problem.basis.degree <= 2
        if self.sampled and has_top:
            self._match_all_points(theta, whole)
        self._peak = self.project(optimum)
        top = self._peak if has_top else np.zeros(2)
        size = max(np.abs(top).max(), 2)
        self._reach = _FARTHEST * size
        generative = np.clip(self.project(problem.generative.logit), -3 * size, 3 * size)
        marks = np.vstack([np.zeros(2), top, generative, self.project(track.logits)])
        self._survey(marks, progress)
        places = self.place(track.logits, track.heights)
        if not self.holds(places):
            self._survey(np.vstack([marks, places]), progress)

    def project(self, logit: Logit) -> Array:
        """The two mapped weights of a model, or of each of a batch."""
        return (self._problem.standard_weights(logit) @ self._to_map)[..., self._axes]

    def place(self, logits: Logit, heights: Array) -> Array:
        """Where to draw each of a batch of steps, so that the map's height there is the step's own.

        A step whose other weights are not the map's has another height than the map has at its slopes. Drawn there,
        it could seem to sink while it climbs. So it slides along the line from the summit until the heights agree.
        """
        away = self.project(logits).reshape(-1, 2) - self._summit
        away[~away.any(axis=1)] = -1, 0  # on the summit itself, any direction serves
        away /= np.abs(away).max(axis=1, keepdims=True)
        edges = np.where(away > 0, self._last_node, self._first_node) - self._summit
        to_edge = np.divide(edges, away, out=np.full_like(away, np.inf), where=away != 0).min(axis=1, keepdims=True)
        away *= np.maximum(to_edge, self._cell.min())
        share, stride = np.full((len(away), 1), 0.5), 0.25
        for _ in range(18):  # bisection, since the map only falls away from its summit
            too_high = self.height_at(self._summit + share * away) > heights
            share += np.where(too_high, stride, -stride)[:, None]
            stride /= 2
        # Beyond the map, the ground falls about evenly.
        top = self.heights.max()
        beyond = np.minimum(top - heights, 1e100) / np.maximum(top - self.height_at(self._summit + away), 1e-100)
        return self._summit + np.where(beyond[:, None] > 1, np.minimum(beyond[:, None], 1e6), share) * away

    def holds(self, places: Array) -> bool:
        """Whether the box shows these places, as far as any map would."""
        near = np.clip(places, -self._reach, self._reach)
        return bool(((self.low <= near) & (near <= self.high)).all())

    def height_at(self, places: Array) -> Array:
        """Between the nodes, for places shaped (n, 2)."""
        last = np.array(_GRID) - 1
        position = np.clip((places - self._first_node) / self._cell, 0, last)
        node = np.minimum(position.astype(np.intp), last - 1)
        weights = np.vander((position - node).ravel(), 4, increasing=True).dot(_CUBIC).reshape(-1, 2, 4)
        patches = self._patches[node[:, 1], node[:, 0]]
        return np.asarray(-np.exp(np.einsum("nr,nrc,nc->n", weights[:, 1], patches, weights[:, 0])))

    def gradient_at(self, place: Array) -> Array:
        nudges = np.diag(self._cell / 100)
        return np.asarray((self.height_at(place + nudges) - self.height_at(place - nudges)) / (2 * nudges.diagonal()))

    def logit_at(self, first: float, second: float) -> Logit:
        return Logit(self._profile(np.array([[first, second]]))[0][0] @ self._to_frame, self._problem.frame)

    def _survey(self, marks: Array, progress: Progress) -> None:
        low, high = np.clip([marks.min(axis=0), marks.max(axis=0)], -self._reach, self._reach)
        margin = 0.2 * max(high - low) + 0.5
        self.low, self.high = low - margin, high + margin
        width, height = self.high - self.low
        size = np.array([max(width, _ASPECTS[1] * height), max(height, width / _ASPECTS[0])])
        self._cell = size / (np.array(_GRID) - 2)
        # The optimum is a node, so that a run ends exactly on the summit.
        corner = (low + high - size) / 2
        self._first_node = self._peak + np.floor((corner - self._peak) / self._cell) * self._cell
        self._last_node = self._first_node + (np.array(_GRID) - 1) * self._cell
        self.across, self.up = map(np.linspace, self._first_node, self._last_node, _GRID)
        self.heights = np.empty(_GRID[::-1])
        for row, second in enumerate(self.up):
            progress(row / len(self.up))
            self.heights[row] = self._profile(np.column_stack([self.across, np.full_like(self.across, second)]))[1]
        row, column = divmod(int(self.heights.argmax()), len(self.across))
        self._summit = np.array([self.across[column], self.up[row]])
        # The logarithm stays smooth where separable data flattens out just below 0.
        padded = np.pad(np.log(np.maximum(-self.heights, 1e-30)), 1, mode="reflect", reflect_type="odd")
        self._patches = np.lib.stride_tricks.sliding_window_view(padded, (4, 4))

    def _match_all_points(self, theta: Array, whole: Evaluation) -> None:
        """Tilt and lift the sample's landscape, so that at the optimum it has the height and gradient of all points."""
        to_frame, penalty = self._to_frame, self._problem.objective.penalty
        gradient = self._terms @ (self._counts * (self._labels - sigmoid(self._best @ self._terms)))
        if penalty is not None:
            gradient -= to_frame @ penalty @ (theta @ penalty)
        self._tilt = to_frame @ whole.gradient - gradient
        self._lift = float(whole.value - self._objective(self._best[None])[0])

    def _profile(self, places: Array) -> tuple[Array, Array]:
        """All the weights at each place of the map, and the objective there."""
        weights = np.tile(self._best, (len(places), 1))
        weights[:, self._axes] = places
        if not self.shows_intercept:
            weights[:, 0] = self._best_intercepts(weights[:, 1:] @ self._terms[1:])
        return weights, self._objective(weights)

    def _best_intercepts(self, scores: Array) -> Array:
        """For each row of scores that lack an intercept."""
        ones, total = self._counts @ self._labels, self._counts.sum()
        ones = np.clip(ones + self._tilt[0], 0.5, total - 0.5)
        odds = np.log(ones / (total - ones))
        low, high = odds - scores.max(axis=1), odds - scores.min(axis=1)
        intercept = odds - scores @ self._counts / total
        for _ in range(60):  # Newton, with bisection where it would leave the bracket
            h = (1 + np.tanh((scores + intercept[:, None]) / 2)) / 2
            gradient, curvature = ones - h @ self._counts, (h * (1 - h)) @ self._counts + 1e-12
            if (gradient * gradient / curvature).max() < 1e-9 * total:
                break
            low, high = np.where(gradient > 0, intercept, low), np.where(gradient < 0, intercept, high)
            guess = intercept + gradient / curvature
            intercept = np.where((low <= guess) & (guess <= high), guess, (low + high) / 2)
        return np.asarray(intercept)

    def _objective(self, weights: Array) -> Array:
        scores = weights @ self._terms
        heights = self._lift + (weights - self._best) @ self._tilt
        for label, stands_for in enumerate(self._stands_for):
            members = self._labels == label
            heights += stands_for * log_likelihood_of_scores(scores.compress(members, axis=1), self._labels[members])
        penalty = self._problem.objective.penalty
        if penalty is not None:
            heights -= ((weights @ self._to_frame @ penalty) ** 2).sum(axis=1) / 2
        return heights


def _map_of_weights(problem: Problem) -> tuple[Array, Array | None]:
    """The matrix from standardised weights to the map's, and the map's length of θ = 1 across and up, if it shows θ.

    Raw training is mapped in θ, with one unit on both axes if that is legible, so that its steps cross the contours
    at right angles.
    """
    to_map = np.eye(len(problem.basis))
    if not (problem.settings.raw and problem.basis.is_linear) or problem.train.constant.any():
        return to_map, None
    from_theta = problem.own.to_frame @ problem.standardised.from_frame
    means, deviations = from_theta[1:, 0], from_theta.diagonal()[1:]
    is_alone = len(deviations) == 1
    units = np.append(deviations, 1) if is_alone else deviations
    if is_alone:
        to_map[1, 0] = -means[0] / deviations[0]
        if abs(to_map[1, 0]) > _MOST_STRETCH:
            return np.eye(2), None
    if units.max() < _MOST_STRETCH * units.min():
        units = np.full(2, 1 if is_alone else np.sqrt(units.prod()))
    to_map[1:, 1:] = np.diag(units[: len(deviations)] / deviations)
    return to_map, units


def _sample_of_each_class(labels: Labels) -> Indices:
    """So that a rare class is in the sample too."""
    if len(labels) <= MOST_POINTS:
        return np.arange(len(labels))
    members = [np.flatnonzero(labels == label) for label in (0, 1)]
    return np.concatenate([rows[sample_indices(len(rows), MOST_POINTS // 2)] for rows in members])
