"""The text document behind a typeset page."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPyTextObject,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLength,
    QTextTableFormat,
)
from PySide6.QtSvg import QSvgRenderer

from lrviz.explain.derivations import Block, Formula, Numbers, Prose, Worked
from lrviz.ui.painting import formulas
from lrviz.ui.painting.formulas import BESIDE_TEXT, SVG_SIZE
from lrviz.ui.theme import Theme

_MARGIN, _INDENT = 12, 14
_HEADING_GAP = 16
_SMALLEST_TYPE = 7
_FORMULA = QTextFormat.ObjectTypes.UserObject.value
_LATEX = QTextFormat.Property.UserProperty.value
_CANCELLED_INK = _LATEX + 1
_OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"
_NEW_LINE = "\N{LINE SEPARATOR}"  # unlike "\n", it stays within its paragraph


class _Formulas(QPyTextObject):
    """Measures and draws a document's formulas, as vectors. Until one is typeset, it is a gap."""

    def __init__(self, svgs: dict[str, str], document: QTextDocument) -> None:
        super().__init__(document)
        self._svgs = svgs

    def intrinsicSize(self, document: QTextDocument, position: int, style: QTextFormat) -> QSizeF:
        type_size, renderer = document.defaultFont().pixelSize(), self._renderer(style)
        if renderer is None:
            return QSizeF(1, 2 * type_size)
        natural = renderer.viewBoxF().size()
        room = max(document.textWidth() - 2 * _MARGIN - _INDENT, 1)
        return natural * min(type_size * BESIDE_TEXT / SVG_SIZE, room / natural.width())

    def drawObject(
        self, painter: QPainter, box: QRectF | QRect, document: QTextDocument, position: int, style: QTextFormat
    ) -> None:
        if renderer := self._renderer(style):
            renderer.render(painter, box)

    def _renderer(self, style: QTextFormat) -> QSvgRenderer | None:
        latex, ink = style.stringProperty(_LATEX), style.foreground().color().name()
        return formulas.renderer(latex, ink, style.stringProperty(_CANCELLED_INK)) if latex in self._svgs else None


