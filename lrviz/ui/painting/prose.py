"""Plain text for exported pictures, where there are no labels to hold it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

LEGIBLE = 11  # pixels: the smallest type that a handout prints
_LEFT = Qt.AlignmentFlag.AlignLeft


def text_height(text: str, font: QFont, width: float) -> float:
    box = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e6), Qt.TextFlag.TextWordWrap, text)
    return box.height() if text else 0


def paint_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, side: Qt.AlignmentFlag = _LEFT
) -> None:
    """Wrapped from the top of the box, in smaller type if it would not fit."""
    font = QFont(font)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # letters spaced for any resolution
    while font.pixelSize() > 6 and text_height(text, font, box.width()) > box.height():
        font.setPixelSize(font.pixelSize() - 1)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, side | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, text)


def paint_note(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, side: Qt.AlignmentFlag = _LEFT
) -> QRectF:
    """Text along the bottom of the box, in a quarter of it at most. Returns the room that is left."""
    if not text:
        return box
    height = min(text_height(text, font, box.width()), box.height() / 4)
    paint_text(painter, box.adjusted(0, box.height() - height, 0, 0), text, font, colour, side)
    return box.adjusted(0, 0, 0, -height - 8)


def paint_paragraphs(painter: QPainter, box: QRectF, paragraphs: list[tuple[str, QFont, str, int]], paper: str) -> None:
    """Each is a text with its font, its colour and the gap under it. They shrink together to fit."""
    heights = [text_height(text, font, box.width()) + gap for text, font, _colour, gap in paragraphs]
    squeeze, top = min(box.height() / sum(heights), 1), box.top()
    painter.fillRect(box, QColor(paper))
    for (text, font, colour, _gap), height in zip(paragraphs, heights, strict=True):
        paint_text(painter, QRectF(box.left(), top, box.width(), height * squeeze), text, font, colour)
        top += height * squeeze
