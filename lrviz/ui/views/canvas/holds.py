"""Where the handles stand on a model, and what a drag of each makes of it."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import Frame, Logit, threshold_score
from lrviz.core.model.moving import Pose, moved, pose_at, raised
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.painting.lettering import along
from lrviz.workspace.region import Region

# Lengths are in halves of the canvas's shorter side.
_TURNING_ARM = 0.5
_STEEPENING_ARM = (0.14, 0.6)
_SCORE_AT_ARM = 3.0  # so the steepening handle stands where class 1 is about 95% likely, if that is within reach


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


class CurveHold(NamedTuple):
    """A model of one feature with its two handles on the S-curve: for shifting and for steepening."""

    logit: Logit
    frame: Frame  # in which the canvas runs from −1 to 1
    pose: Pose
    arm: float  # from the first handle across to the second
    threshold: float

    @classmethod
    def of(cls, logit: Logit, region: Region, threshold: float, near: Array | None) -> "CurveHold":
        """Held at the boundary closest to `near`, or to the middle. With none in sight, a rising curve is."""
        frame = Frame(np.array([region.left + region.width / 2]), np.array([region.width / 2]))
        lines = Grid(region.scaled(0.94, 1), 400, 2).level_lines(logit)[0]
        wanted = frame.centre[0] if near is None else near[0]
        crossings = sorted((line[0, :1] for line in lines), key=lambda crossing: abs(crossing[0] - wanted))
        pose = pose_at(logit, frame, (crossings[0] - frame.centre) / frame.scale) if crossings else None
        if pose is None or not pose.slope.any():
            logit, pose = Logit(np.array([0, 8.0]), frame), Pose(np.zeros(1), np.array([8.0]))
        arm = float(np.copysign(np.clip(2 / abs(pose.slope[0]), 0.04, 0.6), pose.slope[0]))
        return cls(logit, frame, pose, arm if abs(pose.pivot[0] + arm) < 0.97 else -arm, threshold)

    def points(self) -> Array:
        values = self.frame.centre + (self.pose.pivot + np.array([[0], [self.arm]])) * self.frame.scale
        return np.column_stack([values, raised(self.logit, threshold_score(self.threshold)).probability(values)])

    def dragged(self, handle: int, shift: Array) -> "CurveHold":
        """Only across counts. The second handle, taken past the first, makes a rising curve fall."""
        (pivot, slope), arm, across = self.pose, self.arm, float(shift[0] / self.frame.scale[0])
        if handle == 0:
            pose = Pose(pivot + across, slope)
        else:
            arm = float(np.copysign(max(abs(arm + across), 0.005), arm + across))
            pose = Pose(pivot, slope * self.arm / arm)
        return self._replace(logit=moved(self.logit, self.frame, self.pose, pose), pose=pose, arm=arm)
