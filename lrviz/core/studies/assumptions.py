"""Which of GNB's assumptions the data breaks, and whether that explains the gap between the models."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.comparison import LineGap, disagreement, line_gap
from lrviz.core.model.gaussians import Gaussians, fit_each_class, fit_gnb
from lrviz.core.studies import assumption_wording as wording
from lrviz.core.studies.assumption_wording import Cause
from lrviz.core.studies.statistics import among, chi_squared_95, normality_p, ranks
from lrviz.core.training.optimum import LogisticFit, Status, maximise
from lrviz.core.training.problem import Problem
from lrviz.core.training.settings import Settings

_SURE = 3.3  # standard errors, which chance exceeds once in a thousand
_FEWEST = 8  # points in a class, below which nothing can be said of its spread
_FEWEST_FOR_SHAPE = 20
_MOST_SUSPECTS = 10  # pairs of features whose correlation gets a second look, the strongest first
_MOST_RANKED = 50_000  # points in a class; sorting more is slow and tells no more


class Finding(NamedTuple):
    """`broken` needs an effect that is both sizeable and beyond chance. None means too few points to tell."""

    broken: bool | None
    evidence: str  # whole sentences


class Assumptions(NamedTuple):
    independence: Finding
    equal_spread: Finding
    gaussian: Finding
    reason: str  # why the two fitted models that the settings name differ on this data


def check_assumptions(data: Dataset, settings: Settings | None = None, progress: Progress = no_progress) -> Assumptions:
    problem, train = Problem(data, settings or Settings()), data.training_points()
    classes = fit_each_class(train)
    progress(0.2)
    findings = _independence(train, classes), _equal_spread(train, classes), _gaussian(train)
    progress(0.6)
    optimum = maximise(problem.objective, problem.frame, lambda share: progress(0.6 + 0.4 * share))
    return Assumptions(*findings, _reason(problem, optimum, findings))


def _independence(data: Dataset, classes: Gaussians) -> Finding:
    if len(data.columns) == 1:
        return Finding(False, wording.one_feature())
    pairs = np.transpose(np.triu_indices(len(data.columns), 1))
    correlations = classes.correlations[:, *pairs.T]  # (class, pair)
    fisher_z = np.arctanh(np.minimum(abs(correlations), 0.999999))
    fisher_z *= np.sqrt(np.maximum(np.array(data.class_counts) - 3, 1))[:, None]
    labels, suspects = np.unravel_index(np.argsort(-fisher_z, axis=None)[:_MOST_SUSPECTS], fisher_z.shape)
    is_judged = min(data.class_counts) >= _FEWEST
    guilty = (
        pair
        for label, pair in zip(labels, suspects, strict=True)
        if is_judged
        and fisher_z[label, pair] > among(len(pairs), _SURE)
        and abs(correlations[label, pair]) > 0.15
        and _robust_correlation_z(data.columns[pairs[pair]][:, data.labels == label]) > among(len(pairs), 3)
    )
    found = next(guilty, None)
    shown = suspects[0] if found is None else found
    evidence = wording.correlations(data, pairs[shown], correlations[:, shown])
    return Finding(found is not None if is_judged else None, evidence)


def _robust_correlation_z(columns: Array) -> float:
    """Fisher's z takes one far point for a correlation. The ranks must show it too, or many of the products."""
    if (np.ptp(columns, axis=1) == 0).any():
        return 0
    products = _standardised(columns[0]) * _standardised(columns[1])
    ranked = np.array([ranks(values[:: math.ceil(len(values) / _MOST_RANKED)]) for values in columns])
    # Where most values are alike, as in a category's column, a coincidence or two would pass for a correlation.
    is_mostly_tied = ((ranked == np.median(ranked, axis=1, keepdims=True)).mean(axis=1) > 0.5).any()
    spearman = 0 if is_mostly_tied else np.corrcoef(ranked)[0, 1]
    from_ranks = math.atanh(min(abs(spearman), 0.999999)) * math.sqrt((ranked.shape[1] - 3) / 1.06)
    return max(from_ranks, float(abs(products.sum()) / np.linalg.norm(products)))


def _equal_spread(data: Dataset, classes: Gaussians) -> Finding:
    ratios = classes.deviations[1] / classes.deviations[0]
    sizes, is_judged = np.abs(np.log(ratios)), min(data.class_counts) >= _FEWEST
    suspects = [feature for feature in np.argsort(-sizes) if is_judged and sizes[feature] > math.log(1.2)]
    members, tests = (data.labels == 0, data.labels == 1), len(ratios) / 2
    found = next(
        (j for j in suspects if _spreads_differ(*(data.columns[j, own] for own in members), tests=tests)), None
    )
    shown = [int(sizes.argmax() if found is None else found)] if data.is_wide else list(range(len(ratios)))
    return Finding(found is not None if is_judged else None, wording.spreads(data, shown, ratios))


