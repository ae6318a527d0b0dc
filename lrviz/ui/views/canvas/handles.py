"""The handles that shift, turn and steepen logistic regression's boundary."""

from collections.abc import Callable

import numpy as np

from lrviz.core.basics import Array, sample_indices
from lrviz.core.model.likelihood import log_likelihood
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.model.moving import Pose, moved, pose_at
from lrviz.core.numerals import glance
from lrviz.core.training.optimum import Status
from lrviz.i18n import _
from lrviz.ui.feed import INSTANT, Feed
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.levels import along
from lrviz.workspace.region import Region

# Lengths are in halves of the canvas's shorter side.
_TURNING_ARM = 0.5
_STEEPENING_ARM = (0.14, 0.6)
_SCORE_AT_ARM = 3.0  # so the steepening handle stands where class 1 is about 95% likely, if that is within reach
_DRAFT_POINTS = 20_000


def screen_frame(region: Region, pixel: Array) -> Frame:
    """Coordinates in which angles are those on screen, with 0 in the middle."""
    size = np.array([region.width, region.height])
    return Frame(np.array([region.left, region.bottom]) + size / 2, pixel * (size / pixel).min() / 2)


class Hold:
    """A model with its three handles: for shifting, turning and steepening, in that order."""

    def __init__(self, logit: Logit, frame: Frame, pose: Pose) -> None:
        self.logit, self.frame, self.pose = logit, frame, pose
        steepness = float(np.hypot(*pose.slope))
        uphill = pose.slope / steepness
        self._sideways = np.array([-uphill[1], uphill[0]])
        if np.abs(pose.pivot + _TURNING_ARM * self._sideways).max() > 0.95:  # the other side has more room
            self._sideways *= -1 if self._sideways @ pose.pivot > 0 else 1
        self._arm = float(np.clip(_SCORE_AT_ARM / steepness, *_STEEPENING_ARM))
        self.handles = pose.pivot + np.array([[0, 0], _TURNING_ARM * self._sideways, self._arm * uphill])

    @classmethod
    def of(cls, logit: Logit, region: Region, pixel: Array, near: Array | None) -> "Hold":
        """Held where the boundary is closest to `near`, or to the middle. With none in sight, an upright line is."""
        frame = screen_frame(region, pixel)
        lines = Grid(region.scaled(0.94, 0.94), 60, 60).level_lines(logit)[0]
        places = np.vstack([np.empty((0, 2)), *(along(frame.locate(line.T).T, 0.004) for line in lines)])
        if len(places):
            wanted = 0 if near is None else (near - frame.centre) / frame.scale
            pose = pose_at(logit, frame, places[np.hypot(*(places - wanted).T).argmin()])
            if pose.slope.any():
                return cls(logit, frame, pose)
        slope = np.array([8.0, 0.0])
        return cls(Logit(np.array([0, *slope]), frame), frame, Pose(np.zeros(2), slope))

    def points(self) -> Array:
        return self.frame.centre + self.handles * self.frame.scale

    def dragged(self, handle: int, shift: Array) -> "Hold":
        """With one handle moved by `shift`, in the data's units."""
        (pivot, slope), shift = self.pose, shift / self.frame.scale
        arm = self.handles[handle] + shift - pivot
        if handle == 0:
            pose, handles = Pose(pivot + shift, slope), self.handles + shift
        elif handle == 1:
            angle = np.angle(complex(*arm) / complex(*self._sideways))
            turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
            pose, handles = Pose(pivot, turn @ slope), pivot + (self.handles - pivot) @ turn.T
        else:
            uphill = slope / np.hypot(*slope)
            length = max(float(arm @ uphill), 0.04)
            pose, handles = (
                Pose(pivot, slope * self._arm / length),
                np.array([*self.handles[:2], pivot + length * uphill]),
            )
        result = Hold(moved(self.logit, self.frame, self.pose, pose), self.frame, pose)
        result.handles = handles  # they stay with the hand until it lets go
        return result


