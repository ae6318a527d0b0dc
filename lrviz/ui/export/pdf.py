"""Pages of vectors and real text, kept in memory."""

import re
import unicodedata
from typing import Any

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPicture

_PRINT_DPI, _LARGEST_IMAGE = 200, QSize(2400, 2400)
# Each of the supplementary radicals that a font may draw with a character's glyph, followed by that character.
# Unlike the Kangxi radicals, they have no normal form. The last is no radical, but shares a glyph likewise.
_RADICALS = (
    "⺂乛⺃乚⺅亻⺉刂⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺖忄⺘扌⺙攵⺛旡⺞歺⺠民⺡氵⺢氺⺣灬⺤爫⺦丬⺨犭⺫罒⺭礻⺯糹⺰纟⺱罓⺲罒⺹耂"
    "⺺肀⺾艹⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻈讠⻉贝⻋车⻌辶⻍辶⻏阝⻐钅⻑長⻒镸⻓长⻔门⻖阝⻘青⻙韦⻚页⻛风⻜飞⻝食"
    "⻟飠⻠饣⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻲亀⻳龟㬵胶"
)
_CHARACTERS = dict(zip(_RADICALS[::2], _RADICALS[1::2], strict=True))


class PrintPainter(QPainter):
    """For PDF and SVG, whose viewers show a stretched image as blocks. It stores one smoothly enlarged."""

    def drawImage(self, *arguments: Any) -> None:
        box, image = arguments[:2]
        if len(arguments) == 2 and isinstance(box, QRectF):
            dots = self.deviceTransform().mapRect(box).size() * _PRINT_DPI / self.device().logicalDpiX()
            size = dots.toSize().boundedTo(_LARGEST_IMAGE).expandedTo(image.size())
            arguments = box, image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        self.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or a PDF holds a JPEG
        super().drawImage(*arguments)


class Pdf:
    def __init__(self, title: str, points: QSize) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer, self._painter = QPdfWriter(self._buffer), PrintPainter()
        self._writer.setTitle(title)
        self._writer.setCreator("lrviz")
        # The axes pass through a QPicture, which rescales them at any other resolution.
        self._writer.setResolution(QPicture().logicalDpiX())
        self._writer.setPageSize(QPageSize(points, "", QPageSize.SizeMatchPolicy.ExactMatch))
        self._writer.setPageMargins(QMarginsF())

    def new_page(self, laid_out_width: float) -> QPainter:
        """A painter for which the paper is so many pixels wide."""
        if self._painter.isActive():
            self._writer.newPage()
        else:
            self._painter.begin(self._writer)
        self._painter.resetTransform()
        self._painter.scale(self._writer.width() / laid_out_width, self._writer.width() / laid_out_width)
        return self._painter

    def finish(self) -> bytes:
        if self._painter.isActive():
            self._painter.end()
        return re.sub(rb"(?s)beginbfrange\n.*?endbfrange", _searchable, bytes(self._buffer.data().data()))


def _searchable(table: re.Match[bytes]) -> bytes:
    """Qt names a glyph by its lowest code, which for 方 is the radical ⽅. Mending that keeps the file's offsets."""

    def character(code: re.Match[bytes]) -> bytes:
        radical = chr(int(code[1], 16))
        return b"<%04X>" % ord(_CHARACTERS.get(radical) or unicodedata.normalize("NFKC", radical))

    # A line has two glyph numbers, and then their codes.
    lines = table[0].split(b"\n")
    return b"\n".join(line[:14] + re.sub(rb"<(2[EF][0-9A-F]{2}|3B35)>", character, line[14:]) for line in lines)
