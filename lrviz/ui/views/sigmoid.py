"""Every point at its score, on the S-curve."""

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QMouseEvent

from lrviz.core.basics import sample_indices
from lrviz.core.model.logit import sigmoid
from lrviz.core.training.pointwise import ScoreAxis, along_score
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.callout import draw_callout
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

_MOST_POINTS = 1000
_CHANCE_TICKS = ((0, "0"), (0.5, "0.5"), (1, "1"))


class SigmoidView(Plot):
    interest = NUMBERS | Change.DATA | Change.HOVER

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each point at its score and its label, with its residual to the S-curve."))
        self._rows, self._sample = np.arange(0), feed.state.data
        self._axis: ScoreAxis | None = None

    def refresh(self, change: Change) -> None:
        state, run, step = self.feed.state, self.feed.state.run, self.feed.state.step
        if Change.DATA in change:
            self._rows = sample_indices(len(state.data), _MOST_POINTS)
            self._sample = state.data.take(self._rows)
        if change != Change.HOVER:
            self._axis = along_score(step.logit, run.problem.generative.logit, self._sample) if run and step else None
            farthest = np.abs(self._axis.scores).max() if self._axis else 0
            reach = 6 * 1.5 ** np.ceil(np.log(max(farthest * 1.05 / 6, 1)) / np.log(1.5))  # so the axis seldom moves
            legend = [Entry(_("logistic"), self.feed.theme.logistic)]
            legend += [Entry(_(fit.variant.name), self.feed.theme.generative)] if (fit := state.generative) else []
            legend += [Entry(_("least squares"), self._straight())] if state.shows("least_squares") else []
            legend += [Entry(_("class {label}").format(label=label), label) for label in (0, 1)]
            legend.append(Entry(_("residual y − h"), Stroke(self.feed.theme.classes[1], opacity=0.5)))
            self.frame(
                Region(-reach, reach, -0.13, 1.13), (_("score θᵀx"), _("P(class 1)")), legend, (None, _CHANCE_TICKS)
            )
        self.redraw(still=change != Change.HOVER)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._axis:
            places = np.column_stack([self._axis.scores, self._sample.labels])
            distances = np.hypot(*((places - self.point_at(event.position())) / self.pixel_size()).T)
            self.feed.hover(int(self._rows[distances.argmin()]) if distances.min() < 12 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self.feed.hover(None)

    def draw_still(self, sheet: Sheet) -> None:
        axis, theme, labels = self._axis, sheet.theme, self._sample.labels
        sheet.level(0.5, Stroke(theme.rule))
        sheet.line([[0, -1], [0, 2]], Stroke(theme.rule))
        if axis is None:
            return
        points = np.column_stack([axis.scores, labels])
        residuals = np.stack([points, np.column_stack([axis.scores, sigmoid(axis.scores)])], axis=1)
        for label, colour in enumerate(theme.classes):
            sheet.line(residuals[labels == label].reshape(-1, 2), Stroke(colour, opacity=0.5), pairs=True)
        sheet.markers(sheet.pixels(points), labels, 3.5)
        scores = np.union1d(np.linspace(*sheet.region[:2], 90), np.linspace(-6, 6, 49))
        if self.feed.state.shows("least_squares"):
            sheet.line(np.column_stack([scores, axis.labels[0] + axis.labels[1] * scores]), self._straight())
        sheet.line(np.column_stack([scores, sigmoid(scores)]), theme.logistic._replace(width=2.4))
        if self.feed.state.generative:
            chances = sigmoid(axis.other_model[0] + axis.other_model[1] * scores)
            sheet.line(np.column_stack([scores, chances]), theme.generative._replace(width=2.2))
        if len(self._sample) < len(self.feed.state.data):
            sheet.label(
                (sheet.width, sheet.height * 0.75),
                _("{count:,} of the points").format(count=len(self._sample)),
                theme.muted,
            )

    def draw_in_front(self, sheet: Sheet) -> None:
        state, row = self.feed.state, self.feed.pointer.row
        if row is not None and state.step and not sheet.exact:
            point = state.data.points[row]
            score = float(state.step.logit.score(point))
            ends = sheet.pixels([[score, state.data.labels[row]], [score, float(sigmoid(score))]])
            sheet.trace(ends, Stroke(sheet.theme.ink, 2))
            sheet.rings(ends[0], 8, Stroke(sheet.theme.ink, 1.8))
            draw_callout(sheet, state, ends[0], point)

    def _straight(self) -> Stroke:
        return Stroke(self.feed.theme.danger, 2)
