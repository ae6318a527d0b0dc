"""The canvas: the points, the sigmoid and the boundaries."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QSizeF, QTimer

from lrviz.core.basics import Mask
from lrviz.core.model.densities import ellipses
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.likelihood import residuals
from lrviz.core.model.logit import Logit
from lrviz.core.training.pointwise import batch_rows
from lrviz.core.training.problem import Problem
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.callout import draw_callout
from lrviz.ui.painting.geometry import Density, Grid, places
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.lettering import Lettering
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet, ramp
from lrviz.ui.theme import Stroke, mix
from lrviz.ui.views.canvas.annotations import Annotations
from lrviz.ui.views.canvas.boundaries import Boundaries
from lrviz.ui.views.canvas.cloud import COARSE_POINTS, MOST_MARKERS, Cloud
from lrviz.ui.views.canvas.curve import CHANCE_TICKS, Bells, draw_guides
from lrviz.ui.views.canvas.gestures import Gestures
from lrviz.ui.views.canvas.handles import Handles
from lrviz.ui.views.canvas.key import SHADING, legend_entries, remarks
from lrviz.ui.views.canvas.levels import draw_levels
from lrviz.ui.views.canvas.margins import Histograms
from lrviz.ui.views.canvas.names import Names
from lrviz.ui.views.cut import cut_of, draw_cut, shows_cut
from lrviz.ui.views.study import Series
from lrviz.workspace.changes import EVERYTHING, Change
from lrviz.workspace.snapshot import Fit, Snapshot

_TRAIL = 14
_MOVING = Change.STEP | Change.GLIDE | Change.HOVER | Change.TOOL | Change.PLAYBACK | Change.OVERLAY | Change.PENDING
BOTH = ("logistic", "generative")
Pair = tuple[Logit, Logit]  # of both models to one sample
_kept_bells = lru_cache(maxsize=2)(Bells)


@lru_cache(maxsize=2)
def _shades(paper: str, classes: tuple[str, str], strength: float) -> NDArray[np.uint32]:
    return ramp(mix(paper, classes[0], strength), mix(paper, paper, 0), mix(paper, classes[1], strength))


class Canvas(Plot):
    """Draws its `models` on the shading of the first of them."""

    interest = EVERYTHING & ~(Change.VIEW_SETTING | Change.HISTORY)

    def __init__(self, feed: Feed, resampled: Series[Pair], second: bool = False) -> None:
        super().__init__(feed, _("The points of both classes, with each model's decision boundary."))
        self._resampled, self._second = resampled, second
        self._models: tuple[str, ...] = BOTH
        self._kept_cloud: Cloud | None = None
        self._density = Density()
        # For each choice of layers, so that switching one back brings back the same picture.
        self._names: defaultdict[frozenset[str], Names] = defaultdict(Names)
        self._kept_grid: Grid | None = None
        self._histograms: Histograms | None = None
        self._settling = QTimer(self, singleShot=True, interval=120)
        self._settling.timeout.connect(self._on_settled)
        self._was_sized = False
        self._settings = feed.state.settings
        self._handles = Handles(feed, self.redraw)
        self._gestures = Gestures(self, None if second else self._handles)

    def refresh(self, change: Change) -> None:
        state = self.feed.state
        earlier, self._settings = self._settings, state.settings
        moved = replace(earlier, **{name: getattr(state.settings, name) for name in self._moving_settings()})
        if moved == state.settings and not state.shows("resample"):
            change &= ~(Change.SETTINGS | Change.RUN)
        if change & (Change.SOURCE | Change.SLIDES):
            self._names.clear()
        if change & ~_MOVING:
            self._models = (BOTH[self._second],) if state.shows("side_by_side") else BOTH
            if change == Change.REGION and len(state.data) > 2 * COARSE_POINTS:
                self._settling.start()
            display = state.display
            across, up = [*state.data.feature_titles, "P(y = 1 | x)"][:2]
            legend, twin = self._legends()
            self.set_axes(
                display.region.suited_to(state.data),
                (across, up),
                legend,
                ticks=(None, CHANCE_TICKS if self._has_one_feature() else None),
                equal_axes=display.equal_axes and not self._has_one_feature(),
                twin_legend=twin,
                margins=state.shows("histograms") and not self._has_one_feature(),
            )
        was_sized, self._was_sized = self._was_sized, self._sized_by_pull()
        self.redraw(still=bool(change & ~_MOVING) or was_sized != self._was_sized)

    def draw_behind(self, sheet: Sheet) -> None:
        shaded = self._shaded()
        if shaded and (self.feed.state.shows("shading") or self._lights("shading")):
            shades = _shades(
                sheet.theme.paper, sheet.theme.classes, 2 * SHADING if self._lights("shading") else SHADING
            )
            tint = np.tanh(self._grid(sheet).scores(shaded) / 2)  # 2h − 1
            sheet.grid_image(shades.take((127.9 * tint + 128).astype(np.intp)))
        self._annotations(sheet).draw_glows(sheet)
        if self._has_one_feature():
            draw_guides(sheet, self.feed.state.settings.threshold)
            if run := self.feed.state.run:
                self._bells(run.problem).draw_histograms(sheet)
                if self._generative():
                    self._bells(run.problem).draw(sheet)
            self._draw_models(sheet)  # the curves run along the points, and would hide them
        if shaded and self.feed.state.shows("levels") and not self._cloud().dense:  # so that no label hides a marker
            self._draw_levels(sheet, shaded)

    def draw_still(self, sheet: Sheet) -> None:
        state, cloud, theme, generative = self.feed.state, self._cloud(), sheet.theme, self._generative()
        problem = state.run.problem if state.run else None
        if state.shows("points") and cloud.dense:
            coarse = self._settling.isActive() and not sheet.exact
            cloud.draw_density(sheet, problem.train if problem and problem.test else cloud.data, self._density, coarse)
            if problem and problem.test:
                cloud.draw_test_sample(sheet, problem.test)
        if generative and state.shows("ellipses") and not self._has_one_feature():
            for label, reach, outline in ellipses(generative.gaussians):
                sheet.line(outline, Stroke(theme.classes[label], 1.8, opacity=0.85 / reach**0.5))
        for model, fits in zip(BOTH, zip(*self._resampled.so_far, strict=True), strict=False):
            for fit in fits if self._draws(model) else ():
                self._boundaries(sheet).trace(fit, theme.stroke(model).faded(0.3, 1.2))
        if state.shows("points") and not cloud.dense and not self._sized_by_pull():
            cloud.draw_markers(sheet, self._held_out())

    def draw_in_front(self, sheet: Sheet) -> None:
        state, shaded = self.feed.state, self._shaded()
        self._mark_points(sheet)
        if shaded and state.shows("levels") and self._cloud().dense:
            self._draw_levels(sheet, shaded)
        if shows_cut(state) and (cut := cut_of(state)):
            draw_cut(sheet, self.feed, cut)
        if not self._has_one_feature():
            self._draw_models(sheet)
        if self._draws("logistic"):
            self._handles.draw(sheet)
        note = remarks(state, self._cloud().dense, self._sized_by_pull(), self._draws("logistic"))
        lettering = self._annotations(sheet).write(sheet, self._names[state.display.layers], note)
        if not sheet.exact:
            self._draw_touched_point(sheet, lettering)
        if not len(state.scene.data) and sheet.shows_hints:
            middle = (sheet.width / 2, sheet.height / 2 - 16 * sheet.scale)
            sheet.label(middle, _("Click to add a point. Right-click for the other class."), sheet.theme.muted)
        if _is_left_behind(state) and self._draws("logistic") and sheet.shows_hints:
            sheet.label((8, 8), _("Paused. Space plays on."), sheet.theme.accent, anchor=(0, 0), boxed=True)

    def draw_margin(self, sheet: Sheet, axis: int, size: QSizeF) -> None:
        state, kept = self.feed.state, self._histograms
        if state.run is None or self._has_one_feature():
            return
        train, classes = state.run.problem.train, state.run.problem.generative.gaussians
        if kept is None or kept.data is not train or kept.classes is not classes or kept.region != sheet.region:
            kept = self._histograms = Histograms(train, classes, sheet.region)
        kept.draw(sheet, axis, size, with_bells=self._generative() is not None)

    def _moving_settings(self) -> tuple[str, ...]:
        """Those that change only what is drawn for each frame. The bells in the margins follow the prior."""
        return ("threshold", "start") if self.feed.state.shows("histograms") else ("threshold", "start", "prior")

    def _annotations(self, sheet: Sheet) -> Annotations:
        state, generative, lit = self.feed.state, self._generative(), self.feed.pointer.spotlight
        bells = self._bells(state.run.problem).lines if state.run and generative and self._has_one_feature() else []
        boundaries = self._boundaries(sheet)
        return Annotations(state, lit, self._cloud(), boundaries, self._fits(), generative, self._truth(), bells)

    def _draw_models(self, sheet: Sheet) -> None:
        boundaries, theme = self._boundaries(sheet), sheet.theme
        if truth := self._truth():
            boundaries.draw(truth, theme.truth)
        for model, logit in (self.feed.state.playback.ghost or {}).items():
            if self._draws(model):
                boundaries.trace(logit, theme.stroke(model).faded(0.3, 2.2))
        if self._draws("logistic"):
            self._draw_trail(sheet)
        for fit in self._fits():
            boundaries.draw(fit.drawn, theme.stroke(fit.key))

    def _bells(self, problem: Problem) -> Bells:
        counted = problem.train if self.feed.state.shows("histograms") else None
        return _kept_bells(problem.generative.gaussians, self.region, counted)

    def _draw_touched_point(self, sheet: Sheet, lettering: Lettering) -> None:
        """The one under the pointer, which a density would not show by itself."""
        cloud, row = self._cloud(), self.feed.pointer.row
        if held := self._gestures.in_hand:
            cloud.draw_one(sheet, held.points[0], int(held.labels[0]))
        elif row is not None:
            if cloud.dense:
                cloud.draw_one(sheet, cloud.data.points[row], int(cloud.data.labels[row]))
            cloud.ring(sheet, np.array([row]), sheet.theme.ink)
            point = places(cloud.data, np.array([row]))[:, 0]
            draw_callout(sheet, self.feed.state, sheet.pixels(point), point, lettering)

    def _held_out(self) -> Mask | None:
        state = self.feed.state
        return state.run.problem.held_out if state.run and state.run.data is state.scene.data else state.scene.data.test

    def _has_one_feature(self) -> bool:
        return len(self.feed.state.data.columns) == 1

    def _on_settled(self) -> None:
        self.redraw(still=True)

    def _draws(self, model: str) -> bool:
        return model in self._models and self.feed.state.shows(model)

    def _lights(self, part: str) -> bool:
        return part in self.feed.pointer.spotlight

    def _fits(self) -> list[Fit]:
        """Those that this canvas draws, with the line where the hand has it."""
        fits = [fit for fit in self.feed.state.fits() if fit.key in (*self._models, "learner")]
        preview = self._handles.preview
        return [fit._replace(drawn=preview) if preview and fit.key == "logistic" else fit for fit in fits]

    def _generative(self) -> GenerativeFit | None:
        return self.feed.state.generative if "generative" in self._models else None

    def _shaded(self) -> Logit | None:
        """The model whose probabilities are shown: logistic regression if it is drawn, and otherwise the other."""
        return next((fit.drawn for fit in self._fits()), None)

    def _truth(self) -> Logit | None:
        recipe = self.feed.state.origin.true_recipe
        return recipe.source.bayes if recipe and self.feed.state.shows("truth") else None

    def _sized_by_pull(self) -> bool:
        return (self.feed.state.shows("pull") or self._lights("residuals")) and self._shaded() is not None

    def _cloud(self) -> Cloud:
        kept = self._kept_cloud
        if kept is None or kept.data is not self.feed.state.scene.data or kept.region != self.region:
            kept = self._kept_cloud = Cloud(self.feed.state.scene.data, self.region)
        return kept

    def _grid(self, sheet: Sheet) -> Grid:
        kept, cell = self._kept_grid, sheet.scale * (1 if sheet.exact else 5)
        columns, rows = int(sheet.width / cell) + 2, int(sheet.height / cell) + 2
        if kept is None or (kept.region, len(kept.xs), len(kept.ys)) != (sheet.region, columns, rows):
            kept = self._kept_grid = Grid(sheet.region, columns, rows)
        return kept

    def _legends(self) -> tuple[list[Entry], list[Entry]]:
        """This canvas's entries, and those of the one beside it."""
        classes, first, second = legend_entries(self.feed.state, self.feed.theme)
        if self._models == BOTH:
            return classes + first + second, []
        return (second, first + classes) if self._second else (first + classes, second)

    def _boundaries(self, sheet: Sheet) -> Boundaries:
        return Boundaries(sheet, self._grid(sheet), self.feed.state.settings.threshold)

    def _draw_levels(self, sheet: Sheet, logit: Logit) -> None:
        grid, drawn = self._grid(sheet), (*(fit.drawn for fit in self._fits()), self._truth())
        draw_levels(sheet, grid, logit, [line for each in drawn if each for line in self._boundaries(sheet).of(each)])

    def _draw_trail(self, sheet: Sheet) -> None:
        run, step = self.feed.state.run, self.feed.state.step
        if run and step and step.index and self.feed.state.shows("trail"):
            path = run.track(step.index).logits
            earlier = np.unique(np.geomspace(1, len(path.centred), _TRAIL).round().astype(int) - 1)
            for weights, opacity in zip(path.centred[earlier], np.linspace(0.25, 0.55, len(earlier)), strict=True):
                self._boundaries(sheet).trace(Logit(weights, path.frame), sheet.theme.logistic.faded(opacity, 1.6))

    def _mark_points(self, sheet: Sheet) -> None:
        state, cloud, shaded = self.feed.state, self._cloud(), self._shaded()
        if not (state.run and state.step and shaded and state.shows("points")):
            return
        if self._sized_by_pull():
            pull = np.abs(residuals(shaded, cloud.data.take(cloud.rows)))
            cloud.draw_markers(sheet, self._held_out(), cloud.radius * (0.45 + 1.9 * np.sqrt(pull)))
        if state.shows("misclassified"):
            cloud.ring(
                sheet,
                cloud.rows[shaded.predict(cloud.data.points[cloud.rows], state.settings.threshold) != cloud.labels],
                sheet.theme.danger,
            )
        if self._draws("logistic") and not state.is_pending and (batch := batch_rows(state.step)) is not None:
            cloud.ring(sheet, batch[:MOST_MARKERS], sheet.theme.ink)


def _is_left_behind(state: Snapshot) -> bool:
    """Whether a pause has outlasted an edit, so that the line would look immune to it."""
    return (
        state.is_paused_in_mid_run
        and state.scene.step == 0
        and (state.origin.edited or state.scene.warm_start is not None)
    )
