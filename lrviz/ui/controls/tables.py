"""What the table of points and the table of steps share."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTableView

from lrviz.core.numerals import exact, within
from lrviz.ui.controls.widgets import described

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_WIDEST = "0.0000000"


class LazyModel(QAbstractTableModel):
    """Rows of numbers that are computed when they scroll into view, so that a million cost no more than twenty.

    A cell shows the digits that fit. Its tooltip and its editor have them all.
    """

    def __init__(self, first_number: int) -> None:
        super().__init__()
        self._first_number = first_number
        self._header: list[str] = []
        self._count = 0
        self._rows: dict[int, Sequence[float | None]] = {}

    def compute(self, row: int) -> Sequence[float | None]:
        raise NotImplementedError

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
        return within(value, len(_WIDEST)).replace("−", "-") if role == _Role.DisplayRole else exact(value)  # narrower

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + self._first_number)
        return self._header[section] if section < len(self._header) else None


def table_view(model: QAbstractItemModel, key: str, name: str, tip: str) -> QTableView:
    view = described(QTableView(wordWrap=False), key, name, tip)
    font = view.font()
    font.setPixelSize(view.fontInfo().pixelSize() - 1)
    view.setFont(font)
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setTextElideMode(Qt.TextElideMode.ElideNone)
    view.setTabKeyNavigation(False)
    model.setParent(view)
    view.setModel(model)
    view.setCornerButtonEnabled(False)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
    rows, columns = view.verticalHeader(), view.horizontalHeader()
    rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    rows.setDefaultSectionSize(view.fontMetrics().height() + 8)
    columns.setDefaultSectionSize(view.fontMetrics().horizontalAdvance(_WIDEST) + 11)
    columns.setHighlightSections(False)
    return view
