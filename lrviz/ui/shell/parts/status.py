"""The status line: how the run stands, the probabilities under the pointer, and progress."""

import time

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar, QWidget

from lrviz.core.training.settings import OPTIONS
from lrviz.explain.captions import what_is_missing
from lrviz.explain.verdicts import commentary, verdict
from lrviz.i18n import _
from lrviz.ui.controls.training import describe_changes
from lrviz.ui.controls.widgets import button, label, plain_tip, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.jobs import Job
from lrviz.ui.painting.callout import probabilities
from lrviz.workspace.changes import NUMBERS, Change

_PATIENCE = 0.5  # seconds before a job is worth a progress bar


class Line(QWidget):
    """One line of plain text that never asks for room. It shrinks a little, and then ends in an ellipsis."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.text, self.aside = "", ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_text(self, text: str, aside: str) -> None:
        """`aside` stands on the right, if there is room for it."""
        if (text, aside) != (self.text, self.aside):
            self.text, self.aside = text, aside
            self.setAccessibleDescription(text)
            self.setToolTip(plain_tip(text))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, font = self.rect().adjusted(8, 0, -8, 0), self.font()
        needed = self.fontMetrics().horizontalAdvance(self.text)
        with QPainter(self) as painter:
            if needed + self.fontMetrics().horizontalAdvance(self.aside) + 16 < box.width():
                painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.aside)
            elif needed > box.width():
                font.setPixelSize(max(12, int(self.fontInfo().pixelSize() * box.width() / needed)))
                painter.setFont(font)
            text = painter.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)


class StatusLine(QStatusBar):
    def __init__(self, feed: Feed) -> None:
        super().__init__(sizeGripEnabled=False)
        self._feed = feed
        self.line = Line(_("Status"))
        self._task, self._bar = label(), QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName(_("Progress"))
        self.cancel = button("cancel", _("Cancel"), _("Stop the work in the background."), self._cancel)
        self.progress = row(self._task, self._bar, self.cancel)
        self.addPermanentWidget(self.line, 1)
        self.changes = Line(_("Changed settings"))
        self.changes.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.changes.setProperty("role", "changed")
        self.changes.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.addPermanentWidget(self.changes)
        self.addPermanentWidget(self.progress)
        self.progress.hide()
        self._listing = False
        Follower(self, feed, Change.THEME, lambda change: self._fit_type())
        Follower(self, feed, Change.SETTINGS | Change.THEME, lambda change: self._show_changes())
        self._polling = QTimer(self, interval=100)
        self._polling.timeout.connect(self._show_progress)
        feed.jobs.changed.connect(self._show_progress)
        Follower(
            self,
            feed,
            NUMBERS | Change.HOVER | Change.PLAYBACK | Change.PENDING | Change.POINTS,
            lambda change: self._refresh(),
        )

    def list_changed_settings(self, listing: bool) -> None:
        """Without the controls, this is where a setting that differs from its default stays in sight."""
        self._listing = listing
        self._show_changes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_changes()

    def _show_changes(self) -> None:
        text = describe_changes(self._feed.state.settings, OPTIONS) if self._listing else ""
        self.changes.show_text(text, "")
        self.changes.setFixedWidth(min(self.changes.fontMetrics().horizontalAdvance(text) + 20, self.width() // 2))
        self.changes.setVisible(bool(text))

    def _fit_type(self) -> None:
        """The height is fixed, so that the views hold still when progress appears."""
        height = self.line.sizeHint().height()
        self.cancel.setFixedHeight(height)
        self._bar.setFixedSize(QSize(140, 10) * self._feed.theme.scale)
        self.setFixedHeight(height + 6)

    def _refresh(self) -> None:
        pointer = self._feed.pointer.place
        chances = probabilities(self._feed.state, np.array(pointer)) if pointer else []
        self.line.show_text(self._sentence(), f"P(1): {', '.join(chances)}" if chances else "")

    def _sentence(self) -> str:
        state, run, step = self._feed.state, self._feed.state.run, self._feed.state.step
        if state.is_pending:
            is_fitting = self._feed.jobs.is_active("fit")
            return _("Finding the optimum…") if is_fitting else _("Press Space to start the ascent.")
        if not (run and step):
            return what_is_missing(state.data)
        if state.hides_the_answer:
            return _("The lines and the numbers are hidden until you answer. PageDown skips the question.")
        if not state.shows("logistic"):
            return _("Logistic regression is hidden; L shows it.")
        if state.is_seeking:
            return _("Computing the steps in between; Space stops here.")
        if state.playback.paused and state.scene.warm_start and not step.index and not run.is_last(step):
            return _("This run starts from the weights that were on screen; Reset starts it from the chosen start.")
        return verdict(run, step) if state.playback.paused else commentary(run, step)

    def _slow_jobs(self) -> list[Job]:
        return [job for job in self._feed.jobs.active if time.monotonic() - job.began > _PATIENCE]

    def _show_progress(self) -> None:
        slow = self._slow_jobs()
        if slow:
            self._task.setText(slow[0].title)
            self._bar.setValue(round(1000 * slow[0].share))
        self.progress.setVisible(bool(slow))
        if not self._feed.jobs.active:
            self._polling.stop()
        elif not self._polling.isActive():
            self._polling.start()

    def _cancel(self) -> None:
        for job in self._slow_jobs()[:1]:
            self._feed.jobs.cancel(job.key)
        self._refresh()
