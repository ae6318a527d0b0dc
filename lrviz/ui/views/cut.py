"""The cut that the bells stand on: where it runs, which place on it is marked, and how the canvas draws it."""

from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from lrviz.core.basics import Array
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.studies.cut import Cut
from lrviz.ui.feed import Feed
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke, Theme
from lrviz.workspace.snapshot import Snapshot

END_RADIUS = 9
_ON_THE_CUT = 0.015  # of the canvas's size
_through_means: WeakKeyDictionary[Gaussians, Cut] = WeakKeyDictionary()  # every frame asks for it several times


def cut_of(state: Snapshot) -> Cut | None:
    if state.run is None:
        return None
    ends = state.display.cut
    if ends and ends[0] != ends[1]:
        return Cut(*np.array(ends, dtype=float))
    classes = state.run.problem.generative.gaussians
    if classes not in _through_means:
        _through_means[classes] = Cut.through_means(classes, state.data)
    return _through_means[classes]


def shows_cut(state: Snapshot) -> bool:
    return state.shows("cut") and "bells" in state.display.views and len(state.data.columns) > 1


def marked_place(feed: Feed, cut: Cut, with_pointer: bool) -> float | None:
    """The place under the pointer or, failing that, the one nearest to the probe."""
    display, pointed = feed.state.display, feed.pointer.place
    size = np.array([display.region.width, display.region.height])
    if len(cut.start) == 1:  # the cut is the axis, and every place on the canvas stands over it
        marked = pointed if pointed and with_pointer else display.probe
        return cut.nearest(marked[:1], size[:1]) if marked else None
    units = np.full(2, size.max()) if display.equal_axes else size
    if feed.state.data.is_wide:  # the canvas has no features for axes
        units = feed.state.data.frame.scale
    if pointed and with_pointer:
        place = cut.nearest(pointed, units)
        if np.linalg.norm((cut.points(place) - pointed) / units) < _ON_THE_CUT:
            return place
    return cut.nearest(display.probe, units) if display.probe else None


def cut_stroke(theme: Theme) -> Stroke:
    return Stroke(theme.muted, 1.4, opacity=0.85)


def draw_cut(sheet: Sheet, feed: Feed, cut: Cut) -> None:
    ends = sheet.pixels(cut.points([0, 1]))
    sheet.trace(ends, cut_stroke(sheet.theme))
    _draw_ends(sheet, ends)
    if (place := marked_place(feed, cut, with_pointer=not sheet.exact)) is not None:
        sheet.rings(sheet.pixels(cut.points(place)), 5.5, Stroke(sheet.theme.paper, 2), fill=sheet.theme.ink)


def _draw_ends(sheet: Sheet, pixels: Array) -> None:
    sheet.rings(pixels, END_RADIUS, cut_stroke(sheet.theme), fill=sheet.theme.paper)
    sheet.painter.setFont(plot_font(sheet.scale, 11, bold=True))
    sheet.painter.setPen(QColor(sheet.theme.muted))
    for letter, (x, y) in zip("AB", pixels.tolist(), strict=True):
        sheet.painter.drawText(QRectF(x - 20, y - 20, 40, 40), Qt.AlignmentFlag.AlignCenter, letter)
