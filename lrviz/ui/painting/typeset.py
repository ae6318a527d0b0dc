"""Pages of prose, formulas and tables, as text that can be selected and copied."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QTextBrowser
from shiboken6 import isValid

from lrviz.explain.derivations import Block, Formula
from lrviz.i18n import _
from lrviz.ui.jobs import Jobs
from lrviz.ui.painting.document import Document, plain_text, shape, typeset
from lrviz.ui.theme import LIGHT, Theme

_TYPE_SIZE, _NARROW, _WIDE = 14, 640, 960  # in pixels: type grows from this size between these widths


class TypesetPage(QTextBrowser):
    """Shows blocks one under another. Formulas are typeset once, in the background."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._jobs, self._job_key = jobs, object()
        self._theme = LIGHT
        self._svgs: dict[str, str] = {}  # by their LaTeX
        self._document = Document(self._svgs)
        self._document.setParent(self)
        self.setDocument(self._document)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleName(_("Derivation"))
        self._colour_paper()

    def show_blocks(self, blocks: Sequence[Block], theme: Theme) -> None:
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

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """The whole page, laid out for the target's width and shrunk to its height."""
        self._jobs.wait(self._job_key)
        if missing := self._missing_formulas():
            self._keep({latex: typeset(latex) for latex in missing})
        width = min(target.width(), _WIDE)  # a wider target, such as a printer's, gets this page enlarged
        document = Document(self._svgs)
        document.setUseDesignMetrics(True)  # letters spaced for any resolution, not for the screen's pixels
        document.setTextWidth(width)
        document.write(self.blocks, self._theme, self._font_for(width), width)
        zoom = min(target.width() / document.size().width(), target.height() / document.size().height())
        painter.save()
        painter.fillRect(target, QColor(self._theme.paper))
        painter.translate(target.topLeft())
        painter.scale(zoom, zoom)
        document.drawContents(painter)
        painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._text_width() != self._document.width:
            self._rewrite()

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
        position = self.verticalScrollBar().value()
        self._document.write(self.blocks, self._theme, self._font_for(self.width()), self._text_width())
        self._document.size()  # finishes the layout, which gives the scroll bar its range
        self.verticalScrollBar().setValue(position)

    def _missing_formulas(self) -> set[str]:
        return {block.latex for block in self.blocks if isinstance(block, Formula)} - self._svgs.keys()

    def _typeset_in_background(self) -> None:
        missing = self._missing_formulas()
        if missing and not self._jobs.is_active(self._job_key):
            self._jobs.start(
                self._job_key,
                _("Typesetting"),
                lambda _progress: {latex: typeset(latex) for latex in missing},
                self._keep,
            )

    def _keep(self, svgs: dict[str, str]) -> None:
        if isValid(self):  # the page may have been closed meanwhile
            self._svgs.update(svgs)
            self._rewrite()
            self._typeset_in_background()
