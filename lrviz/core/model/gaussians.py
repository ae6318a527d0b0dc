"""The generative route: fit a Gaussian to each class, and Bayes' rule gives the sigmoid."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, InputError, Labels, blocks
from lrviz.core.data.dataset import Dataset, not_a_dataset
from lrviz.core.matrices import outer_sum
from lrviz.core.model.basis import MOST_TERMS, Basis
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.options import Option
from lrviz.i18n import N_, _

_FLOOR = 1e-9  # stands in for a variance of zero, as a share of the feature's squared range
PRIOR = Option(
    N_("Prior π"),
    N_("P(y = 1) for the generative model. Left out, it is class 1's share of the points."),
    limits=(1e-9, 1 - 1e-9),
)


class Variant(NamedTuple):
    name: str
    title: str
    shared: bool  # both classes have the same covariance, so the squares cancel and the boundary is a line
    diagonal: bool  # the features are independent given the class

    @property
    def degree(self) -> int:
        """Of the log-odds."""
        return 1 if self.shared else 2

    def require_few_terms(self, features: int) -> None:
        if not self.shared and len(Basis(features, 2)) > MOST_TERMS:
            message = _(
                "A spread for each class makes {count:,} terms of {features:,} features, "
                "which is past the limit of {limit:,}; choose shared-variance GNB or LDA."
            )
            raise InputError(message.format(count=len(Basis(features, 2)), features=features, limit=MOST_TERMS))
        Basis(features, 1).require_few_terms()


VARIANTS = {
    "gnb": Variant(N_("GNB"), N_("GNB, shared variance"), shared=True, diagonal=True),
    "gnb-per-class": Variant(N_("GNB"), N_("GNB, per-class variance"), shared=False, diagonal=True),
    "lda": Variant(N_("LDA"), N_("LDA (GDA), shared covariance"), shared=True, diagonal=False),
    "qda": Variant(N_("QDA"), N_("QDA, per-class covariance"), shared=False, diagonal=False),
}


@dataclass(frozen=True, eq=False)
class Gaussians:
    """A Gaussian for each class: `prior` P(y = 1), `means` (..., 2, d) and `covariances` (..., 2, d, d)."""

    prior: Array
    means: Array
    covariances: Array

    @property
    def deviations(self) -> Array:
        return np.sqrt(np.diagonal(self.covariances, axis1=-2, axis2=-1))

    @property
    def correlations(self) -> Array:
        """The covariances without their units, in which features of very different sizes keep their digits."""
        return self.covariances / self.deviations[..., :, None] / self.deviations[..., None, :]

    def log_odds(self) -> Array:
        """The weights of ln P(y = 1 | x) / P(y = 0 | x), by Bayes' rule.

        With a shared diagonal covariance, θᵢ = (μᵢ₁ − μᵢ₀) / σᵢ² and
        θ₀ = ln(π / (1 − π)) + Σᵢ (μᵢ₀² − μᵢ₁²) / (2σᵢ²).
        """
        prior_odds = np.log(self.prior / (1 - self.prior))
        mean0, mean1 = self.means[..., 0, :], self.means[..., 1, :]
        covariance0, covariance1 = self.covariances[..., 0, :, :], self.covariances[..., 1, :, :]
        if np.array_equal(covariance0, covariance1):
            slopes = np.linalg.solve(covariance0, (mean1 - mean0)[..., None])[..., 0]
            intercept = prior_odds - np.vecdot(slopes, mean0 + mean1) / 2
            return np.concatenate([intercept[..., None], slopes], axis=-1)
        # Each class's ln p(x | y) is a constant + (Σ⁻¹μ)ᵀx − ½ xᵀΣ⁻¹x, and the log-odds is their difference.
        precisions = np.linalg.inv(self.covariances)  # Σ⁻¹
        linear = np.matvec(precisions, self.means)
        constants = -(np.vecdot(linear, self.means) + np.linalg.slogdet(self.covariances)[1]) / 2
        intercept = prior_odds + constants[..., 1] - constants[..., 0]
        difference = precisions[..., 0, :, :] - precisions[..., 1, :, :]
        i, j = np.triu_indices(self.means.shape[-1])  # the terms xᵢxⱼ, in the order of `Basis`
        squares = difference[..., i, j] * np.where(i == j, 0.5, 1)
        return np.concatenate([intercept[..., None], linear[..., 1, :] - linear[..., 0, :], squares], axis=-1)

    def out_of(self, frame: Frame) -> "Gaussians":
        """These Gaussians, which were fitted in `frame`, in the data's own units."""
        means = frame.centre + self.means * frame.scale
        return Gaussians(self.prior, means, self.covariances * np.outer(frame.scale, frame.scale))


