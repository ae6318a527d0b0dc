"""The sigmoid over the plane, and the two Gaussian hills, each painted from the floor up."""

from functools import cache

import numpy as np
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath

from lrviz.core.basics import Array
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.densities import log_relief
from lrviz.core.model.gaussians import Gaussians, GenerativeFit
from lrviz.core.model.logit import Logit, sigmoid, threshold_score
from lrviz.ui.painting.camera import CORNERS, Camera, on_floor
from lrviz.ui.painting.geometry import Grid
from lrviz.ui.painting.relief import Relief, segments_of
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke, mix
from lrviz.workspace.region import Region

_LINES = 49  # of a grid, each way
_FLOOR = np.linspace(-1, 1, _LINES)
_CHANCES = (1 - np.cos(np.linspace(0, np.pi, 25))) / 2  # closer together where the S is flat
_SCORES = np.array([-1e300, *np.log(_CHANCES[1:-1] / (1 - _CHANCES[1:-1])), 1e300])
_HILL_HEIGHTS = np.sin(np.linspace(0.08, np.pi / 2, 33)) ** 2  # closer together at the foot and the summit
_HILL_REACH = 3.4  # standard deviations, beyond which a hill is under its lowest band


def draw_points(sheet: Sheet, camera: Camera, data: Dataset, label: int, height: float) -> None:
    places = on_floor(data.points[data.labels == label], sheet.region)
    places = places[np.argsort(-places @ camera.away)]
    sheet.markers(camera.flat(places, height), np.full(len(places), label, dtype=np.int8), 3)


def draw_sigmoid(sheet: Sheet, camera: Camera, logit: Logit, stroke: Stroke, data: Dataset, threshold: float) -> None:
    """The surface is a little clear, since class 0's points all lie under it."""
    theme, grid = sheet.theme, Grid(sheet.region, _LINES, _LINES)
    relief = Relief(_FLOOR, _FLOOR, grid.scores(logit), _SCORES, sigmoid)
    boundary = [on_floor(line, sheet.region) for line in grid.level_lines(logit, (threshold_score(threshold),))[0]]
    bands = relief.bands(camera.project)
    mesh, rim = relief.draped(relief.mesh(), camera.project), relief.draped(relief.rim(), camera.project)

    def draw_half(label: int, indices: range) -> None:
        for band in indices:
            sureness = abs(_CHANCES[band] + _CHANCES[band + 1] - 1)
            _fill(sheet, bands[band], label, 0.1 + 0.42 * sureness, 0.86)
            _trace_mesh(sheet, mesh[band], theme.classes[label])
            sheet.trace(rim[band], Stroke(theme.classes[label], 1.5), pairs=True)

    def draw_between_halves(sheet: Sheet) -> None:
        draw_points(sheet, camera, data, 0, 0)
        sheet.fill(camera.flat(CORNERS, 0.5), theme.muted, 0.07)
        sheet.trace(camera.flat(CORNERS, 0.5), Stroke(theme.muted, opacity=0.35))

    half = len(bands) // 2
    for line in boundary:
        sheet.trace(camera.flat(line), Stroke(stroke.colour, 1.6, (2, 2), 0.8))
        for end in line[[0, -1]]:
            if np.abs(end).max() > 0.999:
                sheet.trace(np.vstack([camera.flat(end), camera.flat(end, threshold)]), stroke.faded(0.4))
    draw_half(0, range(half))
    sheet.still("between the halves", draw_between_halves)
    draw_half(1, range(half, half + 1))
    # The boundary lies on top of the bands that reach up to it, and under the higher ones.
    above = max(int(np.searchsorted(_CHANCES, threshold + 1e-9)), half + 1)
    draw_half(1, range(half + 1, min(above, len(bands))))
    for line in boundary:
        sheet.trace(camera.flat(line, threshold), stroke)
    draw_half(1, range(above, len(bands)))
    sheet.still("class 1", lambda sheet: draw_points(sheet, camera, data, 1, 1))


def hill(classes: Gaussians, label: int, region: Region) -> Relief | None:
    """A class's density times its prior, as a share of the higher summit. None if it lies outside the region."""
    # A grid of its own keeps a narrow hill round.
    centre, spread = (
        on_floor(classes.means[label], region),
        2 * classes.deviations[label] / [region.width, region.height],
    )
    low, high = np.maximum(centre - _HILL_REACH * spread, -1), np.minimum(centre + _HILL_REACH * spread, 1)
    if (high - low < 1e-9).any():
        return None
    xs, ys = np.linspace(low, high, _LINES).T
    standard = (np.stack(np.meshgrid(xs, ys), axis=-1) - centre) / spread
    return Relief(xs, ys, log_relief(classes, label, standard), np.log(_HILL_HEIGHTS), np.exp)


def draw_hills(sheet: Sheet, camera: Camera, fit: GenerativeFit, data: Dataset) -> None:
    theme, region = sheet.theme, sheet.region
    boundary = [on_floor(line, region) for line in Grid(region, _LINES, _LINES).level_lines(fit.logit)[0]]
    for label in (0, 1):
        draw_points(sheet, camera, data, label, 0)
    for line in boundary:
        sheet.trace(camera.flat(line), theme.generative._replace(width=2))
    seam = segments_of([np.linspace(line[0], line[1], 4 * _LINES) if len(line) == 2 else line for line in boundary])
    hills = []
    for label in np.argsort(-on_floor(fit.gaussians.means, region) @ camera.away).tolist():  # the farther one first
        if relief := hill(fit.gaussians, label, region):
            lines = relief.draped(relief.mesh(), camera.project), relief.draped(seam, camera.project)
            hills.append((label, relief.slices(camera.project), *lines))
    for band, height in enumerate(_HILL_HEIGHTS[1:]):
        for label, bands, mesh, _seams in hills:
            _fill(sheet, bands[band], label, 0.16 + 0.6 * height**0.6, min(1, 0.3 + band / 14))
            _trace_mesh(sheet, mesh[band], theme.classes[label])
        for *_others, seams in hills:
            # The last band's piece again, since this band has covered half its width.
            sheet.trace(np.vstack(seams[max(band - 1, 0) : band + 1]), theme.generative.faded(1, 3), pairs=True)


def _trace_mesh(sheet: Sheet, pixels: Array, colour: str) -> None:
    hairline = 0.7 if sheet.exact else 1 / sheet.scale  # Qt draws one pixel's width far faster than any other
    sheet.trace(pixels, Stroke(colour, hairline, opacity=0.35), pairs=True)


def _fill(sheet: Sheet, band: QPainterPath, label: int, strength: float, opacity: float) -> None:
    """Smoothed edges would leave a seam between each band and the next."""
    sheet.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    sheet.painter.fillPath(band, _lit(sheet.theme.paper, sheet.theme.classes[label], strength, opacity))
    sheet.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@cache
def _lit(paper: str, tint: str, strength: float, opacity: float) -> QBrush:
    """From the left, across whatever it fills."""
    colour, light = mix(paper, tint, strength), QLinearGradient(0, 0, 1, 0)
    light.setCoordinateMode(QLinearGradient.CoordinateMode.ObjectMode)
    for place, shade in ((0, mix(colour.name(), "white", 0.1)), (0.4, QColor(colour)), (1, colour.darker(110))):
        shade.setAlphaF(opacity)
        light.setColorAt(place, shade)
    return QBrush(light)
