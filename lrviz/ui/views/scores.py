"""Log-loss, accuracy and the confusion matrix, on the training points and on those held out."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.scores import scores
from lrviz.core.numerals import glance, percent
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import _, ngettext
from lrviz.ui.controls.fields import NumberField
from lrviz.ui.controls.figures import GAP, Figures, Row, name_of
from lrviz.ui.controls.training import setter
from lrviz.ui.controls.widgets import column, fill, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.snapshot import Snapshot


class ScoresView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.holdout = NumberField(feed, "holdout", OPTIONS["holdout"], setter(feed, "holdout"))
        self.figures = Figures(feed, _("Scores"), _("Both models' scores and confusion matrices at this step."))
        self.figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        fill(self, column(row(self.holdout.labelled(), None), self.figures, margin=14, spacing=10))
        Follower(self, feed, NUMBERS, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        self.figures.paint_onto(painter, target)

    def _refresh(self, change: Change) -> None:
        state, rows = self._feed.state, []
        self.holdout.show_value(state.settings.holdout)
        if state.run:
            train, test = state.run.problem.train, state.run.problem.test
            title = ngettext("{count:,} training point", "{count:,} training points", len(train))
            rows += _score_rows("train", title.format(count=len(train)), state, train)
            if test:
                title = ngettext("{count:,} held-out point", "{count:,} held-out points", len(test))
                rows += [GAP, GAP, *_score_rows("test", title.format(count=len(test)), state, test)]
        self.figures.show_rows(rows)


def _score_rows(key: str, title: str, state: Snapshot, data: Dataset) -> list[Row]:
    models = state.models()
    results = [scores(model.logit, data) for model in models]
    losses, shares = [result.log_loss for result in results], [result.accuracy for result in results]
    rows = [
        Row(key, [title, *map(name_of, models)], header=True),
        Row(
            "log_loss",
            [_("log-loss"), *(glance(loss, state.shows("all_digits")) for loss in losses)],
            exact=losses,
        ),
        Row("accuracy", [_("accuracy"), *map(percent, shares)], exact=shares),
    ]
    for model, result in zip(models, results, strict=True):
        rows += [GAP, Row("confusion", [name_of(model), _("predicted 0"), _("predicted 1")], header=True)]
        for label, counts in enumerate(result.confusion):
            name = _("truly {label}").format(label=label)
            rows.append(Row(f"truly{label}", [name, *(f"{count:,}" for count in counts)]))
    return rows
