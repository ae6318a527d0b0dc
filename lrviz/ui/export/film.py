"""The run as a GIF."""

from functools import partial
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from lrviz.core.basics import Progress
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.ui.export.offstage import InUiThread, Offstage
from lrviz.ui.export.pictures import Size, as_image, check_size, for_pillow, write_picture
from lrviz.workspace.pacing import Playhead

if TYPE_CHECKING:
    from PIL.Image import Image

FILM_SIZE = (960, 720)
_FRAME_MILLISECONDS = 50  # a GIF's delays are whole hundredths of a second


def write_film(offstage: Offstage, path: Path, size: Size, progress: Progress, in_ui_thread: InUiThread) -> None:
    write_picture(path, as_gif(offstage, size, progress, in_ui_thread))


def as_gif(offstage: Offstage, size: Size, progress: Progress, in_ui_thread: InUiThread) -> bytes:
    """The whole run, paced as the window plays it."""
    from PIL.Image import Dither

    check_size(size, ".gif")
    assert offstage.feed.state.run
    moments = _moments(offstage.feed.state.run, lambda share: progress(share / 5))
    offstage.wait(progress, in_ui_thread)

    def frame(place: int) -> "Image":
        return for_pillow(in_ui_thread(partial(_frame, offstage, *moments[place], size)))

    palette = _shared_palette([frame(place) for place in (0, len(moments) // 5, -1)])

    def reduced(place: int) -> "Image":
        progress(0.2 + 0.8 * place / len(moments))
        picture = frame(place).quantize(palette=palette, dither=Dither.NONE)
        colours, paper = picture.getpalette() or [], 3 * picture.tobytes()[0]
        # Pillow matches colours only roughly, and an off-white box would show on a slide.
        colours[paper : paper + 3] = bytes.fromhex(offstage.feed.theme.paper[1:])
        picture.putpalette(colours)
        return picture

    delays = [_FRAME_MILLISECONDS] * len(moments)
    delays[0], delays[-1] = 700, 2500
    file, later = BytesIO(), map(reduced, range(1, len(moments)))
    duration = delays if len(delays) > 1 else delays[0]
    reduced(0).save(file, "GIF", save_all=True, append_images=later, duration=duration, loop=0)
    return file.getvalue()


def _moments(run: Run, progress: Progress) -> list[tuple[Step, Logit]]:
    run.finish(progress)
    playhead = Playhead(run, run.first)
    moments = [(playhead.step, playhead.logit)]
    while not playhead.finished:
        progress(1)
        # Once the line has settled, only the step number changes, which deserves fewer frames.
        playhead.advance(_FRAME_MILLISECONDS / 1000 * (1 if len(moments) < 80 else 3))
        moments.append((playhead.step, playhead.logit))
    return moments


def _frame(offstage: Offstage, step: Step, logit: Logit, size: Size) -> QImage:
    offstage.feed.publish(offstage.feed.state.at(step, logit))
    return as_image(offstage.page, size)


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
