"""The landscape of the log-likelihood, with the path across it."""

import time
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent

from lrviz.core.basics import Array, Progress
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import tick_texts
from lrviz.core.studies.landscape import MOST_POINTS, Landscape
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run, Track
from lrviz.explain.names import run_name
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.geometry import Grid, contours
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot, pinned_runs
from lrviz.ui.painting.sheet import Sheet, ramp
from lrviz.ui.theme import Stroke, Theme
from lrviz.ui.views.study import Study
from lrviz.workspace import running
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

# From the summit down; the higher ground is the brighter in both.
_LIGHT_GROUND = "#fff0b4", "#a8e0d3", "#adc3e6"
_DARK_GROUND = "#2f7a62", "#1d4a66", "#1b1f3d"
_MOST_DOTS = 300
_LAST_HOPS = 6  # of a run that overshoots; more would be a scribble
_DRAG = 4  # pixels that a click may slip
_LONGEST_ARROW = 80  # pixels


def _mapped(run: Run, track: Track, delay: float, progress: Progress) -> Landscape:
    time.sleep(delay)
    return Landscape(run.problem, run.solve(progress).logit, track, progress)


def _levels(top: float, bottom: float) -> dict[float, str]:
    """Round heights with their names. They lie closer near the top, which spaces them evenly around a peak."""
    levels = {}
    for depth in max(top - bottom, 1e-9) * np.linspace(0.1, 0.9, 8) ** 2:
        unit = 10 ** np.floor(np.log10(depth / 1.5))
        level = float(np.round((top - depth) / unit) * unit)
        levels[level] = tick_texts([level], unit)[0]
    return levels


def _overshoots(run: Run, track: Track) -> bool:
    """Whether plain gradient steps have lately gone downhill, which only too large a rate makes them do."""
    recent = track.heights[-60:]
    return run.settings.optimizer == "gradient" and bool((np.diff(recent) < 1e-3 * recent[1:]).any())


def _tip(landscape: Landscape) -> str:
    if landscape.shows_intercept:
        return _("Click or drag to start from another slope and intercept.")
    return _(
        "Click or drag to start from other slopes. The map takes the best intercept for each pair. "
        "Each step is drawn at its true height, so one with a worse intercept lies downhill of its slopes."
    )


def _gradient_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.danger, 2.4)


