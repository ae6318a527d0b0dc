"""The slides as a PDF, one to a page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPageSize

from lrviz.core.basics import Progress
from lrviz.ui.export.offstage import InUiThread, Offstage
from lrviz.ui.export.pictures import Pdf, write_picture
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.registry import second_view
from lrviz.workspace.scene import Display
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot

_PAPER = QPageSize.sizePoints(QPageSize.PageSizeId.A4).transposed()
_LAID_OUT_WIDTH = 1120
_UNPRINTABLE = 24  # a printer leaves the paper's edge blank


def presented_views(display: Display) -> tuple[str, ...]:
    second = second_view(display)
    return {"canvas": ("canvas",), "second": (second,)}.get(display.filled, ("canvas", second))


class Handout:
    """`write` may run in any thread. Whatever its outcome, `close` must follow in the window's."""

    def __init__(self, path: Path, slides: Sequence[Slide]) -> None:
        self._path, self._slides = path, slides
        self._pdf = Pdf(path.stem, _PAPER)
        self._offstage: Offstage | None = None

    def write(self, progress: Progress, in_ui_thread: InUiThread) -> None:
        for place, slide in enumerate(self._slides):

            def report(share: float, place: int = place) -> None:
                progress(place / len(self._slides))

            # Paper cannot play, so it shows where the run ends.
            shown = slide.at_the_end() if slide.plays else slide
            offstage = in_ui_thread(partial(self._stage, Snapshot.of(shown, report)))
            offstage.wait(report, in_ui_thread)
            page = replace(offstage.page, footer=f"{place + 1} / {len(self._slides)}")
            in_ui_thread(partial(self._pdf.add_page, page, _LAID_OUT_WIDTH, _UNPRINTABLE))
        write_picture(self._path, in_ui_thread(self._pdf.finish))

    def close(self) -> None:
        self._clear_stage()
        self._pdf.finish()

    def _stage(self, state: Snapshot) -> Offstage:
        self._clear_stage()
        views = presented_views(state.display)
        self._offstage = Offstage(state, LIGHT, views, with_figures=len(views) > 1)
        return self._offstage

    def _clear_stage(self) -> None:
        if self._offstage:
            self._offstage.close()
            self._offstage = None
