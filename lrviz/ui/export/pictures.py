"""Plots as PNG and SVG, and the run as a GIF. The window and `lrviz render` both come here."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintDevice, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator

from lrviz.core.basics import InputError, Progress
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.files.disk import atomic
from lrviz.ui.painting.plot import Plot
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.shell.stage import Stage
from lrviz.ui.theme import Theme
from lrviz.workspace.pacing import Playhead
from lrviz.workspace.scene import Scene

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]
PICTURE_SIZE, FILM_SIZE = (1600, 1200), (960, 720)
SIDES = (100, 20_000)
_LIMITS = {".png": 100_000_000, ".svg": 100_000_000, ".gif": 3_000_000}  # pixels
_LAID_OUT_AREA = 760 * 570  # a larger picture is a sharper one of about this area, not one with smaller type
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # not even escaped, yet Qt writes them
_FRAME_MILLISECONDS = 50  # a GIF's delays are whole hundredths of a second


def check_size(size: Size, ending: str) -> None:
    if min(size) < SIDES[0] or max(size) > SIDES[1] or size[0] * size[1] > _LIMITS[ending]:
        raise InputError(
            f"A {ending} picture needs sides from {SIDES[0]} to {SIDES[1]:,} pixels and at most "
            f"{_LIMITS[ending]:,} pixels in all, not {size[0]}×{size[1]}."
        )


def as_image(plots: Sequence[Plot], size: Size) -> QImage:
    image = QImage(*size, QImage.Format.Format_RGB32)
    _paint(plots, image, size)
    return image


def as_svg(plots: Sequence[Plot], size: Size) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default drops clips
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRect(0, 0, *size))
    resolution = QPicture().logicalDpiX()  # the axes pass through a QPicture, which rescales them at any other
    generator.setResolution(resolution)
    generator.setSize(QSize(*size) * (resolution / 96))  # a pixel of an SVG is 1/96 inch on every screen
    generator.setTitle(plots[0].title)
    generator.setDescription("Drawn by lrviz")
    _paint(plots, generator, size)
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", bytes(buffer.data().data()).decode()).encode()


def draw(plots: Sequence[Plot], size: Size, ending: str) -> QImage | bytes:
    check_size(size, ending)
    return as_svg(plots, size) if ending == ".svg" else as_image(plots, size)


def write_picture(path: Path, picture: QImage | bytes) -> None:
    """Safe in any thread."""
    with atomic(path) as file:
        if isinstance(picture, bytes):
            file.write(picture)
        else:
            _for_pillow(picture).save(file, "PNG", compress_level=3)


def _paint(plots: Sequence[Plot], device: QPaintDevice, size: Size) -> None:
    zoom = min(math.sqrt(size[0] * size[1] / _LAID_OUT_AREA), size[0] / 300 / len(plots), size[1] / 220)
    width, height = size[0] / zoom / len(plots), size[1] / zoom
    with QPainter(device) as painter:
        painter.fillRect(0, 0, *size, plots[0].theme.paper)
        painter.scale(zoom, zoom)
        for place, plot in enumerate(plots):
            plot.paint_onto(painter, QRectF(place * width, 0, width, height))


def _for_pillow(image: QImage) -> "Image":
    from PIL import Image

    return Image.frombuffer("RGB", (image.width(), image.height()), bytes(image.constBits()), "raw", "BGRX", 0, 1)


def _shared_palette(frames: list["Image"]) -> "Image":
    """One palette for a whole film, so that nothing flickers: half for smooth shading, half for true small details."""
    from PIL import Image

    samples = Image.new("RGB", (480, 360 * len(frames)))
    for place, frame in enumerate(frames):
        samples.paste(frame.resize((480, 360), Image.Resampling.NEAREST), (0, 360 * place))
    halves = (samples.quantize(127, method) for method in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE))
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for half in halves for channel in (half.getpalette() or [])[: 3 * 127]])
    return palette


class Offstage:
    """A scene's canvas in a workspace of its own, never on screen, so that filming leaves the window alone."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        self.workspace = Workspace(replace(scene, step=0), theme)
        self.stage = Stage(self.workspace)
        self.workspace.setParent(self.stage)
        self.stage.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.stage.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.stage.setUpdatesEnabled(False)
        self.stage.show()

    def close(self) -> None:
        self.workspace.jobs.close()
        self.stage.close()
        self.stage.deleteLater()

    def write_film(
        self, path: Path, size: Size, progress: Progress, in_ui_thread: Callable[[Callable[[], QImage]], QImage]
    ) -> None:
        """The whole run, paced as the window plays it."""
        from PIL.Image import Dither

        check_size(size, ".gif")
        moments = self._moments(lambda share: progress(share / 5))

        def frame(place: int) -> "Image":
            return _for_pillow(in_ui_thread(partial(self._frame, *moments[place], size)))

        palette = _shared_palette([frame(place) for place in (0, len(moments) // 5, -1)])

        def reduced(place: int) -> "Image":
            progress(0.2 + 0.8 * place / len(moments))
            picture = frame(place).quantize(palette=palette, dither=Dither.NONE)
            colours, paper = picture.getpalette() or [], 3 * picture.tobytes()[0]
            # Pillow matches colours only roughly, and an off-white box would show on a slide.
            colours[paper : paper + 3] = bytes.fromhex(self.workspace.theme.paper[1:])
            picture.putpalette(colours)
            return picture

        delays = [_FRAME_MILLISECONDS] * len(moments)
        delays[0], delays[-1] = 700, 2500
        with atomic(path) as file:
            later = map(reduced, range(1, len(moments)))
            duration = delays if len(delays) > 1 else delays[0]
            reduced(0).save(file, "GIF", save_all=True, append_images=later, duration=duration, loop=0)

    def _moments(self, progress: Progress) -> list[tuple[Step, Logit]]:
        self.workspace.data.require_both_classes()
        run = self.workspace.run
        assert run
        run.finish(progress)
        playhead = Playhead(run, run.first)
        moments = [(playhead.step, playhead.logit)]
        while not playhead.finished:
            progress(1)
            # Once the line has settled, only the step number changes, which deserves fewer frames.
            playhead.advance(_FRAME_MILLISECONDS / 1000 * (1 if len(moments) < 80 else 3))
            moments.append((playhead.step, playhead.logit))
        return moments

    def _frame(self, step: Step, logit: Logit, size: Size) -> QImage:
        self.workspace.go_to(step, logit)
        return as_image(self.stage.canvases, size)
