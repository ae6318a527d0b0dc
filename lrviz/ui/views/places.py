"""The probe and the pointer have a place on the canvas, which has two axes even for one feature."""

from collections.abc import Sequence


def on_canvas(point: Sequence[float]) -> tuple[float, ...]:
    """A point of one feature stands halfway up."""
    return tuple(point) if len(point) > 1 else (point[0], 0.5)
