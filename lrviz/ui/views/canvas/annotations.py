"""What explains the canvas: highlights behind the points, and words that keep clear of them."""

from functools import partial
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.i18n import _
from lrviz.ui.painting.callout import draw_callout
from lrviz.ui.painting.geometry import places
from lrviz.ui.painting.lettering import Lettering
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.boundaries import Boundaries
from lrviz.ui.views.canvas.cloud import Cloud
from lrviz.ui.views.canvas.names import Names
from lrviz.ui.views.canvas.spotlight import glow_along, glow_around, light_gaussians, name_gaussians
from lrviz.ui.views.cut import END_RADIUS, cut_of, shows_cut
from lrviz.workspace.snapshot import Fit, Snapshot


class Annotations(NamedTuple):
    """Its fields are what one canvas draws in one frame."""

    state: Snapshot
    lit: frozenset[str]
    cloud: Cloud
    boundaries: Boundaries
    fits: list[Fit]
    generative: GenerativeFit | None
    truth: Logit | None
    bells: list[Array]

    def draw_glows(self, sheet: Sheet) -> None:
        state, generative = self.state, self.generative
        for fit in self.fits:
            if fit.key in self.lit:
                glow_along(sheet, self.boundaries.of(fit.drawn))
        if "points" in self.lit and state.shows("points"):
            glow_around(sheet, self.cloud.points, self.cloud.radius - 1, width=5)
        if generative:
            if "spreads" in self.lit:
                glow_along(sheet, self.bells)
            light_gaussians(sheet, generative.gaussians, self.lit)
        if (first := self._first_point()) is not None:
            glow_around(sheet, first, 7)
        if "probe" in self.lit and (probe := self._probe()) is not None:
            glow_around(sheet, probe, 10)

    def write(self, sheet: Sheet, names: Names, note: str) -> Lettering:
        """All the words on the picture. The earlier ones have the first choice of places."""
        state, theme, cloud = self.state, sheet.theme, self.cloud
        named = [(_title(fit, state), theme.stroke(fit.key).colour, fit.drawn) for fit in self.fits]
        if truth := self.truth:
            named.append((_("true boundary"), theme.truth.colour, truth))
        lettering = self._lettering(sheet, [logit for _text, _colour, logit in named])
        if note:
            corners = np.array([[1, 1], [0, 1], [1, 0], [0, 0]]) * (sheet.width, sheet.height)
            middle = lettering.place(sheet.label_size(note), corners, np.arange(4)).center()
            sheet.label((middle.x(), middle.y()), note, theme.muted)
        if state.shows("labels") and state.shows("points"):
            at_rest = [fit.logit for fit in (state.run and state.run.optimum, self.generative) if fit]
            names.name_classes(sheet, lettering, cloud, state.run, partial(self._lettering, sheet, at_rest))
        if generative := self.generative:
            name_gaussians(sheet, lettering, generative.gaussians, self.lit)
        if (first := self._first_point()) is not None:
            lettering.box(_("first point"), theme.ink, sheet.pixels(first), gap=18)
        if (probe := self._probe()) is not None:
            sheet.cross(sheet.pixels(probe), 10, Stroke(theme.ink, 2))
            if "means" not in self.lit:  # they are the subject then
                draw_callout(sheet, state, sheet.pixels(probe), probe, lettering)
        if state.playback.paused:  # a still picture doesn't depend on the way that led to it
            names.forget_lines()
        for (text, colour, logit), height in zip(named, (0.9, 0.1, 0.3, 0.7), strict=False):
            if state.shows("labels"):
                names.name_line(sheet, lettering, text, colour, self._lines(sheet, logit), height)
        return lettering

    def _lettering(self, sheet: Sheet, models: list[Logit]) -> Lettering:
        """That keeps clear of the points, the cut, the probe and these models."""
        state, lettering, cloud = self.state, Lettering(sheet), self.cloud
        if state.shows("points"):
            lettering.avoid(sheet.pixels(cloud.points), cloud.radius + 1, weight=3)
        if shows_cut(state) and (cut := cut_of(state)):
            ends = sheet.pixels(cut.points([0, 1]))
            lettering.avoid_lines([ends])
            lettering.avoid(ends, END_RADIUS, weight=10)
        if (probe := self._probe()) is not None:
            lettering.avoid(sheet.pixels(probe), 10, weight=10)
        for logit in models:
            lettering.avoid_lines(self._lines(sheet, logit))
        if self.bells:
            lettering.avoid_lines([sheet.pixels(line) for line in self.bells])
        return lettering

    def _lines(self, sheet: Sheet, logit: Logit) -> list[Array]:
        return [sheet.pixels(line) for line in self.boundaries.lines(logit)]

    def _probe(self) -> Array | None:
        """Where it is drawn, if it is in view."""
        if not self.state.display.probe:
            return None
        probe, shaded = np.array(self.state.display.probe), next((fit.drawn for fit in self.fits), None)
        if len(self.state.data.columns) == 1:  # it sits on the curve, or else below every probability
            probe = np.array([probe[0], shaded.probability(probe[:1]) if shaded else -0.09])
        return probe if self.boundaries.sheet.region.holds(probe) else None

    def _first_point(self) -> Array | None:
        """The one that a derivation's numbers are worked for, if it is lit and in view."""
        state = self.state
        if not (state.run and "first" in self.lit and state.shows("points")):
            return None
        point = places(state.run.problem.train, slice(1))[:, 0]
        return point if self.boundaries.sheet.region.holds(point) else None


def _title(fit: Fit, state: Snapshot) -> str:
    """A learner's line can lie in just the right place, with the classes on the wrong sides of it."""
    if fit.key != "learner" or state.run is None:
        return fit.name
    classes = state.run.problem.generative.gaussians
    scores = fit.logit.score(classes.means)
    return _("Yours, facing the wrong way") if scores[1] < 0 < scores[0] else fit.name
