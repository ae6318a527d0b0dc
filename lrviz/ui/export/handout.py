"""The slides as a PDF to read on paper."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QImage, QPageSize, QPainter

from lrviz.core.basics import Progress
from lrviz.explain.derivations import Formula, Line, Prose, page_of
from lrviz.explain.slides import REVEALED, derivation, in_own_language
from lrviz.i18n import _
from lrviz.ui.export.flow import FlowedPage, flowed, pieces_of_blocks, pieces_of_words, together
from lrviz.ui.export.offstage import InUiThread, Offstage
from lrviz.ui.export.page import CAPTION_SIZE, TITLE_SIZE, Page
from lrviz.ui.export.pdf import Pdf
from lrviz.ui.export.pictures import Paintable, write_picture
from lrviz.ui.painting.prose import LEGIBLE, paint_text
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.registry import VIEWS, shown_views
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot

_PAPER = QPageSize.sizePoints(QPageSize.PageSizeId.A4).transposed()
_LAID_OUT_WIDTH = 1120  # at which `LEGIBLE` type is 8¼ pt
_ROOM = QRectF(24, 24, 1072, 728)  # a printer leaves the paper's edge blank
_FOOTER = QRectF(24, 752, 1058, 18)
_DERIVATION_SIZE = 17
_SMALLEST_CAPTION = 14  # at which a formula's subscripts are still 8 pt


@dataclass
class _Derivation:
    view: str
    lines: list[Line]
    remarks: dict[tuple[str, bool], int] = field(default_factory=dict)  # a slide's words, whether a title, and its line

    def note(self, slide: Slide) -> None:
        place = min(REVEALED[self.view].of(slide.scene.display), len(self.lines)) - 1
        for text, is_title in ((in_own_language(slide.title), True), (in_own_language(slide.caption), False)):
            if text != self.lines[place].heading:
                self.remarks.setdefault((text, is_title), place)

    def pages(self) -> list[FlowedPage]:
        size = _ROOM.size()
        pieces = pieces_of_words(_(VIEWS[self.view].title), plot_font(1, TITLE_SIZE, True), LIGHT.ink, size)
        for place, line in enumerate(self.lines):
            blocks = [Prose(f"{place + 1}. {line.heading}", heading=True), *line.blocks]
            section = pieces_of_blocks(blocks, plot_font(1, _DERIVATION_SIZE), LIGHT, size)
            for (text, is_title), remarked in self.remarks.items():
                if remarked == place:
                    section += pieces_of_words(text, plot_font(1, _DERIVATION_SIZE, is_title), LIGHT.accent, size)
            pieces += together(section, size.height())
        return flowed(pieces, size.height())


class Handout:
    """`draw` and `write` may run in any thread. Whatever their outcome, `close` must follow in the window's."""

    def __init__(self, title: str, slides: Sequence[Slide]) -> None:
        # Paper cannot play, so it shows where the run ends.
        self._slides = [slide.at_the_end() if slide.plays else slide for slide in slides]
        self._pdf, self._stage, self._count = Pdf(title, _PAPER), ExitStack(), 0

    def write(self, path: Path, progress: Progress, in_ui_thread: InUiThread) -> None:
        write_picture(path, self.draw(progress, in_ui_thread))

    def draw(self, progress: Progress, in_ui_thread: InUiThread) -> bytes:
        contents = _contents(self._slides, lambda share: progress(0))
        for place, entry in enumerate(contents):

            def report(share: float, place: int = place) -> None:
                progress(place / len(contents))

            report(0)
            if isinstance(entry, _Derivation):
                in_ui_thread(partial(self._print_derivation, entry))
            else:
                offstage = in_ui_thread(partial(self._set_stage, Snapshot.of(entry, report)))
                offstage.wait(report, in_ui_thread)
                in_ui_thread(partial(self._print_slide, offstage.page))
        pdf: bytes = in_ui_thread(self._pdf.finish)
        return pdf

    def close(self) -> None:
        self._stage.close()
        self._pdf.finish()

    def _set_stage(self, state: Snapshot) -> Offstage:
        self._stage.close()
        offstage = Offstage(state, LIGHT, shown_views(state.display), with_figures=True)
        self._stage.callback(offstage.close)
        return offstage

    def _print_derivation(self, whole: _Derivation) -> None:
        self._print(whole.pages())

    def _print_slide(self, page: Page) -> None:
        """What would be too small to read beside the rest gets a page of its own."""
        after: list[FlowedPage] = []
        if min(words.size for words in page.words(_ROOM)) < _SMALLEST_CAPTION:
            size = _ROOM.size()
            pieces = pieces_of_words(page.title, plot_font(1, TITLE_SIZE, True), LIGHT.ink, size)
            pieces += pieces_of_words(page.caption, plot_font(1, CAPTION_SIZE), LIGHT.ink, size)
            is_title_short = page.words(_ROOM)[0].size >= _SMALLEST_CAPTION
            page, after = replace(page, title=page.title * is_title_short, caption=""), flowed(pieces, size.height())
        pages = [page] if page.has_parts or not after else []
        if _smallest_type(page) < LEGIBLE:
            pages = [
                replace(page, views=[view], titles=[name], summary=None, curve=None)
                for view, name in zip(page.views, page.titles, strict=True)
            ]
            pages += [replace(page, views=[], titles=[])] if page.summary or page.curve else []
            pages[1:] = [replace(later, caption="") for later in pages[1:]]
        self._print([*pages, *after])

    def _print(self, pages: Sequence[Paintable]) -> None:
        for page in pages:
            self._count += 1
            painter = self._pdf.new_page(_LAID_OUT_WIDTH)
            page.paint_onto(painter, _ROOM)
            paint_text(painter, _FOOTER, str(self._count), plot_font(1, 12), LIGHT.muted, Qt.AlignmentFlag.AlignRight)


