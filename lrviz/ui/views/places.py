"""The probe and the pointer have a place on the canvas, which has two axes however many features there are."""

from collections.abc import Sequence


def on_canvas(point: Sequence[float]) -> tuple[float, float]:
    """A point of one feature stands halfway up."""
    return point[0], point[1] if len(point) > 1 else 0.5
