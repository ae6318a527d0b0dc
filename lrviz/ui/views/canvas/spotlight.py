"""Lights up the part of the canvas that a line of a derivation speaks of."""

from collections.abc import Iterable

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.densities import ellipses
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.numerals import number, subscript
from lrviz.ui.painting.lettering import Lettering
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke, Theme, mix

_YELLOW = "#ffd21f"  # a highlighter's, which nothing else on the canvas has


def glow(theme: Theme, width: float = 13) -> Stroke:
    """It is opaque and goes behind what it lights, so that it mixes with no class's colour."""
    return Stroke(mix(theme.paper, _YELLOW, 0.6).name(), width)


def glow_along(sheet: Sheet, lines: Iterable[Array], width: float = 13) -> None:
    for line in lines:
        sheet.line(line, glow(sheet.theme, width))


def glow_around(sheet: Sheet, points: Array, radius: float, width: float = 7) -> None:
    sheet.rings(sheet.pixels(points), radius + width / 2, glow(sheet.theme, width))


def _means(classes: Gaussians) -> Array:
    return np.column_stack([classes.means, (0, 1)]) if classes.means.shape[1] == 1 else classes.means


def light_gaussians(sheet: Sheet, classes: Gaussians, lit: frozenset[str]) -> None:
    """The part that lies behind the points."""
    if "spreads" in lit and classes.means.shape[1] > 1:
        outlines = list(ellipses(classes))
        glow_along(sheet, [outline for _label, _reach, outline in outlines], 8)
        for label, _reach, outline in outlines:
            sheet.line(outline, Stroke(sheet.theme.classes[label], 2))
    if "means" in lit:
        glow_around(sheet, _means(classes), 9)


def name_gaussians(sheet: Sheet, lettering: Lettering, classes: Gaussians, lit: frozenset[str]) -> None:
    theme, prior = sheet.theme, float(classes.prior)
    shares = (f"1 − π = {number(1 - prior, 3)}", f"π = {number(prior, 3)}")
    for label, (mean, colour) in enumerate(zip(_means(classes), theme.classes, strict=True)):
        if not sheet.region.holds(mean):
            continue
        texts, pixel = [], sheet.pixels(mean)
        if "means" in lit:
            sheet.rings(pixel, 9, Stroke(colour, 2.5), fill=theme.paper)
            sheet.cross(pixel, 5, Stroke(colour, 2))
            texts.append(f"μ{subscript(label)}")
        if "prior" in lit:
            texts.append(shares[label])
        if texts:
            lettering.box(",  ".join(texts), colour, pixel)