def _contents(slides: Sequence[Slide], progress: Progress) -> list[Slide | _Derivation]:
    """A derivation comes whole where it begins, with its slides' words. Whatever is beside it comes once."""
    contents: list[Slide | _Derivation] = []
    derivations: dict[tuple[Formula, ...], _Derivation] = {}
    beside: list[Slide] = []
    for slide in slides:
        views = shown_views(slide.scene.display)
        if not (slide.scene.data.has_both_classes and REVEALED.keys() & views):
            contents.append(slide)
            continue
        rest = _without_derivations(slide)
        has_parts = rest.scene.display.views or rest.scene.display.key_figures
        is_new = has_parts and not any(rest.scene.looks_like(other.scene) for other in beside)
        if is_new:
            beside.append(rest)
            contents.append(rest)
        state = Snapshot.of(slide, progress)
        for view in (view for view in views if view in REVEALED):
            lines = derivation(view, state)
            formulas = tuple(block for block in page_of(lines) if isinstance(block, Formula))
            if formulas not in derivations:  # another model or optimiser has a derivation of its own
                derivations[formulas] = _Derivation(view, lines)
                contents.append(derivations[formulas])
            if not is_new:
                derivations[formulas].note(slide)
    return contents


def _without_derivations(slide: Slide) -> Slide:
    display = slide.scene.display
    others = [view for view in shown_views(display) if view not in REVEALED]
    settings = {key: value for key, value in display.view_settings.items() if not key.startswith("derivation")}
    display = replace(display, view_settings=settings, figures=display.key_figures)
    display = replace(display, first=others[0], filled="canvas") if others else replace(display, filled="words")
    return slide.with_scene(display=display)


class _TypeGauge(QPainter):
    smallest = LEGIBLE

    def setFont(self, font: QFont) -> None:  # type: ignore[override]
        if font.pixelSize() > 0:
            self.smallest = min(self.smallest, font.pixelSize())
        super().setFont(font)


def _smallest_type(page: Page) -> int:
    """Tables and notes shrink to fit their room, so the only way to know is to paint them."""
    scrap = QImage(1, 1, QImage.Format.Format_RGB32)
    gauge = _TypeGauge(scrap)
    with gauge:
        page.paint_onto(gauge, _ROOM)
    return gauge.smallest
