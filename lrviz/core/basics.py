"""Names that every part of lrviz shares."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool]

# Long work calls this with the share that is done. Raising from it cancels the work.
Progress = Callable[[float], None]

# Few enough points that a pass and its temporaries stay in the processor's cache, and OpenBLAS on one thread.
BLOCK = 10_000


class InputError(ValueError):
    """Input that lrviz cannot use. The message is one sentence for the user that names the cause."""


def no_progress(share: float) -> None:
    """The `Progress` of a caller who isn't watching."""


def blocks(count: int, size: int = BLOCK) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def sample_indices(count: int, most: int) -> Indices:
    """Every index below `count`, or a fixed random choice of `most` of them."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
