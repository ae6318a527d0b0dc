"""The landscape of the log-likelihood, with the path across it."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent

from lrviz.core.basics import Array
from lrviz.core.studies.landscape import MOST_POINTS, Landscape
from lrviz.core.training.optimum import Status
from lrviz.ui.painting.geometry import contours
from lrviz.ui.painting.plot import Plot, pinned_strokes
from lrviz.ui.painting.sheet import Sheet, ramp
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.theme import Stroke, mix
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.scene import Region

_CONTOURS = tuple(np.linspace(0.08, 0.92, 9).tolist())


class LandscapePlot(Plot):
    title = "Landscape"
    interest = NUMBERS | Change.DATA | Change.GLIDE

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Contours of the log-likelihood over the two standardised slopes.")
        self.landscape: Landscape | None = None
        self._mapped: object = None  # what `landscape` is a map of
        self._asked: object = None
        self._path = np.empty((0, 2))
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._map)
        workspace.jobs.changed.connect(self._drop_if_abandoned, Qt.ConnectionType.QueuedConnection)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip("Click or drag to start from other slopes. The intercept is at its best for each pair.")

    def refresh(self, change: Change) -> None:
        workspace, run, step = self.workspace, self.workspace.run, self.workspace.step
        if run is None or Change.SUBJECT in change:
            self._asked = None
            workspace.jobs.cancel("landscape")
            self._show(None)
        if run and run.optimum and self._asked != self._subject() and not self._due.isActive():
            self._due.start(60 if self.landscape else 0)  # so that the canvas answers an edit first
        if change & NUMBERS and self.landscape and run and step:
            self._path = self.landscape.project(run.track(step.index).logits)
        self.redraw(still=bool(change & (Change.DISPLAY | Change.SETTINGS)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.landscape is None:
            self._map()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and self.landscape and self.workspace.run and self.contains(event.position()):
            self.workspace.configure(start=self.landscape.logit_at(*self.point_at(event.position())))

    def draw_still(self, sheet: Sheet) -> None:
        landscape, theme = self.landscape, sheet.theme
        if landscape is None:
            return
        # The square root spaces the contours evenly around a peak.
        depths = np.sqrt(landscape.heights.max() - landscape.heights)
        depths /= max(depths.max(), 1e-300)
        shades = ramp(mix(theme.paper, theme.accent, 0.02), mix(theme.paper, theme.accent, 0.42))
        sheet.grid_image(shades.take((255 * depths).astype(np.intp)))
        for lines in contours(landscape.across, landscape.up, depths, _CONTOURS):
            for line in lines:
                sheet.line(line, Stroke(theme.accent, opacity=0.45))
        for (_, track), stroke in zip(self.workspace.display.pinned, pinned_strokes(self.workspace), strict=True):
            sheet.line(landscape.project(track.logits), stroke)

    def draw_in_front(self, sheet: Sheet) -> None:
        workspace, landscape, theme = self.workspace, self.landscape, sheet.theme
        if not (landscape and workspace.run and workspace.shown):
            if workspace.run and not self._is_updating():
                sheet.label((sheet.width / 2, sheet.height / 2), "Click to map the landscape.", theme.muted)
            return
        here, optimum = landscape.project(workspace.shown), workspace.run.optimum
        gap = np.array([0, 10 * sheet.scale])
        sheet.line(np.vstack([self._path, here]), theme.logistic._replace(width=2))
        if optimum and optimum.status is not Status.SEPARABLE:
            pixel = self._inside(sheet, landscape.project(optimum.logit))
            sheet.label(pixel - gap, "optimum", theme.ink, anchor=(0.5, 1))
            sheet.cross(pixel, 9, Stroke(theme.ink, 1.5))
        if generative := workspace.generative:
            pixel = self._inside(sheet, landscape.project(generative.logit))
            sheet.label(pixel + gap, generative.variant.name, theme.generative.colour, (0.5, 0))
            sheet.rings(pixel, 7, theme.generative.faded(1, 2.4))
        sheet.rings(self._inside(sheet, here), 4.5, Stroke(theme.paper), fill=theme.logistic.colour)
        notes = ["squares held at their best"] * workspace.settings.quadratic
        notes += [f"from {MOST_POINTS:,} points"] * landscape.sampled
        sheet.note(" · ".join(notes) if self._mapped == self._subject() else "updating…")

    def _subject(self) -> object:
        """All that the map depends on. The start is left out, so that the map holds still under a drag."""
        settings = self.workspace.settings
        bearing = settings.l2, settings.raw, settings.features, settings.holdout, settings.seed, settings.generative
        return self.workspace.history.version, bearing

    def _is_updating(self) -> bool:
        return self._due.isActive() or any(map(self.workspace.jobs.is_active, ("landscape", "optimum")))

    def _drop_if_abandoned(self) -> None:
        """After Cancel, the map of other data must not pass for this data's."""
        if self.isVisible() and self._mapped != self._subject() and not self._is_updating():
            self._show(None)

    def _map(self) -> None:
        run = self.workspace.run
        self.workspace.solve()
        if run and run.optimum:
            subject = self._asked = self._subject()
            work = partial(Landscape, run.problem, run.optimum.logit, run.first.logit)

            def done(landscape: Landscape) -> None:
                self._mapped = subject
                self._show(landscape)

            self.workspace.jobs.start("landscape", "Mapping the landscape", work, done, patient=True)

    def _show(self, landscape: Landscape | None) -> None:
        self.landscape = landscape if self.workspace.run else None
        if self.landscape:
            across, up = self.landscape.across, self.landscape.up
            self.frame(Region(across[0], across[-1], up[0], up[-1]), ("standardised slope w₁", "w₂"))
            self.refresh(Change.STEP)
        else:
            self._mapped = None
            self.frame(self.region, ticks=((), ()))
        self.redraw(still=True)

    def _inside(self, sheet: Sheet, slopes: Array) -> Array:
        """What lies beyond the map is marked on its edge."""
        return np.clip(sheet.pixels(slopes), 9, (sheet.width - 9, sheet.height - 9))
