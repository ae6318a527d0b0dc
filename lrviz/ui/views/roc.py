"""The threshold, and all that moves with it: the dots on the ROC curves, the scores and the confusion matrices."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.basics import Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit
from lrviz.core.model.roc import roc_curve
from lrviz.core.numerals import number
from lrviz.core.options import Option
from lrviz.explain.captions import what_is_missing
from lrviz.i18n import N_, _, ngettext, paragraph
from lrviz.ui.controls.figures import Figures, Row
from lrviz.ui.controls.training import setting_slider
from lrviz.ui.controls.widgets import Choice, button, column, fill, label, row
from lrviz.ui.feed import INSTANT, Feed, Follower
from lrviz.ui.painting.prose import paint_note
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.views.folds import Folds
from lrviz.ui.views.roc_chart import Line, Outline, RocChart
from lrviz.ui.views.scores import score_rows
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.scene import ViewSetting
from lrviz.workspace.snapshot import Fit

_SCORED = Option(
    N_("Points to score"),
    N_("Test points come from a test set, or from the held-out share under Training."),
    {"train": N_("Training points"), "test": N_("Test points")},
)
_POINTS = ViewSetting("roc.points", _SCORED, "test")


class _Ranking(NamedTuple):
    """All that is known of a model before the threshold is chosen."""

    data: Dataset
    outline: Outline


def _rank(logit: Logit, data: Dataset, progress: Progress = no_progress) -> _Ranking:
    return _Ranking(data, Outline.of(roc_curve(logit, data)))


class RocView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        # One for each model, so that the generative model's curve is not traced again at every step.
        self._studies: dict[str, Study[_Ranking]] = {}
        self.threshold = setting_slider(feed, "threshold", in_line=True)
        choices = {key: _(title) for key, title in _SCORED.choices.items()}
        self.points = Choice("scored", _(_SCORED.label), _(_SCORED.help), choices, feed.adjuster(_POINTS))
        self.points.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.points.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.folds = Folds(feed, self._show)
        self.plot = RocChart(feed)
        self.figures = Figures(feed, _("Scores"), _("Both models' scores and confusion matrices at this step."))
        for half in (self.plot, self.figures):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.note = label(role="muted", wrap=True)
        self._again = button("trace_again", _("Trace again"), _("Trace the ROC curves."), self._retry)
        body = row(self.plot, self.figures, spacing=8)
        body.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        page = column(row(self.threshold, self.points, self.folds, self._again, spacing=14), body, self.note, margin=10)
        page.setBackgroundRole(QPalette.ColorRole.Base)
        page.setAutoFillBackground(True)
        fill(self, page)
        Follower(self, feed, NUMBERS | Change.DATA | Change.VIEW_SETTING, self._refresh, self._forget)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        theme = self._feed.theme
        painter.fillRect(target, QColor(theme.paper))
        threshold = _("The threshold is {threshold}.").format(threshold=number(self._feed.state.settings.threshold))
        note = paragraph([threshold, self.note.text()]).strip() if self.plot.lines else self.note.text()
        room = paint_note(painter, target, note, plot_font(1, 12), theme.muted)
        split = 0.55 * room.width()
        room.setHeight(min(room.height(), 1.12 * split))  # a square, under its legend
        self.figures.paint_onto(painter, room.adjusted(split, 0, 0, 0))
        self.plot.paint_onto(painter, room.adjusted(0, 0, split - room.width(), 0))

    def _scored(self) -> Dataset | None:
        state = self._feed.state
        if state.run is None:
            return None
        problem = state.run.problem
        return problem.test if problem.test and _POINTS.of(state.display) == "test" else problem.train

    def _all_studies(self) -> list[Study[Any]]:
        return [*self._studies.values(), self.folds.study]

    def _retry(self) -> None:
        for study in self._all_studies():
            if study.cancelled:
                study.retry()

    def _forget(self) -> None:
        self.plot.lines = ()
        for study in self._all_studies():
            study.forget()

    def _refresh(self, change: Change) -> None:
        state, data = self._feed.state, self._scored()
        has_test = bool(state.run and state.run.problem.test)
        self.points.show_value(_POINTS.of(state.display) if has_test else "train")
        self.points.setEnabled(has_test)
        self.folds.refresh()
        if data is None:
            self._forget()
        elif len(data) > INSTANT:
            for model in state.fits():
                inputs, work = (
                    (data, model.logit.centred.tolist(), model.logit.frame),
                    partial(_rank, model.logit, data),
                )
                if model.key not in self._studies:
                    self._studies[model.key] = Study(self, self._feed.jobs, _("Tracing the ROC curve"), self._show)
                self._studies[model.key].ask(inputs, work, patient=True)
        self._show()

    def _ranking(self, model: Fit, data: Dataset) -> _Ranking | None:
        if len(data) <= INSTANT:
            return _rank(model.logit, data)
        study = self._studies.get(model.key)
        # While the run plays, the curve of a moment ago stays until the next one is traced.
        ranking = study and (study.result if model.key == "generative" else study.latest)
        return ranking if ranking and ranking.data is data else None

    def _show(self) -> None:
        state, data = self._feed.state, self._scored()
        models, results, lines = [], [], []
        for model in state.fits():
            if data and (ranking := self._ranking(model, data)):
                result = ranking.outline.roc.scores_at(state.settings.threshold)
                models.append(model)
                results.append(result)
                if ranking.outline.roc.auc is not None:
                    counts = np.array(result.confusion)
                    lines.append(Line(model, ranking.outline, counts[:, 1] / counts.sum(axis=1)))
        self.plot.show_lines(lines)
        rows = score_rows(models, results, state.shows("all_digits"), self.folds.rows(models))
        self.figures.show_rows([self._title(data), *rows] if data and models else [])
        self.note.setText(self.folds.notices() if lines else self._why_no_curve(data))
        self.note.setVisible(bool(self.note.text()))
        is_untraced = not lines and any(study.cancelled for study in self._studies.values())
        self._again.setVisible(is_untraced or self.folds.study.cancelled)

    def _title(self, data: Dataset) -> Row:
        if self.points.value == "test":
            title = ngettext("{count:,} test point", "{count:,} test points", len(data))
        else:
            title = ngettext("{count:,} training point", "{count:,} training points", len(data))
        return Row(self.points.value, [title.format(count=len(data))])

    def _why_no_curve(self, data: Dataset | None) -> str:
        if data is None:
            return what_is_missing(self._feed.state.data)
        if not self._feed.state.fits():
            return _("Both models are hidden.")
        if not all(data.class_counts):
            return _("The test points are all of one class, so they have no ROC curve.")
        if any(study.running for study in self._studies.values()):
            return _("Tracing the ROC curves…")
        return _("The ROC curves have not been traced.")
