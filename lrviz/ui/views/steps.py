"""The run as a table, for finding one's first wrong step."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QWidget

from lrviz.core.numerals import subscript
from lrviz.explain.derivations import steps_key
from lrviz.files.export.tables import trace_row
from lrviz.i18n import _
from lrviz.ui.controls.tables import Cells, Index, LazyModel, Table
from lrviz.ui.controls.widgets import column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace import running
from lrviz.workspace.changes import NUMBERS, Change


class StepsModel(LazyModel):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, first_number=0, numbered="step")

    def refresh(self) -> None:
        run = self._feed.state.run
        terms = [
            subscript(term) for term in range(len(run.first.theta) if run else len(self._feed.state.data.columns) + 1)
        ]
        theta, gradient, weights, their_gradient = (
            [name.format(term) for term in terms] for name in ("θ{}", "g{}", "w{}", "g(w{})")
        )
        header = [*theta, *gradient, "ℓ", "J", *([] if self._feed.state.settings.raw else weights + their_gradient)]
        self.reshape(header, run.head.index + 1 if run else 0)

    def compute(self, row: int) -> list[float]:
        run = self._feed.state.run
        return trace_row(run.recall(row)) if run and row <= run.head.index else []

    def all_rows(self) -> Callable[[], Iterable[Cells]]:
        scene, count = self._feed.state.scene, self.filled_rows()

        def replay() -> Iterable[Cells]:
            if count:
                run = scene.run()  # the window's own run must stay in the window's thread
                yield from (trace_row(run.seek(row)) for row in range(count))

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
        step = self._feed.state.step
        self.table.paint_rows(painter, target, self._key.text(), step.index if step else None)

    def _go_to(self, index: Index) -> None:
        self._feed.do(running.seek, index.row())

    def _show_current(self) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def _refresh(self, change: Change) -> None:
        settings, step = self._feed.state.settings, self._feed.state.step
        self.model.refresh()
        if step:
            self.table.setCurrentIndex(self.model.index(step.index, max(self.table.columnAt(8), 0)))
        self.table.refresh()
        self._key.setText(steps_key(settings))
