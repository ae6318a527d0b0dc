"""A data set and its settings, made ready to train."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from lrviz.core.basics import Array, Indices, InputError
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.basis import Basis
from lrviz.core.model.gaussians import GenerativeFit, fit_gnb
from lrviz.core.model.likelihood import Objective, signed_terms
from lrviz.core.model.logit import Logit, combine
from lrviz.core.model.scores import Scores, scores
from lrviz.core.training import coordinates
from lrviz.core.training.newton import pseudo_inverse, rank
from lrviz.core.training.optimum import LogisticFit, maximise
from lrviz.core.training.settings import Settings


class Problem:
    """What every step of a run shares. A `theta` here is in the training data's frame."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        data.require_both_classes()
        self.settings = settings
        self.held_out = data.held_out(settings.holdout, settings.seed)
        self.test = data.take(np.flatnonzero(self.held_out)) if settings.holdout and self.held_out.any() else None
        self.train = data.take(np.flatnonzero(~self.held_out)) if self.test else data
        self.frame = self.train.frame
        self.basis = Basis(len(data.columns), settings.degree)
        self.objective = Objective(signed_terms(self.train.columns, self.train.labels, self.frame, settings.quadratic))
        if settings.l2:
            self.objective.penalty = self.trained.penalty(settings.l2)
        self._shuffled: tuple[int, Indices] = (-1, np.arange(0))

    @cached_property
    def standardised(self) -> coordinates.Coordinates:
        return coordinates.standardised(self.objective.gram, len(self.train.columns))

    @cached_property
    def own(self) -> coordinates.Coordinates:
        return coordinates.raw(self.frame, self.train.constant, self.settings.quadratic)

    @cached_property
    def trained(self) -> coordinates.Coordinates:
        return self.own if self.settings.raw else self.standardised

    @cached_property
    def generative(self) -> GenerativeFit:
        return fit_gnb(self.train, self.settings.generative)

    @cached_property
    def generative_scores(self) -> Scores:
        return scores(self.generative.logit, self.train)

    @property
    def generative_height(self) -> float | None:
        """The generative model's ℓ less the penalty on its weights, or None if it has terms that the penalty lacks."""
        logit, penalty = self.generative.logit, self.objective.penalty
        if penalty is None:
            return self.generative_scores.log_likelihood
        if logit.quadratic and not self.settings.quadratic:
            return None
        penalised = logit.weights_in(self.frame, self.settings.quadratic) @ penalty
        return self.generative_scores.log_likelihood - float(penalised @ penalised) / 2

    def with_generative(self, kind: str) -> "Problem":
        """The same training beside another generative model. The two share their objective."""
        other = copy.copy(self)
        other.settings = replace(self.settings, generative=kind)
        other.generative = fit_gnb(self.train, kind)
        other.generative_scores = scores(other.generative.logit, self.train)
        return other

    def compare_with(self, generative: str) -> None:
        """Put another generative model beside the training, which it doesn't touch."""
        self.settings = replace(self.settings, generative=generative)
        self.generative = fit_gnb(self.train, generative)
        self.generative_scores = scores(self.generative.logit, self.train)

    @cached_property
    def safe_rate(self) -> float:
        """1 / (λmax(ZᵀZ)/4 + λ) for the summed gradient, and m times that for the mean."""
        to_frame = self.trained.to_frame
        largest = np.linalg.eigvalsh(to_frame @ self.objective.gram @ to_frame.T)[-1]
        return float((1 if self.settings.sum else len(self.train)) / (largest / 4 + self.settings.l2))

    def as_trained(self, gradient: Array, count: int) -> Array:
        """A gradient over `count` points as the update rule takes it: the sum or the mean, as trained."""
        return self._gradient_in(self.trained, gradient, count)

    def in_own_units(self, gradient: Array, count: int) -> Array:
        """The same sum or mean for the weights in the data's own units."""
        return self._gradient_in(self.own, gradient, count)

    def _gradient_in(self, units: coordinates.Coordinates, gradient: Array, count: int) -> Array:
        return combine(gradient, units.to_frame.T) / (1 if self.settings.sum else count)

    def moved(self, theta: Array, change: Array) -> Array:
        """θ after the trained weights change by so much."""
        return theta + change @ self.trained.to_frame

    def standard_weights(self, logit: Logit) -> Array:
        return logit.weights_in(self.frame, self.settings.quadratic) @ self.standardised.from_frame

    def standard_logit(self, weights: Array) -> Logit:
        return Logit(weights @ self.standardised.to_frame, self.frame)

    def batch(self, index: int) -> Indices:
        """The training rows of the stochastic step from step `index`. Each epoch visits every row once."""
        size = self.settings.batch_size
        epoch, place = divmod(index, -(-len(self.train) // size))
        shuffled = self._shuffled
        if shuffled[0] != epoch:
            order = np.random.default_rng([self.settings.seed, 2, epoch]).permutation(len(self.train))
            shuffled = self._shuffled = (epoch, order)
        return shuffled[1][place * size : (place + 1) * size]

    def first_theta(self) -> Array:
        start = self.settings.start
        if isinstance(start, str):
            if start == "zeros":
                return np.zeros(len(self.objective.signed))
            logit = self.generative.logit if start == "gnb" else self._wrong_line()
        else:
            logit = start if isinstance(start, Logit) else Logit.from_weights(start, len(self.train.columns))
            if logit.quadratic and not self.settings.quadratic:
                raise InputError("The starting weights have quadratic terms, so they need quadratic features.")
        # A feature that never varies has no weight; its share of the score lies in the intercept.
        return logit.weights_in(self.frame, self.settings.quadratic) * (np.diagonal(self.objective.gram) > 0)

    def notices(self) -> list[str]:
        """What the user should know about these columns."""
        names, constant = self.train.feature_names, self.train.constant
        notices = [f"“{name}” is constant, so its weight is 0." for name in np.array(names, dtype=object)[constant]]
        if len(self.train) == 2:
            notices.append("One point in each class has no spread, so GNB's sigmoid is a sheer step.")
        elif not self.settings.l2 and self.is_collinear:
            what = "The quadratic terms" if self.settings.quadratic else " and ".join(f"“{n}”" for n in names)
            notices.append(f"{what} are collinear, so the weights are not unique.")
        if self.settings.holdout and not self.test:
            notices.append("The held-out share is less than one point, so none is held out.")
        return notices

    @cached_property
    def is_collinear(self) -> bool:
        """Whether some term that varies is a combination of the others, so that many weights fit equally well."""
        varying = int(np.count_nonzero(np.diagonal(self.objective.gram)))
        if rank(self.objective.gram) == varying:
            return False
        # One far point makes all the others look like a dot on a line through it, so look again without such points.
        reach = np.abs(self.objective.signed[1:]).max(axis=0)
        return rank(self.objective.subset(np.flatnonzero(reach <= 1000 * np.median(reach))).gram) < varying

    def _wrong_line(self) -> Logit:
        """A line through the middle of the data, turned 110° from the one that least squares suggests."""
        fitted = -pseudo_inverse(self.objective.gram) @ self.objective.signed.sum(axis=1)  # to 2y − 1
        suggested = (fitted @ self.standardised.from_frame)[1:3]
        weights = np.zeros(len(self.objective.gram))
        angle = np.arctan2(suggested[-1], suggested[0]) + np.radians(110)
        weights[1:3] = 2.5 * np.array([np.cos(angle), np.sin(angle)])[: len(suggested)]
        return self.standard_logit(weights)


def fit_logistic(data: Dataset, settings: Settings | None = None, **options: Any) -> LogisticFit:
    """The exact optimum. Of the options, `l2`, `raw`, `features`, `holdout` and `seed` bear on it."""
    problem = Problem(data, resolve(settings, options))
    return maximise(problem.objective, problem.frame)


_DEFAULTS = Settings()


def resolve(settings: Settings | None, options: dict[str, Any]) -> Settings:
    return Settings(**vars(settings or _DEFAULTS) | options) if options else settings or _DEFAULTS


def log_likelihood_gradient(logit: Logit | Sequence[float], data: Dataset) -> Array:
    """∇ℓ = Σ (y − h(x)) x in the data's own units, for a `Logit` or its weights."""
    if not isinstance(logit, Logit):
        logit = Logit.from_weights(logit, len(data.columns))
    objective = Objective(signed_terms(data.columns, data.labels, data.frame, logit.quadratic))
    gradient = objective.at(logit.weights_in(data.frame, logit.quadratic)).gradient
    return data.frame.plain(logit.features).substitution_to(data.frame, logit.quadratic) @ gradient
