"""Lights up the part of the canvas that a line of a derivation speaks of."""

from collections.abc import Iterable

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.densities import ellipses
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.numerals import number, subscript
from lrviz.i18n import _
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke

GLOW = Stroke("#ffd21f", 13, opacity=0.6)  # a highlighter's yellow, which nothing else on the canvas has


def glow_along(sheet: Sheet, lines: Iterable[Array]) -> None:
    for line in lines:
        sheet.line(line, GLOW)


def glow_around(sheet: Sheet, points: Array, radius: float, width: float = 7) -> None:
    sheet.rings(sheet.pixels(points), radius + width / 2, GLOW._replace(width=width))


def light_first_point(sheet: Sheet, point: Array) -> None:
    """The point that a derivation's numbers are worked for."""
    if sheet.region.holds(point):
        glow_around(sheet, point, 7)
        beside = sheet.pixels(point) + np.array([18, 0]) * sheet.scale
        sheet.label(beside, _("first point"), sheet.theme.ink, anchor=(0, 0.5), boxed=True)


def light_gaussians(sheet: Sheet, classes: Gaussians, lit: frozenset[str]) -> None:
    theme, prior = sheet.theme, float(classes.prior)
    shares = (f"1 − π = {number(1 - prior, 3)}", f"π = {number(prior, 3)}")
    has_one_feature = classes.means.shape[1] == 1
    if "spreads" in lit and not has_one_feature:
        for label, _reach, outline in ellipses(classes):
            sheet.line(outline, GLOW._replace(width=8))
            sheet.line(outline, Stroke(theme.classes[label], 2))
    means = np.column_stack([classes.means, (0, 1)]) if has_one_feature else classes.means
    pixels = sheet.pixels(means)
    for label, (mean, colour) in enumerate(zip(means, theme.classes, strict=True)):
        if not sheet.region.holds(mean):
            continue
        texts = []
        if "means" in lit:
            glow_around(sheet, mean, 9)
            sheet.rings(pixels[label], 9, Stroke(colour, 2.5), fill=theme.paper)
            sheet.cross(pixels[label], 5, Stroke(colour, 2))
            texts.append(f"μ{subscript(label)}")
        if "prior" in lit:
            texts.append(shares[label])
        if texts:
            is_upper = (pixels[label, 1], 1 - label) < (pixels[1 - label, 1], label)
            away = np.array([0, -18 if is_upper else 18]) * sheet.scale
            sheet.label(pixels[label] + away, ",  ".join(texts), colour, anchor=(0.5, is_upper), boxed=True)
