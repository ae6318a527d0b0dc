"""Both models' accuracy on points that they were not fitted to, a fold at a time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from lrviz.core.basics import Indices, InputError, Labels, Mask, Progress, blocks, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.matrices import plain_inverse
from lrviz.core.model.gaussians import fit_gaussians
from lrviz.core.model.likelihood import Objective
from lrviz.core.model.logit import Logit
from lrviz.core.training.coordinates import standardised
from lrviz.core.training.newton import newton_iterates
from lrviz.core.training.optimum import LogisticFit, Status, maximise
from lrviz.core.training.problem import Problem, resolve
from lrviz.core.training.settings import Settings
from lrviz.i18n import N_, _

MOST_FOLDS = 10_000
_CHUNK = 60_000  # numbers in the folds that are fitted together; larger arrays cost fresh pages of memory each time
_MOST_JUMPS = 8  # from the whole set's optimum, an ordinary fold needs two or three
_MOST_NAMED = 5  # folds in a notice

_ONE_CLASS = N_("The training points lack a class in {count:,} of {total:,} folds ({folds}), which are left out.")
_ONE_CLASS_SCORED = N_("The scored points lack a class in {count:,} of {total:,} folds ({folds}).")
_ENDINGS = {
    Status.SEPARABLE: N_(
        "The training points are separable in {count:,} of {total:,} folds ({folds}), "
        "so the logistic boundary there is one of many; an L2 penalty would settle it."
    ),
    Status.STOPPED: N_("The search for the optimum didn't converge in {count:,} of {total:,} folds ({folds})."),
}


class FoldScores(NamedTuple):
    accuracies: list[float | None]  # None for a fold that could not be fitted

    @property
    def accuracy(self) -> float | None:
        """The mean over the folds that were fitted."""
        fitted = [accuracy for accuracy in self.accuracies if accuracy is not None]
        return float(np.mean(fitted)) if fitted else None


class CrossValidation(NamedTuple):
    logistic: FoldScores
    generative: FoldScores
    notices: list[str]


def cross_validate(
    data: Dataset, folds: int | str, settings: Settings | None = None, progress: Progress = no_progress, **options: Any
) -> CrossValidation:
    """Score each of so many `folds` by the exact fits to the others. "all" leaves out one point at a time.

    Test points and a held-out share take no part.
    """
    problem = Problem(data, resolve(settings, options))
    train, threshold = problem.train, problem.settings.threshold
    fold_of = assign_folds(train.labels, folds)
    counts = np.bincount(2 * fold_of + train.labels, minlength=2 * fold_of.max() + 2).reshape(-1, 2)
    can_fit = (train.class_counts - counts).min(axis=1) > 0
    remarks = {_ONE_CLASS: ~can_fit, _ONE_CLASS_SCORED: (counts == 0).any(axis=1) & (len(counts) < len(train))}
    remarks |= {message: np.zeros_like(can_fit) for message in _ENDINGS.values()}
    whole = maximise(problem.objective, problem.frame, lambda _share: progress(0))
    accuracies, done = np.full((2, len(counts)), np.nan), 0.0
    for chunk in _chunks(counts.sum(axis=1), can_fit, len(problem.basis)):
        progress(done)
        is_scored = fold_of == chunk[:, None]
        kept, scored = (np.flatnonzero(mask).reshape(len(chunk), -1) % len(train) for mask in (~is_scored, is_scored))
        logistic, generative, is_settled = _fit_together(problem, whole, kept, scored)
        points, truth = train.points[scored], train.labels[scored]
        predicted = np.array([model.predict(points, threshold) for model in (logistic, generative)])
        for place in np.flatnonzero(~is_settled):
            alone = Problem(train.take(kept[place]), replace(problem.settings, holdout=0))
            fit = maximise(alone.objective, alone.frame, lambda _share, done=done: progress(done))  # type: ignore[misc]
            predicted[:, place] = [own.logit.predict(points[place], threshold) for own in (fit, alone.generative)]
            if fit.status in _ENDINGS:
                remarks[_ENDINGS[fit.status]][chunk[place]] = True
        accuracies[:, chunk] = (predicted == truth).mean(axis=-1)
        done += len(chunk) / len(counts)
    first, second = (FoldScores(np.where(can_fit, row, np.array(None)).tolist()) for row in accuracies)
    return CrossValidation(
        first, second, [_notice(text, applies) for text, applies in remarks.items() if applies.any()]
    )


def assign_folds(labels: Labels, folds: int | str) -> Indices:
    """Each point's fold, from 0, as scikit-learn's `StratifiedKFold` gives it without shuffling, or `LeaveOneOut`."""
    count = len(labels) if folds == "all" else folds
    if not isinstance(count, int | np.integer) or count < 2:
        message = _("The number of folds must be a whole number from 2 up, or “all”, not “{value}”.")
        raise InputError(message.format(value=folds))
    if count > len(labels):
        message = _("{count:,} folds are more than the {points:,} training points.")
        raise InputError(message.format(count=count, points=len(labels)))
    if count > MOST_FOLDS:
        message = _("{count:,} folds are past the limit of {limit:,}; ten folds would tell as much.")
        raise InputError(message.format(count=count, limit=MOST_FOLDS))
    if folds == "all":
        return np.arange(count)
    # Dealing out the first row's class and then the other says how many of each a fold gets. It takes them in one run.
    dealt, is_first = np.arange(len(labels)) % count, labels == labels[0]
    fold_of = np.empty_like(dealt)
    fold_of[is_first], fold_of[~is_first] = map(np.sort, np.split(dealt, [np.count_nonzero(is_first)]))
    return fold_of


def _chunks(sizes: Indices, can_fit: Mask, terms: int) -> Iterator[Indices]:
    """Folds of one size, as many at a time as stay in the cache."""
    most = max(1, _CHUNK // (terms * max(int(sizes.sum()), terms)))
    for size in np.unique(sizes):
        alike = np.flatnonzero(can_fit & (sizes == size))
        yield from (alike[block] for block in blocks(len(alike), most))


def _fit_together(problem: Problem, whole: LogisticFit, rows: Indices, left_out: Indices) -> tuple[Logit, Logit, Mask]:
    """Both models for each list of `rows`, and whether Newton plainly found the one optimum there.

    Where there are many optima, the start would leak what the whole set knows of the scored points.
    """
    settings, frame = problem.settings, problem.frame
    columns, labels = problem.train.columns.take(rows, axis=1).swapaxes(0, 1), problem.train.labels[rows]
    generative = fit_gaussians(columns, labels, frame, settings.generative, settings.unbiased)
    if settings.prior is not None:
        generative = generative.with_prior(settings.prior)
    start = np.tile(whole.logit.centred, (len(rows), 1))
    if whole.status is not Status.CONVERGED or whole.last_jump.inverse is None:
        return Logit(start, frame), generative.logit, np.zeros(len(rows), dtype=bool)
    signed = problem.objective.signed
    objective = Objective(signed.take(rows, axis=1).swapaxes(0, 1), problem.objective.penalty)
    # The first jump needs only the points that leave, as it takes their share off the whole set's sums.
    share = Objective(signed.take(left_out, axis=1).swapaxes(0, 1)).at(start, curvature=True)
    if (inverse := plain_inverse(whole.last_jump.start.curvature - share.curvature)) is not None:
        start -= np.matvec(inverse, share.gradient)
    if settings.l2 and not settings.raw:
        objective.penalty = standardised(objective.gram, problem.basis).penalty(settings.l2)
    *_earlier, last = islice(newton_iterates(objective, objective.at(start, curvature=True)), _MOST_JUMPS)
    is_settled = np.vecdot(last.change, last.change) <= 1e-6
    if plain_inverse(last.start.curvature) is None:
        is_settled &= [plain_inverse(curvature) is not None for curvature in last.start.curvature]
    return Logit(last.end, frame), generative.logit, is_settled


def _notice(message: str, applies: Mask) -> str:
    numbers = [str(fold + 1) for fold in np.flatnonzero(applies)]
    named = numbers if len(numbers) <= _MOST_NAMED else [*numbers[:_MOST_NAMED], "…"]
    return _(message).format(count=len(numbers), total=len(applies), folds=", ".join(named))
