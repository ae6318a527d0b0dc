"""The axes of a chart by step."""

import numpy as np

from lrviz.core.training.run import Run

_STEP_NAMES = ("1", "10", "100", "1k", "10k", "100k", "1M", "10M")
STEP_TICKS = ((0.0, "0"), *((float(np.log1p(10**power)), name) for power, name in enumerate(_STEP_NAMES)))


def last_step_shown(run: Run, index: int) -> float:
    """The step axis grows by whole powers of ten until the run's end is known."""
    return float(max(run.head.index, 10) if run.ending else 10 ** np.ceil(np.log10(max(index, 100))))


def steady_range(low: float, high: float, margin: float) -> tuple[float, float]:
    """With a margin, and rounded outwards so that the axis holds still through small changes."""
    span = max(high - low, 0.05 * abs(low), 1e-3)
    notch = 2 ** np.floor(np.log2(span / 6))
    return notch * np.floor((low - margin * span) / notch), notch * np.ceil((high + margin * span) / notch)
