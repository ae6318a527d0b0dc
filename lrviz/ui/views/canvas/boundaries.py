"""A model as the canvas draws it: its boundary at the threshold and, with one feature, its S-curve."""

from functools import lru_cache
from typing import NamedTuple

from lrviz.core.basics import Array
from lrviz.core.model.logit import Logit, threshold_score
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.curve import draw_crossings, s_curve


@lru_cache(maxsize=16)  # a frame asks three times: to draw it, to keep words off it, and to name it
def _boundary(grid: Grid, logit: Logit, threshold: float) -> list[Array]:
    return grid.level_lines(logit, (threshold_score(threshold),))[0]


class Boundaries(NamedTuple):
    sheet: Sheet
    grid: Grid
    threshold: float

    def of(self, logit: Logit) -> list[Array]:
        return _boundary(self.grid, logit, self.threshold)

    def lines(self, logit: Logit) -> list[Array]:
        """What stands for the model."""
        return [s_curve(self.sheet, logit)] if logit.features == 1 else self.of(logit)

    def trace(self, logit: Logit, stroke: Stroke) -> None:
        """Only its `lines`, which are enough for one model among many."""
        for line in self.lines(logit):
            self.sheet.line(line, stroke)

    def draw(self, logit: Logit, stroke: Stroke) -> None:
        self.trace(logit, stroke)
        if logit.features == 1:
            draw_crossings(self.sheet, self.of(logit), self.threshold, stroke)
