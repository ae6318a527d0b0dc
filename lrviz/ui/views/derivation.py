"""The derivations, typeset."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QTabBar, QWidget

from lrviz.core.model.gaussians import VARIANTS
from lrviz.explain.captions import what_is_missing
from lrviz.explain.derivations import Block, Formula, Numbers, Prose, Worked, ascent_derivation, generative_derivation
from lrviz.ui.controls.figures import Header, paint_rows, row_height
from lrviz.ui.controls.widgets import column, described, fill, scrolling
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import NUMBERS, Change

_MARGIN, _INDENT = 12, 14
_WRAP = Qt.TextFlag.TextWordWrap


@cache
def typeset(latex: str) -> str:
    """SVG for a font size of 100."""
    import ziamath  # slow to import

    ziamath.config.svg2 = False  # Qt draws no glyphs from SVG 2
    # Its italic θ is the script one, which would pass for another symbol beside the plain text's.
    return ziamath.Latex(latex.replace(r"\theta", r"\mathrm{θ}"), size=100).svg()


class Derivation(QWidget):
    """Paints blocks one under another. Formulas are typeset once, in the background."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.blocks: list[Block] = []
        self._formulas: dict[tuple[str, str], QSvgRenderer] = {}
        self.setAccessibleName("Derivation")

    def show_blocks(self, blocks: list[Block]) -> None:
        self.blocks, ink, jobs = blocks, self._workspace.theme.ink, self._workspace.jobs
        missing = [b.latex for b in blocks if isinstance(b, Formula) and (b.latex, ink) not in self._formulas]
        if missing and not jobs.is_active("typeset"):
            jobs.start("typeset", "Typesetting", lambda _: {(tex, ink): typeset(tex) for tex in missing}, self._keep)
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._workspace.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.paper))
            for block, box in self.laid_out():
                painter.setFont(self._font(block))
                painter.setPen(QColor(theme.muted if isinstance(block, Prose) and not block.heading else theme.ink))
                if isinstance(block, Numbers):
                    paint_rows(painter, box, [Header(block.rows[0]), *block.rows[1:]], theme)
                elif not isinstance(block, Formula):
                    painter.drawText(box, _WRAP, block.text)
                elif renderer := self._formulas.get((block.latex, theme.ink)):
                    renderer.render(painter, box)

    def _keep(self, pictures: dict[tuple[str, str], str]) -> None:
        wanted = {block.latex for block in self.blocks if isinstance(block, Formula)}
        self._formulas = {key: renderer for key, renderer in self._formulas.items() if key[0] in wanted}
        for (latex, ink), svg in pictures.items():
            self._formulas[latex, ink] = QSvgRenderer(QByteArray(svg.replace('"black"', f'"{ink}"').encode()))
        self.show_blocks(self.blocks)

    def _fit(self) -> None:
        self.setMinimumHeight(round(max((box.bottom() for _, box in self.laid_out()), default=0)) + 4)

    def _size(self) -> int:
        return round(14 * min(max(self.width() / 640, 1), 1.5))

    def _font(self, block: Block) -> QFont:
        font = self.font()
        font.setPixelSize(self._size())
        font.setBold(isinstance(block, Prose) and block.heading)
        return font

    def laid_out(self) -> list[tuple[Block, QRectF]]:
        placed, top = [], 0.0
        for block in self.blocks:
            left = _MARGIN + (0 if isinstance(block, Prose) else _INDENT)
            width, font = float(self.width() - left - _MARGIN), self._font(block)
            if isinstance(block, Formula):
                renderer, height = self._formulas.get((block.latex, self._workspace.theme.ink)), 30.0
                if renderer:
                    natural = renderer.viewBoxF().size()
                    zoom = min(self._size() * 1.17 / 100, width / natural.width())
                    width, height = natural.width() * zoom, natural.height() * zoom
            elif isinstance(block, Numbers):
                width = min(width, 9.0 * self._size() * len(block.rows[0]))
                height = row_height(font) * len(block.rows)
            else:
                height = QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), _WRAP, block.text).height()
            top += 10 if isinstance(block, Prose) and block.heading else 4 if isinstance(block, Worked) else 3
            placed.append((block, QRectF(left, top, width, height)))
            top += height
        return placed


class MathsPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.tabs = described(QTabBar(drawBase=False), "Derivation", "choose the model whose weights are derived")
        self.tabs.addTab("Logistic regression")
        self.tabs.addTab(VARIANTS[workspace.settings.generative].title)
        self.tabs.currentChanged.connect(lambda _: self._refresh(Change.RUN))
        self.derivation = Derivation(workspace)
        scroller = scrolling(self.derivation)
        fill(
            self,
            column(self.tabs, described(scroller, "Mathematics", "the derivation, with this run's numbers"), spacing=0),
        )
        Follower(self, workspace, NUMBERS, self._refresh)

    def _refresh(self, change: Change) -> None:
        run, step = self._workspace.run, self._workspace.step
        self.tabs.setTabText(1, VARIANTS[self._workspace.settings.generative].title)
        if not (run and step):
            self.derivation.show_blocks([Prose(what_is_missing(self._workspace.data))])
        elif self.tabs.currentIndex() == 0:
            self.derivation.show_blocks(ascent_derivation(run, step))
        elif change != Change.STEP:
            self.derivation.show_blocks(generative_derivation(run.problem))