class Handles:
    """Among many points a drag is a `draft`, which reaches the run only when it ends."""

    def __init__(self, feed: Feed, redraw: Callable[[], None]) -> None:
        self._feed, self._redraw = feed, redraw
        self._dragged: Hold | None = None
        self._left: tuple[Array, object] | None = None  # where the last drag left the pivot, and on which data
        self._estimate = 0.0
        self.draft: Logit | None = None

    def hold(self, region: Region, pixel: Array) -> Hold | None:
        state = self._feed.state
        if not (state.shown and state.shows("handles") and state.shows("logistic")):
            return None
        near = self._left[0] if self._left and self._left[1] is state.data.frame else None
        return self._dragged or Hold.of(state.shown, region, pixel, near)

    def drag(self, grabbed: Hold, handle: int, shift: Array) -> None:
        run = self._feed.state.run
        if run is None:
            return
        is_first, self._dragged = self._dragged is None, grabbed.dragged(handle, shift)
        train = run.problem.train
        if len(train) <= INSTANT:
            self._start_from(self._dragged.logit)
            return
        if is_first and self._feed.state.step:
            self._feed.ask.seek(self._feed.state.step.index)
        self.draft, sample = self._dragged.logit, train.take(sample_indices(len(train), _DRAFT_POINTS))
        self._estimate = log_likelihood(self.draft, sample) * len(train) / len(sample)
        self._redraw()

    def release(self) -> None:
        if self._dragged:
            self._left = self._dragged.points()[0], self._feed.state.data.frame
        draft, self.draft, self._dragged = self.draft, None, None
        if draft:
            self._start_from(draft)
        self._redraw()

    def draw(self, sheet: Sheet) -> None:
        hold = self.hold(sheet.region, np.array([sheet.region.width / sheet.width, sheet.region.height / sheet.height]))
        if hold is None:
            return
        theme, pixels = sheet.theme, sheet.pixels(hold.points())
        sheet.label((sheet.width - 8, 8), self._verdict(), theme.ink, anchor=(1, 0), boxed=True)
        sheet.trace(pixels[[1, 0, 2]], Stroke(theme.accent, 1.6, (2, 1.5)))
        sheet.rings(pixels, 9.5, Stroke(theme.paper, 2), fill=theme.accent)
        sheet.rings(pixels, 3, Stroke(theme.paper), fill=theme.paper)
        uphill = (pixels[2] - pixels[0]) / np.hypot(*(pixels[2] - pixels[0]))
        for pixel, name, side in zip(
            pixels, (_("shift"), _("turn"), _("steepen")), (-uphill, -uphill, uphill), strict=True
        ):
            x, y = (0.5 - 0.5 * side / np.abs(side).max()).tolist()
            sheet.label(pixel + 13 * sheet.scale * side, name, theme.ink, anchor=(x, y))

    def _start_from(self, logit: Logit) -> None:
        frame = self._feed.state.data.frame
        self._feed.ask.configure(start=Logit(logit.weights_in(frame, logit.basis), frame))
        self._feed.ask.seek(0)

    def _verdict(self) -> str:
        """With a penalty, the best weights aren't those of the highest ℓ, so the penalty is counted on both sides."""
        state = self._feed.state
        run, step, is_penalised = state.run, state.step, bool(state.settings.l2)
        if not (run and step):
            return ""
        yours = _("your ℓ − penalty = {value}") if is_penalised else _("your ℓ = {value}")
        lines = [yours.format(value=glance(step.height))]
        if self.draft:
            lines = [_("your ℓ ≈ {value}, from a sample").format(value=glance(float(f"{self._estimate:.3g}")))]
        if run.optimum:
            best = _("best ℓ − penalty = {value}") if is_penalised else _("best ℓ = {value}")
            if run.optimum.status is Status.SEPARABLE:
                best = _("ℓ can approach {value}")
            lines.append(best.format(value=glance(run.optimum.ceiling)))
        return "\n".join(lines)
