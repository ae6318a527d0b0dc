"""What a derivation is made of, and how its numbers are written."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.numerals import number, superscript

CANCELLED = "red"  # the colour in a formula of what cancels, which a page replaces with its theme's
MOST_TERMS = 6  # that are written out, which is all of a quadratic in two features


class Prose(NamedTuple):
    text: str
    heading: bool = False


class Formula(NamedTuple):
    latex: str


class Worked(NamedTuple):
    """An equation with numbers in it."""

    text: str


class Numbers(NamedTuple):
    rows: list[list[str]]  # the first is the header


Block = Prose | Formula | Worked | Numbers


class Board(NamedTuple):
    """A line as a slide shows it."""

    formulas: tuple[str, ...]  # three short ones at most; the last stays, faint, above the next line
    reason: str  # it serves as a caption, in which $…$ is typeset
    numbers: str = ""  # only where they help, to three digits


class Line(NamedTuple):
    """One move of an argument."""

    heading: str
    blocks: list[Block]  # its reason, its formula and its numbers
    lights: tuple[str, ...]  # what it speaks of on the canvas
    board: Board


def page_of(lines: Iterable[Line]) -> list[Block]:
    """The lines one under another, each beneath its numbered heading."""
    blocks: list[Block] = []
    for place, line in enumerate(lines, start=1):
        blocks += [Prose(f"{place}. {line.heading}", heading=True), *line.blocks]
    return blocks


def struck(latex: str) -> str:
    """A part of a formula that cancels."""
    return rf"\textcolor{{{CANCELLED}}}{{\cancel{{{latex}}}}}"


def with_typeset_indices(sentence: str) -> str:
    """For a board, since from afar the plain text's ⱼ passes for an ᵢ."""
    return re.sub("(.)ⱼ(²?)", lambda found: f"${found[1]}_j{'^2' if found[2] else ''}$", sentence)


def table(columns: Iterable[tuple[str, Array]], names: Iterable[str]) -> Numbers:
    """Of columns with their headings, and a name for each row."""
    headings, values = zip(*columns, strict=True)
    rows = list(zip(names, np.transpose(values), strict=True))
    if len(rows) > MOST_TERMS:
        del rows[MOST_TERMS - 1 : -1]
    written = [[name, *map(number, row)] for name, row in rows]
    if len(values[0]) > MOST_TERMS:
        written[-2] = ["⋮" for _cell in written[0]]
    return Numbers([[name, *abridged(cells)] for name, *cells in [["", *headings], *written]])


def abridged(texts: list[str]) -> list[str]:
    """Of too many, the first few and the last."""
    return texts if len(texts) <= MOST_TERMS else [*texts[: MOST_TERMS - 2], "…", texts[-1]]


def short(value: float | Array) -> str:
    """Few enough digits to follow a calculation by eye."""
    return number(float(value), 4)


def rough(value: float | Array) -> str:
    """For a blackboard."""
    return number(float(value), 3)


def from_logarithm(logarithm: float, digits: int = 4) -> str:
    """exp(logarithm), even where a float would be 0 or infinite."""
    if abs(logarithm) < 9:
        return number(math.exp(logarithm), digits)
    if not abs(logarithm) < 1e9:  # its leading digits are lost in rounding
        return f"exp({short(logarithm)})"
    power, rest = divmod(logarithm / math.log(10), 1)
    return f"{number(10**rest, digits)} × 10{superscript(int(power))}"


def signed(value: float, digits: int = 6) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def listed(values: Iterable[float], digits: int = 6) -> str:
    texts = abridged([number(float(value), digits) for value in values])
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def polynomial(weights: Array, terms: Iterable[str]) -> str:
    rest = list(zip(weights, terms, strict=True))[1:]
    parts = abridged([number(weights[0]), *(f"{signed(weight)} {term}" for weight, term in rest)])
    return " ".join(parts).replace("…", "+ …")
