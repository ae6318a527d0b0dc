"""Both prior-weighted bells along the cut and, under them, class 1's share of their sum."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QMouseEvent

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import threshold_score
from lrviz.core.numerals import chance, number, round_ticks
from lrviz.core.studies.cut import Bells, Cut
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.painting.lettering import Lettering, Phrase, size_of, write
from lrviz.ui.painting.plot import Plot, Ticks
from lrviz.ui.painting.sheet import Sheet, translucent
from lrviz.ui.theme import Stroke
from lrviz.ui.views.cut import cut_of, marked_place
from lrviz.ui.views.places import on_canvas
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region

# Both panels share one vertical axis: the share runs from 0 to 1, and the bells stand above it.
FLOOR, TOP = 1.37, 3.15
_PEAK = 2.85  # of the higher bell, under the heading
_TOP_WITHOUT_BELLS = 1.14
_END_TICKS = ((0, "A"), (1, "B"))
_BELL_NAMES = ("(1 − π) p(x | y = 0)", "π p(x | y = 1)")
_MOVING = Change.STEP | Change.GLIDE | Change.HOVER
_BAR = 5  # pixels wide


def _axis_ticks(cut: Cut) -> Ticks:
    """Round values of the only feature, each at its place on the cut."""
    start, length = float(cut.start[0]), float(cut.end[0] - cut.start[0])
    low, high = sorted((start, start + length))
    return [((value - start) / length, text) for value, text in round_ticks(low, high, 7)]


class BellsPlot(Plot):
    interest = NUMBERS | _MOVING | Change.DATA | Change.OVERLAY | Change.HISTORY

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each class's bell along the cut from A to B, and class 1's share of their sum."))
        self.setObjectName("bells-plot")
        self._cut: Cut | None = None
        self._bells: Bells | None = None
        self._places = np.linspace(0, 1, 161)
        self._settings = feed.state.settings
        self._resting_prior = feed.state.settings.prior
        self._log_peak = 0.0  # the height that reaches `_PEAK`

    def refresh(self, change: Change) -> None:
        earlier, self._settings = self._settings, self.feed.state.settings
        if replace(earlier, start=self._settings.start) == self._settings:  # no bell moves with the logistic line
            change &= ~(Change.SETTINGS | Change.RUN)
        if not self.feed.state.drag:
            self._resting_prior = self._settings.prior
        if change & ~_MOVING:
            fit, cut = self.feed.state.generative, cut_of(self.feed.state)
            self._cut, self._bells = cut, cut.bells(fit.gaussians) if cut and fit else None
            if self._bells:
                self._places = self._bells.places()
                # Under a dragged prior the scale holds still, even if a bell outgrows the picture until the release.
                own = self._own_prior()
                priors = own, self._resting_prior or own
                self._log_peak = max(self._bells.log_heights(self._places, prior).max() for prior in priors)
            region = Region(-0.012, 1.012, -0.04, TOP if self._bells else _TOP_WITHOUT_BELLS)
            shares = [(level, number(level, 3)) for level in (0, self.feed.state.settings.threshold, 1)]
            if cut and len(cut.start) == 1:
                self.set_axes(region, (self.feed.state.data.feature_titles[0], ""), ticks=(_axis_ticks(cut), shares))
            elif self.feed.state.data.is_wide:
                self.set_axes(region, (_("along the line through both means"), ""), ticks=((), shares))
            else:
                self.set_axes(region, ticks=(_END_TICKS, shares))
        self.redraw(still=bool(change & ~_MOVING))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._cut and self.contains(event.position()):
            point = self._cut.points(np.clip(self.point_at(event.position())[0], 0, 1))
            self.feed.hover(None, on_canvas(point.tolist()))
        else:
            self.feed.hover(None)

    def leaveEvent(self, event: QEvent) -> None:
        self.feed.hover(None)

    def draw_still(self, sheet: Sheet) -> None:
        fit, cut, theme = self.feed.state.generative, self._cut, sheet.theme
        for level in (0, 0.5, 1):
            sheet.line([[0, level], [1, level]], Stroke(theme.rule))
        if (threshold := self.feed.state.settings.threshold) != 0.5:
            sheet.line([[0, threshold], [1, threshold]], Stroke(theme.muted, 1.2, (3, 3)))
        if not (fit and cut and self._bells):
            return
        shares = fit.logit.probability(cut.points(self._places))
        # The panel is the bells' sum stretched to a height of 1: class 1's part below the S, and class 0's above it.
        for colour, edge in zip(theme.classes, (1, 0), strict=True):
            sheet.fill(np.vstack([self._curve(sheet, shares), sheet.pixels([[1, edge], [0, edge]])]), colour, 0.13)
        self._draw_unchanged_bells(sheet, self._bells)
        self._draw_bells(sheet, self._bells, fit)
        self._name_means(sheet, self._bells, float(fit.gaussians.prior))
        odds = fit.logit.score(cut.points(self._places)) - threshold_score(threshold)
        for before in np.flatnonzero((odds[:-1] < 0) != (odds[1:] < 0)):  # the generative boundary
            share_of_gap = odds[before] / (odds[before] - odds[before + 1])
            place = float(np.interp(share_of_gap, (0, 1), self._places[before : before + 2]))
            height = self._lifted(self._bells, place, float(fit.gaussians.prior)).min()
            guide = Stroke(theme.generative.colour, 1.2, (1.5, 2.5), 0.8)
            sheet.line([[place, 0], [place, 1], [place, FLOOR], [place, height]], guide, pairs=True)
            sheet.rings(sheet.pixels([place, height]), 3, Stroke(theme.generative.colour, 1.5), fill=theme.paper)

    def draw_in_front(self, sheet: Sheet) -> None:
        state, cut, theme = self.feed.state, self._cut, sheet.theme
        if cut is None:
            sheet.label(
                (sheet.width / 2, sheet.height / 3), _("Add points of both classes to see their bells."), theme.muted
            )
            return
        points, levels = cut.points(self._places), (0.2, 0.85, 0.5)  # near which each curve is named
        curves = [
            (fit.name, theme.stroke(fit.key), fit.drawn, level)
            for fit, level in zip(state.fits(), levels, strict=False)
        ]
        place = marked_place(self.feed, cut, with_pointer=not sheet.exact)
        self._write_heading(sheet, cut, place)
        if place is not None:
            self._draw_heights(sheet, cut, place)
        shares = [logit.probability(points) for name, stroke, logit, level in curves]
        lines = [self._curve(sheet, each) for each in shares]
        for (_name, stroke, _logit, _level), line in zip(curves, lines, strict=True):
            sheet.trace(line, stroke._replace(width=2.6))
        if not curves:
            return
        bar = [] if place is None else [sheet.pixels(np.linspace([place, 0], [place, 1], 40))]
        room = QRectF(QPointF(*sheet.pixels([0.01, 1])), QPointF(*sheet.pixels([0.99, 0])))
        lettering = Lettering(sheet, room)
        lettering.avoid_lines(lines + bar)
        for (name, stroke, logit, level), share, line in zip(curves, shares, lines, strict=True):
            text, distances = name, np.abs(share - level)
            if place is not None:
                value = float(logit.probability(cut.points(place)))
                sheet.rings(sheet.pixels([place, value]), 5, Stroke(theme.paper, 1.6), fill=stroke.colour)
                text, distances = f"{name} {chance(value)}", np.abs(self._places - place)
            spots = line[::3][np.argsort(distances[::3])[:24]]
            lettering.name(text, stroke.colour, spots)

    def _curve(self, sheet: Sheet, heights: Array) -> Array:
        return sheet.pixels(np.column_stack([self._places, heights]))

    def _own_prior(self) -> float:
        """That of the data, whatever the user has chosen."""
        run = self.feed.state.run
        return run.problem.train.class_counts[1] / len(run.problem.train) if run else 0.5

    def _lifted(self, bells: Bells, places: ArrayLike, prior: float) -> Array:
        """Both bells' heights on the plot's axis."""
        return FLOOR + (_PEAK - FLOOR) * np.exp(np.minimum(bells.log_heights(places, prior) - self._log_peak, 5))

    def _draw_bells(self, sheet: Sheet, bells: Bells, fit: GenerativeFit) -> None:
        theme, floor = sheet.theme, sheet.pixels([[1, FLOOR], [0, FLOOR]])
        outlines = [
            self._curve(sheet, each) for each in self._lifted(bells, self._places, float(fit.gaussians.prior)).T
        ]
        for outline, colour in zip(outlines, theme.classes, strict=True):
            wash = QLinearGradient(0, outline[:, 1].min() - 1, 0, floor[0, 1])
            wash.setColorAt(0, translucent(colour, 0.46))
            wash.setColorAt(1, translucent(colour, 0.13))
            sheet.painter.fillPath(pg.arrayToQPath(*np.vstack([outline, floor]).T), wash)
        sheet.trace(floor, Stroke(theme.rule))
        for outline, colour in zip(outlines, theme.classes, strict=True):
            sheet.trace(outline, Stroke(colour, 2.4))
        title = _("Each class's bell, times its prior (π = {prior})").format(
            prior=number(float(fit.gaussians.prior), 3)
        )
        heading = write(sheet, QPointF(floor[1, 0], 0), [(title, theme.muted)])
        room = QRectF(QPointF(floor[1, 0], 0), QPointF(*floor[0]))
        lettering = Lettering(sheet, room)
        lettering.avoid_lines(outlines)
        lettering.avoid_box(heading)
        for label, (outline, colour) in enumerate(zip(outlines, theme.classes, strict=True)):
            outwards = 1 if (bells.centres[label], label) > (bells.centres[1 - label], 1 - label) else -1
            spots = outline[np.argsort(outline[:, 1])[:90:3]]
            lettering.name(_BELL_NAMES[label], colour, spots, ((outwards, -1), (0, -1), (-outwards, -1)))

    def _draw_unchanged_bells(self, sheet: Sheet, bells: Bells) -> None:
        """With a prior of one's own, faint outlines show where the data's own prior left the bells."""
        if self.feed.state.settings.prior is not None:
            heights = self._lifted(bells, self._places, self._own_prior())
            for each, colour in zip(heights.T, sheet.theme.classes, strict=True):
                sheet.trace(self._curve(sheet, each), Stroke(colour, 1.2, (3, 3), 0.5))

    def _name_means(self, sheet: Sheet, bells: Bells, prior: float) -> None:
        """Only on the default cut do the bells peak at the means."""
        if self.feed.state.display.cut is None and np.ptp(bells.centres) > 0.06:
            heights = self._lifted(bells, bells.centres, prior)
            for label, (centre, name) in enumerate(zip(bells.centres, ("μ₀", "μ₁"), strict=True)):
                phrase = [(name, sheet.theme.classes[label])]
                (x, floor), size = sheet.pixels([centre, FLOOR]), size_of(sheet, phrase)
                peak, other = (sheet.pixels([centre, heights[label, k]])[1] for k in (label, 1 - label))
                rise = size.height() + 5 * sheet.scale
                top = (other if other > floor - rise else floor) - rise  # clear of the other bell's tail
                if peak < top:  # a low bell's outline would strike the name through
                    write(sheet, QPointF(x - size.width() / 2, top), phrase)

    def _draw_heights(self, sheet: Sheet, cut: Cut, place: float) -> None:
        """The two heights as bars side by side, and under them the same bars stacked and stretched to 1."""
        theme, fit = sheet.theme, self.feed.state.generative
        if not (fit and self._bells):
            sheet.line([[place, 0], [place, 1]], Stroke(theme.muted))
            return
        heights = self._lifted(self._bells, place, float(fit.gaussians.prior))
        share = float(fit.logit.probability(cut.points(place)))
        for label, colour in enumerate(theme.classes):
            aside = np.array([(label - 0.5) * _BAR * sheet.scale, 0])
            sheet.trace(sheet.pixels([[place, FLOOR], [place, heights[label]]]) + aside, Stroke(colour, _BAR))
            sheet.line([[place, 1 - label], [place, share]], Stroke(colour, _BAR))

    def _write_heading(self, sheet: Sheet, cut: Cut, place: float | None) -> None:
        """The lower panel's title and, as far as there is room, the share worked out at the marked place."""
        title = _("Class 1's share of their sum") if self._bells else _("P(y = 1 | x) along the cut")
        worked = [] if place is None else self._worked_share(sheet, cut, place)
        if self._bells and not worked:
            title = _("Class 1's share of their sum is P(y = 1 | x)")
        heading: Phrase = [(title, sheet.theme.muted)]
        (left, base), size = sheet.pixels([0, 1]), size_of(sheet, heading)
        top, start = base - size.height() - 3 * sheet.scale, sheet.width - left - size_of(sheet, worked, True).width()
        for wording in (heading, [(_("Class 1's share"), sheet.theme.muted)]):
            if not worked or left + size_of(sheet, wording).width() + 8 < start:
                write(sheet, QPointF(left, top), wording)
                break
        write(sheet, QPointF(max(start, 0), top), worked, bold=True)

    def _worked_share(self, sheet: Sheet, cut: Cut, place: float) -> Phrase:
        fit, theme = self.feed.state.generative, sheet.theme
        if not (fit and self._bells):
            return []
        heights = np.exp(self._bells.log_heights(place, float(fit.gaussians.prior)))
        if not heights.any():  # both are too small to write
            return []
        zero, one = ((number(height, 3), colour) for height, colour in zip(heights, theme.classes, strict=True))
        share = chance(float(fit.logit.probability(cut.points(place))))
        equals = ") " if share[0] in "<>" else ") = "
        ink = theme.muted
        return [one, (" / (", ink), one, (" + ", ink), zero, (equals, ink), (share, theme.generative.colour)]
