"""Which of GNB's assumptions the data breaks, and whether that explains the gap between the models."""

import math
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.comparison import LineGap, disagreement, line_gap
from lrviz.core.model.gaussians import Gaussians, fit_gnb
from lrviz.core.numerals import counted, number, percent
from lrviz.core.training.optimum import LogisticFit, Status, maximise
from lrviz.core.training.problem import Problem
from lrviz.core.training.settings import Settings

_SURE = 3.3  # standard errors, which chance exceeds once in a thousand
_FEWEST = 8  # points in a class, below which nothing can be said of its shape
_MOST_RANKED = 50_000  # points in a class; sorting more is slow and tells no more


class Finding(NamedTuple):
    """`broken` needs an effect that is both sizeable and beyond chance. None means too few points to tell."""

    broken: bool | None
    evidence: str


class Assumptions(NamedTuple):
    independence: Finding
    equal_spread: Finding
    gaussian: Finding
    reason: str  # why the two fitted models that the settings name differ on this data


def check_assumptions(data: Dataset, settings: Settings | None = None, progress: Progress = no_progress) -> Assumptions:
    classes = fit_gnb(data, "qda").gaussians
    progress(0.2)
    findings = _independence(data, classes), _equal_spread(data, classes), _gaussian(data)
    progress(0.6)
    problem = Problem(data, settings or Settings())
    optimum = maximise(problem.objective, problem.frame, lambda share: progress(0.6 + 0.4 * share))
    return Assumptions(*findings, _reason(problem, optimum, findings))


def _independence(data: Dataset, classes: Gaussians) -> Finding:
    correlations = classes.covariances[:, 0, 1] / classes.deviations.prod(axis=1)
    evidence = "Correlation within each class: " + " and ".join(number(round(r, 2)) for r in correlations)
    if min(data.class_counts) < _FEWEST:
        return Finding(None, evidence)
    fisher_z = np.arctanh(np.clip(correlations, -0.999999, 0.999999)) * np.sqrt(np.array(data.class_counts) - 3)
    suspects = np.flatnonzero((np.abs(fisher_z) > _SURE) & (np.abs(correlations) > 0.15))
    return Finding(any(_robust_correlation_z(data.columns[:, data.labels == k]) > 3 for k in suspects), evidence)


def _robust_correlation_z(columns: Array) -> float:
    """Fisher's z takes one far point for a correlation. The ranks must show it too, or many of the products."""
    from scipy.stats import rankdata  # slow to import

    if (np.ptp(columns, axis=1) == 0).any():
        return 0
    products = _standardised(columns[0]) * _standardised(columns[1])
    ranks = rankdata(columns[:, :: math.ceil(len(products) / _MOST_RANKED)], axis=1)
    spearman = np.corrcoef(ranks)[0, 1] if np.ptp(ranks, axis=1).all() else 0
    from_ranks = math.atanh(min(abs(spearman), 0.999999)) * math.sqrt((ranks.shape[1] - 3) / 1.06)
    return max(from_ranks, float(abs(products.sum()) / np.linalg.norm(products)))


def _equal_spread(data: Dataset, classes: Gaussians) -> Finding:
    ratios = classes.deviations[1] / classes.deviations[0]
    evidence = f"Spread of “{data.class_names[1]}” over “{data.class_names[0]}”: " + " and ".join(
        f"{number(ratio, 3)} in {name}" for ratio, name in zip(ratios, data.feature_titles, strict=True)
    )
    if min(data.class_counts) < _FEWEST:
        return Finding(None, evidence)
    suspects = data.columns[np.abs(np.log(ratios)) > math.log(1.2)]
    return Finding(any(_spreads_differ(x[data.labels == 0], x[data.labels == 1]) for x in suspects), evidence)


def _spreads_differ(first: Array, second: Array) -> bool:
    """Heavy tails make a standard deviation uncertain, and a small sample hides its tails, so two tests must agree."""
    varying = [values for values in (first, second) if values.min() < values.max()]
    if not varying:
        return False
    weight = 1 / (len(first) - 1) + 1 / (len(second) - 1)
    if len(varying) == 2:
        kurtosis = max(3, *(np.square(np.square(_standardised(values))).mean() for values in varying))
        if abs(math.log(first.std()) - math.log(second.std())) < _SURE * math.sqrt((kurtosis - 1) / 4 * weight):
            return False
    # Brown and Forsythe's test: a t-test on the distances from each class's median.
    distances = [np.abs(values - np.median(values)) for values in (first, second)]
    pooled_variance = sum(len(own) * own.var() for own in distances) / (len(first) + len(second) - 2)
    return bool(abs(distances[0].mean() - distances[1].mean()) > 3 * math.sqrt(pooled_variance * weight))


