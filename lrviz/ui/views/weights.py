"""Each weight, and the length of them all, by step."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.numerals import number, subscript
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.curve import Curve
from lrviz.ui.painting.legend import Entry, Rings
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.step_axes import STEP_TICKS, last_step_shown, steady_range
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

_MOST_NAMED = 6  # of more weights, only the largest get a colour and a name
_MOST_VERTICES = 1200  # of all the curves together, so that a long run draws as fast as a short one
_LINE = 17  # pixels between names


class _End(NamedTuple):
    name: str
    value: float
    colour: str
    generative: float | None


def _spread(heights: Array, gap: float, room: float) -> Array:
    """Ascending pixel heights, moved until they are `gap` apart and within the room."""
    steps = gap * np.arange(len(heights))
    pushed = np.maximum.accumulate(np.maximum(heights - steps, gap / 2 + 2))
    return np.minimum(pushed, room - gap / 2 - 2 - steps[-1]) + steps


class WeightsView(Plot):
    interest = NUMBERS

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each weight and the length of θ, by step."))
        self._curves: list[Curve] = []
        self._step = self._last = 0.0  # on the logarithmic axis
        self.ends: list[_End] = []

    def refresh(self, change: Change) -> None:
        state, run, step = self.feed.state, self.feed.state.run, self.feed.state.step
        self.ends, self._last, extremes, legend = [], float(np.log1p(100)), [0.0], []
        for curve in self._curves:
            curve.hide()
        if run and step:
            track = run.track(step.index)
            steps = np.log1p(np.append(track.steps, step.index))
            weights = np.vstack([track.logits.weights, step.logit.weights])
            marks = None
            # A model with other terms has no weights to compare.
            if (fit := state.generative) and fit.logit.basis.degree <= run.problem.basis.degree:
                marks = np.pad(fit.logit.weights, (0, weights.shape[1] - len(fit.logit.weights)))
                legend.append(Entry(_(fit.variant.name), Rings((self.feed.theme.generative.colour,))))
            self._step, self._last = steps[-1], float(np.log1p(last_step_shown(run, step.index)))
            extremes += self._show_curves(steps, weights, marks)
        bottom, top = steady_range(min(extremes), max(extremes), margin=0.06) if any(extremes) else (-1, 1)
        ticks = [tick for tick in STEP_TICKS if tick[0] <= self._last + 1e-9]
        region = Region(-0.03 * self._last, 1.44 * self._last, bottom, top)
        self.set_axes(region, (_("step"), _("weight")), legend, (ticks, None))
        self.redraw()

    def _show_curves(self, steps: Array, weights: Array, marks: Array | None) -> list[float]:
        """Returns the values that the axis must hold."""
        theme, count = self.feed.theme, weights.shape[1]
        values = np.column_stack([weights, np.hypot.reduce(weights, axis=1)])
        targets = [None] * (count + 1) if marks is None else [*marks.tolist(), float(np.hypot.reduce(marks))]
        names = [*(f"θ{subscript(term)}" for term in range(count)), "‖θ‖"]
        named = np.sort(np.argsort(-np.abs(weights[-1]), kind="stable")[:_MOST_NAMED]).tolist()
        colours = (*theme.pins[:3], theme.truth.colour, theme.accent, theme.danger)
        strokes = {term: Stroke(colour, 2) for term, colour in zip(named, colours, strict=False)}
        strokes[count] = Stroke(theme.ink, 2.6)
        rows = np.unique(np.geomspace(1, len(steps), max(_MOST_VERTICES // (count + 1), 40)).round().astype(int)) - 1
        self._curves += [Curve(self) for _term in range(len(self._curves), count + 1)]
        for term, curve in enumerate(self._curves[: count + 1]):
            stroke = strokes.get(term, Stroke(theme.muted, opacity=0.35))
            curve.show_line(steps[rows], values[rows, term], stroke)
            if term in strokes:
                self.ends.append(_End(names[term], float(values[-1, term]), stroke.colour, targets[term]))
        return [values.min(), values.max(), *(end.generative or 0.0 for end in self.ends)]

    def draw_in_front(self, sheet: Sheet) -> None:
        theme = sheet.theme
        sheet.line([[0.0, 0.0], [self._last, 0.0]], Stroke(theme.muted, opacity=0.3))
        if not self.ends:
            return
        ends = sorted(self.ends, key=lambda end: -end.value)
        tips = sheet.pixels([(self._step, end.value) for end in ends])
        heights = _spread(tips[:, 1], _LINE * sheet.scale, sheet.height)
        for end in ends:
            if end.generative is not None:
                mark = sheet.pixels((sheet.region.right, end.generative)) - (9 * sheet.scale, 0)
                sheet.rings(mark, 6, theme.generative.faded(1, 1.6))
                sheet.rings(mark, 2, Stroke(end.colour), fill=end.colour)
        for end, tip, height in zip(ends, tips, heights, strict=True):
            sheet.rings(tip, 3.5, Stroke(theme.paper), fill=end.colour)
            text = f"{end.name} = {number(end.value, 3)}"
            sheet.label((tip[0] + 9 * sheet.scale, height), text, end.colour, anchor=(0, 0.5))
