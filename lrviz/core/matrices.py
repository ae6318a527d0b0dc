"""Sums of outer products, such as Σ x xᵀ, and their inverses where they are singular or nearly so."""

from collections.abc import Callable, Iterable
from functools import reduce

import numpy as np

from lrviz.core.basics import BLOCK, Array, blocks

SINGULAR = 1e-13  # an eigenvalue below this share of the largest is rounding error
_ONE_THREAD = 250_000  # multiplications in a matrix product that OpenBLAS still keeps on one thread


def outer_sum(left: Array, right: Array) -> Array:
    """left · rightᵀ for (..., k, m) arrays: the outer products of their columns, summed."""
    product: Callable[[Array, Array], Array]
    if left.shape[-2] <= 6:  # BLAS would spend three times as long packing a matrix product as on the dot products
        left, right, product, width = left[..., :, None, :], right[..., None, :, :], np.vecdot, BLOCK
    else:
        # A larger product would be shared among threads, which on a busy machine wait for each other ten times as long.
        width = _ONE_THREAD // (left.shape[-2] * right.shape[-2]) // 32 * 32  # whole vector registers
        width = width or 1024  # with a hundred rows or more, the work outweighs the wait
        product = _times_transposed
    if left.shape[-1] <= width:
        return product(left, right)
    return reduce(np.add, (product(left[..., piece], right[..., piece]) for piece in blocks(left.shape[-1], width)))


def _times_transposed(left: Array, right: Array) -> Array:
    return left @ right.mT


def root_of_outer_sum(pieces: Iterable[Array]) -> Array:
    """The triangle R with RᵀR = Σ piece · pieceᵀ, for (k, m) pieces. The sum itself would lose half the digits."""
    roots = [np.linalg.qr(piece.T, mode="r") for piece in pieces]
    return np.asarray(np.linalg.qr(np.vstack(roots), mode="r"))


def whitener(matrix: Array) -> Array:
    """W with WᵀMW = I on the range of a positive semi-definite M, and zero columns for its null space."""
    # Scaling to a unit diagonal first keeps a term's mere size from passing for singularity.
    diagonal = np.diagonal(matrix, axis1=-2, axis2=-1)
    scale = np.where(diagonal > 0, 1 / np.sqrt(np.maximum(diagonal, 1e-300)), 0)
    values, vectors = np.linalg.eigh(matrix * scale[..., None] * scale[..., None, :])
    kept = values > SINGULAR * values[..., -1:]
    lengths = np.where(kept, 1 / np.sqrt(np.where(kept, values, 1)), 0)
    return scale[..., None] * vectors * lengths[..., None, :]


def whitener_from_root(root: Array, smallest: float) -> Array:
    """The whitener of RᵀR with twice the digits, from R itself. It has a column for each direction in which R's
    singular value is above `smallest` times the largest, the strongest first."""
    lengths = np.hypot.reduce(root, axis=0, initial=0)
    scale = np.where(lengths > 1e-150, 1 / np.maximum(lengths, 1e-150), 0)
    _left, values, vectors = np.linalg.svd(root * scale, full_matrices=False)
    kept = values > smallest * values[0]
    return scale[:, None] * vectors[kept].T / values[kept]


def plain_inverse(matrix: Array) -> Array | None:
    """The inverse, or None if the matrix is too near to singular for that."""
    try:
        inverse: Array = np.linalg.inv(matrix).astype(float, copy=False)
    except np.linalg.LinAlgError:
        return None
    inflation = inverse.diagonal(0, -2, -1) * matrix.diagonal(0, -2, -1)
    return inverse if np.vdot(inflation, inflation) < 1e18 else None


def pseudo_inverse(matrix: Array) -> Array:
    inverse = plain_inverse(matrix)
    if inverse is not None:
        return inverse
    root = whitener(matrix)
    return root @ root.mT
