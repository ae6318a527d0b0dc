"""The probability lines, each labelled where no boundary crosses the label."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QFontMetricsF

from lrviz.core.basics import Array
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.painting.lettering import along
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke, Theme, mix

_LEVELS = (0.05, 0.95, 0.25, 0.75)
_SCORES = tuple(float(np.log(level / (1 - level))) for level in _LEVELS)


def level_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.muted, opacity=0.55)


def draw_levels(sheet: Sheet, grid: Grid, logit: Logit, boundaries: Sequence[Array]) -> None:
    """`boundaries` are the lines to keep clear of, in the plot's units."""
    lines = [
        (level, sheet.pixels(line))
        for level, pieces in zip(_LEVELS, grid.level_lines(logit, _SCORES), strict=True)
        for line in pieces
    ]
    for _level, pixels in lines:
        sheet.trace(pixels, level_stroke(sheet.theme))
    size = QFontMetricsF(plot_font(sheet.scale, 12)).size(0, "0.00")
    reach = np.array([size.width(), size.height()]) / 2 + 3 * sheet.scale
    crossed = np.vstack([np.empty((0, 2)), *(along(sheet.pixels(line), 4 * sheet.scale) for line in boundaries)])
    colour = mix(sheet.theme.muted, sheet.theme.ink, 0.5).name()
    for level, pixels in lines:
        downwards = pixels if pixels[0, 1] < pixels[-1, 1] else pixels[::-1]
        places = along(downwards, 24 * sheet.scale)
        inside = ((places > reach) & (places < (sheet.width, sheet.height) - reach)).all(axis=1)
        for place in places[inside]:
            is_crossed = (np.abs(crossed - place) < reach).all(axis=1).any()
            if not is_crossed and sheet.label(place, number(level), colour):
                break
