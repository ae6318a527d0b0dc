"""Titles and captions: wrapped text in which $…$ is typeset."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from lrviz.ui.painting.formulas import BESIDE_TEXT, can_typeset, draw_formula, extent, renderer
from lrviz.workspace.slides import PlainText

# No space just inside either sign, and no digit after the second, so that “$5 and $6” is no formula.
_FORMULA = re.compile(r"\$(?=\S)([^$\n]*[^$\s\\])\$(?!\d)")
_GAP = "\N{NO-BREAK SPACE}"  # stands in for a formula, stretched to its width
_LEADING = 1.3


def formulas_in(text: str) -> list[re.Match[str]]:
    return [] if isinstance(text, PlainText) else [found for found in _FORMULA.finditer(text) if can_typeset(found[1])]


class Words:
    """Text laid out for a width. It is never read as HTML."""

    def __init__(self, text: str, font: QFont, width: float, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft):
        self.size, self._formulas = font.pixelSize(), []
        font = QFont(font)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # letters spaced for any resolution
        plain, end, gaps = "", 0, []
        for found in formulas_in(text):
            plain, end = plain + text[end : found.start()], found.end()
            gap, style = QTextLayout.FormatRange(), QTextCharFormat()
            needed = extent(renderer(found[1], inline=True), self.size * BESIDE_TEXT).width()
            style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            style.setFontLetterSpacing(needed - QFontMetricsF(font).horizontalAdvance(_GAP))
            gap.start, gap.length, gap.format = len(plain.encode("utf-16-le", "replace")) // 2, 1, style
            gaps.append(gap)
            self._formulas.append((gap.start, found[1]))
            plain += _GAP
        layout = self._layout = QTextLayout((plain + text[end:]).replace("\n", "\N{LINE SEPARATOR}"), font)
        option = QTextOption(side)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(gaps)
        layout.beginLayout()
        self.height = 0.0
        while text and (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            # Lines are equally far apart, though a Chinese font's are taller than a Latin one's.
            line.setPosition(QPointF(0, self.height + self.size - line.ascent()))
            self.height += _LEADING * self.size
        layout.endLayout()
        self.width = max((layout.lineAt(place).naturalTextWidth() for place in range(layout.lineCount())), default=0.0)

    @classmethod
    def fitted(
        cls, text: str, font: QFont, box: QRectF, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> "Words":
        """In smaller type, if they would not fit."""
        font = QFont(font)
        while (words := cls(text, font, box.width(), side)).height > box.height() + 1 and words.size > 6:
            font.setPixelSize(min(words.size - 1, round(0.93 * words.size)))
        return words

    def draw(self, painter: QPainter, corner: QPointF, colour: str) -> None:
        painter.setPen(QColor(colour))
        self._layout.draw(painter, corner)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, latex in self._formulas:
            line = self._layout.lineForTextPosition(place)
            baseline = corner + QPointF(line.cursorToX(place)[0], line.y() + line.ascent())  # type: ignore[index]
            draw_formula(painter, renderer(latex, colour, inline=True), self.size * BESIDE_TEXT, baseline)
