"""The table of points, which can be typed into, and the probe."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from lrviz.core.basics import InputError, Mask
from lrviz.core.numerals import exact, parse_number, parse_numbers, parse_point, plain, subscript
from lrviz.core.training.pointwise import shares
from lrviz.explain.derivations import share_rule
from lrviz.i18n import _
from lrviz.ui.controls.fields import Field
from lrviz.ui.controls.tables import Cells, Index, LazyModel, Table
from lrviz.ui.controls.widgets import column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.callout import probabilities
from lrviz.ui.views.places import on_canvas
from lrviz.workspace import editing
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.edits import Erase, Gesture, Insert, Update
from lrviz.workspace.snapshot import Snapshot


def _held_out(state: Snapshot) -> Mask | None:
    """Which rows are test points, if any are."""
    if state.run:
        return state.run.problem.held_out if state.run.problem.test else None
    return state.data.test


def _feature_symbols(state: Snapshot) -> list[str]:
    if state.data.is_wide:  # no axis says which is which
        return list(state.data.feature_titles)
    return [f"x{subscript(feature + 1)}" for feature in range(len(state.data.columns))]


def _rows(state: Snapshot, wanted: range) -> list[Cells]:
    """A held-out point has no share of the gradient."""
    data, rows = state.data, np.array(wanted, dtype=int)
    held_out = _held_out(state)
    roles = [] if held_out is None else [held_out[rows]]
    cells = np.column_stack([data.points[rows], data.labels[rows], *roles]).tolist()
    if state.step:
        part = shares(state.step, data, rows)
        for place, line in enumerate(cells):
            line += [part.probabilities[place], part.residuals[place]]
            line += list(part.gradients[place]) if part.used[place] else []
    return list(cells)


class PointsModel(LazyModel):
    """One row for each point, and an empty one at the end, which becomes a point once its x and y are typed."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, first_number=1, numbered="row")
        self._new_row: dict[int, float] = {}
        self.typed = 3  # how many columns can be typed into: the features and y
        self._has_roles = False

    def refresh(self) -> None:
        state, step = self._feed.state, self._feed.state.step
        typed = [*_feature_symbols(state), "y"]
        if len(typed) != self.typed:
            self.typed, self._new_row = len(typed), {}
        self._has_roles = _held_out(state) is not None
        role = [_("test point")] if self._has_roles else []
        terms = range(len(step.theta) if step else self.typed)
        gradient = [_("to {symbol}").format(symbol=f"g{subscript(term)}") for term in terms]
        self.reshape([*typed, *role, "h", "y − h", *gradient], len(state.data) + 1)

    def compute(self, row: int) -> Cells:
        if row >= len(self._feed.state.data):
            return [self._new_row.get(place) for place in range(self.typed)]
        return _rows(self._feed.state, range(row, row + 1))[0]

    def filled_rows(self) -> int:
        return len(self._feed.state.data)

    def all_rows(self) -> Callable[[], Iterable[Cells]]:
        return partial(_rows, self._feed.state, range(self.filled_rows()))

    def flags(self, index: Index) -> Qt.ItemFlag:
        """The computed cells are disabled, so that Tab goes from y to the next point."""
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsEditable
            if index.column() < self.typed
            else Qt.ItemFlag.NoItemFlags
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole and index.column() >= self.typed:
            return QColor(self._feed.theme.muted)
        is_role = self._has_roles and index.column() == self.typed and index.row() < self.filled_rows()
        if is_role and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return "✓" if self.value(index.row(), index.column()) else ""  # “no” would pass for a label
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if str(value).strip():
            with self._feed.refusing():
                is_label = index.column() == self.typed - 1
                self._type(index.row(), index.column(), self._label(value) if is_label else parse_number(value))
        return True

    def _label(self, text: str) -> int:
        spellings = ["0", "1", *(plain(name).casefold() for name in self._feed.state.data.class_names)]
        if plain(text).casefold() not in spellings:
            raise InputError(_("A label must be 0 or 1, not “{text}”.").format(text=text.strip()))
        return spellings.index(plain(text).casefold()) % 2

    def _type(self, row: int, place: int, value: float) -> None:
        data = self._feed.state.scene.data
        is_new = row >= len(data)
        cells = self._new_row if is_new else dict(enumerate([*data.points[row], data.labels[row]]))
        if cells.get(place) == value:
            return
        cells[place] = value
        if len(cells) == self.typed:
            *point, y = (cells[each] for each in range(self.typed))
            change = np.array([min(row, len(data))]), np.array([point]), np.array([y], np.int8)
            self._new_row = {} if is_new else self._new_row
            self._feed.do(editing.edit, Gesture.TYPE, Insert(*change) if is_new else Update(*change))
            state = self._feed.state
            if not state.display.region.holds(point):
                self._feed.do(editing.show, region=state.display.region.following(state.scene.data))
        self.refresh()


