"""The coefficient table as statistics courses print it and, under it, each class's Gaussian."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QWidget

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.numerals import glance, subscript
from lrviz.core.studies.inference import Inference, NoInference, deviances, inference
from lrviz.core.training.optimum import LogisticFit
from lrviz.explain.captions import what_is_missing
from lrviz.explain.inference import why_no_inference
from lrviz.i18n import _
from lrviz.ui.controls.figures import Row, row_height
from lrviz.ui.controls.wide_figures import WideFigures
from lrviz.ui.controls.widgets import button, column, fill, label, row, scrolling
from lrviz.ui.feed import Feed, Follower, brief_wait
from lrviz.ui.painting.prose import paint_text, text_height
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import Change

_INTEREST = Change.DATA | Change.RUN | Change.SETTINGS | Change.DISPLAY | Change.THEME
_Findings = tuple[LogisticFit, Inference | NoInference, Sequence[float]]


def _findings(fit: LogisticFit) -> _Findings:
    table = inference(fit)
    return fit, table, deviances(fit) if isinstance(table, Inference) else ()


class CoefficientsView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._study: Study[_Findings] = Study(self, feed.jobs, _("Working out the standard errors"), self._show)
        tip = _("Point at a row for every digit, or right-click to copy.")
        self.about_weights, self.about_classes = label(wrap=True), label(wrap=True)
        self.weights = WideFigures(feed, _("Coefficients"), tip)
        self.deviances = WideFigures(feed, _("Deviance and AIC"), tip)
        self.classes = WideFigures(feed, _("Each class's Gaussian"), tip)
        self._again = button("infer_again", _("Try again"), _("Work out the standard errors."), self._study.retry)
        self._parts = (self.about_weights, self.weights), (self.about_classes, self.classes)
        parts = *self._parts[0], self.deviances, row(self._again, None), *self._parts[1]
        page = column(*parts, None, margin=8, spacing=2)
        page.setBackgroundRole(QPalette.ColorRole.Base)
        self.scroller = scrolling(page)
        fill(self, self.scroller)
        Follower(self, feed, _INTEREST, self._refresh, self._study.forget)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        theme, font, gap = self._feed.theme, plot_font(1, 14), 8
        painter.fillRect(target, QColor(theme.paper))
        heights = [text_height(about.text(), font, target.width()) + gap for about, table in self._parts]
        counts = [len(table.lines(target.width() - 2 * gap)) for about, table in self._parts]
        footing = len(self.deviances.rows) * row_height(self.font())
        room = target.height() - sum(heights) - gap - footing
        line = min(room / max(sum(counts), 1), row_height(self.font()))
        below = min(counts[1] * max(line, 15), max(room / 2, counts[1] * line))  # a long first table leaves it whole
        top, rooms = target.top(), (min(counts[0] * line, room - below), below)
        for (about, table), height, tall in zip(self._parts, heights, rooms, strict=True):
            paint_text(painter, QRectF(target.left(), top, target.width(), height), about.text(), font, theme.ink)
            table.paint_onto(painter, QRectF(target.left(), top + height, target.width(), tall))
            top += height + tall + gap
            if table is self.weights and footing:
                self.deviances.paint_onto(painter, QRectF(target.left(), top - gap, target.width(), footing))
                top += footing

    def _refresh(self, change: Change) -> None:
        run = self._feed.state.run
        if run and self._feed.state.shows("logistic"):
            wait = brief_wait(len(run.data))
            # Runs that differ only in the threshold or the generative model share their objective.
            self._study.ask(run.problem.objective, lambda progress: _findings(run.solve(progress)), wait=wait)
        else:
            self._study.forget()
        self._show()

    def _show(self) -> None:
        state = self._feed.state
        all_digits, generative = state.shows("all_digits"), state.generative
        fit, table, misfits = self._study.result or (None, None, ())
        self.about_weights.setText(self._about(table))
        rows = _weight_rows(fit, table, state.data, all_digits) if fit and isinstance(table, Inference) else []
        self.weights.show_rows(rows)
        header = Row("columns", ["", _("deviance"), _("null deviance"), "AIC"], header=True)
        figures = Row("deviances", [_("the fit"), *(glance(value, all_digits) for value in misfits)], exact=misfits)
        self.deviances.show_rows([header, figures] if rows else [])
        self._again.setVisible(self._study.cancelled)
        about = _("Each class's means μ, standard deviations σ and covariance Σ in “{model}”:")
        if state.data.is_wide:
            about = _("Each class's means μ and standard deviations σ in “{model}”:")
        self.about_classes.setText(about.format(model=_(generative.variant.title)) if generative else "")
        self.classes.show_rows(_class_rows(generative, state.data, all_digits) if generative else [])

    def _about(self, table: Inference | NoInference | None) -> str:
        state = self._feed.state
        if state.run is None:
            return what_is_missing(state.data)
        if not state.shows("logistic"):
            return _("Logistic regression is hidden.")
        if isinstance(table, NoInference):
            return why_no_inference(table)
        if table:
            return _("Logistic regression at its optimum, in the data's own units:")
        if self._study.running:
            return _("Working out the standard errors…")
        return str(self._study.refusal or _("The standard errors have not been worked out."))


def _weight_rows(fit: LogisticFit, table: Inference, data: Dataset, all_digits: bool) -> list[Row]:
    header = ["", _("estimate"), _("std. error"), "z", "p", _("95% from"), _("95% to"), _("odds ratio")]
    rows = [Row("columns", header, header=True)]
    titles = ["", *data.feature_titles, *fit.logit.basis.titles[1 + len(data.columns) :]]
    for term, (title, values) in enumerate(zip(titles, np.transpose(table).tolist(), strict=True)):
        *_others, p, _low, _high, odds_ratio = values
        cells = [glance(value, all_digits) for value in values]
        # Neither is ever 0 or infinite, though it can lie beyond what a float holds.
        if p == 0:
            cells[3] = "<1e−300"
        if odds_ratio in (0, math.inf):
            cells[6] = ">1e300" if odds_ratio else "<1e−300"
        name = f"θ{subscript(term)} ({title})" if term else "θ₀"
        rows.append(Row(f"theta{term}", [name, *cells], exact=values))
    return rows


def _class_rows(fit: GenerativeFit, data: Dataset, all_digits: bool) -> list[Row]:
    classes = fit.gaussians
    if data.is_wide:  # a row for each feature, and no room for Σ
        names = [_("{symbol} class {label}").format(symbol=symbol, label=k) for symbol in "μσ" for k in (0, 1)]
        table = zip(data.feature_titles, np.vstack([classes.means, classes.deviations]).T.tolist(), strict=True)
        lines = (Row("feature", [name, *(glance(v, all_digits) for v in each)], exact=each) for name, each in table)
        return [Row("columns", ["", *names], header=True), *lines]
    features = [subscript(feature + 1) for feature in range(classes.means.shape[-1])]
    upper = np.triu_indices(len(features))
    header = [f"{symbol}{feature}" for symbol in "μσ" for feature in features]
    header += [f"Σ{features[i]}{features[j]}" for i, j in zip(*upper, strict=True)]
    rows = [Row("columns", ["", *header], header=True)]
    for k, name in enumerate(data.class_names):
        values: Sequence[float] = [*classes.means[k], *classes.deviations[k], *classes.covariances[k][upper]]
        cells = (glance(value, all_digits) for value in values)
        title = _("class {label}") if name == str(k) else _("class {label} ({name})")
        rows.append(Row(f"class{k}", [title.format(label=k, name=name), *cells], exact=values))
    return rows
