"""The heights and the outlines of the two bells."""

import math

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import Gaussians

_CIRCLE = np.array([np.cos(np.linspace(0, 2 * np.pi, 121)), np.sin(np.linspace(0, 2 * np.pi, 121))])


def log_densities(gaussians: Gaussians, point: Array) -> Array:
    """ln p(x | 0) and ln p(x | 1). Far from a bell, only the logarithm fits in a float."""
    deviations, correlations = gaussians.deviations, gaussians.correlations
    offsets = (point - gaussians.means) / deviations
    squares = np.vecdot(offsets, np.linalg.solve(correlations, offsets[..., None])[..., 0])
    log_determinants = np.linalg.slogdet(correlations)[1] + 2 * np.log(deviations).sum(axis=1)
    heights: Array = -(squares + log_determinants + len(point) * math.log(2 * math.pi)) / 2
    return heights


def log_ratios_by_feature(gaussians: Gaussians, point: Array) -> Array:
    """ln p(xᵢ | 0) / p(xᵢ | 1) for each feature on its own."""
    deviations = gaussians.deviations
    heights = -(((point - gaussians.means) / deviations) ** 2) / 2 - np.log(deviations)
    ratios: Array = heights[0] - heights[1]
    return ratios


def bell_curves(classes: Gaussians, feature: int, values: Array) -> Array:
    """Each class's density along one feature, times its share, shaped (class, values)."""
    deviations = classes.deviations[:, feature, None]
    standard = np.clip((values - classes.means[:, feature, None]) / deviations, -30, 30)
    shares = np.array([[1 - classes.prior], [classes.prior]])
    return np.asarray(shares * np.exp(-(standard**2) / 2) / deviations / np.sqrt(2 * np.pi))


def ellipse(classes: Gaussians, label: int, deviations: float) -> Array:
    """The points that lie so many standard deviations from a class's mean."""
    across, up = classes.deviations[label]
    correlation = np.clip(classes.correlations[label, 0, 1], -1, 1)
    root = np.array([[across, 0], [up * correlation, up * np.sqrt(1 - correlation**2)]])
    return classes.means[label] + deviations * (root @ _CIRCLE).T


def ellipses(classes: Gaussians) -> list[tuple[int, int, Array]]:
    """Each class's label with 1 and with 2 standard deviations, and the ellipse there."""
    return [(label, reach, ellipse(classes, label, reach)) for label in (0, 1) for reach in (1, 2)]


def log_relief(classes: Gaussians, label: int, standard: Array) -> Array:
    """ln of a class's density times its prior, less that of the higher summit.

    The places are shaped (..., d), in standard deviations from the class's mean.
    """
    summits = np.log([1 - classes.prior, classes.prior])
    summits += [log_densities(classes, mean)[own] for own, mean in enumerate(classes.means)]
    squares = np.vecdot(standard @ np.linalg.inv(classes.correlations[label]), standard)
    return np.asarray(summits[label] - summits.max() - squares / 2)