def _spreads_differ(first: Array, second: Array, *, tests: float) -> bool:
    """Heavy tails make a standard deviation uncertain, and a small sample hides its tails, so two tests must agree."""
    varying = [values for values in (first, second) if values.min() < values.max()]
    if not varying:
        return False
    weight = 1 / (len(first) - 1) + 1 / (len(second) - 1)
    if len(varying) == 2:
        kurtosis = max(3, *(np.square(np.square(_standardised(values))).mean() for values in varying))
        error = math.sqrt((kurtosis - 1) / 4 * weight)
        if abs(math.log(first.std()) - math.log(second.std())) < among(tests, _SURE) * error:
            return False
    # Brown and Forsythe's test: a t-test on the distances from each class's median.
    distances = [np.abs(values - np.median(values)) for values in (first, second)]
    pooled_variance = sum(len(own) * own.var() for own in distances) / (len(first) + len(second) - 2)
    return bool(abs(distances[0].mean() - distances[1].mean()) > among(tests, 3) * math.sqrt(pooled_variance * weight))


def _gaussian(data: Dataset) -> Finding:
    """D'Agostino's test on each feature of each class. The evidence is each class's worst feature."""
    if min(data.class_counts) < _FEWEST_FOR_SHAPE:
        return Finding(None, wording.too_few_for_shape(_FEWEST_FOR_SHAPE))
    broken, evidence = False, []
    rarest = 1e-4 / max(len(data.columns) / 2, 1) ** 2  # the test's small p-values run low, and the more so the smaller
    for label, class_name in enumerate(data.class_names):
        shapes = []
        for name, values in zip(data.feature_titles, data.columns[:, data.labels == label], strict=True):
            if values.min() == values.max():
                broken = True
                shapes.append((math.inf, wording.single_value(class_name, name)))
                continue
            standard = _standardised(values)
            squares = standard * standard
            skew, tails = (squares * standard).mean(), (squares * squares).mean() - 3
            size = max(abs(skew) / 0.4, abs(tails) / 0.7)
            broken |= bool(size > 1 and normality_p(skew, tails, len(values)) < rarest)
            shapes.append((size, wording.shape(class_name, name, skew, tails)))
        evidence.append(max(shapes)[1])
    return Finding(broken, " ".join(evidence))


def _standardised(values: Array) -> Array:
    centred = values - values[0]
    centred /= np.abs(centred).max()
    return (centred - centred.mean()) / centred.std()


def _reason(problem: Problem, optimum: LogisticFit, findings: tuple[Finding, ...]) -> str:
    data, other, settings = problem.train, problem.generative, problem.settings
    name, share = other.variant.name, disagreement(optimum.logit, other.logit, data, settings.threshold)
    if optimum.partial:
        return wording.partial_separation(name)
    if optimum.status is Status.SEPARABLE:
        return wording.separable(name)
    gap = line_gap(optimum.logit, other.logit, other.gaussians, settings.threshold)
    gain = optimum.log_likelihood - sum(count * math.log(count / len(data)) for count in data.class_counts)
    straight = [logit.basis.is_linear for logit in (optimum.logit, other.logit)]
    by_chance = max(3, chi_squared_95(len(data.columns)) / 2)  # a likelihood-ratio test, at 5%
    if all(straight) and (gap is None or (gain < by_chance and not settings.l2)):
        return wording.no_better_than_chance()
    independence, equal_spread, gaussian = (bool(finding.broken) for finding in findings)
    applies = {
        Cause.ONE_BENDS: straight[0] != straight[1],
        Cause.SPREADS: equal_spread and other.variant.shared,
        Cause.SHAPE: gaussian,
        Cause.CORRELATION: independence and other.variant.diagonal,
        Cause.PENALTY: settings.l2 > 0 and gap is not None and gap.steepness < 1 / 1.3,
        Cause.PRIOR: _prior_is_far_off(data, settings.prior),
    }
    causes = [cause for cause in Cause if applies[cause]]
    differences = _differences(gap, share)
    if not differences:
        return wording.agreement(share, causes)
    if applies[Cause.CORRELATION] and gap and _lda_halves(gap, problem, optimum):
        explanation = wording.lda_closes_the_gap()
    elif causes:
        explanation = wording.probable_causes(causes)
    else:
        explanation = wording.may_be_chance(len(data))
    return " ".join([*differences, explanation])


def _lda_halves(gap: LineGap, problem: Problem, optimum: LogisticFit) -> bool:
    settings = problem.settings
    lda = fit_gnb(problem.train, "lda", settings.prior, unbiased=settings.unbiased)
    lda_gap = line_gap(optimum.logit, lda.logit, problem.generative.gaussians, settings.threshold)
    return lda_gap is not None and _size(*lda_gap) < _size(*gap) / 2


def _prior_is_far_off(data: Dataset, prior: float | None) -> bool:
    """Whether a prior that was set by hand changes the odds by a third or more."""
    zeros, ones = data.class_counts
    return prior is not None and not 3 / 4 < prior / (1 - prior) * zeros / ones < 4 / 3


def _differences(gap: LineGap | None, share: float) -> list[str]:
    """A sentence for each way in which the models differ enough to see."""
    if gap is None:
        return [wording.disagreement(share)] if share > 0.05 else []
    sentences = []
    if gap.angle > 8:
        sentences.append(wording.direction(gap.angle))
    if gap.offset > 0.2:
        sentences.append(wording.position(gap.offset))
    if not 1 / 1.3 < gap.steepness < 1.3:
        sentences.append(wording.steepness(gap.steepness))
    return sentences


def _size(angle: float, offset: float, steepness: float) -> float:
    return math.hypot(math.radians(angle), offset, math.log(steepness))