def _gaussian(data: Dataset) -> Finding:
    """D'Agostino's test on each feature of each class. The evidence is each class's worse feature."""
    if min(data.class_counts) < 20:
        return Finding(None, "A class's shape shows only from 20 points on")
    from scipy.stats import normaltest  # slow to import

    broken, evidence = False, []
    for label, class_name in enumerate(data.class_names):
        shapes = []
        for name, values in zip(data.feature_titles, data.columns[:, data.labels == label], strict=True):
            if values.min() == values.max():
                broken = True
                shapes.append((math.inf, f"“{class_name}” has a single value of {name}"))
                continue
            standard = _standardised(values)
            squares = standard * standard
            skew, tails = (squares * standard).mean(), (squares * squares).mean() - 3
            size = max(abs(skew) / 0.4, abs(tails) / 0.7)
            broken |= bool(size > 1 and normaltest(standard).pvalue < 1e-4)  # its small p-values run low
            figures = f"skew {number(round(skew, 2))}, excess kurtosis {number(round(tails, 2))}"
            shapes.append((size, f"“{class_name}” in {name}: {figures}"))
        evidence.append(max(shapes)[1])
    return Finding(broken, "; ".join(evidence))


def _standardised(values: Array) -> Array:
    centred = values - values[0]
    centred /= np.abs(centred).max()
    return (centred - centred.mean()) / centred.std()


def _reason(problem: Problem, optimum: LogisticFit, findings: tuple[Finding, ...]) -> str:
    data, other, settings = problem.train, problem.generative, problem.settings
    name, share = other.variant.name, disagreement(optimum.logit, other.logit, data)
    if optimum.partial:
        return (
            "There is partial separation: a boundary gets some points right and has the rest on it, "
            f"so logistic weights grow without end while {name}'s stay finite."
        )
    if optimum.status is Status.SEPARABLE:
        return f"The classes are separable, so the logistic sigmoid steepens without end while {name}'s stays finite."
    gap = line_gap(optimum.logit, other.logit, other.gaussians)
    gain = optimum.log_likelihood - sum(count * math.log(count / len(data)) for count in data.class_counts)
    straight = [not logit.quadratic for logit in (optimum.logit, other.logit)]
    if all(straight) and (gap is None or (gain < 3 and not settings.l2)):  # a likelihood-ratio test, at 5%
        return "No line tells these classes apart better than chance, so the two boundaries mean little."
    independence, equal_spread, gaussian = (bool(finding.broken) for finding in findings)
    causes = {
        "only one of the boundaries can bend": straight[0] != straight[1],
        "the classes' spreads differ": equal_spread and other.variant.shared,
        "a class is not Gaussian": gaussian,
        "the features are correlated within a class": independence and other.variant.diagonal,
        "the penalty flattens the logistic sigmoid": settings.l2 > 0 and gap is not None and gap.steepness < 1 / 1.3,
    }
    found = _listed([cause for cause, applies in causes.items() if applies])
    differences = _differences(gap) if gap else f"on {percent(share)} of the points" * (share > 0.05)
    if not differences:
        although = f", although {found}" if found else ""
        return f"The models nearly agree{although}: they differ on {percent(share)} of the points."
    differ = f"The models differ {differences}"
    lda_gap = line_gap(optimum.logit, fit_gnb(data, "lda").logit, other.gaussians)
    if independence and gap and lda_gap and _size(*lda_gap) < _size(*gap) / 2:
        return f"{differ}, most likely because GNB ignores the correlation: LDA, which doesn't, closes most of the gap."
    if found:
        return f"{differ}, probably because {found}."
    return f"{differ}, but no assumption is clearly broken: with {counted(len(data), 'point')} it may be chance."


def _differences(gap: LineGap) -> str:
    ways = {
        f"direction ({gap.angle:.0f}°)": gap.angle > 8,
        f"position ({gap.offset:.2f} σ)": gap.offset > 0.2,
        f"steepness ({number(gap.steepness, 2)}×)": not 1 / 1.3 < gap.steepness < 1.3,
    }
    return f"in {_listed([way for way, differs in ways.items() if differs])}" if any(ways.values()) else ""


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def _size(angle: float, offset: float, steepness: float) -> float:
    return math.hypot(math.radians(angle), offset, math.log(steepness))
