"""The page that measures learning curves."""

from PySide6.QtWidgets import QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.core.numerals import counted, number
from lrviz.core.studies.learning_curves import DIMENSIONS, REPEATS, LearningCurves, learning_curves
from lrviz.ui.controls.fields import NumberField
from lrviz.ui.controls.widgets import button, column, fill, label, row
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.views.curves_plot import CurvesPlot
from lrviz.workspace.changes import Change


class CurvesPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._dimensions, self._repeats, self._seed = 2, 300, 0
        self._measured: object = None
        self.plot = CurvesPlot(workspace)
        self.dimensions = NumberField(workspace, DIMENSIONS, self._set_dimensions)
        self.repeats = NumberField(workspace, REPEATS, self._set_repeats)
        self.method = label(role="muted", wrap=True)
        again = button("Measure again", "repeat the measurement on other samples", self._again)
        options = row(label("Features"), self.dimensions, label("Repeats"), self.repeats, None, again)
        fill(self, column(options, self.plot, self.method, margin=10))
        Follower(self, workspace, Change.DATA | Change.SETTINGS, lambda _: self._measure())

    def _set_dimensions(self, value: float) -> None:
        self._dimensions = int(value)
        self._measure()

    def _set_repeats(self, value: float) -> None:
        self._repeats = int(value)
        self._measure()

    def _again(self) -> None:
        self._seed += 1
        self._measure()

    def _measure(self) -> None:
        settings, recipe = self._workspace.settings, self._workspace.origin.true_recipe
        origin, dimensions = (recipe, self._dimensions) if recipe else (self._workspace.data, 2)
        repeats, seed, l2 = self._repeats, self._seed, settings.l2 or 1.0
        self.dimensions.setEnabled(recipe is not None)
        self.dimensions.show_value(dimensions)
        self.repeats.show_value(repeats)
        wanted = origin, dimensions, repeats, seed, l2, settings.features, settings.generative
        if wanted == self._measured:
            return
        self._measured = wanted

        def work(progress: Progress) -> LearningCurves:
            features, kind = settings.features, settings.generative
            return learning_curves(
                origin,
                dimensions=dimensions,
                repeats=repeats,
                l2=l2,
                features=features,
                generative=kind,
                seed=seed,
                progress=progress,
            )

        def done(curves: LearningCurves) -> None:
            self.plot.show_curves(curves)
            self.method.setText(
                f"The mean of {counted(repeats, 'fresh sample' if recipe else 'random split')}; each band holds the "
                f"middle half. Small samples are separable, so logistic regression has the penalty λ = {number(l2)}."
                + " Above 2 features, variances are 1 and half of the features share the distance." * (dimensions > 2)
                + " GNB's head start grows with the features: try 20." * (dimensions == 2 and recipe is not None)
            )

        self.plot.show_curves(None)
        self.method.setText("Not measured yet.")
        self._workspace.jobs.start("curves", "Measuring learning curves", work, done, self._explain)

    def _explain(self, error: InputError) -> None:
        self.method.setText(str(error))
