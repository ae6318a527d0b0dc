"""Both models fitted to many samples, which shows their bias and their variance."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lrviz.core.basics import Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimum import maximise
from lrviz.core.training.problem import Problem
from lrviz.core.training.settings import Settings


def resample(
    origin: Recipe | Dataset, settings: Settings | None = None, repeats: int = 30, progress: Progress = no_progress
) -> list[tuple[Logit, Logit]]:
    """The logistic and the generative fit of fresh samples from a recipe, or of bootstrap samples of data."""
    return list(resampled_pairs(origin, settings, repeats, progress))


def resampled_pairs(
    origin: Recipe | Dataset, settings: Settings | None = None, repeats: int = 30, progress: Progress = no_progress
) -> Iterator[tuple[Logit, Logit]]:
    """The pairs of `resample`, each as soon as it is fitted."""
    samples = _fresh_samples(origin) if isinstance(origin, Recipe) else _bootstrap_samples(origin.training_points())
    for done in range(repeats):
        problem = Problem(next(samples), settings or Settings())

        def report(_share_of_this_fit: float, done: int = done) -> None:
            progress(done / repeats)

        yield maximise(problem.objective, problem.frame, report).logit, problem.generative.logit


def _fresh_samples(recipe: Recipe) -> Iterator[Dataset]:
    random = np.random.default_rng([recipe.seed, 3])
    while True:
        yield generate(replace(recipe, seed=int(random.integers(2**32))))


def _bootstrap_samples(data: Dataset) -> Iterator[Dataset]:
    """Drawing within each class keeps a rare class in every sample."""
    random = np.random.default_rng([0, 3])
    classes = [np.flatnonzero(data.labels == label) for label in (0, 1)]
    while True:
        yield data.take(np.concatenate([random.choice(rows, len(rows)) for rows in classes]))
