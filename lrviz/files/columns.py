"""From a table to a data set: which columns, which classes and which rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import InputError, Mask
from lrviz.core.data.dataset import Dataset
from lrviz.explain.captions import skipped_notice
from lrviz.files.cells import class_key
from lrviz.files.choices import NO_FEATURE, ChoiceNeeded, Selection
from lrviz.files.polarity import negative_then_positive
from lrviz.files.roles import choose_columns, find, has_one_feature, likely_label, listed, without_ids
from lrviz.files.table import Classes, Table
from lrviz.i18n import _, ngettext, untranslated


class Loaded(NamedTuple):
    data: Dataset
    skipped: int  # rows with a missing value in a chosen column
    selection: Selection  # with the columns' positions filled in
    notices: list[str]


def load(table: Table, selection: Selection | None = None) -> Loaded:
    """Raises `ChoiceNeeded` if what the selection leaves open is not plain."""
    selection = selection or Selection()
    features, label, choices = choose_columns(table, selection)
    table.fetch([*features, label])
    if label.classes is None:
        raise ChoiceNeeded(
            _("“{label}” in {file} has too many different values to be the label.").format(
                label=label.name, file=table.name
            ),
            _("Choose another column with --label."),
        )
    positive, wanted, class_names = _choose_classes(table.name, label.name, label.classes, selection)
    columns = np.array([table.numbers(column, wanted) for column in features])
    labelled = label.classes.codes >= 0
    complete = ~np.isnan(columns).any(axis=0) & (labelled if wanted.all() else labelled[wanted])
    skipped = len(complete) - int(np.count_nonzero(complete))
    with untranslated():  # the features' names are stored
        is_wide = len(table.columns) > len(features) + 1
        names = [column.name if column.title or is_wide else f"x{i + 1}" for i, column in enumerate(features)]
    points = columns.compress(complete, axis=1).T if skipped else columns.T
    data = Dataset(
        points, (positive if wanted.all() and not skipped else positive[wanted][complete]), names, class_names
    )
    if not data.has_both_classes:
        present = [name for name, count in zip(class_names, data.class_counts, strict=True) if count]
        if present:
            raise InputError(
                _("{file} has complete rows of the class “{name}” only, but a fit needs two classes.").format(
                    file=table.name, name=present[0]
                )
            )
        raise InputError(_("{file} has no complete rows, but a fit needs two classes.").format(file=table.name))
    notices = skipped_notice(skipped) + reading_notices(table) + choices
    y = features[1].position if len(features) == 2 else NO_FEATURE
    chosen = replace(selection, x=features[0].position, y=y, label=label.position)
    return Loaded(data, skipped, chosen, notices)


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
    needed = 2 if has_one_feature(table, selection) else 3
    if len(table.columns) < needed:
        return selection
    columns = without_ids(table.columns)
    columns = columns if len(columns) >= needed else table.columns
    label = find(table, selection.label) or likely_label(table, columns)
    if label is None:
        return selection  # so that the picker says why there is none
    features = [column for column in columns if column is not label]
    places = [column.position for column in sorted(features, key=lambda column: not column.numeric)]
    x, y = selection.x or places[0], selection.y or (places[1] if needed == 3 else NO_FEATURE)
    positive, negative, names = selection.positive, selection.negative, label.classes.names if label.classes else []
    if positive is None and negative is None and len(names) > 1:
        negative, positive = negative_then_positive(*names[:2])
    return replace(selection, x=x, y=y, label=label.position, positive=positive, negative=negative)


def _choose_classes(file: str, column: str, classes: Classes, selection: Selection) -> tuple[Mask, Mask, list[str]]:
    """Which rows are positive, which rows are wanted at all, and the negative and the positive class's names."""
    names, codes = classes.names, classes.codes
    if len(names) < 2:
        raise _too_few_classes(file, column, classes)
    keys = [class_key(name) for name in names]
    chosen = []
    for value in (selection.negative, selection.positive):
        if value is not None and class_key(value) not in keys:
            raise InputError(
                _("“{column}” in {file} has no class “{value}”, only {classes}.").format(
                    column=column, file=file, value=value, classes=listed(names)
                )
            )
        chosen.append(None if value is None else keys.index(class_key(value)))
    negative, positive = chosen
    if negative is not None and negative == positive:
        raise InputError(_("The positive and the negative class must differ."))
    if len(names) == 2:
        if positive is None:
            positive = names.index(negative_then_positive(*names)[1]) if negative is None else 1 - negative
        negative = 1 - positive
    everything = np.ones(len(codes), dtype=bool)
    if positive is not None and negative is not None:
        wanted = everything if len(names) == 2 else np.isin(codes, (negative, positive, -1))
        return codes == positive, wanted, [names[negative], names[positive]]
    # The name of “all the others” is stored with the data, so it is the same in every language.
    if positive is not None:
        return codes == positive, everything, [f"not {names[positive]}", names[positive]]
    if negative is not None:
        return codes != negative, everything, [names[negative], f"not {names[negative]}"]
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
    return InputError(" ".join(sentences))
