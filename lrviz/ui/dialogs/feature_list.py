"""A table's columns, to tick as features."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from lrviz.files.choices import Selection
from lrviz.i18n import _
from lrviz.ui.controls.widgets import described, plain_tip

if TYPE_CHECKING:
    from lrviz.files.table import Column

SWITCHES = ("use", None, "log", "categorical")  # the field of `Selection` that each cell of a row switches


class FeatureList(QTableWidget):
    """It only shows ticks and reports clicks, with the field and the column's position."""

    def __init__(self, switched: Callable[[str, int], None]) -> None:
        super().__init__(0, len(SWITCHES))
        tip = _("Tick any number of features. They are used in the order of ticking.")
        described(self, "picker_features", _("Features"), tip)
        self._switched = switched
        self._positions: list[int] = []
        self.setHorizontalHeaderLabels([_("Features"), "", _("log"), _("categorical")])
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cellClicked.connect(self._switch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._switch(self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _switch(self, row: int, cell: int) -> None:
        item = self.item(row, cell)
        if item and item.data(Qt.ItemDataRole.CheckStateRole) is not None and item.flags():
            self._switched(SWITCHES[cell] or "", self._positions[row])

    def show_columns(
        self, columns: Sequence["Column"], features: Sequence[int], selection: Selection, on_plane: bool
    ) -> None:
        self._positions = [column.position for column in columns]
        places = [_("across"), _("up")] if on_plane else map(str, range(1, len(features) + 1))
        roles: Mapping[object, str] = {
            selection.count: _("Counts"),
            selection.label: _("Label"),
            **dict(zip(features, places, strict=False)),
        }
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)  # or each cell resizes them all
        self.setRowCount(len(columns))
        for row, column in enumerate(columns):
            position, is_used = column.position, column.position in features
            self._put(row, 0, column.name, column.name, is_used, position != selection.label)
            self._put(row, 1, roles.get(position, ""), "", None)
            has_numbers = is_used and column.numeric
            tip = _("Replace this feature by its natural logarithm.")
            self._put(row, 2, "", tip, position in selection.log if has_numbers else None)
            tip = _("Its numbers are codes: give each but the lowest a column of 0 and 1.")
            self._put(row, 3, "", tip, position in selection.categorical if has_numbers else None)
        self.resizeColumnsToContents()
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def _put(self, row: int, cell: int, text: str, tip: str, ticked: bool | None, enabled: bool = True) -> None:
        item = QTableWidgetItem(text)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled if enabled else Qt.ItemFlag.NoItemFlags)
        if ticked is not None:
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
            item.setToolTip(plain_tip(tip))
        self.setItem(row, cell, item)
