"""Both models' weights and scores, and how their boundaries differ."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtWidgets import QSizePolicy

from lrviz.core.basics import Progress
from lrviz.core.model.comparison import line_gap
from lrviz.core.model.gaussians import VARIANTS, GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.model.scores import accuracy, scores
from lrviz.core.numerals import glance, number, percent, subscript
from lrviz.core.training.optimizers import Step
from lrviz.explain.comparisons import describe_gap, gap_at_a_glance
from lrviz.i18n import _
from lrviz.ui.controls.figures import GAP, Figures, Row, Rows, name_of, row_height
from lrviz.ui.feed import INSTANT, Feed, Follower, let_the_window_redraw
from lrviz.ui.views.scores import share_row
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.snapshot import Snapshot

_MOST_WEIGHTS = 6  # of more, the first few and the length of them all are shown
_FIRST_FEW = 3
_AWAITED = "…"
# Which of the key figures each row belongs to. The others are the weights.
_KINDS = {
    "log_likelihood": "likelihood",
    "accuracy": "accuracy",
    "test_accuracy": "accuracy",
    "true_error": "true_error",
    "best_error": "true_error",
    "difference": "difference",
    "steepness": "difference",
    "": "difference",
}


def _models(state: Snapshot) -> tuple[object, ...]:
    """What decides the table's columns."""
    return state.run, state.check, state.display.layers


class _Table(NamedTuple):
    state: Snapshot
    rows: list[Row]

    def stands_for(self, state: Snapshot) -> bool:
        """While a run plays, the whole table of a moment ago stays. Any other change leaves the scores open."""
        if _models(self.state) != _models(state):
            return False
        return self.state.step is state.step or not state.is_paused_in_mid_run


