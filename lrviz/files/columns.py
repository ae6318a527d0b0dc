"""From a table to a data set: which columns, which classes and which rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import InputError, Mask
from lrviz.core.data.dataset import Dataset
from lrviz.explain.captions import skipped_notice
from lrviz.files.choices import ChoiceNeeded, Selection
from lrviz.files.meaning.categories import is_category
from lrviz.files.meaning.counts import with_counts
from lrviz.files.meaning.features import (
    Feature,
    coding_notices,
    coding_of,
    logarithm_name,
    read_points,
    refuse_too_wide,
)
from lrviz.files.meaning.naming import find, find_each, listed, named_features
from lrviz.files.meaning.roles import (
    candidates,
    choose_columns,
    count_column,
    has_one_feature,
    likely_label,
    refuse_labelled_files,
    splitting_rule,
    without_ids,
)
from lrviz.files.meaning.splitting import rows_matching
from lrviz.files.table import Classes, Column, Table
from lrviz.i18n import _, ngettext, paragraph, untranslated


class Layout(NamedTuple):
    """Where a table kept what was loaded, so that a test file can be read in the same way."""

    features: list[Feature]
    label: Column
    counts: Column | None
    width: int


class Loaded(NamedTuple):
    data: Dataset
    skipped: int  # rows with a missing value in a chosen column
    selection: Selection  # with the columns' positions filled in
    notices: list[str]
    layout: Layout


def load(table: Table, selection: Selection | None = None) -> Loaded:
    """Raises `ChoiceNeeded` if what the selection leaves open is not plain."""
    selection = with_counts(table, selection or Selection())
    refuse_labelled_files(table, selection)
    columns, label, choices = choose_columns(table, selection)
    count = count_column(table, selection)
    refuse_too_wide(table, [Feature(column, None, False) for column in columns], 0)  # before the rest is read
    table.fetch(filter(None, [*columns, label, count]))
    if label.classes is None:
        raise ChoiceNeeded(too_many_classes(table, label), _("Choose another column with --label."))
    positive, wanted, class_names = _choose_classes(table.name, label.name, label.classes, selection)
    features, rule = _features(table, columns, selection), splitting_rule(table, selection)
    usable, test = label.classes.codes >= 0, None
    if rule:
        test, has_value = rows_matching(table, rule)
        usable &= has_value
    points, rows, skipped, row_notices, features = read_points(table, features, count, wanted, usable, test)
    if not len(points):
        raise InputError(_("{file} has no complete rows, but a fit needs two classes.").format(file=table.name))
    data = Dataset(points, positive[rows], _names(table, features), class_names, None if test is None else test[rows])
    _require_both_classes(data, table.name)
    notices = skipped_notice(skipped) + reading_notices(table) + choices + coding_notices(features)
    notices += column_notices(features, label, wanted) + row_notices
    if rule:
        if find(table, rule.column) is label and not data.has_both_classes:
            refusal = _("“{rule}” splits by the label, “{label}”, but a fit needs training points of both classes.")
            raise InputError(refusal.format(rule=selection.test_rows, label=label.name))
        notices.append(_split_notice(data, table.name, selection))
    chosen = replace(
        selection,
        x=None,
        y=None,
        use=tuple(column.position for column in columns),
        categorical=tuple(column.position for column in find_each(table, selection.categorical)),
        label=label.position,
        log=tuple(feature.column.position for feature in features if feature.logged),
    )
    return Loaded(data, skipped, chosen, notices, Layout(features, label, count, len(table.columns)))


def column_notices(features: list[Feature], label: Column, wanted: Mask) -> list[str]:
    """What was left out of these columns: codes for a missing value, and the classes that are not `wanted`."""
    notices = [column.notice for column in (*(feature.column for feature in features), label) if column.notice]
    if label.classes and len(codes := label.classes.codes[~wanted]):
        notice = ngettext(
            "Left out {count:,} row of neither class: {names}.",
            "Left out {count:,} rows of neither class: {names}.",
            len(codes),
        )
        names = listed([label.classes.names[code] for code in np.unique(codes)])
        notices.append(notice.format(count=len(codes), names=names))
    return notices


def too_many_classes(table: Table, label: Column) -> str:
    refusal = _("“{label}” in {file} has too many different values to be the label.")
    return refusal.format(label=label.name, file=table.name)


def _features(table: Table, columns: list[Column], selection: Selection) -> list[Feature]:
    logged, marked = find_each(table, selection.log), find_each(table, selection.categorical)
    for changed, refusal in (
        (logged, _("“{column}” is not among the features ({features}), so its logarithm cannot replace it.")),
        (marked, _("“{column}” is not among the features ({features}), so it cannot be categorical.")),
    ):
        if stray := [column for column in changed if column not in columns]:
            raise InputError(refusal.format(column=stray[0].name, features=listed([each.name for each in columns])))
    features = []
    for column in columns:
        if not is_category(table, column, column in marked):
            features.append(Feature(column, coding_of(column), column in logged))
        elif column in logged:
            raise InputError(_("“{column}” is categorical, so it has no logarithm.").format(column=column.name))
        else:
            features.append(Feature(column, None, False, levels={}))
    return features


def _names(table: Table, features: list[Feature]) -> list[str]:
    in_place = len(table.columns) <= len(features) + 1 and all(each.levels is None for each in features)
    names = []
    for place, (column, _coding, logged, levels) in enumerate(features, 1):
        with untranslated():  # the features' names are stored
            name = f"x{place}" if in_place and not column.title else column.name
        if levels:
            names += [f"{name}={level}" for level in levels.values()][1:]
        else:
            names.append(logarithm_name(name) if logged else name)
    return names


def _require_both_classes(data: Dataset, file: str) -> None:
    present = [name for name, count in zip(data.class_names, data.class_counts, strict=True) if count]
    if len(present) == 1:
        refusal = _("{file} has complete rows of the class “{name}” only, but a fit needs two classes.")
        raise InputError(refusal.format(file=file, name=present[0]))


def _split_notice(data: Dataset, file: str, selection: Selection) -> str:
    """Refuses a split that leaves nothing to test on or to fit to."""
    count = data.test_count
    if selection.test_rows is not None and count in (0, len(data)):
        refusal = _("Every row of {file} meets “{rule}”.") if count else _("No row of {file} meets “{rule}”.")
        raise InputError(refusal.format(file=file, rule=selection.test_rows))
    data.require_both_classes()
    return ngettext("{count:,} row is a test point.", "{count:,} rows are test points.", count).format(count=count)


def rest_name(name: str) -> str:
    """The name of “all the others” is stored with the data, so it is the same in every language."""
    return f"not {name}"


def reading_notices(table: Table) -> list[str]:
    notices = list(table.notices)
    if table.summaries:
        notices.append(
            ngettext(
                "Passed over the totals in row {rows}.", "Passed over the totals in rows {rows}.", len(table.summaries)
            ).format(rows=", ".join(table.summaries))
        )
    if len(table.sheets) > 1:
        notices.append(_("Read sheet “{sheet}” of {count}.").format(sheet=table.sheet, count=len(table.sheets)))
    return notices


def suggestion(table: Table, selection: Selection) -> Selection:
    """The selection with whatever it leaves open filled in: a first offer for a picker, where the user sees it."""
    selection = with_counts(table, selection)
    refuse_labelled_files(table, selection)
    needed = 2 if selection.use is not None or has_one_feature(table, selection) else 3
    if len(table.columns) < needed:
        return selection
    columns = without_ids(candidates(table, selection))
    columns = columns if len(columns) >= needed else table.columns
    label = find(table, selection.label) or likely_label(table, columns)
    if label is None:
        return selection  # so that the picker says why there is none
    if selection.use is None:
        features = [column for column in columns if column is not label]
        ranked = [*named_features(table, selection), *sorted(features, key=lambda column: not column.numeric)]
        places = dict.fromkeys(column.position for column in ranked)
        selection = replace(selection, x=None, y=None, use=tuple(places)[: needed - 1])
    positive, negative, classes = selection.positive, selection.negative, label.classes
    if positive is None and negative is None and classes:
        if len(classes.names) == 2:
            negative, positive = classes.names[1 - classes.positive], classes.names[classes.positive]
        elif classes.names:
            positive = classes.names[-1]  # against all the others, so that no row is lost
    return replace(selection, label=label.position, positive=positive, negative=negative)


def _choose_classes(file: str, column: str, classes: Classes, selection: Selection) -> tuple[Mask, Mask, list[str]]:
    """Which rows are positive, which rows are wanted at all, and the negative and the positive class's names."""
    names, codes = classes.names, classes.codes
    if len(names) < 2:
        raise _too_few_classes(file, column, classes)
    chosen = []
    for value in (selection.negative, selection.positive):
        if value is not None and classes.find(value) is None:
            raise InputError(
                _("“{column}” in {file} has no class “{value}”, only {classes}.").format(
                    column=column, file=file, value=value, classes=listed(names)
                )
            )
        chosen.append(None if value is None else classes.find(value))
    negative, positive = chosen
    if negative is not None and negative == positive:
        raise InputError(_("The positive and the negative class must differ."))
    if len(names) == 2:
        if positive is None:
            positive = classes.positive if negative is None else 1 - negative
        negative = 1 - positive
    everything = np.ones(len(codes), dtype=bool)
    if positive is not None and negative is not None:
        wanted = everything if len(names) == 2 else np.isin(codes, (negative, positive, -1))
        return codes == positive, wanted, [names[negative], names[positive]]
    if positive is not None:
        return codes == positive, everything, [rest_name(names[positive]), names[positive]]
    if negative is not None:
        return codes != negative, everything, [names[negative], rest_name(names[negative])]
    raise ChoiceNeeded(
        ngettext(
            "“{column}” in {file} has {count} class ({classes}).",
            "“{column}” in {file} has {count} classes ({classes}).",
            len(names),
        ).format(column=column, file=file, count=len(names), classes=listed(names)),
        _("Choose one against the rest with --positive, or two with --positive and --negative."),
    )


def _too_few_classes(file: str, column: str, classes: Classes) -> InputError:
    if classes.names:
        sentences = [
            _("“{column}” in {file} has only the class “{name}”, but a fit needs two classes.").format(
                column=column, file=file, name=classes.names[0]
            )
        ]
    else:
        sentences = [
            _("“{column}” in {file} has no labels, but a fit needs two classes.").format(column=column, file=file)
        ]
    if classes.gaps:
        sentences.append(_("“{word}” means a missing value.").format(word=classes.gaps[0]))
    return InputError(paragraph(sentences))
