"""Anything that can paint itself, as PNG, SVG or PDF."""

import math
import re
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np
from PySide6.QtCore import QBuffer, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator

from lrviz.core.basics import InputError
from lrviz.files.disk import atomic
from lrviz.i18n import _
from lrviz.ui.export.pdf import Pdf, PrintPainter

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]
PICTURE_SIZE = (1600, 1200)
PAIR_WIDENING = 1.5  # two views get a picture so much wider than one
SIDES = (100, 20_000)
_LIMITS = {".png": 100_000_000, ".svg": 100_000_000, ".pdf": 100_000_000, ".gif": 3_000_000}  # pixels
_LAID_OUT_AREA = 760 * 570  # a larger picture is a sharper one of about this area, not one with smaller type
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # not even escaped, yet Qt writes them


@runtime_checkable
class Paintable(Protocol):
    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """Draw the view as it would look at the target's size."""


def widened(size: Size, views: Sequence[str]) -> Size:
    return round(size[0] * (PAIR_WIDENING if len(views) > 1 else 1)), size[1]


def check_size(size: Size, ending: str) -> None:
    if min(size) < SIDES[0] or max(size) > SIDES[1] or size[0] * size[1] > _LIMITS[ending]:
        refusal = _(
            "A {ending} picture needs sides from {least} to {most:,} pixels and at most {area:,} pixels in all, "
            "not {width}×{height}."
        )
        raise InputError(
            refusal.format(
                ending=ending, least=SIDES[0], most=SIDES[1], area=_LIMITS[ending], width=size[0], height=size[1]
            )
        )


def as_image(view: Paintable, size: Size) -> QImage:
    image = QImage(*size, QImage.Format.Format_RGB32)
    _paint(view, QPainter(image), size)
    return image


def as_svg(view: Paintable, title: str, size: Size) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default drops clips
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRect(0, 0, *size))
    resolution = QPicture().logicalDpiX()  # the axes pass through a QPicture, which rescales them at any other
    generator.setResolution(resolution)
    generator.setSize(QSize(*size) * (resolution / 96))  # a pixel of an SVG is 1/96 inch on every screen
    generator.setTitle(title)
    generator.setDescription(_("Drawn by lrviz"))
    _paint(view, PrintPainter(generator), size)
    svg = bytes(buffer.data().data()).decode().replace(' d=""/>', ' d="M0,0"/>')  # readers refuse an empty clip's path
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", svg).encode()


def as_pdf(view: Paintable, title: str, size: Size) -> bytes:
    pdf, zoom = Pdf(title, QSize(*size) * (72 / 96)), _zoom(size)
    view.paint_onto(pdf.new_page(size[0] / zoom), QRectF(0, 0, size[0] / zoom, size[1] / zoom))
    return pdf.finish()


def draw(view: Paintable, title: str, size: Size, ending: str) -> QImage | bytes:
    check_size(size, ending)
    if ending == ".pdf":
        return as_pdf(view, title, size)
    return as_svg(view, title, size) if ending == ".svg" else as_image(view, size)


def write_picture(path: Path, picture: QImage | bytes) -> None:
    """Safe in any thread."""
    with atomic(path) as file:
        file.write(picture if isinstance(picture, bytes) else _as_png(picture))


def _as_png(image: QImage) -> bytes:
    """Pillow and Qt always filter the rows, which for our flat colours takes four times as long and gains nothing."""
    rows = np.frombuffer(for_pillow(image).tobytes(), np.uint8).reshape(image.height(), -1)
    header = struct.pack(">IIBBBBB", image.width(), image.height(), 8, 2, 0, 0, 0)  # 8 bits each of red, green and blue
    pixels = zlib.compress(np.pad(rows, ((0, 0), (1, 0))).data, 3)  # a row's first byte, 0, says “no filter”
    chunks = b"IHDR" + header, b"IDAT" + pixels, b"IEND"
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _zoom(size: Size) -> float:
    by_area = math.sqrt(size[0] * size[1] / _LAID_OUT_AREA)
    return min(by_area, size[0] / 400, size[1] / 560)


def _paint(view: Paintable, painter: QPainter, size: Size) -> None:
    zoom = _zoom(size)
    with painter:
        painter.scale(zoom, zoom)
        view.paint_onto(painter, QRectF(0, 0, size[0] / zoom, size[1] / zoom))


def for_pillow(image: QImage) -> "Image":
    from PIL import Image

    return Image.frombuffer("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX", 0, 1)
