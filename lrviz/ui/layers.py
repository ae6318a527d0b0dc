"""What can be shown or hidden, and the work that a layer needs."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from lrviz.core.studies.resampling import resample
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import Change


class Layer(NamedTuple):
    title: str
    tip: str
    key: str = ""


LAYERS = {
    "points": Layer("Points", "the data"),
    "shading": Layer("Shading", "the probability of class 1, as a colour"),
    "levels": Layer("Probability lines", "where the probability is 0.05, 0.25, 0.75 and 0.95"),
    "logistic": Layer("Logistic boundary", "the boundary that the ascent moves", "L"),
    "generative": Layer("GNB", "the closed-form model, in every view", "G"),
    "ellipses": Layer("Class ellipses", "one and two standard deviations of GNB's Gaussians"),
    "truth": Layer("True boundary", "what Bayes' rule gives for the source of generated data", "B"),
    "legend": Layer("Legend", "the key above the canvas"),
    "trail": Layer("Trail of earlier boundaries", "where the boundary has been", "T"),
    "misclassified": Layer("Ring misclassified points", "the points on the wrong side", "M"),
    "pull": Layer("Size points by their pull", "larger points have a larger y − h, so they pull harder"),
    "histograms": Layer("Histograms along the axes", "each feature by class, with GNB's bell curves", "H"),
    "resample": Layer("Boundaries from other samples", "both models on 30 fresh or bootstrap samples", "O"),
    "least_squares": Layer("Least-squares line (Sigmoid page)", "what linear regression makes of the labels"),
}


class Resampler(QObject):
    """Keeps the boundaries from other samples up to date while their layer is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._fitted: object = None
        workspace.changed.connect(self._on_change)
        self._on_change(Change.DISPLAY)

    def _on_change(self, change: Change) -> None:
        if not change & (Change.DATA | Change.SETTINGS | Change.DISPLAY):
            return
        workspace, settings = self._workspace, self._workspace.settings
        origin = workspace.origin.true_recipe or workspace.data
        wanted = (origin, settings) if workspace.run and workspace.shows("resample") else None
        if wanted == self._fitted:
            return
        self._fitted = wanted
        workspace.jobs.cancel("resample")
        if workspace.resampled:
            workspace.show_resampled([])
        if wanted:
            workspace.jobs.start(
                "resample",
                "Resampling",
                lambda progress: resample(origin, settings, 30, progress),
                workspace.show_resampled,
            )
