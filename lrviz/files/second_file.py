"""A test set from a second table, read as the training points were."""

from typing import NamedTuple

import numpy as np

from lrviz.core.basics import InputError, Labels
from lrviz.core.data.dataset import Dataset
from lrviz.files.choices import ALL, NO_FEATURE, ChoiceNeeded, Selection
from lrviz.files.columns import Layout, Loaded, column_notices, reading_notices, rest_name, too_many_classes
from lrviz.files.meaning.cells import class_key
from lrviz.files.meaning.counts import with_counts
from lrviz.files.meaning.features import (
    Feature,
    coding_notices,
    coding_of,
    logarithm_name,
    neither,
    read_points,
    under_logarithm,
)
from lrviz.files.meaning.naming import find
from lrviz.files.meaning.roles import choose_columns, count_column
from lrviz.files.table import Column, Table
from lrviz.i18n import _, ngettext


class SecondFile(NamedTuple):
    data: Dataset  # test points only
    skipped: int
    notices: list[str]


def with_test_set(loaded: Loaded, table: Table) -> Loaded:
    """The training points, and then the table's rows as the only test points."""
    test = read_test_set(table, loaded.data, loaded.layout)
    train = loaded.data.training_points()
    points, labels = np.vstack([train.points, test.data.points]), np.concatenate([train.labels, test.data.labels])
    data = train.with_rows(points, labels, np.arange(len(labels)) >= len(train))
    return loaded._replace(data=data, skipped=loaded.skipped + test.skipped, notices=loaded.notices + test.notices)


def read_test_set(table: Table, like: Dataset, layout: Layout | None = None) -> SecondFile:
    """Points with the features and classes of `like`. Without its `layout`, only its names tell which those are."""
    try:
        return _read_test_set(table, like, layout)
    except ChoiceNeeded as error:  # its flags are for the training file
        raise InputError(error.question) from error


def _read_test_set(table: Table, like: Dataset, layout: Layout | None) -> SecondFile:
    features, label, notices = _by_layout(table, layout) if layout else _by_names(table, like)
    count = _counts(table, features, label, layout)
    table.fetch(filter(None, [*(feature.column for feature in features), label, count]))
    labels = _labels(table, label, like, layout)
    assert label.classes
    labelled = label.classes.codes >= 0
    wanted = (labels >= 0) | ~labelled
    points, rows, skipped, row_notices, _features = read_points(table, features, count, wanted, labelled)
    if not len(points):
        raise InputError(_("{file} has no complete rows to test on.").format(file=table.name))
    took = ngettext("Took {count:,} test point from {file}.", "Took {count:,} test points from {file}.", len(points))
    notices = [took.format(count=len(points), file=table.name), *reading_notices(table), *notices]
    notices += column_notices(features, label, wanted) + row_notices
    if skipped:
        left = ngettext(
            "Skipped {count:,} test row with a missing value.",
            "Skipped {count:,} test rows with missing values.",
            skipped,
        )
        notices.append(left.format(count=skipped))
    if like.test is not None:
        notices.append(_("The earlier test points are left out."))
    return SecondFile(like.with_rows(points, labels[rows], np.ones(len(points), dtype=bool)), skipped, notices)


def _counts(table: Table, features: list[Feature], label: Column, layout: Layout | None) -> Column | None:
    """As in the training file, unless only one of the two is a tally."""
    trained = layout.counts if layout else None
    if trained and trained.title and trained.title.casefold() in [each.title.casefold() for each in table.columns]:
        return find(table, trained.title)
    if layout and len(table.columns) == layout.width and not (trained and trained.title and _has_header(table)):
        return trained and find(table, trained.position)
    taken = Selection(use=tuple(feature.column.position for feature in features), label=label.position)
    return count_column(table, with_counts(table, taken))


def _by_layout(table: Table, layout: Layout) -> tuple[list[Feature], Column, list[str]]:
    def counterpart(column: Column) -> Column:
        if not (column.title and _has_header(table)) and len(table.columns) != layout.width:
            refusal = _("Without names to match, {file} must have as many columns as the training file: {count}.")
            raise InputError(refusal.format(file=table.name, count=layout.width))
        found = find(table, column.title if column.title and _has_header(table) else column.position)
        assert found
        return found

    features = []
    for feature in layout.features:
        if (title := feature.column.title) and _has_header(table):
            column, logged = _named(table, logarithm_name(title) if feature.logged else title)
            features.append(feature._replace(column=column, logged=logged))
        else:
            features.append(feature._replace(column=counterpart(feature.column)))
    return features, counterpart(layout.label), []


def _by_names(table: Table, like: Dataset) -> tuple[list[Feature], Column, list[str]]:
    names = like.feature_names
    if _has_header(table):
        columns, logs = zip(*(_named(table, name) for name in names), strict=True)
        selection = Selection(use=tuple(column.position for column in columns))
    else:
        logs = tuple(under_logarithm(name) is not None for name in names)
        selection = Selection(use=ALL) if like.is_wide else Selection(y=None if len(names) == 2 else NO_FEATURE)
    chosen, label, notices = choose_columns(table, with_counts(table, selection))
    if len(chosen) != len(names):
        refusal = _("Without names to match, {file} must have as many features as these points: {count}.")
        raise InputError(refusal.format(file=table.name, count=len(names)))
    features = [Feature(column, coding_of(column), logged) for column, logged in zip(chosen, logs, strict=True)]
    return features, label, notices + coding_notices(features)


def _has_header(table: Table) -> bool:
    return any(column.title for column in table.columns)


def _named(table: Table, name: str) -> tuple[Column, bool]:
    """The feature's column, and whether its logarithm has yet to be taken."""
    inner = None if any(column.title == name for column in table.columns) else under_logarithm(name)
    column = find(table, inner or name)
    assert column
    return column, inner is not None


def _labels(table: Table, label: Column, like: Dataset, layout: Layout | None) -> Labels:
    """Each row's class, or −1 if it has none or one that the training points leave out too."""
    if label.classes is None:
        raise InputError(too_many_classes(table, label))
    negative, positive = like.class_names
    trained = layout.label.classes.names if layout and layout.label.classes else []
    known = {class_key(name): -1 for name in trained}
    rest = None
    if len(trained) != 2:
        rest = 0 if negative == rest_name(positive) else 1 if positive == rest_name(negative) else None
    if rest is not None and not trained:
        # “not admitted” may be a class's own name. It stands for all the others only beside “admitted”.
        present = set(map(class_key, label.classes.names))
        if class_key(like.class_names[rest]) in present or class_key(like.class_names[1 - rest]) not in present:
            rest = None
    if rest is not None:
        known = {}
    known |= {class_key(negative): 0, class_key(positive): 1}
    if layout and layout.label.classes:  # either file may have only the codes that the other has value labels for
        pairs = zip(trained, layout.label.classes.stored, strict=True)
        known = {class_key(code): known[class_key(name)] for name, code in pairs if class_key(name) in known} | known
    pairs = zip(label.classes.names, label.classes.stored, strict=True)
    by_code = [known.get(class_key(name), known.get(class_key(code), rest)) for name, code in pairs]
    if None in by_code:
        code = by_code.index(None)
        raise neither(
            table, label, int(np.argmax(label.classes.codes == code)), label.classes.names[code], like.class_names
        )
    return np.array([*by_code, -1], dtype=np.int8)[label.classes.codes]
