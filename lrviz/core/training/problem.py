"""A data set and its settings, made ready to train."""

import copy
import math
from functools import cached_property
from typing import Any

import numpy as np

from lrviz.core.basics import Array, Indices, InputError
from lrviz.core.data.dataset import Dataset, not_a_dataset
from lrviz.core.matrices import pseudo_inverse
from lrviz.core.model.basis import Basis
from lrviz.core.model.gaussians import VARIANTS, Gaussians, GenerativeFit, fit_each_class, fit_gnb
from lrviz.core.model.likelihood import Objective, signed_terms
from lrviz.core.model.logit import Logit, combine
from lrviz.core.model.scores import Scores, scores
from lrviz.core.training import coordinates
from lrviz.core.training.optimum import LogisticFit, maximise
from lrviz.core.training.settings import COMPARISON, Settings
from lrviz.i18n import _


def require_features(start: Logit, features: int) -> None:
    if start.features != features:
        message = _("The starting weights are for another number of features: {given}, not {needed}.")
        raise InputError(message.format(given=start.features, needed=features))


class Problem:
    """What every step of a run shares. A `theta` here is in the training data's frame."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        data.require_both_classes()
        self.basis = Basis(len(data.columns), settings.degree)
        self.basis.require_few_terms()
        VARIANTS[settings.generative].require_few_terms(self.basis.features)
        self.settings = settings
        self.held_out = data.held_out(settings.holdout, settings.seed)
        self.test = (
            data.take(np.flatnonzero(self.held_out))
            if (settings.holdout or data.test is not None) and self.held_out.any()
            else None
        )
        self.train = data.take(np.flatnonzero(~self.held_out)) if self.test else data
        self.frame = self.train.frame
        self._require_finite_powers()
        signed = signed_terms(self.train.columns, self.train.labels, self.frame, self.basis)
        self.objective = Objective(signed, degree=settings.degree)
        if settings.l2:
            self.objective.penalty = self.trained.penalty(settings.l2)
        self._shuffled: tuple[int, Indices] = (-1, np.arange(0))

    def _require_finite_powers(self) -> None:
        degree = self.basis.degree
        if degree <= 2:  # the limits on a data set's values allow for squares
            return
        fits = coordinates.fits_in_floats(self.frame, degree, self.settings.raw)
        if not fits.all():
            message = _("The values of “{name}” are too large or too small for degree {degree}; change their units.")
            raise InputError(message.format(name=self.train.feature_titles[int(fits.argmin())], degree=degree))

    @cached_property
    def standardised(self) -> coordinates.Coordinates:
        return coordinates.standardised(self.objective.gram, self.basis)

    @cached_property
    def own(self) -> coordinates.Coordinates:
        return coordinates.raw(self.frame, self.train.constant, self.basis)

    @cached_property
    def trained(self) -> coordinates.Coordinates:
        return self.own if self.settings.raw else self.standardised

    @cached_property
    def generative(self) -> GenerativeFit:
        prior = self.settings.prior
        return self._estimated if prior is None else self._estimated.with_prior(prior)

    @cached_property
    def _estimated(self) -> GenerativeFit:
        return fit_gnb(self.train, self.settings.generative, unbiased=self.settings.unbiased)

    @cached_property
    def each_class(self) -> Gaussians:
        return fit_each_class(self.train, self.settings.unbiased)

    @cached_property
    def generative_scores(self) -> Scores:
        return scores(self.generative.logit, self.train, self.settings.threshold)

    @property
    def generative_height(self) -> float | None:
        """The generative model's ℓ less the penalty on its weights, or None if it has terms that the penalty lacks."""
        logit, penalty = self.generative.logit, self.objective.penalty
        if penalty is None:
            return self.generative_scores.log_likelihood
        if logit.basis.degree > self.basis.degree:
            return None
        penalised = logit.weights_in(self.frame, self.basis) @ penalty
        return self.generative_scores.log_likelihood - float(penalised @ penalised) / 2

    def with_comparison(self, settings: Settings) -> "Problem":
        """The same objective under settings that differ only in `COMPARISON` or the start."""
        VARIANTS[settings.generative].require_few_terms(self.basis.features)
        changed = {name for name in COMPARISON if getattr(settings, name) != getattr(self.settings, name)}
        outdated = {"generative", "generative_scores"} if changed else set()
        if changed & {"generative", "unbiased"}:
            outdated |= {"_estimated", "each_class"}
        other = copy.copy(self)
        other.settings = settings
        for name in outdated:
            vars(other).pop(name, None)
        return other

    @cached_property
    def safe_rate(self) -> float:
        """1 / (λmax(Σ x xᵀ)/4 + λ), with x as trained, for the summed gradient, and m times that for the mean."""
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
        return logit.weights_in(self.frame, self.basis) @ self.standardised.from_frame

    def standard_logit(self, weights: Array) -> Logit:
        return Logit(weights @ self.standardised.to_frame, self.frame)

    def batch(self, index: int) -> Indices:
        """The training rows of the stochastic step from step `index`. Each epoch visits every row once."""
        size = self.settings.batch_size
        epoch, place = divmod(index, math.ceil(len(self.train) / size))
        if self.settings.in_order:
            return np.arange(place * size, min((place + 1) * size, len(self.train)))
        shuffled = self._shuffled
        if shuffled[0] != epoch:
            order = np.random.default_rng([self.settings.seed, 2, epoch]).permutation(len(self.train))
            shuffled = self._shuffled = (epoch, order)
        return shuffled[1][place * size : (place + 1) * size]

    def first_theta(self) -> Array:
        if isinstance(self.settings.start, str) and self.settings.start == "zeros":
            return np.zeros(len(self.basis))
        theta = self._start().weights_in(self.frame, self.basis)
        # A feature that never varies has no weight; its share of the score lies in the intercept.
        return np.where(np.diagonal(self.objective.gram) > 0, theta, 0)

    def _start(self) -> Logit:
        start = self.settings.start
        if isinstance(start, str):
            return self.generative.logit if start == "gnb" else self._wrong_line()
        if not isinstance(start, Logit):
            start = Logit.from_weights(start, self.basis.features)
        require_features(start, self.basis.features)
        if start.basis.degree <= self.basis.degree:
            return start
        if start.basis.degree == 2:
            raise InputError(_("The starting weights have quadratic terms, so they need quadratic features."))
        message = _("The starting weights have terms of degree {degree}, so they need features of that degree.")
        raise InputError(message.format(degree=start.basis.degree))

    @property
    def is_collinear(self) -> bool:
        """Whether some term that varies is a combination of the others, so that many weights fit equally well."""
        return bool(self.objective.rank < np.count_nonzero(self.objective.gram.diagonal()))

    @cached_property
    def collinear_terms(self) -> Indices:
        """The terms but the intercept that vary and are combinations of others."""
        terms, whitener = self.objective.even_terms()
        lengths = np.sqrt(np.vecdot(terms, terms))
        # An independent term's own axis lies wholly within the directions that the data spans.
        spanned = np.linalg.qr(lengths[:, None] * whitener).Q
        return 1 + np.flatnonzero(((np.vecdot(spanned, spanned) < 1 - 1e-9) & (lengths > 0))[1:])

    def _wrong_line(self) -> Logit:
        """A line through the middle of the data, turned 110° from the one that least squares suggests.

        With one feature, that is a slope of the other sign.
        """
        # Higher powers would take the trend away from the slopes.
        terms = slice(len(Basis(self.basis.features, min(self.basis.degree, 2))))
        gram, signed = self.objective.gram[terms, terms], self.objective.signed[terms]
        fitted = -pseudo_inverse(gram) @ signed.sum(axis=1)  # to 2y − 1
        slopes = slice(1, 1 + self.basis.features)
        suggested = (fitted @ self.standardised.from_frame[terms])[slopes]
        weights = np.zeros(len(self.basis))
        weights[slopes] = 2.5 * _turned(suggested, np.radians(110))
        return self.standard_logit(weights)


