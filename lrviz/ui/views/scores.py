"""The table of scores and confusion matrices that stands beside the ROC curves."""

from collections.abc import Sequence

from lrviz.core.model.scores import Scores
from lrviz.core.numerals import glance, percent
from lrviz.i18n import _
from lrviz.ui.controls.figures import GAP, Row, name_of
from lrviz.workspace.snapshot import Fit


def score_rows(models: Sequence[Fit], results: Sequence[Scores], all_digits: bool, folds: Sequence[Row]) -> list[Row]:
    losses = [result.log_loss for result in results]
    rows = [
        Row("models", ["", *map(name_of, models)], header=True),
        share_row("accuracy", _("accuracy"), [result.accuracy for result in results]),
        *folds,
        share_row("precision", _("precision"), [result.precision for result in results]),
        share_row("recall", _("recall"), [result.recall for result in results]),
        share_row("specificity", _("specificity"), [result.specificity for result in results]),
        Row("log_loss", [_("log-loss"), *(glance(loss, all_digits) for loss in losses)], exact=losses),
    ]
    for model, result in zip(models, results, strict=True):
        rows += [GAP, Row("confusion", [name_of(model), _("predicts 0"), _("predicts 1")], header=True)]
        for label, counts in enumerate(result.confusion):
            name = _("truly {label}").format(label=label)
            rows.append(Row(f"truly{label}", [name, *(f"{count:,}" for count in counts)]))
    return rows


def share_row(key: str, name: str, shares: Sequence[float | None]) -> Row:
    """A share of no points, such as the precision when none is predicted to be of class 1, is a dash."""
    return Row(key, [name, *("–" if share is None else percent(share) for share in shares)], exact=shares)
