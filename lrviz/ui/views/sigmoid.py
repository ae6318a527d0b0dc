"""Every point at its score, on the S-curve."""

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent

from lrviz.core.basics import Array, sample_indices
from lrviz.core.model.logit import sigmoid, threshold_score
from lrviz.core.numerals import number
from lrviz.core.training.pointwise import ScoreAxis, along_score
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.callout import draw_callout
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.lettering import Lettering
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.key import class_title
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

_MOST_POINTS = 1000
_REACH = 7.0  # beyond this score the S is within 0.001 of flat
_CHANCE_TICKS = ((0, "0"), (0.5, "0.5"), (1, "1"))


class SigmoidView(Plot):
    interest = NUMBERS | Change.DATA | Change.HOVER

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each point at its score and its label, with its residual to the S-curve."))
        self._rows, self._sample = np.arange(0), feed.state.data
        self._tested = np.zeros(0, dtype=bool)
        self._axis: ScoreAxis | None = None

    @property
    def _reach(self) -> float:
        """The least-squares line is gentler than the S, and needs more room to be seen leaving 0 to 1."""
        return 2 * _REACH if self.feed.state.shows("least_squares") else _REACH

    @property
    def _edge(self) -> float:
        """Where the points beyond are marked."""
        return 0.97 * self._reach

    def refresh(self, change: Change) -> None:
        state, step = self.feed.state, self.feed.state.step
        if Change.DATA in change:
            self._rows = sample_indices(len(state.data), _MOST_POINTS)
            self._sample = state.data.take(self._rows)
        if change != Change.HOVER:
            self._axis = None
            if step:
                self._tested = step.problem.held_out[self._rows]
                self._axis = along_score(step.logit, self._sample, ~self._tested)
            legend = [Entry("h = σ(z)", self.feed.theme.logistic)]
            legend += [Entry(_("least squares"), self._straight())] if state.shows("least_squares") else []
            legend += [Entry(class_title(label, name), label) for label, name in enumerate(state.data.class_names)]
            legend.append(Entry(_("residual y − h"), Stroke(self.feed.theme.classes[1], opacity=0.5)))
            if state.settings.threshold != 0.5:
                name = _("threshold {threshold}").format(threshold=number(state.settings.threshold, 3))
                legend.append(Entry(name, self._threshold_stroke()))
            titles = _("score z = θᵀx"), "h = P(y = 1 | x)"
            beyond = 0.6 if state.shows("least_squares") else 0.13
            self.set_axes(Region(-self._reach, self._reach, -beyond, 1 + beyond), titles, legend, (None, _CHANCE_TICKS))
        self.redraw(still=change != Change.HOVER)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._axis and not self.feed.state.is_pending:
            places = np.column_stack([np.clip(self._axis.scores, -self._edge, self._edge), self._sample.labels])
            distances = np.hypot(*((places - self.point_at(event.position())) / self.pixel_size()).T)
            self.feed.hover(int(self._rows[distances.argmin()]) if distances.min() < 12 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.feed.hover(None)

    def draw_still(self, sheet: Sheet) -> None:
        axis, theme, labels = self._axis, sheet.theme, self._sample.labels
        if self.feed.state.shows("least_squares"):
            self._mark_impossible(sheet)
        sheet.level(0.5, Stroke(theme.rule))
        sheet.line([[0, -1], [0, 2]], Stroke(theme.rule))
        if (threshold := self.feed.state.settings.threshold) != 0.5:
            score = threshold_score(threshold)
            sheet.line([[-self._reach, threshold], [score, threshold], [score, -1]], self._threshold_stroke())
        if axis is None:
            return
        placed, beyond = np.clip(axis.scores, -self._edge, self._edge), np.abs(axis.scores) > self._edge
        points = np.column_stack([placed, labels])
        residuals = np.stack([points, np.column_stack([placed, sigmoid(axis.scores)])], axis=1)
        for label, colour in enumerate(theme.classes):
            pulling = (labels == label) & ~self._tested
            sheet.line(residuals[pulling].reshape(-1, 2), Stroke(colour, opacity=0.5), pairs=True)
        for hollow in (False, True):
            shown = ~beyond & (self._tested == hollow)
            sheet.markers(sheet.pixels(points[shown]), labels[shown], 3.5, hollow=hollow)
        if self._tested.any():
            sheet.label((sheet.width, sheet.height * 0.65), _("Test points are hollow."), theme.muted)
        scores = np.linspace(-self._reach, self._reach, 113)
        if self.feed.state.shows("least_squares"):
            sheet.line(np.column_stack([scores, axis.line[0] + axis.line[1] * scores]), self._straight())
        sheet.line(np.column_stack([scores, sigmoid(scores)]), theme.logistic._replace(width=2.4))
        self._mark_beyond(sheet, points[beyond])
        if len(self._sample) < len(self.feed.state.data):
            sheet.label(
                (sheet.width, sheet.height * 0.75),
                _("{count:,} of the points").format(count=len(self._sample)),
                theme.muted,
            )

    def _mark_impossible(self, sheet: Sheet) -> None:
        """The heights below 0 and above 1, where a straight line goes and the S never does."""
        for edge, end in ((0, sheet.region.bottom), (1, sheet.region.top)):
            corners = [[-self._reach, edge], [self._reach, edge], [self._reach, end], [-self._reach, end]]
            sheet.fill(sheet.pixels(corners), sheet.theme.danger, 0.08)
            sheet.level(edge, Stroke(sheet.theme.muted, opacity=0.5))
            middle = sheet.pixels([self._reach * (0.5 - edge), (edge + 2 * end) / 3])
            sheet.label(middle, _("not a probability"), sheet.theme.danger)

    def _mark_beyond(self, sheet: Sheet, points: Array) -> None:
        """One hollow marker and a count for each class at each edge."""
        for place, count in zip(*np.unique(points, axis=0, return_counts=True), strict=True):
            label, pixel = int(place[1]), sheet.pixels(place)
            sheet.markers(pixel[None], np.array([label], dtype=self._sample.labels.dtype), 4.5, hollow=True)
            text = _("{count:,} more →") if place[0] > 0 else _("← {count:,} more")
            outwards = np.array([0, -7 if label else 7]) * sheet.scale
            sheet.label(pixel + outwards, text.format(count=count), sheet.theme.classes[label], (0.5, label))

    def draw_in_front(self, sheet: Sheet) -> None:
        state, row = self.feed.state, self.feed.pointer.row
        if row is not None and state.step and not sheet.exact:
            point = state.scene.data.points[row]
            score = float(state.step.logit.score(point))
            placed = np.clip(score, -self._edge, self._edge)
            ends = sheet.pixels([[placed, state.scene.data.labels[row]], [placed, float(sigmoid(score))]])
            sheet.trace(ends, Stroke(sheet.theme.ink, 2))
            sheet.rings(ends[0], 8, Stroke(sheet.theme.ink, 1.8))
            lettering = Lettering(sheet)
            lettering.avoid_lines([sheet.pixels([[-self._reach, label], [self._reach, label]]) for label in (0, 1)])
            draw_callout(sheet, state, ends[0], point, lettering, row)

    def _threshold_stroke(self) -> Stroke:
        return Stroke(self.feed.theme.muted, 1.2, (3, 3))

    def _straight(self) -> Stroke:
        return Stroke(self.feed.theme.danger, 2.6)
