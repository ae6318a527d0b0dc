"""Pages of prose, formulas and tables, as text that can be selected and copied."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QTextBrowser
from shiboken6 import isValid

from lrviz.explain.derivations import Block, Formula, Prose
from lrviz.i18n import _
from lrviz.ui.jobs import Jobs
from lrviz.ui.painting.document import Document, laid_out, plain_text, shape
from lrviz.ui.painting.formulas import typeset
from lrviz.ui.theme import LIGHT, Theme, mix

_TYPE_SIZE, _NARROW, _WIDE = 14, 640, 960  # in pixels: type grows from this size between these widths
_SMALLEST_ZOOM = 0.7  # an export that would shrink more tries columns
_COLUMN = 36  # a column's width, in sizes of its type


class TypesetPage(QTextBrowser):
    """Shows blocks one under another. Formulas are typeset once, in the background.

    A section is a heading with the blocks under it. One of them can be marked, which also keeps it in view.
    """

    hovered = Signal(object)  # the index of the section under the pointer, or None
    clicked = Signal(int)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._jobs = jobs
        self.marked: int | None = None
        self._theme = LIGHT
        self._coming: Sequence[Block] = ()
        self._writing = self._following = False
        self._svgs: dict[str, str] = {}  # by their LaTeX
        self._document = Document(self._svgs)
        self._document.setParent(self)
        self.setDocument(self._document)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleName(_("Derivation"))
        self.verticalScrollBar().actionTriggered.connect(self._stop_following)
        self._colour_paper()

    def show_blocks(self, blocks: Sequence[Block], theme: Theme, coming: Sequence[Block] = ()) -> None:
        """Formulas among the `coming` blocks are typeset too, so that they appear at once when their turn comes."""
        self._coming = coming
        shown, shown_theme = self.blocks, self._theme
        self.blocks, self._theme = list(blocks), theme
        if theme != shown_theme:
            self._colour_paper()
            self._rewrite()
        elif list(map(shape, blocks)) != list(map(shape, shown)) or not self._document.has_room_for(blocks):
            self._rewrite()
        elif self.blocks != shown:
            self._document.replace_texts(blocks)
        self._typeset_in_background()

    def mark(self, section: int | None, follow: bool = True) -> None:
        """With `follow`, the section is scrolled into view, and stays there until the reader scrolls."""
        self.marked, self._following = section, follow
        self._follow()
        self.viewport().update()

    def paint_onto(self, painter: QPainter, target: QRectF, blocks: Sequence[Block] | None = None) -> None:
        """The whole page, or these blocks, in as many columns as give the largest type."""
        blocks = self.blocks if blocks is None else blocks
        self._jobs.wait(self)
        if missing := self._missing_formulas(blocks):
            self._keep({latex: typeset(latex) for latex in missing})
        width = min(target.width(), _WIDE)  # a wider target, such as a printer's, gets this page enlarged
        font = self._font_for(width)
        layouts = [[self._laid_out(blocks, font, width)]]
        if _zoom(layouts[0], target) * width < _SMALLEST_ZOOM * target.width():
            layouts += [self._in_columns(blocks, font, count) for count in (2, 3)]
        columns = max(layouts, key=lambda columns: _zoom(columns, target))
        zoom = _zoom(columns, target)
        painter.save()
        painter.fillRect(target, QColor(self._theme.paper))
        painter.translate(target.topLeft())
        painter.scale(zoom, zoom)
        for document in columns:
            document.drawContents(painter)
            painter.translate(document.size().width(), 0)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        sections = self._document.sections()
        if self.marked is not None and self.marked < len(sections):
            top, bottom = sections[self.marked]
            box = QRectF(0, top - self.verticalScrollBar().value(), self.viewport().width(), bottom - top)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(box, mix(self._theme.paper, self._theme.accent, 0.07))
                box.setWidth(3 * self._theme.scale)
                painter.fillRect(box, QColor(self._theme.accent))
        super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.hovered.emit(self._section_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (section := self._section_at(event)) is not None:
            self.clicked.emit(section)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._text_width() != self._document.width:
            self._rewrite()
        self._follow()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Selected text is copied even if the window has its own use for the Copy key.
            event.setAccepted(event.matches(QKeySequence.StandardKey.Copy) and self.textCursor().hasSelection())
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space, Home, End and the arrows belong to the window, which plays the run with them."""
        key = QKeySequence.StandardKey
        if any(map(event.matches, (key.Copy, key.SelectAll, key.MoveToNextPage, key.MoveToPreviousPage))):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def createMimeDataFromSelection(self) -> QMimeData:
        selected = QTextDocument()
        QTextCursor(selected).insertFragment(self.textCursor().selection())
        # Qt's own object, since one made in Python crashes at exit if it is still on the clipboard.
        copied = super().createMimeDataFromSelection()
        copied.text()  # it fills itself when first read, which would overwrite our text
        copied.clear()
        copied.setText(plain_text(selected))
        return copied

    def _text_width(self) -> int:
        """The same with a scroll bar and without, so that its coming and going changes no type."""
        return self.width() - self.verticalScrollBar().sizeHint().width()

    def _font_for(self, width: float) -> QFont:
        font = self.font()
        growth = min(max(width / self._theme.scale, _NARROW), _WIDE) / _NARROW
        font.setPixelSize(round(_TYPE_SIZE * growth * self._theme.scale))
        return font

    def _colour_paper(self) -> None:
        self.setStyleSheet(f"QTextBrowser {{ background: {self._theme.paper}; }}")

    def _rewrite(self) -> None:
        if self._writing:  # emptying the document hides the scroll bar, which resizes the page
            return
        self._writing = True
        position = self.verticalScrollBar().value()
        self._document.write(self.blocks, self._theme, self._font_for(self.width()), self._text_width())
        self._document.size()  # finishes the layout, which gives the scroll bar its range
        self.verticalScrollBar().setValue(position)
        self._writing = False
        self._follow()

    def _follow(self) -> None:
        """Shows the marked section with as much as fits of what led to it. A tall one shows from its top."""
        if self._following and not self._writing and self.marked is not None:
            sections = self._document.sections()
            if self.marked < len(sections):
                top, bottom = sections[self.marked]
                self.verticalScrollBar().setValue(round(min(top, bottom - self.viewport().height())))

    def _stop_following(self) -> None:
        self._following = False

    def _section_at(self, event: QMouseEvent) -> int | None:
        down = event.position().y() + self.verticalScrollBar().value()
        sections = enumerate(self._document.sections())
        return next((section for section, (top, bottom) in sections if top <= down < bottom), None)

    def _laid_out(self, blocks: Sequence[Block], font: QFont, width: float) -> Document:
        return laid_out(blocks, self._svgs, self._theme, font, width)

    def _in_columns(self, blocks: Sequence[Block], font: QFont, count: int) -> list[Document]:
        """Columns of about equal height, which break only between sections."""
        width = _COLUMN * font.pixelSize()
        whole = self._laid_out(blocks, font, width)
        starts = [place for place, block in enumerate(blocks) if isinstance(block, Prose) and block.heading]
        tops = {0: 0.0} | {start: top for start, (top, _bottom) in zip(starts, whole.sections(), strict=True)}
        breaks = {0, len(blocks)}
        for column in range(1, count):
            even = whole.size().height() * column / count
            breaks.add(min((abs(top - even), start) for start, top in tops.items())[1])
        return [self._laid_out(blocks[start:end], font, width) for start, end in pairwise(sorted(breaks))]

    def _missing_formulas(self, blocks: Sequence[Block]) -> set[str]:
        return {block.latex for block in blocks if isinstance(block, Formula)} - self._svgs.keys()

    def _typeset_in_background(self) -> None:
        missing = self._missing_formulas(self.blocks) or self._missing_formulas(self._coming)
        if missing and not self._jobs.is_active(self):
            self._jobs.start(
                self,
                _("Typesetting"),
                lambda _progress: {latex: typeset(latex) for latex in missing},
                self._keep,
            )

    def _keep(self, svgs: dict[str, str]) -> None:
        if isValid(self):  # the page may have been closed meanwhile
            self._svgs.update(svgs)
            self._rewrite()
            self._typeset_in_background()


def _zoom(columns: Sequence[Document], target: QRectF) -> float:
    """What fits these columns, side by side, into the target."""
    sizes = [column.size() for column in columns]
    width, height = sum(size.width() for size in sizes), max(size.height() for size in sizes)
    return min(target.width() / width, target.height() / height)