class Document(QTextDocument):
    """Blocks as paragraphs and tables. Text is inserted as text, and never read as HTML."""

    def __init__(self, svgs: dict[str, str]) -> None:
        super().__init__()
        self.setUndoRedoEnabled(False)
        self._paragraphs: list[tuple[QTextBlock, QTextCharFormat]] = []  # one for each of `_texts`
        self._headings: list[QTextBlock] = []
        self.width = 0.0
        self._table_sizes: list[int] = []
        self._formulas = _Formulas(svgs, self)
        self.documentLayout().registerHandler(_FORMULA, self._formulas)

    def write(self, blocks: Sequence[Block], theme: Theme, font: QFont, width: float) -> None:
        self.clear()
        self.setDefaultFont(font)
        self.setDocumentMargin(_MARGIN)
        self.width, self._paragraphs, self._table_sizes, self._headings = width, [], [], []
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        in_free_paragraph = True  # a document starts with an empty paragraph, and one follows each table
        for block in blocks:
            if isinstance(block, Numbers):
                self._add_table(cursor, block.rows, theme)
            else:
                if not in_free_paragraph:
                    cursor.insertBlock()
                self._add_paragraph(cursor, block, theme)
            in_free_paragraph = isinstance(block, Numbers)
        self.replace_texts(blocks)
        cursor.endEditBlock()

    def sections(self) -> list[tuple[float, float]]:
        """The top and the bottom of each heading with what is under it."""
        layout = self.documentLayout()
        edges = [max(layout.blockBoundingRect(heading).top() - _HEADING_GAP / 2, 0) for heading in self._headings]
        return list(pairwise([*edges, self.size().height()]))

    def has_room_for(self, blocks: Sequence[Block]) -> bool:
        """Whether the tables' columns, as last written, hold these numbers unbroken."""
        needed = [self._columns(block.rows)[0] for block in blocks if isinstance(block, Numbers)]
        return all(written <= size for written, size in zip(self._table_sizes, needed, strict=True))

    def replace_texts(self, blocks: Sequence[Block]) -> None:
        """For blocks of the shapes last written. It is quick, and leaves the scrolling and selection alone."""
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        texts = [text for block in blocks for text in _texts(block)]
        for (paragraph, style), text in zip(self._paragraphs, texts, strict=True):
            one_paragraph = _NEW_LINE.join(text.splitlines())
            if paragraph.text() != one_paragraph:
                cursor.setPosition(paragraph.position())
                cursor.setPosition(paragraph.position() + paragraph.length() - 1, QTextCursor.MoveMode.KeepAnchor)
                cursor.insertText(one_paragraph, style)
        cursor.endEditBlock()

    def _add_paragraph(self, cursor: QTextCursor, block: Prose | Formula | Worked, theme: Theme) -> None:
        layout, style = QTextBlockFormat(), _style(theme.ink)
        layout.setTopMargin(4)
        if not isinstance(block, Prose):
            layout.setLeftMargin(_INDENT)
        elif block.heading:
            layout.setTopMargin(_HEADING_GAP)
            self._headings.append(cursor.block())
            style = _style(theme.ink, bold=True)
        else:
            style = _style(theme.muted)
        if isinstance(block, Formula):
            style.setObjectType(_FORMULA)
            style.setProperty(_LATEX, block.latex)
            style.setProperty(_CANCELLED_INK, theme.danger)
        cursor.setBlockFormat(layout)
        self._paragraphs.append((cursor.block(), style))

    def _columns(self, rows: list[list[str]]) -> tuple[int, list[float]]:
        """A table's type size and column widths. Columns stand still as numbers change, and type shrinks to fit."""
        font = self.defaultFont()
        size, plain = font.pixelSize(), QFontMetricsF(font)
        font.setBold(True)
        bold, room, count = QFontMetricsF(font), self.width - 2 * _MARGIN - _INDENT, len(rows[0]) - 1
        names = min(max(bold.horizontalAdvance(row[0]) for row in rows) + size / 2, room / 3)
        column = min((room - names) / max(count, 1), 9 * size)
        needs = [bold.horizontalAdvance(text) for text in rows[0][1:]]
        needs += [plain.horizontalAdvance(text) for row in rows[1:] for text in row[1:]]
        fitting = int(size * column / (max(needs, default=0) + size))
        return max(min(size, fitting), _SMALLEST_TYPE), [names] + [column] * count

    def _add_table(self, cursor: QTextCursor, rows: list[list[str]], theme: Theme) -> None:
        layout = QTextTableFormat()
        layout.setBorder(0)
        layout.setCellSpacing(0)
        layout.setCellPadding(2)
        layout.setTopMargin(4)
        layout.setLeftMargin(_INDENT)
        layout.setBottomMargin(8)
        size, widths = self._columns(rows)
        self._table_sizes.append(size)
        layout.setColumnWidthConstraints([QTextLength(QTextLength.Type.FixedLength, width) for width in widths])
        table = cursor.insertTable(len(rows), len(rows[0]), layout)
        to_the_right = QTextBlockFormat()
        to_the_right.setAlignment(Qt.AlignmentFlag.AlignRight)
        header, name, figure = _style(theme.ink, bold=True), _style(theme.muted), _style(theme.ink)
        for style in (header, name, figure):
            style.setProperty(QTextFormat.Property.FontPixelSize, size)
        for row in range(table.rows()):
            for column in range(table.columns()):
                cell = table.cellAt(row, column).firstCursorPosition()
                if column > 0:
                    cell.setBlockFormat(to_the_right)
                style = figure if column > 0 else name
                self._paragraphs.append((cell.block(), header if row == 0 else style))
        cursor.movePosition(QTextCursor.MoveOperation.End)


def laid_out(blocks: Sequence[Block], svgs: dict[str, str], theme: Theme, font: QFont, width: float) -> Document:
    """For a picture or for paper."""
    document = Document(svgs)
    document.setUseDesignMetrics(True)  # letters spaced for any resolution, not for the screen's pixels
    document.setTextWidth(width)
    document.write(blocks, theme, font, width)
    return document


def _style(colour: str, bold: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(colour))
    style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return style


def shape(block: Block) -> object:
    """Everything about a block but its texts."""
    if isinstance(block, Numbers):
        return Numbers, len(block.rows), len(block.rows[0])
    if isinstance(block, Prose):
        return Prose, block.heading
    return block if isinstance(block, Formula) else Worked


def _texts(block: Block) -> list[str]:
    if isinstance(block, Numbers):
        return [cell for row in block.rows for cell in row]
    return [_OBJECT if isinstance(block, Formula) else block.text]


def plain_text(document: QTextDocument) -> str:
    """With formulas as LaTeX between dollar signs, and tabs between the cells of a row."""
    lines: list[str] = []
    for paragraph in map(document.findBlockByNumber, range(document.blockCount())):
        cursor = QTextCursor(paragraph)
        text = paragraph.text().replace(_NEW_LINE, "\n")
        if text == _OBJECT:
            text = f"${cursor.charFormat().stringProperty(_LATEX)}$"
        table = cursor.currentTable()
        if table and table.cellAt(cursor).column() > 0:
            lines[-1] += "\t" + text
        else:
            lines.append(text)
    return "\n".join(lines).strip("\n")
