"""The sentences that say what the data is, and what a run is called."""

from lrviz.core.data.dataset import Dataset
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Run
from lrviz.i18n import N_, _, column_title, ngettext, paragraph
from lrviz.workspace.origin import Origin

_MOST_NAMED = 8  # columns in a notice
_EXAMPLE_CAPTIONS = {
    "matched": N_(
        "Both classes are Gaussian, equally spread and uncorrelated, just as GNB assumes. "
        "Gradient ascent ends close to the line that GNB wrote down at once."
    ),
    "correlated": N_(
        "GNB treats the features as independent, so it misses the tilt and lands nearly 40° off. "
        "Logistic regression finds the true line, and so does LDA."
    ),
    "unequal-spread": N_(
        "One class is four times as wide as the other, so the true boundary is a circle that no line can follow. "
        "GNB with per-class variances bends to it."
    ),
    "imbalanced": N_(
        "Only one point in twelve is of class 1, so both boundaries move from the middle towards the rare class. "
        "Accuracy stays high although many of the rare points are missed."
    ),
    "outliers": N_(
        "The far points are labelled correctly, yet they inflate GNB's variance and swing its line away. "
        "Logistic regression is already sure of them, so they barely pull on it."
    ),
    "separable": N_(
        "A line splits the classes perfectly, so the ascent never converges: its probability lines keep closing in. "
        "GNB's sigmoid is steep too, but its weights are finite and final."
    ),
    "few-points": N_(
        "With twelve points, both lines jump about from one new sample to the next. "
        "GNB's assumptions hold, so on average its true error is the lower one."
    ),
    "xor": N_(
        "Each class sits in two opposite corners, so both lines do little better than a coin. "
        "Quadratic features or QDA find the cross."
    ),
    "rings": N_(
        "One class surrounds the other, so no line can part them. "
        "Quadratic features, or GNB with per-class variances, close the boundary into a ring."
    ),
}


def example_caption(name: str) -> str:
    """What to look at in an example."""
    return _(_EXAMPLE_CAPTIONS.get(name, ""))


def what_is_missing(data: Dataset) -> str:
    """What the user must add before there is anything to fit."""
    if not len(data):
        return _("Click to add points of one class, and right-click for the other.")
    if data.has_both_classes:
        return _("The models have not been fitted yet.")
    name = data.class_names[data.training_counts.index(0)]
    return _("Add a point of class “{name}” to get a boundary.").format(name=name)


def census(data: Dataset) -> str:
    if not len(data):
        return _("No points yet.")
    (negative, positive), (negatives, positives) = data.class_names, data.class_counts
    classes = ngettext(
        "{count:,} point: {negatives:,} of class “{negative}” and {positives:,} of class “{positive}”.",
        "{count:,} points: {negatives:,} of class “{negative}” and {positives:,} of class “{positive}”.",
        len(data),
    ).format(count=len(data), negatives=negatives, negative=negative, positives=positives, positive=positive)
    if tested := data.test_count:
        share = ngettext("{count:,} of them is a test point.", "{count:,} of them are test points.", tested)
        return paragraph([classes, share.format(count=tested)])
    return classes


def data_remarks(origin: Origin, run: Run | None) -> str:
    """What the user should know about the data."""
    sentences = []
    if origin.recipe and origin.edited:
        sentences.append(
            _("After your edits the points no longer come from the source, so it has no true boundary to show.")
        )
    sentences += skipped_notice(origin.skipped)
    if run:
        sentences += data_notices(run.problem)
    return paragraph(sentences)


def skipped_notice(rows: int) -> list[str]:
    if not rows:
        return []
    return [
        ngettext(
            "Skipped {count:,} row with a missing value.", "Skipped {count:,} rows with a missing value.", rows
        ).format(count=rows)
    ]


def _collinear(names: list[str]) -> str:
    if len(names) == 2:
        message = _("“{first}” and “{second}” are collinear, so the weights are not unique.")
        return message.format(first=names[0], second=names[1])
    listed = ", ".join(f"“{name}”" for name in names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)
    return _("These columns are collinear, so the weights are not unique: {names}.").format(names=listed)


def data_notices(problem: Problem) -> list[str]:
    """What the user should know about these columns."""
    names = list(map(column_title, problem.train.feature_names))
    notices = [
        _("“{name}” is constant, so its weight is 0.").format(name=name)
        for name, is_constant in zip(names, problem.train.constant, strict=True)
        if is_constant
    ]
    if len(problem.train) == 2:
        notices.append(_("One point in each class has no spread, so GNB's sigmoid is a sheer step."))
    elif not problem.settings.l2 and problem.is_collinear:
        if not problem.basis.is_linear:
            notices.append(_("The polynomial terms are collinear, so the weights are not unique."))
        elif problem.train.is_wide:
            notices.append(_collinear([names[term - 1] for term in problem.collinear_terms]))
        else:
            notices.append(_collinear(names))
    if problem.settings.holdout and not problem.test:
        notices.append(_("The held-out share is less than one point, so none is held out."))
    return notices
