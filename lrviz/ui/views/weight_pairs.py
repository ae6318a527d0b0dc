"""One model's standardised weights against the other's, for more features than curves could tell apart."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from lrviz.core.basics import Array
from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Frame, Logit
from lrviz.explain.captions import what_is_missing
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.legend import Entry, Rings
from lrviz.ui.painting.lettering import Lettering, size_of, write
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke, Theme
from lrviz.ui.views.versus import diagonal, diagonal_stroke, kept_inside, region_for
from lrviz.workspace.changes import NUMBERS, Change

_MOST_NAMED = 5
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -0.6), (-1, 0.6), (1, 0.6), (-1, -0.6), (1, -1), (-1, 1))


def _gap_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.accent, 2.4, opacity=0.35)


class WeightPairs(Plot):
    """A standardised weight is the change in the log-odds over one standard deviation, at the mean of the points."""

    interest = NUMBERS | Change.GLIDE

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each feature's standardised weight in one model against that in the other."))
        self._frame = Frame.plain()
        self._across = self._final = np.zeros(0)
        self.named: list[int] = []  # the features whose weights differ most at the optimum

    def refresh(self, change: Change) -> None:
        state, theme = self.feed.state, self.feed.theme
        if not (state.run and state.generative and state.logistic):
            self.named = []
            self.set_axes(self.region, ticks=((), ()))
        elif change & ~(Change.STEP | Change.GLIDE) or not self.named:
            train = state.run.problem.train
            self._frame = Frame(train.columns.mean(axis=1), np.where(train.constant, 1, train.columns.std(axis=1)))
            self._across = self._standardised(state.generative.logit)
            farthest = max(3 * np.abs(self._across).max(), 5)  # separable points have no finite optimum
            self._final = np.clip(self._standardised(state.run.solve().logit), -farthest, farthest)
            self.named = np.argsort(-np.abs(self._final - self._across), kind="stable")[:_MOST_NAMED].tolist()
            across = _("{model}'s standardised weight").format(model=_(state.generative.variant.name))
            legend = [
                Entry(_("a feature"), Rings((theme.muted,))),
                Entry(_("the largest gaps"), _gap_stroke(theme)),
                Entry(_("equal weights"), diagonal_stroke(theme)),
            ]
            self.set_axes(region_for(self._across, self._final), (across, _("logistic weight")), legend)
        self.redraw()

    def draw_in_front(self, sheet: Sheet) -> None:
        state, theme = self.feed.state, sheet.theme
        if not (self.named and state.logistic):
            reason = _("Show both models to compare their weights.") if state.run else what_is_missing(state.data)
            sheet.label((sheet.width / 2, sheet.height / 2), reason, theme.muted)
            return
        left, right, bottom, top = sheet.region
        sheet.line([[left, 0], [right, 0], [0, bottom], [0, top]], Stroke(theme.rule), pairs=True)
        sheet.trace(diagonal(sheet), diagonal_stroke(theme))
        pixels, feet, final = (
            sheet.pixels(kept_inside(sheet.region, np.column_stack([self._across, up])))
            for up in (self._standardised(state.logistic), self._across, self._final)
        )
        gaps = np.stack([pixels, feet], axis=1)[self.named]
        sheet.trace(gaps.reshape(-1, 2), _gap_stroke(theme), pairs=True)
        sheet.rings(np.delete(pixels, self.named, axis=0), 3.5, Stroke(theme.muted, 1.5), fill=theme.paper)
        sheet.rings(pixels[self.named], 5, Stroke(theme.paper), fill=theme.accent)
        lettering, metrics = Lettering(sheet), QFontMetricsF(plot_font(sheet.scale))
        lettering.avoid(final, 4)
        for feature in self.named:  # each name keeps the side that is clear at the end, so that none jumps about
            title = metrics.elidedText(
                state.data.feature_titles[feature], Qt.TextElideMode.ElideMiddle, sheet.width / 3
            )
            phrase = [(title, theme.accent)]
            box = lettering.beside(size_of(sheet, phrase), final[feature], _SIDES, gap=8)
            write(sheet, box.translated(*pixels[feature] - final[feature]).topLeft(), phrase)

    def _standardised(self, logit: Logit) -> Array:
        return np.nan_to_num(logit.weights_in(self._frame, Basis(logit.features, 1))[1:])
