"""Names that every part of lrviz shares."""

from collections.abc import Callable, Iterable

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
_ONE_THREAD = 250_000  # multiplications in a matrix product that OpenBLAS still keeps on one thread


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


def outer_sum(left: Array, right: Array) -> Array:
    """left · rightᵀ for (..., k, m) arrays: the outer products of their columns, summed."""
    # With few rows, BLAS spends three times as long packing a matrix product as on the dot products.
    if left.shape[-2] <= 6:
        return np.vecdot(left[..., :, None, :], right[..., None, :, :])
    # A larger product would be shared among threads, which on a busy machine wait for each other ten times as long.
    width = max(_ONE_THREAD // (left.shape[-2] * right.shape[-2]) // 32, 1) * 32  # whole vector registers
    first, *others = blocks(max(left.shape[-1], 1), width)
    total = left[..., first] @ right[..., first].mT
    for piece in others:
        total += left[..., piece] @ right[..., piece].mT
    return total


def root_of_outer_sum(pieces: Iterable[Array]) -> Array:
    """The triangle R with RᵀR = Σ piece · pieceᵀ, for (k, m) pieces. The sum itself would lose half the digits."""
    roots = [np.linalg.qr(piece.T, mode="r") for piece in pieces]
    return np.asarray(np.linalg.qr(np.vstack(roots), mode="r"))