class Summary(Figures):
    def __init__(self, feed: Feed) -> None:
        tip = _("Weights are in the data's own units. Point at a row for every digit, or right-click to copy.")
        super().__init__(feed, _("Weights and scores"), tip)
        self._scoring: Study[_Table] = Study(self, feed.jobs, _("Weights and scores"), self._show_latest)
        Follower(
            self,
            feed,
            NUMBERS | Change.LAYOUT | Change.DATA | Change.PENDING | Change.PLAYBACK,
            self._refresh,
            self._scoring.forget,
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        """The same for any number of rows, so that the views around it hold still."""
        line = row_height(self.font())
        return QSize(round(14 * line), round(9 * line))

    def show_rows(self, rows: Rows) -> None:
        chosen = self.feed.state.display.key_figures
        super().show_rows([row for row in rows if row.header or _KINDS.get(row.key, "weights") in chosen])

    def lines_in(self, box: QRectF) -> Rows:
        """A low band has a line for each model."""
        if box.width() < 4 * box.height() or not goes_across(self.feed.state):
            return self.rows
        table = [row for row in self.rows if len(row.cells) > 1]
        lines = list(zip(*(row.cells for row in table), strict=True))
        figures = zip(*(row.exact or [None] * (len(lines) - 1) for row in table[1:]), strict=True)
        by_model = (Row("model", cells, exact=exact) for cells, exact in zip(lines[1:], figures, strict=False))
        return [Row("names", lines[0], header=True), *by_model] if lines else []

    def _refresh(self, change: Change) -> None:
        state = self.feed.state
        if Change.DATA in change:  # or it would keep the earlier points in memory
            self._scoring.forget()
        if state.step is None or not state.fits():
            self._scoring.forget()
            self.show_rows(_blank_rows(len(state.data.columns), state.settings.generative))
        elif state.is_pending:
            self._scoring.forget()
            self.show_rows(_rows(state, state.step, scored=False))
        elif len(state.data) <= INSTANT:
            self._scoring.forget()
            self.show_rows(_rows(state, state.step, scored=True))
        else:
            inputs = state.step, *_models(state)
            self._scoring.ask(inputs, partial(_scored_table, state, state.step), patient=True)
            self._show_latest()

    def _show_latest(self) -> None:
        state, table = self.feed.state, self._scoring.latest
        if table and table.stands_for(state) and not state.is_pending:
            self.show_rows(table.rows)
        elif state.step and state.fits():
            self.show_rows(_rows(state, state.step, scored=False))


def goes_across(state: Snapshot) -> bool:
    """Whether the chosen figures are few enough to stand side by side."""
    degree = max(state.settings.degree, VARIANTS[state.settings.generative].degree)
    chosen = state.display.key_figures
    has_sentences = "difference" in chosen or ("true_error" in chosen and state.shows("truth"))
    return not has_sentences and ("weights" not in chosen or (degree == 1 and not state.data.is_wide))


def _scored_table(state: Snapshot, step: Step, progress: Progress) -> _Table:
    let_the_window_redraw(len(state.data))
    progress(0)
    return _Table(state, _rows(state, step, scored=True))


def _rows(state: Snapshot, step: Step, scored: bool) -> list[Row]:
    """Unless `scored`, without the figures that take a pass over the points."""
    problem, threshold, generative = step.problem, state.settings.threshold, state.generative
    models, all_digits = state.fits(), state.shows("all_digits")
    logits = [model.logit for model in models]

    names = {"log_likelihood": _("log-likelihood"), "accuracy": _accuracy_name(threshold)}
    if problem.test:
        names["test_accuracy"] = _("test accuracy")
    rows = [Row("models", ["", *map(name_of, models)], header=True), *_weight_rows(logits, all_digits)]
    if scored:
        rows += _score_rows(state, step, names)
    else:
        rows += [Row(key, [name, *(_AWAITED for _model in models)]) for key, name in names.items()]
    if (recipe := state.origin.true_recipe) and state.shows("truth") and not state.data.is_wide:
        errors = [float(recipe.source.error(logit, threshold)) for logit in logits]
        best = _("The best possible error is {error}.").format(error=percent(recipe.source.bayes_error))
        meaning = _("The true error is over all the points that the source could give.")
        rows += [share_row("true_error", _("true error"), errors), Row("best_error", [best], detail=meaning)]
    if generative and state.shows("logistic"):
        rows += _difference(step, generative, scored)
    return rows


def _score_rows(state: Snapshot, step: Step, names: dict[str, str]) -> list[Row]:
    problem, threshold = step.problem, state.settings.threshold
    results = [
        problem.generative_scores if fit.key == "generative" else scores(fit.logit, problem.train, threshold)
        for fit in state.fits()
    ]
    likelihoods, accuracies = [result.log_likelihood for result in results], [result.accuracy for result in results]
    rows = [
        _figures("log_likelihood", names["log_likelihood"], likelihoods, state.shows("all_digits")),
        share_row("accuracy", names["accuracy"], accuracies),
    ]
    if test := problem.test:
        shares = [accuracy(model.logit, test, threshold) for model in state.fits()]
        rows.append(share_row("test_accuracy", names["test_accuracy"], shares))
    return rows


def _accuracy_name(threshold: float) -> str:
    return _("accuracy") if threshold == 0.5 else _("accuracy at {threshold}").format(threshold=number(threshold, 3))


def _blank_rows(features: int, generative: str) -> list[Row]:
    names = {f"theta{term}": f"θ{subscript(term)}" for term in range(min(features + 1, _MOST_WEIGHTS))}
    names |= {"log_likelihood": _("log-likelihood"), "accuracy": _("accuracy")}
    header = Row("models", ["", _("Logistic"), _(VARIANTS[generative].name)], header=True)
    return [header, *(Row(key, [name, "–", "–"]) for key, name in names.items()), GAP, GAP]


def _figures(key: str, name: str, values: Sequence[float], all_digits: bool) -> Row:
    return Row(key, [name, *(glance(value, all_digits) for value in values)], exact=values)


def _weight_rows(logits: list[Logit], all_digits: bool) -> list[Row]:
    basis, rows = max((logit.basis for logit in logits), key=len), []
    weights = [logit.weights.tolist() for logit in logits]
    is_long = len(basis) > _MOST_WEIGHTS
    for term, title in enumerate(basis.titles[:_FIRST_FEW] if is_long else basis.titles):
        name = f"θ{subscript(term)} ({title})" if term > basis.features else f"θ{subscript(term)}"
        values = [each[term] if term < len(each) else None for each in weights]
        cells = ("" if value is None else glance(value, all_digits) for value in values)
        rows.append(Row(f"theta{term}", [name, *cells], exact=values))
    if is_long:
        rows.append(_figures("length", _("‖θ‖, all terms"), [math.hypot(*each) for each in weights], all_digits))
    return rows


def _difference(step: Step, generative: GenerativeFit, scored: bool) -> list[Row]:
    """Boundaries that are not two lines are compared by counting the points that they differ on."""
    counts_points = line_gap(step.logit, generative.logit, generative.gaussians) is None
    if counts_points and not scored:
        return [Row("difference", [_AWAITED])]
    compared = step.logit, generative.logit, generative.gaussians, step.problem.train, step.problem.settings.threshold
    sentences = gap_at_a_glance(*compared)
    # For curved boundaries there is no more to say, and counting the points again would slow the frame.
    detail = "" if counts_points else describe_gap(*compared)
    keys = ("difference", "steepness")
    return [Row(key, [sentence], detail=detail) for key, sentence in zip(keys, sentences, strict=False)]
