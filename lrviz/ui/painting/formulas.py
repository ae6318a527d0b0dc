"""Formulas, typeset once and drawn as vectors."""

import re
import threading
from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.explain.derivations import CANCELLED

SVG_SIZE = 100
BESIDE_TEXT = 1.17  # a formula's size over that of the text, because the mathematical font has small letters
_FIRST_OF_CHINESE = "\N{CJK RADICAL REPEAT}"
_TYPESETTING = threading.Lock()  # two threads that read the library's one font file garble a glyph for good


@lru_cache(maxsize=1000)
def typeset(latex: str, inline: bool = False) -> str:
    """The formula as SVG, in black, with its baseline at y = 0. Safe in any thread."""
    import ziamath  # slow to import

    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2
    latex = latex.replace("(-", r"(\text{−}")  # it would space a minus sign like a subtraction
    # Its italic θ is the script one, which would pass for another symbol beside the plain text's.
    with _TYPESETTING:
        return ziamath.Latex(latex.replace(r"\theta", r"\mathrm{θ}"), size=SVG_SIZE, inline=inline).svg()


@lru_cache(maxsize=1000)
def can_typeset(latex: str) -> bool:
    """The library draws an unknown command or a stray brace without complaint, so they are looked for here."""
    from latex2mathml.converter import convert

    braces = re.findall(r"(?<!\\)[{}]", latex)
    if len(latex) > 500 or braces.count("{") != braces.count("}") or max(latex) >= _FIRST_OF_CHINESE:
        return False
    try:
        return "\\" not in convert(latex) and bool(typeset(latex, inline=True))
    except Exception:  # each kind of bad LaTeX has an error of its own
        return False


@lru_cache(maxsize=200)
def renderer(latex: str, ink: str = "black", cancelled_ink: str = CANCELLED, inline: bool = False) -> QSvgRenderer:
    svg = (
        (typeset(latex, inline=True) if inline else typeset(latex))
        .replace('"black"', f'"{ink}"')
        .replace(f'"{CANCELLED}"', f'"{cancelled_ink}"')
    )
    return QSvgRenderer(QByteArray(svg.encode()))


def extent(formula: QSvgRenderer, size: float) -> QRectF:
    """The room that it takes in type of this size, about the start of its baseline."""
    box, zoom = formula.viewBoxF(), size / SVG_SIZE
    return QRectF(0, box.top() * zoom, box.width() * zoom, box.height() * zoom)


def draw_formula(painter: QPainter, formula: QSvgRenderer, size: float, baseline: QPointF) -> None:
    formula.render(painter, extent(formula, size).translated(baseline))