@dataclass(frozen=True, eq=False)
class GenerativeFit:
    kind: str
    gaussians: Gaussians
    logit: Logit

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.kind]

    def with_prior(self, prior: float) -> "GenerativeFit":
        """The same bells with another π. Only θ₀ has π in it, so the sigmoid slides and keeps its shape."""
        before, weights = self.gaussians.prior, self.logit.centred.copy()
        weights[..., 0] += np.log(prior / (1 - prior)) - np.log(before / (1 - before))
        return GenerativeFit(
            self.kind, replace(self.gaussians, prior=np.asarray(prior)), Logit(weights, self.logit.frame)
        )


def fit_gnb(data: Dataset, kind: str = "gnb", prior: float | None = None, unbiased: bool = False) -> GenerativeFit:
    """Gaussian Naive Bayes with shared variances, or another of `VARIANTS`, by maximum likelihood.

    Left out, the `prior` π is class 1's share of the training points. `unbiased` divides a class's variances by
    its count less 1, and pooled ones by m − 2.
    """
    if not isinstance(data, Dataset):
        raise not_a_dataset()
    data.require_both_classes()
    data = data.training_points()
    fit = fit_gaussians(data.columns, data.labels, data.frame, kind, unbiased)
    if prior is None:
        return fit
    PRIOR.check(prior)
    return fit.with_prior(prior)


def fit_each_class(train: Dataset, unbiased: bool = False) -> Gaussians:
    """Each class's own means and covariances, whatever a model assumes."""
    train.require_both_classes()
    return _estimate(train.columns, train.labels, train.frame, VARIANTS["qda"], unbiased).out_of(train.frame)


def fit_gaussians(columns: Array, labels: Labels, frame: Frame, kind: str, unbiased: bool = False) -> GenerativeFit:
    """`fit_gnb` for one sample or many: `columns` (..., d, m) and `labels` (..., m)."""
    if kind not in VARIANTS:
        message = _("The generative model must be one of {choices}, not “{value}”.")
        raise InputError(message.format(choices=", ".join(VARIANTS), value=kind))
    variant, features = VARIANTS[kind], columns.shape[-2]
    variant.require_few_terms(features)
    fitted = _estimate(columns, labels, frame, variant, unbiased)
    weights = fitted.log_odds()
    # Per-class variances that happen to be equal still give all the quadratic terms, as zeros.
    padded = np.zeros((*weights.shape[:-1], len(Basis(features, variant.degree))))
    padded[..., : weights.shape[-1]] = weights
    return GenerativeFit(kind, fitted.out_of(frame), Logit(padded, frame))


def _estimate(columns: Array, labels: Labels, frame: Frame, variant: Variant, unbiased: bool) -> Gaussians:
    """Two passes, the means and then the spread around them, since one pass loses a narrow class's variance."""
    *batch, features, count = columns.shape
    ones = np.count_nonzero(labels, axis=-1)
    counts = np.stack([count - ones, ones], axis=-1)[..., None]

    def block_of(block: slice) -> tuple[Array, Array]:
        """The points in the frame, and a row of 0s and 1s for each class."""
        members = labels[..., None, block] == np.array([[0], [1]], dtype=np.int8)
        return frame.locate(columns[..., block]), members.astype(float)

    means = np.zeros((*batch, 2, features))
    for located, members in map(block_of, blocks(count)):
        means += outer_sum(members, located) / counts
    scatter = np.zeros((*batch, 2, features, features))
    for located, members in map(block_of, blocks(count)):
        located -= means.mT @ members
        if variant.shared:
            scatter += outer_sum(located, located)[..., None, :, :]
        else:
            scatter += outer_sum(located[..., None, :, :] * members[..., None, :], located[..., None, :, :])
    divisors = counts - 1 if unbiased else counts
    if variant.shared:
        divisors = divisors.sum(axis=-2, keepdims=True)
    covariances = scatter / np.maximum(divisors, 1)[..., None]  # a lone point has no scatter to divide
    return Gaussians(np.asarray(ones / count), means, _floored(covariances, variant.diagonal))


def _floored(covariances: Array, diagonal: bool) -> Array:
    """Covariances that can be inverted. Only a spread that is zero but for rounding is changed."""
    identity = np.eye(covariances.shape[-1])
    variances = np.diagonal(covariances, axis1=-2, axis2=-1)
    variances = np.where(variances < 1e-28, _FLOOR, variances)
    if diagonal:
        return variances[..., None] * identity
    covariances = np.where(identity == 1, variances[..., None], covariances)
    deviations = np.sqrt(variances)
    correlations = covariances / deviations[..., None] / deviations[..., None, :]
    flat = np.linalg.eigvalsh(correlations)[..., :1, None] < 1e-13
    return np.where(flat, covariances + _FLOOR * variances[..., None] * identity, covariances)
