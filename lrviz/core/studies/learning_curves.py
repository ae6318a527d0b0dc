"""Test error against training size, for both models, over many repeats."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, InputError, Labels, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import DIMENSIONS as DIMENSIONS
from lrviz.core.data.sources import Recipe, Source
from lrviz.core.model.basis import Basis
from lrviz.core.model.gaussians import VARIANTS, fit_gaussians
from lrviz.core.model.likelihood import Objective, signed_terms
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.options import Option
from lrviz.core.training.coordinates import standardised
from lrviz.core.training.newton import newton_iterates
from lrviz.core.training.settings import DEGREES, OPTIONS, features_named
from lrviz.i18n import N_, _

SIZES = (4, 6, 10, 15, 20, 30, 50, 100, 200, 400, 1000)
REPEATS = Option(N_("Repeats"), N_("How many samples each point of a curve averages."), limits=(1, 100_000), whole=True)
WEAKEST_PENALTY = 1e-6
_PENALTY = Option(N_("The penalty"), "", limits=(WEAKEST_PENALTY, 1e20))
_MOST_TEST_POINTS = 4000
_CHUNK = 400_000  # numbers in the samples that are fitted together

# From the labels and a number of repeats to the samples (repeats, d, m) and the judge of models fitted to them.
Sampler = Callable[[Labels, int, np.random.Generator], tuple[Array, Callable[[Logit], Array]]]


class LearningCurves(NamedTuple):
    """`logistic` and `generative` are test errors, shaped (repeats, sizes)."""

    sizes: tuple[int, ...]
    logistic: Array
    generative: Array
    kind: str
    l2: float
    bayes_error: float | None  # known for generated data only


def summarise(errors: Array) -> Array:
    """For each size, the mean and the quartiles that bound the middle half of the repeats."""
    return np.array([errors.mean(axis=0), *np.percentile(errors, [25, 75], axis=0)])


def learning_curves(
    origin: Recipe | Dataset,
    *,
    dimensions: int = 2,
    sizes: Sequence[int] = SIZES,
    repeats: int = 300,
    l2: float = 1.0,
    features: str | int = "linear",
    generative: str = "gnb",
    unbiased: bool = False,
    seed: int = 0,
    progress: Progress = no_progress,
) -> LearningCurves:
    """Fresh samples and exact errors for a recipe; for data, random splits that test on a quarter of it.

    Small samples are separable, so logistic regression needs the penalty `l2` to have an optimum.
    """
    checks = (DIMENSIONS, dimensions), (REPEATS, repeats), (_PENALTY, l2)
    for option, value in (*checks, (OPTIONS["generative"], generative), (OPTIONS["seed"], seed)):
        option.check(value)
    degree = DEGREES[features_named(features)]
    if isinstance(origin, Recipe):
        dimensions = origin.dimensions if dimensions == 2 else dimensions
        if dimensions > 2 and max(degree, VARIANTS[generative].degree) > 1:
            raise InputError(_("More than 2 features need straight boundaries: linear features, and GNB or LDA."))
        source = widened(origin, dimensions)
        prior, most, bayes_error, sampler = source.prior, 1_000_000, source.bayes_error, _fresh(source)
    else:
        origin.require_both_classes()
        origin = origin.training_points()
        dimensions, prior = len(origin.columns), origin.class_counts[1] / len(origin)
        most, bayes_error, sampler = len(origin) * 3 // 4, None, _splits(origin)
    sizes = tuple(sorted({min(size, most) for size in sizes}))
    if not sizes or sizes[0] < 2 or most < 6:
        raise InputError(_("Learning curves need at least 8 points, and training sizes of 2 or more."))
    basis = Basis(dimensions, degree)
    basis.require_few_terms()
    labels = _interleaved(prior, sizes[-1])
    random = np.random.default_rng([seed, 4])
    chunk = max(1, min(100, _CHUNK // (len(basis) * max(sizes[-1], len(basis)))))
    errors = np.empty((2, repeats, len(sizes)))
    for done in range(0, repeats, chunk):
        columns, judge = sampler(labels, min(chunk, repeats - done), random)
        centre = columns[0, :, 0]
        reach = np.abs(columns - centre[:, None]).max(axis=(0, 2))
        frame = Frame(centre, np.where(reach > 0, reach, 1))
        signed = signed_terms(columns, labels, frame, basis)
        theta = np.zeros(signed.shape[:-1])
        for place, size in enumerate(sizes):  # each sample extends the last, whose fit is a good start
            progress((done + len(columns) * place / len(sizes)) / repeats)
            theta = _penalised_fits(Objective(signed[..., :size]), basis, l2, theta)
            closed_form = fit_gaussians(columns[..., :size], labels[:size], frame, generative, unbiased).logit
            errors[:, done : done + chunk, place] = judge(Logit(theta, frame)), judge(closed_form)
    return LearningCurves(sizes, errors[0], errors[1], generative, l2, bayes_error)


def widened(recipe: Recipe, dimensions: int) -> Source:
    """The recipe's source with so many features."""
    return replace(recipe, dimensions=dimensions).source


def _penalised_fits(objective: Objective, basis: Basis, l2: float, start: Array) -> Array:
    objective.penalty = standardised(objective.gram, basis).penalty(l2)
    *_earlier, last = islice(newton_iterates(objective, objective.at(start, curvature=True)), 60)
    return last.end


def _interleaved(prior: float, count: int) -> Labels:
    """Labels whose every beginning has the prior's share of ones, and both classes."""
    sizes = np.arange(1, count + 1)
    ones = np.clip(np.floor(sizes * prior + 0.5), 1, sizes - 1)
    return np.diff(ones, prepend=0).astype(np.int8)


def _fresh(source: Source) -> Sampler:
    def sample(labels: Labels, repeats: int, random: np.random.Generator) -> tuple[Array, Callable[[Logit], Array]]:
        noise = random.standard_normal((repeats, source.means.shape[1], len(labels)))
        return source.draw(labels, random.random((repeats, len(labels))), noise), source.error

    return sample


def _splits(data: Dataset) -> Sampler:
    members = [np.flatnonzero(data.labels == label) for label in (0, 1)]

    def sample(labels: Labels, repeats: int, random: np.random.Generator) -> tuple[Array, Callable[[Logit], Array]]:
        train, tests = np.empty((repeats, len(labels)), dtype=np.intp), []
        for label, rows in enumerate(members):
            wanted = int(np.count_nonzero(labels == label))
            spare = min(len(rows) - wanted, round(len(rows) * min(0.25, _MOST_TEST_POINTS / len(data))))
            drawn = np.array([random.choice(rows, wanted + spare, replace=False) for _repeat in range(repeats)])
            train[:, labels == label] = drawn[:, :wanted]
            tests.append(drawn[:, wanted:])
        test = np.concatenate(tests, axis=1)
        points, truth = data.points[test], data.labels[test]
        return data.points[train].mT, lambda logit: (logit.predict(points) != truth).mean(axis=-1)

    return sample
