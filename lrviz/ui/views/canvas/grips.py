"""What can be dragged on the canvas besides the points: the boundary's handles and the ends of the cut."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.studies.cut import Cut
from lrviz.ui.painting.plot import Plot
from lrviz.ui.views.canvas.handles import Handles
from lrviz.ui.views.cut import END_RADIUS, cut_of, shows_cut
from lrviz.workspace import editing

_SHORTEST_CUT = 12  # pixels


class Grip(NamedTuple):
    point: Array
    drag: Callable[[Array], None]  # by so much since the press, in the data's units
    put_back: Callable[[], None] | None = None


def grip_at(canvas: Plot, handles: Handles | None, point: Array) -> Grip | None:
    state, pixel, grips = canvas.feed.state, canvas.pixel_size(), []
    if handles and (hold := handles.hold(canvas.region, pixel)):
        grips += [Grip(place, partial(handles.drag, hold, handle)) for handle, place in enumerate(hold.points())]
    if shows_cut(state) and (cut := cut_of(state)):
        put_back = partial(canvas.feed.do, editing.show, cut=None)
        grips += [Grip(cut.points(end), partial(_drag_end, canvas, cut, end), put_back) for end in (0, 1)]
    distances = [np.hypot(*(grip.point - point) / pixel) for grip in grips]
    if grips and min(distances) <= (END_RADIUS + 3) * canvas.theme.scale:
        return grips[int(np.argmin(distances))]
    return None


def _drag_end(canvas: Plot, cut: Cut, end: int, shift: Array) -> None:
    ends = cut.points([0, 1])
    ends[end] += shift
    if np.hypot(*(ends[1] - ends[0]) / canvas.pixel_size()) >= _SHORTEST_CUT:
        canvas.feed.do(editing.show, cut=tuple(map(tuple, ends.tolist())))
