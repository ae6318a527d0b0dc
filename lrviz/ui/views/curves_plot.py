"""Learning curves: test error against training size."""

import numpy as np

from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.studies.learning_curves import LearningCurves, summarise
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Region


class CurvesPlot(Plot):
    title = "Learning curves"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Each model's mean test error against the number of training points.")
        self.curves: LearningCurves | None = None

    def show_curves(self, curves: LearningCurves | None) -> None:
        self.curves = curves
        self.refresh(Change.DATA)

    def refresh(self, change: Change) -> None:
        curves, theme = self.curves, self.workspace.theme
        if curves:
            bands = 100 * np.concatenate([summarise(curves.logistic), summarise(curves.generative)])
            low = bands.min() if curves.bayes_error is None else min(bands.min(), 100 * curves.bayes_error)
            margin = 0.06 * max(bands.max() - low, 1)
            places = np.log10(curves.sizes).tolist()
            legend = [Entry("logistic", theme.logistic), Entry(VARIANTS[curves.kind].title, theme.generative)]
            self.frame(
                Region(places[0] - 0.08, places[-1] + 0.12, low - margin, bands.max() + margin),
                ("training points", "test error, %"),
                legend + [Entry("best possible", theme.truth)] * (curves.bayes_error is not None),
                ([(place, f"{size:,}") for place, size in zip(places, curves.sizes, strict=True)], None),
            )
        self.redraw(still=True)

    def draw_still(self, sheet: Sheet) -> None:
        curves, theme = self.curves, sheet.theme
        if curves is None:
            return
        places = np.log10(curves.sizes)
        for errors, stroke in ((curves.logistic, theme.logistic), (curves.generative, theme.generative)):
            mean, lower, upper = (np.column_stack([places, 100 * figures]) for figures in summarise(errors))
            sheet.fill(sheet.pixels(np.vstack([lower, upper[::-1]])), stroke.colour, 0.12)
            sheet.line(mean, stroke)
        if curves.bayes_error is not None:
            sheet.level(100 * curves.bayes_error, theme.truth)
