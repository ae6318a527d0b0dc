"""What the charts of one model against the other share: their axes and their diagonal."""

import math

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.numerals import round_ticks
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke, Theme
from lrviz.workspace.region import Region

_INSET = 0.985  # of the region, within which even a far point is drawn


def span_of(values: Array) -> tuple[float, float]:
    """Round ends, which small changes leave alone, with room for a name on both sides of 0."""
    low, high = min(values.min(), 0), max(values.max(), 0)
    length = high - low or 1
    low, high = min(low - 0.06 * length, -0.3 * length), max(high + 0.06 * length, 0.3 * length)
    step = float(np.diff([value for value, text in round_ticks(low, high, 12)])[0])
    return step * math.floor(low / step), step * math.ceil(high / step)


def region_for(across: Array, up: Array) -> Region:
    """Axes of much the same length are made the same, so that the diagonal runs from corner to corner."""
    own, shared = (span_of(across), span_of(up)), span_of(np.append(across, up))
    are_alike = np.ptp(own, axis=1).min() > 0.55 * np.ptp(shared)
    return Region(*shared, *shared) if are_alike else Region(*own[0], *own[1])


def kept_inside(region: Region, places: Array) -> Array:
    left, right, bottom, top = region.scaled(_INSET, _INSET)
    return np.clip(places, (left, bottom), (right, top))


def diagonal_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.muted, 1.2, opacity=0.55)


def diagonal(sheet: Sheet) -> Array:
    """Its ends, in pixels."""
    left, right, bottom, top = sheet.region
    return sheet.pixels([[end, end] for end in (max(left, bottom), min(right, top))])
