"""The points that a model may be fitted to."""

import numpy as np

from lrviz.core.data.dataset import Dataset


def training_points(data: Dataset) -> Dataset:
    """`data` without its test points."""
    return data if data.test is None else data.take(np.flatnonzero(~data.test))
