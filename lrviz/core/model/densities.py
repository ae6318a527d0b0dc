"""The heights of the two bells at a point."""

import math

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import Gaussians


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
