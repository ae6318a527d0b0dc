"""With one feature the canvas has P(1) upwards, so a model is an S-curve and a class is a bell."""

from collections.abc import Sequence

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.densities import bell_curves
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Logit
from lrviz.ui.painting.geometry import marginals
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.margins import BAR_OPACITY, outline, tallest
from lrviz.workspace.region import Region

CHANCE_TICKS = ((0.0, "0"), (0.25, "0.25"), (0.5, "0.5"), (0.75, "0.75"), (1.0, "1"))
BELL_OPACITY = 0.16
_BELL_HEIGHT = 0.36  # below one half, where the curves cross


def s_curve(sheet: Sheet, logit: Logit) -> Array:
    values = np.linspace(*sheet.region.span(0), int(sheet.width / 1.5) + 2)
    return np.column_stack([values, logit.probability(values[:, None])])


def draw_guides(sheet: Sheet, threshold: float) -> None:
    for height in (0, 1):
        sheet.level(height, Stroke(sheet.theme.muted, opacity=0.3))
    sheet.level(threshold, Stroke(sheet.theme.muted, 1, (4, 4), 0.6))


def draw_crossings(sheet: Sheet, boundaries: Sequence[Array], threshold: float, stroke: Stroke) -> None:
    """The boundary: an upright line wherever the curve crosses the threshold."""
    for line in boundaries:
        sheet.line(line[[0, -1]], stroke._replace(width=1.3, opacity=0.75))
        sheet.rings(sheet.pixels((line[0, 0], threshold)), 4.5, Stroke(sheet.theme.paper, 1.2), fill=stroke.colour)


class Bells:
    """Each class's bell and histogram, times its share. They stand on 0, to a scale of their own."""

    def __init__(self, classes: Gaussians, region: Region, counted: Dataset | None = None) -> None:
        """Histograms take a pass over the points, so there are none unless some are to be `counted`."""
        peaks = classes.means[:, 0]
        per_density, self._bars = _BELL_HEIGHT / bell_curves(classes, 0, peaks).max(), []
        if counted:
            edges, bars, tops = marginals(counted, classes, 0, peaks)
            per_density = _BELL_HEIGHT / tallest(bars, tops)
            self._bars = [np.column_stack(outline(edges, heights * per_density)) for heights in bars]
        values = np.union1d(np.linspace(*region.span(0), 400), peaks.clip(*region.span(0)))
        heights = np.minimum(bell_curves(classes, 0, values) * per_density, 2)
        self.lines = [np.column_stack([values, bell]) for bell in heights]

    def draw(self, sheet: Sheet) -> None:
        floor = [[sheet.region.right, 0], [sheet.region.left, 0]]
        for line, colour in zip(self.lines, sheet.theme.classes, strict=True):
            sheet.fill(sheet.pixels(np.vstack([line, floor])), colour, BELL_OPACITY)
            sheet.line(line, Stroke(colour, 1.6, opacity=0.85))

    def draw_histograms(self, sheet: Sheet) -> None:
        for bars, colour in zip(self._bars, sheet.theme.classes, strict=False):
            sheet.fill(sheet.pixels(bars), colour, BAR_OPACITY)
