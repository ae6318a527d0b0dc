"""The handles that shift, turn and steepen logistic regression's boundary."""

from collections.abc import Callable

import numpy as np

from lrviz.core.basics import Array, sample_indices
from lrviz.core.model.likelihood import log_likelihood
from lrviz.core.model.logit import Logit, threshold_score
from lrviz.core.model.moving import raised
from lrviz.core.numerals import glance
from lrviz.core.training.optimum import Status
from lrviz.i18n import _
from lrviz.ui.feed import INSTANT, Feed
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.holds import CurveHold, Hold
from lrviz.workspace import running
from lrviz.workspace.region import Region

_PREVIEW_POINTS = 20_000


class Handles:
    """Among many points a drag is a `preview`, which reaches the run only when it ends."""

    def __init__(self, feed: Feed, redraw: Callable[[], None]) -> None:
        self._feed, self._redraw = feed, redraw
        self._dragged: Hold | CurveHold | None = None
        self._left: tuple[Array, object] | None = None  # where the last drag left the pivot, and on which data
        self._estimate = 0.0
        self.preview: Logit | None = None

    def hold(self, region: Region, pixel: Array) -> Hold | CurveHold | None:
        state = self._feed.state
        if not (state.logistic and state.shows("handles")):
            return None
        near = self._left[0] if self._left and self._left[1] is state.data.frame else None
        threshold = state.settings.threshold
        lowered = raised(state.logistic, -threshold_score(threshold))  # a hold has its boundary where the score is 0
        if lowered.features == 1:
            return self._dragged or CurveHold.of(lowered, region, threshold, near)
        return self._dragged or Hold.of(lowered, region, pixel, near)

    def drag(self, grabbed: Hold | CurveHold, handle: int, shift: Array) -> None:
        run = self._feed.state.run
        if run is None:
            return
        is_first, self._dragged = self._dragged is None, grabbed.dragged(handle, shift)
        train = run.problem.train
        logit = raised(self._dragged.logit, threshold_score(run.settings.threshold))
        if len(train) <= INSTANT:
            self._start_from(logit)
            return
        if is_first and self._feed.state.step:
            self._feed.do(running.seek, self._feed.state.step.index)
        self.preview, sample = logit, train.take(sample_indices(len(train), _PREVIEW_POINTS))
        self._estimate = log_likelihood(self.preview, sample) * len(train) / len(sample)
        self._redraw()

    def release(self) -> None:
        if self._dragged:
            self._left = self._dragged.points()[0], self._feed.state.data.frame
        preview, self.preview, self._dragged = self.preview, None, None
        if preview:
            self._start_from(preview)
        self._redraw()

    def draw(self, sheet: Sheet) -> None:
        hold = self.hold(sheet.region, np.array([sheet.region.width / sheet.width, sheet.region.height / sheet.height]))
        if hold is None:
            return
        theme, pixels = sheet.theme, sheet.pixels(hold.points())
        sheet.label((sheet.width - 8, 8), self._verdict(), theme.ink, anchor=(1, 0), boxed=True)
        for arm in pixels[1:]:
            sheet.trace(np.array([pixels[0], arm]), Stroke(theme.accent, 1.6, (2, 1.5)))
        sheet.rings(pixels, 9.5, Stroke(theme.paper, 2), fill=theme.accent)
        sheet.rings(pixels, 3, Stroke(theme.paper), fill=theme.paper)
        uphill = (pixels[-1] - pixels[0]) / np.hypot(*(pixels[-1] - pixels[0]))
        names = [(_("shift"), -uphill), (_("turn"), -uphill), (_("steepen"), uphill)]
        if isinstance(hold, CurveHold):  # beside the curve, which the handles stand on
            aside = np.array([np.copysign(1, uphill[0]), 0.6])
            names = [(_("shift"), aside), (_("steepen"), aside)]
        for pixel, (name, side) in zip(pixels, names, strict=True):
            x, y = (0.5 - 0.5 * side / np.abs(side).max()).tolist()
            sheet.label(pixel + 13 * sheet.scale * side, name, theme.ink, anchor=(x, y))

    def _start_from(self, logit: Logit) -> None:
        frame = self._feed.state.data.frame
        self._feed.do(running.configure, start=Logit(logit.weights_in(frame, logit.basis), frame))
        self._feed.do(running.seek, 0)

    def _verdict(self) -> str:
        """With a penalty, the best weights aren't those of the highest ℓ, so the penalty is counted on both sides."""
        state = self._feed.state
        run, step, is_penalised = state.run, state.step, bool(state.settings.l2)
        if not (run and step):
            return ""
        yours = _("your ℓ − penalty = {value}") if is_penalised else _("your ℓ = {value}")
        lines = [yours.format(value=glance(step.height))]
        if self.preview:
            lines = [_("your ℓ ≈ {value}, from a sample").format(value=glance(float(f"{self._estimate:.3g}")))]
        if run.optimum:
            best = _("best ℓ − penalty = {value}") if is_penalised else _("best ℓ = {value}")
            if run.optimum.status is Status.SEPARABLE:
                best = _("ℓ can approach {value}")
            lines.append(best.format(value=glance(run.optimum.ceiling)))
        return "\n".join(lines)