class LandscapeView(Plot):
    interest = NUMBERS | Change.DATA | Change.SOURCE

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Contours of the log-likelihood over two weights."))
        self._study: Study[Landscape] = Study(self, feed.jobs, _("Mapping the landscape"), self._show)
        self._path = np.empty((0, 2))  # the recorded steps up to the one that is shown
        self._placed = np.empty((0, 2))  # all that have been placed so far, of `_placed_for`
        self._placed_for: tuple[Landscape, Run] | None = None
        self._here = np.zeros(2)
        self._overshoots = False
        self._ground: tuple[Grid, Array] | None = None  # the heights that the contours were drawn from
        self._click: QPointF | None = None  # where a press that only points began
        self._inputs: object = None
        self._mapped_inputs: object = None
        self._dragging, self._widenings = False, 0
        self._widened_for: tuple[Run, int] | None = None
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    @property
    def landscape(self) -> Landscape | None:
        """While an edit is being mapped, the map from before it, which says so."""
        latest = self._study.latest
        return latest if latest and latest.is_telling else None

    def refresh(self, change: Change) -> None:
        if self.feed.state.run is None or Change.SOURCE in change:
            self.forget()
            self._show()
        self._ask_for_map()
        if change & (Change.DISPLAY | Change.THEME):
            self._show()
        else:
            self._trace_path()
        self.redraw(still=bool(change & (Change.DISPLAY | Change.SETTINGS)))

    def forget(self) -> None:
        self._study.forget()
        self._inputs = self._mapped_inputs = self._placed_for = self._widened_for = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._study.cancelled:
            self._study.retry()
        self._dragging = True
        self._click = event.position() if self.feed.pointer.tool == "point" else None
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._click is not None and (event.position() - self._click).manhattanLength() <= _DRAG:
            return
        self._click = None
        if event.buttons() and self.landscape and self.contains(event.position()):
            self.feed.do(running.configure, start=self.landscape.logit_at(*self.point_at(event.position())))

    def draw_still(self, sheet: Sheet) -> None:
        landscape, theme = self.landscape, sheet.theme
        if landscape is None:
            return
        grid = Grid(sheet.region, 90, 60)
        heights = landscape.height_at(np.array(np.meshgrid(grid.xs, grid.ys)).reshape(2, -1).T).reshape(60, 90)
        self._ground = grid, heights
        depths = np.sqrt(heights.max() - heights)
        depths /= max(depths.max(), 1e-300)
        ground = _LIGHT_GROUND if QColor(theme.paper).lightnessF() > 0.5 else _DARK_GROUND
        shades = ramp(*map(QColor, ground))
        sheet.grid_image(shades.take((255 * depths).astype(np.intp)))
        levels = _levels(heights.max(), heights.min())
        rings = contours(grid.xs, grid.ys, heights, tuple(levels))
        for lines in rings:
            for line in lines:
                sheet.line(line, Stroke(theme.ink, opacity=0.25))
        for name, lines in zip(levels.values(), rings, strict=True):
            if lines:
                self._name_level(sheet, name, sheet.pixels(np.vstack(lines)))
        for pinned, stroke in pinned_runs(self.feed):
            # Its heights may be those of other points or another penalty, so only its slopes can be shown.
            sheet.line(landscape.project(pinned.track.logits), stroke)

    def _name_level(self, sheet: Sheet, name: str, pixels: Array) -> None:
        """Towards the upper left corner or, failing that, the lower right. A small ring has no room for a name."""
        size = np.array([sheet.width, sheet.height])
        room = np.array([24, 26]) * sheet.scale
        inside = pixels[((room < pixels) & (pixels < size - room)).all(axis=1)]
        if len(inside) and np.ptp(pixels, axis=0).max() > 90 * sheet.scale:
            for corner in (np.zeros(2), size):
                if sheet.label(inside[np.hypot(*(inside - corner).T).argmin()], name, sheet.theme.muted):
                    break

    def draw_in_front(self, sheet: Sheet) -> None:
        state, landscape, theme = self.feed.state, self.landscape, sheet.theme
        if not (landscape and state.run and state.step):
            if self._study.cancelled and sheet.shows_hints:
                sheet.label((sheet.width / 2, sheet.height / 2), _("Click to map the landscape."), theme.muted)
            elif self._study.latest and not landscape:
                reason = _("These terms separate the classes, so the hill has no top.\nAn L2 penalty gives it one.")
                sheet.label((sheet.width / 2, sheet.height / 2), reason, theme.muted)
            return
        here, optimum = self._inside(sheet, self._here), state.run.optimum
        gap = np.array([0, 10 * sheet.scale])
        self._draw_path(sheet)
        if optimum and optimum.status is not Status.SEPARABLE:
            pixel = self._inside(sheet, landscape.project(optimum.logit))
            sheet.label(pixel - gap, _("optimum"), theme.ink, anchor=(0.5, 1))
            sheet.cross(pixel, 9, Stroke(theme.ink, 1.5))
        if generative := state.generative:
            pixel = self._inside(sheet, landscape.project(generative.logit))
            sheet.label(pixel + gap, _(generative.variant.name), theme.generative.colour, (0.5, 0))
            sheet.rings(pixel, 7, theme.generative.faded(1, 2.4))
        self._draw_learner(sheet, landscape)
        slopes = self._inside(sheet, landscape.project(state.step.logit))
        if np.hypot(*(slopes - here)) > 12 * sheet.scale:
            sheet.trace(np.array([here, slopes]), Stroke(theme.ink, 1, (2, 3)))
            sheet.rings(slopes, 3.5, Stroke(theme.ink, 1.2))
            both = _("its w₁ and w₀") if landscape.units is None else _("its θ₁ and θ₀")
            name = both if landscape.shows_intercept else _("its slopes")
            sheet.label(slopes + gap, name, theme.muted, (0.5, 0))
        if not self._overshoots:  # its own arrows say more
            self._draw_gradient(sheet, landscape, here)
        sheet.rings(here, 5, Stroke(theme.paper), fill=theme.logistic.colour)
        sheet.note(self._note(sheet, landscape))

    def _draw_learner(self, sheet: Sheet, landscape: Landscape) -> None:
        state, stroke = self.feed.state, sheet.theme.learner
        if state.check:
            track = state.check.track
            pixels = self._inside(sheet, landscape.project(track.logits)[track.steps <= state.learners_step])
            sheet.trace(pixels, stroke._replace(width=1.6))
            sheet.rings(pixels[:_MOST_DOTS], 2.3, Stroke(stroke.colour, opacity=0), fill=stroke.colour)
            sheet.rings(pixels[-1], 5, Stroke(sheet.theme.paper), fill=stroke.colour)
            sheet.label(pixels[-1] + 8 * sheet.scale, _("Yours"), stroke.colour, anchor=(0, 0))

    def _draw_path(self, sheet: Sheet) -> None:
        if self._overshoots:
            hops = list(pairwise(self._inside(sheet, self._path)))
            for age, (start, end) in enumerate(reversed(hops)):
                sheet.arrow(start, end, sheet.theme.logistic.faded(0.75**age, 2), bow=0.35)
            return
        sheet.line(np.vstack([self._path, self._here]), sheet.theme.logistic._replace(width=1.4))
        dots = sheet.pixels(self._path)
        apart = np.diff(np.floor(dots / 2), axis=0, prepend=np.inf).any(axis=1)
        sheet.rings(dots[apart][:_MOST_DOTS], 2.3, Stroke(sheet.theme.ink, opacity=0), fill=sheet.theme.ink)

    def _draw_gradient(self, sheet: Sheet, landscape: Landscape, here: Array) -> None:
        """The arrow shrinks as the ground flattens, and is gone at the top."""
        gradient = landscape.gradient_at(self._here) * (1, -1)
        steepness, usual = np.hypot(*gradient), np.ptp(landscape.heights) / np.ptp(landscape.across)
        length = _LONGEST_ARROW * min(np.sqrt(steepness / max(usual, 1e-300)), 1)
        if length > 12 and landscape.holds(self._here):
            if self._ground:  # the contour through this very place is the one that the arrow leaves at a right angle
                grid, heights = self._ground
                level = float(landscape.height_at(self._here[None])[0])
                for line in contours(grid.xs, grid.ys, heights, (level,))[0]:
                    sheet.line(line, Stroke(sheet.theme.ink, 1.5, opacity=0.6))
            along, stroke = gradient / steepness * sheet.scale, _gradient_stroke(sheet.theme)
            aside = np.array([-along[1], along[0]])
            if length > 30:
                sheet.trace(here + 13 * np.array([along, along + aside, aside]), stroke._replace(width=1.2))
            sheet.arrow(here, here + length * along, stroke)

    def _note(self, sheet: Sheet, landscape: Landscape) -> str:
        if self._study.result is None:
            return _("updating…") if sheet.shows_hints else ""
        notes = [_("higher terms held at their best")] if self.feed.state.settings.degree > 1 else []
        if self._overshoots and self.feed.state.scene.step > _LAST_HOPS:
            notes.append(_("the last {count} steps").format(count=_LAST_HOPS))
        if landscape.sampled:
            notes.append(_("from a sample of {count:,}").format(count=MOST_POINTS))
        return " · ".join(notes)

    def _ask_for_map(self) -> None:
        state, settings = self.feed.state, self.feed.state.settings
        if state.run:
            # The start is left out, so that the map holds still under a drag.
            bearing = settings.l2, settings.raw, settings.features, settings.holdout, settings.seed, settings.generative
            delay = 0.06 if self.landscape else 0  # so that the canvas answers an edit first
            work = partial(_mapped, state.run, state.run.track(), delay)
            self._inputs = state.data, bearing
            # Another rate or optimiser takes another path, which may need less room.
            self._study.ask(
                (self._inputs, settings.learning_rate, settings.optimizer, self._widenings), work, patient=True
            )

    def _trace_path(self) -> None:
        state, landscape = self.feed.state, self.landscape
        run, step = state.run, state.step
        if not (landscape and run and step):
            return
        track = run.track(step.index)
        self._overshoots = _overshoots(run, track)
        if self._study.result:
            self._mapped_inputs = self._inputs
        if self._overshoots:  # its intercept swings too, and placing the steps by their heights would scatter them
            last = (run.recall(index) for index in range(max(step.index - _LAST_HOPS, 0), step.index + 1))
            self._path = np.array([landscape.project(each.logit) for each in last])
            self._here = self._path[-1]
        elif self._mapped_inputs != self._inputs:  # the old map's heights say nothing of this run
            self._path, self._here = landscape.project(track.logits), landscape.project(step.logit)
            return
        else:
            self._place_steps(landscape, run, track, step)
        if self._study.result and not self._dragging and not landscape.holds(self._path):
            self._widen(run, len(track.steps))

    def _place_steps(self, landscape: Landscape, run: Run, track: Track, step: Step) -> None:
        if self._placed_for != (landscape, run):
            self._placed_for, self._placed = (landscape, run), np.empty((0, 2))
        known = len(self._placed)
        thetas = np.vstack([track.logits.centred[known:], step.theta])
        places = landscape.place(Logit(thetas, run.problem.frame), np.append(track.heights[known:], step.height))
        self._placed = np.vstack([self._placed, places[:-1]])
        self._path, self._here = self._placed[: len(track.steps)], places[-1]

    def _widen(self, run: Run, steps: int) -> None:
        """Once for each stretch of a run, since the widest map may still not hold it."""
        if self._widened_for != (run, steps):
            self._widened_for = run, steps
            self._widenings += 1
            self._ask_for_map()

    def _show(self) -> None:
        if self.landscape:
            (left, bottom), (right, top) = self.landscape.low, self.landscape.high
            titles = _("standardised slope w₁"), _("standardised slope w₂")
            if self.landscape.shows_intercept:
                titles = titles[0], _("intercept w₀")
            region = Region(left, right, bottom, top)
            if (units := self.landscape.units) is not None:
                titles = "θ₁", "θ₀" if self.landscape.shows_intercept else "θ₂"
            self.setToolTip("" if self.feed.theme.for_audience else _tip(self.landscape))
            self.set_axes(
                region, titles, self._legend_entries(), equal_axes=True, units=(1, 1) if units is None else tuple(units)
            )
            self._trace_path()
        else:
            self.set_axes(self.region, ticks=((), ()))
        self.redraw(still=True)

    def _legend_entries(self) -> list[Entry]:
        theme = self.feed.theme
        return [
            Entry(_("path, a dot for each step"), theme.logistic._replace(width=1.4)),
            Entry(_("gradient"), _gradient_stroke(theme)),
            Entry(_("equal ℓ − penalty") if self.feed.state.settings.l2 else _("equal ℓ"), Stroke(theme.muted)),
            *(Entry(run_name(pinned.label), stroke) for pinned, stroke in pinned_runs(self.feed)),
        ]

    def _inside(self, sheet: Sheet, slopes: Array) -> Array:
        """What lies beyond the map is marked on its edge."""
        return np.clip(sheet.pixels(slopes), 9, (sheet.width - 9, sheet.height - 9))
