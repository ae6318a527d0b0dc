"""The landscape of the log-likelihood, with the path across it."""

import time
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from lrviz.core.basics import Array, Progress
from lrviz.core.studies.landscape import MOST_POINTS, Landscape
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.explain.names import run_name
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.geometry import contours
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot, pinned_runs
from lrviz.ui.painting.sheet import Sheet, ramp
from lrviz.ui.theme import Stroke, mix
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

_CONTOURS = tuple(np.linspace(0.08, 0.92, 9).tolist())


def _mapped(run: Run, delay: float, progress: Progress) -> Landscape:
    time.sleep(delay)
    return Landscape(run.problem, run.solve(progress).logit, run.first.logit, progress)


class LandscapeView(Plot):
    interest = NUMBERS | Change.DATA | Change.GLIDE | Change.SUBJECT

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Contours of the log-likelihood over the two standardised slopes."))
        self._study: Study[Landscape] = Study(self, feed.jobs, _("Mapping the landscape"), self._show)
        self._path = np.empty((0, 2))
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip(_("Click or drag to start from other slopes. The intercept is at its best for each pair."))

    @property
    def landscape(self) -> Landscape | None:
        """While an edit is being mapped, the map from before it, which says so."""
        return self._study.latest

    def refresh(self, change: Change) -> None:
        state, run, settings = self.feed.state, self.feed.state.run, self.feed.state.settings
        if run is None or Change.SUBJECT in change:
            self._study.forget()
            self._show()
        if run:
            # The start is left out, so that the map holds still under a drag.
            bearing = settings.l2, settings.raw, settings.features, settings.holdout, settings.seed, settings.generative
            delay = 0.06 if self.landscape else 0  # so that the canvas answers an edit first
            self._study.ask((state.data, bearing), partial(_mapped, run, delay), patient=True)
        if change & (Change.DISPLAY | Change.THEME):
            self._show()
        elif change & NUMBERS:
            self._trace_path()
        self.redraw(still=bool(change & (Change.DISPLAY | Change.SETTINGS)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._study.cancelled:
            self._study.retry()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and self.landscape and self.contains(event.position()):
            self.feed.ask.configure(start=self.landscape.logit_at(*self.point_at(event.position())))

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
        for pinned, stroke in pinned_runs(self.feed):
            sheet.line(landscape.project(pinned.track.logits), stroke)

    def draw_in_front(self, sheet: Sheet) -> None:
        state, landscape, theme = self.feed.state, self.landscape, sheet.theme
        if not (landscape and state.run and state.shown):
            if self._study.cancelled:
                sheet.label((sheet.width / 2, sheet.height / 2), _("Click to map the landscape."), theme.muted)
            return
        here, optimum = landscape.project(state.shown), state.run.optimum
        gap = np.array([0, 10 * sheet.scale])
        sheet.line(np.vstack([self._path, here]), theme.logistic._replace(width=2))
        if optimum and optimum.status is not Status.SEPARABLE:
            pixel = self._inside(sheet, landscape.project(optimum.logit))
            sheet.label(pixel - gap, _("optimum"), theme.ink, anchor=(0.5, 1))
            sheet.cross(pixel, 9, Stroke(theme.ink, 1.5))
        if generative := state.generative:
            pixel = self._inside(sheet, landscape.project(generative.logit))
            sheet.label(pixel + gap, _(generative.variant.name), theme.generative.colour, (0.5, 0))
            sheet.rings(pixel, 7, theme.generative.faded(1, 2.4))
        sheet.rings(self._inside(sheet, here), 4.5, Stroke(theme.paper), fill=theme.logistic.colour)
        sheet.note(self._note(landscape))

    def _note(self, landscape: Landscape) -> str:
        if self._study.result is None:
            return _("updating…")
        notes = [_("squares held at their best")] if self.feed.state.settings.degree > 1 else []
        if landscape.sampled:
            notes.append(_("from a sample of {count:,}").format(count=MOST_POINTS))
        return " · ".join(notes)

    def _trace_path(self) -> None:
        run, step = self.feed.state.run, self.feed.state.step
        if self.landscape and run and step:
            self._path = self.landscape.project(run.track(step.index).logits)

    def _show(self) -> None:
        if self.landscape:
            across, up = self.landscape.across, self.landscape.up
            titles = _("standardised slope w₁"), _("standardised slope w₂")
            self.frame(Region(across[0], across[-1], up[0], up[-1]), titles, self._legend_entries())
            self._trace_path()
        else:
            self.frame(self.region, ticks=((), ()))
        self.redraw(still=True)

    def _legend_entries(self) -> list[Entry]:
        theme = self.feed.theme
        return [
            Entry(_("path of the ascent"), theme.logistic._replace(width=2)),
            Entry(_("equal log-likelihood"), Stroke(theme.accent, opacity=0.45)),
            *(Entry(run_name(pinned.label), stroke) for pinned, stroke in pinned_runs(self.feed)),
        ]

    def _inside(self, sheet: Sheet, slopes: Array) -> Array:
        """What lies beyond the map is marked on its edge."""
        return np.clip(sheet.pixels(slopes), 9, (sheet.width - 9, sheet.height - 9))