def _turned(direction: Array, turn: float) -> Array:
    """A unit vector at that angle to `direction`. Above two features, it turns towards the one with the least part."""
    if len(direction) <= 2 or not direction.any():
        angle = np.arctan2(direction[-1], direction[0]) + turn
        return np.append([np.cos(angle), np.sin(angle)], np.zeros(len(direction)))[: len(direction)]
    along = direction / math.hypot(*direction)
    least = np.argmin(np.where(along == 0, 2, abs(along)) if np.count_nonzero(along) > 1 else abs(along))
    across = (np.arange(len(along)) == least) - along[least] * along
    return np.asarray(np.cos(turn) * along + np.sin(turn) * across / np.linalg.norm(across))


def fit_logistic(data: Dataset, settings: Settings | None = None, **options: Any) -> LogisticFit:
    """The exact optimum. Of the options, `l2`, `raw`, `features`, `holdout` and `seed` bear on it."""
    problem = Problem(data, resolve(settings, options))
    return maximise(problem.objective, problem.frame)


_DEFAULTS = Settings()


def resolve(settings: Settings | None, options: dict[str, Any]) -> Settings:
    if not isinstance(settings, Settings | None):  # most likely the y of fit_logistic(X, y)
        raise not_a_dataset()
    return Settings(**vars(settings or _DEFAULTS) | options) if options else settings or _DEFAULTS
