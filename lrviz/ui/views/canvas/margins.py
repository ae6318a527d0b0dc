"""Each feature's histograms and bell curves, in margins of their own so that they cover no point."""

import numpy as np
from PySide6.QtCore import QSizeF

from lrviz.core.basics import Array
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import Gaussians
from lrviz.ui.painting.geometry import marginals
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.workspace.region import Region

BAR_OPACITY = 0.35


def tallest(bars: Array, bells: Array) -> float:
    """The density to make room for. A very narrow bell is cut off, or it would flatten the bars."""
    return float(np.clip(bells.max(), bars.max(), 2 * bars.max()))


def outline(edges: Array, heights: Array) -> tuple[Array, Array]:
    """The corners of a histogram, along the feature and up from it."""
    return edges.repeat(2), np.pad(heights.repeat(2), 1)


class Histograms:
    def __init__(self, data: Dataset, classes: Gaussians, region: Region) -> None:
        self.data, self.classes, self.region = data, classes, region
        self._places = [np.linspace(*region.span(feature), 140) for feature in (0, 1)]
        self._shapes = [marginals(data, classes, feature, self._places[feature]) for feature in (0, 1)]

    def draw(self, sheet: Sheet, feature: int, margin: QSizeF, with_bells: bool) -> None:
        """The first feature stands above the picture, and the second to its right."""
        edges, bars, bells = self._shapes[feature]
        depth = margin.width() if feature else margin.height()
        per_density = 0.95 * depth / tallest(bars, bells)

        def standing(along: Array, densities: Array) -> Array:
            pixels = sheet.pixels(np.column_stack([along, along]))
            heights = np.minimum(densities * per_density, 2 * depth)
            pixels[:, 1 - feature] = heights if feature else depth - heights
            return pixels

        for label, colour in enumerate(sheet.theme.classes):
            sheet.fill(standing(*outline(edges, bars[label])), colour, BAR_OPACITY)
            if with_bells:
                sheet.trace(standing(self._places[feature], bells[label]), Stroke(colour, 1.8))
