"""The run as a table, for finding one's first wrong step."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QAbstractItemView, QWidget

from lrviz.core.checking.check import Check
from lrviz.core.numerals import subscript
from lrviz.core.training.optimizers import Step
from lrviz.explain.derivations import steps_key
from lrviz.files.export.tables import trace_row
from lrviz.i18n import _
from lrviz.ui.controls.tables import Cells, Index, LazyModel, Table
from lrviz.ui.controls.widgets import column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace import running
from lrviz.workspace.changes import NUMBERS, Change


def _own_row(step: Step) -> Cells:
    """ℓ and J come first, where they stay in sight however many weights follow."""
    cells, count = trace_row(step), 2 * len(step.theta)
    return [*cells[count : count + 2], *cells[:count], *cells[count + 2 :]]


def _beside_the_right_ones(check: Check, row: int) -> Cells:
    theirs, objective = check.printed.rows[row], check.convention.problem.objective
    ell = float(objective.at(check.convention.logit(theirs).centred).log_likelihood)
    cost = (check.l2 / 2 * float(theirs**2 @ check.convention.slopes) - ell) / objective.count
    right = theirs * np.nan if check.right_rows is None else check.right_rows[row]
    return [
        ell,
        cost,
        *(None if np.isnan(value) else value for value in np.column_stack([theirs, right]).ravel().tolist()),
    ]


class StepsModel(LazyModel):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, first_number=0, numbered="step")

    @property
    def check(self) -> Check | None:
        """A learner's steps take the place of the run's own."""
        check = self._feed.state.check
        return check if check and len(check.steps) > 1 else None

    def refresh(self) -> None:
        state, run = self._feed.state, self._feed.state.run
        count = (
            self.check.printed.rows.shape[1]
            if self.check
            else len(run.first.theta)
            if run
            else len(state.data.columns) + 1
        )

        def named(*names: str) -> list[str]:
            return [name.format(j=subscript(term)) for term in range(count) for name in names]

        if self.check:
            self.reshape(["ℓ", "J", *named(_("your θ{j}"), _("right θ{j}"))], len(self.check.steps))
        else:
            trained = [] if state.settings.raw else named("w{j}") + named("g(w{j})")
            self.reshape(["ℓ", "J", *named("θ{j}"), *named("g{j}"), *trained], run.head.index + 1 if run else 0)

    def compute(self, row: int) -> Cells:
        if self.check:
            return _beside_the_right_ones(self.check, row) if row < len(self.check.steps) else []
        run = self._feed.state.run
        return _own_row(run.recall(row)) if run and row <= run.head.index else []

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        check, is_theirs = self.check, index.column() >= 2 and index.column() % 2 == 0
        if role == Qt.ItemDataRole.ForegroundRole and check and is_theirs:
            is_wrong = check.first_wrong_step is not None and index.row() >= check.first_wrong_step
            return QColor(self._feed.theme.danger if is_wrong else self._feed.theme.learner.colour)
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        steps = self.check.printed.steps if self.check else ()
        if (orientation, role) == (Qt.Orientation.Vertical, Qt.ItemDataRole.DisplayRole) and section < len(steps):
            return str(steps[section])
        return super().headerData(section, orientation, role)

    def all_rows(self) -> Callable[[], Iterable[Cells]]:
        scene, count, check = self._feed.state.scene, self.filled_rows(), self.check

        def replay() -> Iterable[Cells]:
            if check:
                yield from (_beside_the_right_ones(check, row) for row in range(count))
            elif count:
                run = scene.run()  # the window's own run must stay in the window's thread
                yield from (_own_row(run.seek(row)) for row in range(count))

        return replay


class StepsView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.model = StepsModel(feed)
        self.table = Table(
            feed, self.model, "steps_table", _("Steps"), _("Every step so far. Click a row to go there.")
        )
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        # The last row would otherwise be left behind when the table first gets its size.
        self.table.verticalScrollBar().rangeChanged.connect(self._show_current)
        self._key = label(role="muted", wrap=True)
        fill(self, column(self.table, row(self._key, margin=8), spacing=0))
        Follower(self, feed, NUMBERS, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.table.paint_rows(painter, target, self._key.text(), self._current_row())

    def _go_to(self, index: Index) -> None:
        self._feed.do(running.seek, int(self.model.check.steps[index.row()]) if self.model.check else index.row())

    def _show_current(self) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def _current_row(self) -> int | None:
        state, check = self._feed.state, self.model.check
        return check.row_at(state.learners_step) if check else state.step.index if state.step else None

    def _refresh(self, change: Change) -> None:
        self.model.refresh()
        if (current := self._current_row()) is not None:
            self.table.setCurrentIndex(self.model.index(current, max(self.table.columnAt(8), 0)))
        self.table.refresh()
        theirs = _(
            "Your weights are as you printed them. Beside each is what the right rule makes of your row before it."
        )
        self._key.setText(theirs if self.model.check else steps_key(self._feed.state.settings))
