"""Both models fitted to many samples, which shows their bias and their variance."""

from dataclasses import replace

import numpy as np

from lrviz.core.basics import Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.data.training_points import training_points
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimum import maximise
from lrviz.core.training.problem import Problem
from lrviz.core.training.settings import Settings


def resample(
    origin: Recipe | Dataset, settings: Settings | None = None, repeats: int = 30, progress: Progress = no_progress
) -> list[tuple[Logit, Logit]]:
    """The logistic and the generative fit of fresh samples from a recipe, or of bootstrap samples of data."""
    random = np.random.default_rng([origin.seed if isinstance(origin, Recipe) else 0, 3])
    if isinstance(origin, Dataset):
        origin = training_points(origin)
    fits: list[tuple[Logit, Logit]] = []
    while len(fits) < repeats:
        if isinstance(origin, Recipe):
            sample = generate(replace(origin, seed=int(random.integers(2**32))))
        else:
            # Drawing within each class keeps a rare class in every sample.
            classes = [np.flatnonzero(origin.labels == label) for label in (0, 1)]
            sample = origin.take(np.concatenate([random.choice(rows, len(rows)) for rows in classes]))
        problem = Problem(sample, settings or Settings())
        optimum = maximise(problem.objective, problem.frame, lambda _: progress(len(fits) / repeats))
        fits.append((optimum.logit, problem.generative.logit))
    return fits