class PointsView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        tip = _("Pin both probabilities at a point, such as 45, 85. With one feature, type one number.")
        self.probe = Field(feed, "probe", _("Probe"), tip, self._pin, width=130)
        self.answer, self.total = label(), label(role="muted", wrap=True)
        self.model = PointsModel(feed)
        tip = _("Type over a cell, or into the last row for a new point. Delete removes a point.")
        self.table = Table(feed, self.model, "points_table", _("Points"), tip)
        self.table.itemDelegate().closeEditor.connect(self._move_on)
        for key in ("Del", "Backspace"):  # the second is a Mac's delete key
            QShortcut(QKeySequence(key), self.table, self._delete, context=Qt.ShortcutContext.WidgetShortcut)
        probe = row(label(_("Probe: predict at")), self.probe, self.answer, None, margin=8)
        fill(self, column(probe, self.table, row(self.total, margin=8), spacing=0))
        Follower(self, feed, NUMBERS | Change.DATA | Change.THEME, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.table.paint_rows(painter, target, self.total.text())

    def _pin(self, text: str) -> None:
        if not text.strip():
            self._feed.do(editing.show, probe=None)
        elif len(self._feed.state.data.columns) == 1:
            self._feed.do(editing.show, probe=on_canvas([parse_number(text)]))
        elif self._feed.state.data.is_wide:
            probe, count = tuple(parse_numbers(text)), len(self._feed.state.data.columns)
            if len(probe) != count:
                raise InputError(_("Give one number for each of the {count} features.").format(count=count))
            self._feed.do(editing.show, probe=probe)
        else:
            self._feed.do(editing.show, probe=parse_point(text))

    def _move_on(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """After Enter, as after Tab."""
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            current, typed = self.table.currentIndex(), self.model.typed
            following = self.model.index(*divmod(current.row() * typed + current.column() + 1, typed))
            self.table.setCurrentIndex(following if following.isValid() else current)

    def _delete(self) -> None:
        current = self.table.currentIndex().row()
        if 0 <= current < len(self._feed.state.scene.data):
            self._feed.do(editing.edit, Gesture.ERASE, Erase(np.array([current])))

    def _refresh(self, change: Change) -> None:
        symbols, step = _feature_symbols(self._feed.state), self._feed.state.step
        probe = (self._feed.state.display.probe or ())[: len(symbols)]
        self.probe.setPlaceholderText(", ".join(self._feed.state.data.feature_titles))
        self.probe.show_text(", ".join(map(exact, probe)))
        answers = probabilities(self._feed.state, np.array(probe), precise=True) if probe else []
        self.answer.setText(f"P(1): {', '.join(answers)}" if answers else "")
        self.model.refresh()
        self.table.refresh()
        self.table.setColumnWidth(len(symbols), 2 * self.fontMetrics().height())
        self.total.setText(share_rule(step) if step else _("Type points into the table."))
