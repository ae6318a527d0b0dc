"""Words, formulas and tables that flow over as many pages as they need, in type that never shrinks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QPainter

from lrviz.explain.derivations import Block, Formula
from lrviz.ui.painting.document import laid_out
from lrviz.ui.painting.formulas import typeset
from lrviz.ui.painting.words import Words, formulas_in
from lrviz.ui.theme import Theme

_INDENT = 12  # as a document's margin


class Piece(NamedTuple):
    """What a page break never cuts. It draws itself downwards from the origin."""

    height: float
    draw: Callable[[QPainter], None]


@dataclass(frozen=True)
class FlowedPage:
    pieces: list[Piece]

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        top = target.top()
        for piece in self.pieces:
            painter.save()
            painter.translate(target.left(), top)
            piece.draw(painter)
            painter.restore()
            top += piece.height


def flowed(pieces: Iterable[Piece], height: float) -> list[FlowedPage]:
    pages: list[FlowedPage] = []
    left = 0.0
    for piece in pieces:
        if not pages or piece.height > left:
            pages.append(FlowedPage([]))
            left = height
        pages[-1].pieces.append(piece)
        left -= piece.height
    return pages


def together(pieces: list[Piece], height: float) -> list[Piece]:
    """As one piece, if a page of that height holds them."""
    needed = sum(piece.height for piece in pieces)
    if needed > height:
        return pieces
    return [Piece(needed, lambda painter: FlowedPage(pieces).paint_onto(painter, QRectF()))]


def pieces_of_words(text: str, font: QFont, colour: str, page: QSizeF) -> list[Piece]:
    """One piece, unless it would be taller than the page."""
    words = Words(text, font, page.width() - 2 * _INDENT)
    if words.height + 8 <= page.height():
        return [Piece(words.height + 8, lambda painter: words.draw(painter, QPointF(_INDENT, 0), colour))] * bool(text)
    middle = len(text) // 2
    cut = next((found + 1 for gap in "\n。 " if (found := text.rfind(gap, middle // 2, middle)) > 0), middle)
    cut = next((found.end() for found in formulas_in(text) if found.start() < cut < found.end()), cut)
    halves = (type(text)(half) for half in (text[:cut], text[cut:]))  # its type says whether $…$ is typeset
    return [piece for half in halves for piece in pieces_of_words(half, font, colour, page)]


def pieces_of_blocks(blocks: Sequence[Block], font: QFont, theme: Theme, page: QSizeF) -> list[Piece]:
    """One piece, unless it would be taller than the page."""
    svgs = {block.latex: typeset(block.latex) for block in blocks if isinstance(block, Formula)}
    document = laid_out(blocks, svgs, theme, font, page.width())
    if document.size().height() <= page.height() or len(blocks) == 1:
        return [Piece(document.size().height(), document.drawContents)]
    halves = blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]
    return [piece for half in halves for piece in pieces_of_blocks(half, font, theme, page)]
