"""What the table of points and the table of steps share."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from lrviz.core.basics import InputError, Progress
from lrviz.core.numerals import exact, glance
from lrviz.i18n import _, ngettext, paragraph
from lrviz.ui.controls.copying import offer_copies, put_on_clipboard, written
from lrviz.ui.controls.widgets import described
from lrviz.ui.feed import Feed
from lrviz.ui.painting.prose import LEGIBLE, paint_note, paint_text
from lrviz.ui.painting.sheet import plot_font, translucent

Cells = Sequence[float | None]
Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_Key = QKeySequence.StandardKey
MOST_COPIED = 100_000  # rows


class LazyModel(QAbstractTableModel):
    """Rows of numbers that are computed when they scroll into view, so that a million cost no more than twenty.

    A cell shows a few digits. Its tooltip and its editor have them all.
    """

    def __init__(self, feed: Feed, first_number: int, numbered: str) -> None:
        super().__init__()
        self._feed, self._first_number, self._numbered = feed, first_number, numbered
        self._header: list[str] = []
        self._count = 0
        self._rows: dict[int, Sequence[float | None]] = {}

    def compute(self, row: int) -> Sequence[float | None]:
        raise NotImplementedError

    def filled_rows(self) -> int:
        return self._count

    def all_rows(self) -> Callable[[], Iterable[Cells]]:
        """A way to compute the rows as they are now, in any thread."""
        raise NotImplementedError

    def as_copied(self, form: str) -> Callable[[Progress], tuple[str, str]]:
        """Work that gives the table as text and as HTML."""
        figure = exact if form == "exact" else partial(glance, all_digits=self.all_digits)
        header, rows, count = [self._numbered, *self._header], self.all_rows(), self.filled_rows()

        def work(progress: Progress) -> tuple[str, str]:
            lines = [header]
            for place, cells in enumerate(rows()):
                progress(place / count)
                texts = ("" if cell is None else figure(cell) for cell in cells)
                lines.append([str(place + self._first_number), *texts])
            return written(lines, form)

        return work

    @property
    def all_digits(self) -> bool:
        return self._feed.state.shows("all_digits")

    def reshape(self, header: list[str], count: int) -> None:
        """Rows come and go at the end, so that the place in the table and an open editor survive."""
        self._rows.clear()
        if header != self._header:
            self.beginResetModel()
            self._header, self._count = header, count
            self.endResetModel()
        elif count > self._count:
            self.beginInsertRows(_ROOT, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_ROOT, count, self._count - 1)
            self._count = count
            self.endRemoveRows()

    def value(self, row: int, column: int) -> float | None:
        if row not in self._rows:
            self._rows = self._rows if len(self._rows) < 1000 else {}
            self._rows[row] = self.compute(row)
        cells = self._rows[row]
        return cells[column] if column < len(cells) else None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._header)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.EditRole, _Role.ToolTipRole):
            return _RIGHT if role == _Role.TextAlignmentRole else None
        value = self.value(index.row(), index.column())
        if value is None:
            return ""
        return glance(value, self.all_digits) if role == _Role.DisplayRole else exact(value)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + self._first_number)
        return self._header[section] if section < len(self._header) else None


def table_view(model: QAbstractItemModel, key: str, name: str, tip: str) -> QTableView:
    """For a preview of a file."""
    view = described(QTableView(), key, name, tip)
    _style(view, model)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 8)
    return view


def _style(view: QTableView, model: QAbstractItemModel) -> None:
    view.setWordWrap(False)
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setTextElideMode(Qt.TextElideMode.ElideNone)
    view.setTabKeyNavigation(False)
    model.setParent(view)
    view.setModel(model)
    view.setCornerButtonEnabled(False)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.horizontalHeader().setHighlightSections(False)


class Table(QTableView):
    def __init__(self, feed: Feed, model: LazyModel, key: str, name: str, tip: str) -> None:
        super().__init__()
        self._feed, self._model = feed, model
        self._all_marked = False  # Qt's own selection would ask the model about every cell, at every repaint
        described(self, key, name, paragraph([tip, _("Ctrl+C copies the whole table.")]))
        _style(self, model)
        offer_copies(self, self._copy)
        self.refresh()

    def refresh(self) -> None:
        """Fit the cells to the font and the digits, and draw them again."""
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance("−0.000123456" if self._model.all_digits else "−0.000123") + 8
        shared = self.viewport().width() // max(self._model.columnCount(), 1)
        width = shared if 0.85 * width <= shared < width else width  # a little narrower, if all columns then fit
        for header, size in ((self.verticalHeader(), metrics.height() + 8), (self.horizontalHeader(), width)):
            if header.defaultSectionSize() != size:
                header.setDefaultSectionSize(size)
        self.viewport().update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FontChange and self.model():
            self.refresh()
        if event.type() == QEvent.Type.FocusOut:
            self._mark_all(False)
        is_key = isinstance(event, QKeyEvent) and (event.matches(_Key.Copy) or event.matches(_Key.SelectAll))
        if is_key and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(_Key.Copy) or event.matches(_Key.SelectAll):
            with self._feed.refusing():
                self._check_length()
                if event.matches(_Key.Copy):
                    self._copy("shown")
                self._mark_all(True)
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            event.ignore()  # they turn the slides
        else:
            if event.key() not in (Qt.Key.Key_Control, Qt.Key.Key_Meta):
                self._mark_all(False)
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self._mark_all(False)
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._all_marked:
            with QPainter(self.viewport()) as painter:
                painter.fillRect(event.rect(), translucent(self._feed.theme.accent, 0.2))

    def paint_rows(self, painter: QPainter, target: QRectF, note: str, current: int | None = None) -> None:
        """As many rows and columns as fit, around the current one, above a note."""
        model, theme, font = self._model, self._feed.theme, plot_font(1, 12)
        painter.fillRect(target, QColor(theme.paper))
        room = paint_note(painter, target, note, font, theme.muted)
        height = QFontMetricsF(font).height() + 5
        count = min(max(int(room.height() / height) - 1, 0), model.filled_rows())
        first = min(max((current or 0) - count // 2, 0), model.filled_rows() - count)
        lines = [self._texts(row) for row in (None, *range(first, first + count))]
        bold = QFontMetricsF(plot_font(1, LEGIBLE, bold=True))
        widths = [max(map(bold.horizontalAdvance, texts)) + 8 for texts in zip(*lines, strict=True)]
        while len(widths) > 3 and sum(widths) > room.width():
            lines, widths = [[*texts[:-2], "…"] for texts in lines], [*widths[:-2], 2 * LEGIBLE]
        stretch = room.width() / sum(widths)
        size = min(max(int(LEGIBLE * stretch), 1), 12)
        for line, texts in enumerate(lines):
            box = QRectF(room.left(), room.top() + line * height, room.width(), height)
            if line == 0:
                painter.fillRect(box, QColor(theme.panel))
            elif first + line - 1 == current:
                painter.fillRect(box, translucent(theme.accent, 0.18))
            for place, (text, width) in enumerate(zip(texts, widths, strict=False)):
                cell = QRectF(box.left(), box.top(), width * stretch - 3, height)
                paint_text(
                    painter, cell, text, plot_font(1, size, line == 0), theme.ink if place else theme.muted, _RIGHT
                )
                box.setLeft(box.left() + width * stretch)

    def _texts(self, row: int | None) -> list[str]:
        """A row with its number, or else the header."""
        model, columns = self._model, range(self._model.columnCount())
        if row is None:
            return ["", *(model.headerData(column, Qt.Orientation.Horizontal) for column in columns)]
        return [
            model.headerData(row, Qt.Orientation.Vertical),
            *(model.data(model.index(row, column)) for column in columns),
        ]

    def _check_length(self) -> None:
        if self._model.filled_rows() > MOST_COPIED:
            refusal = _("At most {most:,} rows can be copied; export this table from the File menu instead.")
            raise InputError(refusal.format(most=MOST_COPIED))

    def _mark_all(self, marked: bool) -> None:
        self._all_marked = marked
        self.viewport().update()

    def _copy(self, form: str) -> None:
        count = self._model.filled_rows()

        def done(texts: tuple[str, str]) -> None:
            put_on_clipboard(*texts)
            copied = ngettext("Copied {count:,} row.", "Copied {count:,} rows.", count)
            self._feed.tell(copied.format(count=count))

        with self._feed.refusing():
            self._check_length()
            self._feed.jobs.start(self, _("Copying"), self._model.as_copied(form), done)
