"""From a table to a data set: which columns, which classes and which rows."""

import re
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import InputError, Mask
from lrviz.core.captions import skipped_notice
from lrviz.core.dataset import Dataset
from lrviz.core.numerals import counted, plain
from lrviz.files.cells import class_key, readings
from lrviz.files.choices import ChoiceNeeded, Selection
from lrviz.files.table import Classes, Column, Table
from lrviz.files.tables_out import PROBABILITY_COLUMNS

_ID_NAME = re.compile(
    r"(?i:(.*[ _.\-])?id|index|idx|row( ?(number|names?))?|rownames|no\.?|nr\.?|#|unnamed: 0)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号|考号|工号)|样本"
)
_MOST_LISTED = 20


class Loaded(NamedTuple):
    data: Dataset
    skipped: int  # rows with a missing value in a chosen column
    selection: Selection  # with the columns' positions filled in
    notices: list[str]


def load(table: Table, selection: Selection | None = None) -> Loaded:
    """Raises `ChoiceNeeded` if what the selection leaves open is not plain."""
    selection = selection or Selection()
    x, y, label = _choose_columns(table, selection)
    if label.classes is None:
        raise ChoiceNeeded(
            f"“{label.name}” in {table.name} has too many different values to be the label",
            "choose another column with --label",
        )
    positive, wanted, class_names = _choose_classes(table.name, label.name, label.classes, selection)
    columns = np.array([table.numbers(column, wanted) for column in (x, y)])
    labelled = label.classes.codes >= 0
    complete = ~np.isnan(columns).any(axis=0) & (labelled if wanted.all() else labelled[wanted])
    skipped = len(complete) - int(np.count_nonzero(complete))
    default_names = ("x1", "x2") if len(table.columns) == 3 else (x.name, y.name)
    names = [column.title or default for column, default in zip((x, y), default_names, strict=True)]
    points = columns.compress(complete, axis=1).T if skipped else columns.T
    data = Dataset(
        points, (positive if wanted.all() and not skipped else positive[wanted][complete]), names, class_names
    )
    if not data.has_both_classes:
        present = [name for name, count in zip(class_names, data.class_counts, strict=True) if count]
        found = f"complete rows of the class “{present[0]}” only" if present else "no complete rows"
        raise InputError(f"{table.name} has {found}, but a fit needs two classes.")
    notices = skipped_notice(skipped)
    if table.summaries:
        notices.append(f"Passed over the totals in row {' and '.join(table.summaries)}.")
    if not (selection.x and selection.y):
        guessed = (column for column in table.columns if column not in (x, y, label) and column.title)
        notices += [
            f"Took “{column.title}” for a row number."
            for column in guessed
            if _counts_up(column) and not _ID_NAME.fullmatch(column.title)
        ]
    if len(table.sheets) > 1:
        notices.append(f"Read sheet “{table.sheet}” of {len(table.sheets)}.")
    chosen = Selection(x.position, y.position, label.position, selection.positive, selection.negative)
    return Loaded(data, skipped, chosen, notices)


def suggestion(table: Table, selection: Selection) -> Selection:
    """The selection with whatever it leaves open filled in: a first offer for a picker, where the user sees it."""
    if len(table.columns) < 3:
        return selection
    columns = _without_ids(table.columns)
    columns = columns if len(columns) >= 3 else table.columns
    few_valued = [column for column in columns if column.classes and len(column.classes.names) <= 10]
    label = _find(table, selection.label) or ([c for c in columns if c.two_valued] or few_valued or columns)[-1]
    x, y, *_ = sorted((column for column in columns if column is not label), key=lambda column: not column.numeric)
    positive, negative, names = selection.positive, selection.negative, label.classes.names if label.classes else []
    if positive is None and negative is None and len(names) > 1:
        negative, positive = names[:2]
    return Selection(selection.x or x.position, selection.y or y.position, label.position, positive, negative)


def _choose_columns(table: Table, selection: Selection) -> tuple[Column, Column, Column]:
    if len(table.columns) < 3:
        raise InputError(
            f"{table.name} has {counted(len(table.columns), 'column')}, but needs two features and a label."
        )
    x, y, label = (_find(table, wanted) for wanted in (selection.x, selection.y, selection.label))
    given = [column for column in (x, y, label) if column]
    if len(set(given)) < len(given):
        raise InputError("The two features and the label must be three different columns.")
    rest = [column for column in table.columns if column not in given]
    if len(table.columns) > 3:
        rest = [column for column in _without_ids(rest) if not _is_remark(column)]
    if label is None and len(rest) + len(given) == 3:
        label = _plain_label(rest)
    features = [column for column in rest if column is not label]
    if len(features) + bool(x) + bool(y) > 2:
        features = [column for column in features if column.numeric]
    if label is None or (not (x and y) and len(features) + bool(x) + bool(y) != 2):
        if len(table.row_numbers) <= 3 and len(table.columns) > 5:
            raise InputError(
                f"{table.name} has only {len(table.row_numbers)} rows; each point must be a row, not a column."
            )
        raise ChoiceNeeded(
            f"It is not plain which columns of {table.name} to use",
            f"choose with --x, --y and --label among {_listed_columns(table)}",
        )
    return x or features[0], y or features[-1], label


def _plain_label(columns: list[Column]) -> Column | None:
    """The last if it has two values, and otherwise the first. A column of words can be nothing else."""
    words = [column for column in columns if not column.numeric]
    if len(words) == 1 and not columns[-1].two_valued:
        return words[0]
    for column in (columns[-1], columns[0]):
        if column.two_valued:
            return column
    if any(column.two_valued for column in columns):
        return None
    # Neither has two values. One with a few goes on to the question about its classes.
    few = [column for column in (columns[-1], columns[0]) if column.classes and len(column.classes.names) <= 10]
    return few[0] if few else columns[0] if len(columns) == 1 else None


def _without_ids(columns: list[Column]) -> list[Column]:
    """Without row numbers, ids and the probabilities that lrviz itself exports."""
    # A feature can count 1, 2, 3 too, so only the first column is taken for a row number on that ground.
    unnamed_id = [] if any(map(_is_id, columns)) else [c for c in columns[:1] if _counts_up(c)]
    return [c for c in columns if not _is_id(c) and c not in unnamed_id and c.title not in PROBABILITY_COLUMNS]


def _is_remark(column: Column) -> bool:
    """A column of ones for the intercept, or text that never varies or hardly ever repeats."""
    if column.numeric:
        return bool((column.values == 1).all())
    return column.classes is None or not 1 < len(column.classes.names) <= max(10, len(column.values) / 2)


def _is_id(column: Column) -> bool:
    if _ID_NAME.fullmatch(column.title):
        return not column.two_valued or len(column.values) == 2
    first = column.values[:1000]
    if not column.numeric:
        return len(first) > 2 and len(set(first)) == len(first)
    if first.dtype == object or len(first) < 4:
        return False
    unnamed_index = column.position == 1 and not column.title and (first % 1 == 0).all()
    shuffled_count = sorted(first) == list(range(len(first)))
    return bool(unnamed_index and len(set(first)) == len(first) and (len(first) > 10 or shuffled_count))


def _counts_up(column: Column) -> bool:
    numbers = [readings(text).get(".") for text in column.texts(1000)]
    return len(numbers) >= 4 and any(numbers == list(range(start, start + len(numbers))) for start in (0, 1))


def _find(table: Table, wanted: str | int | None) -> Column | None:
    if wanted is None:
        return None
    text = plain(str(wanted))
    if isinstance(wanted, str):
        for same in (lambda title: title == wanted, lambda title: plain(title).casefold() == text.casefold()):
            found = [column for column in table.columns if same(column.title)]
            if len(found) > 1:
                raise InputError(f"{table.name} has {len(found)} columns named “{wanted}”; give a position instead.")
            if found:
                return found[0]
    for column in table.columns:
        if text == str(column.position):
            return column
    raise InputError(f"{table.name} has no column “{wanted}” with values in it, only {_listed_columns(table)}.")


def _choose_classes(file: str, column: str, classes: Classes, selection: Selection) -> tuple[Mask, Mask, list[str]]:
    """Which rows are positive, which rows are wanted at all, and the negative and the positive class's names."""
    names, codes, gaps = classes
    if len(names) < 2:
        found = f"only the class “{names[0]}”" if names else "no labels"
        found += f" (“{gaps[0]}” means a missing value)" if gaps else ""
        raise InputError(f"“{column}” in {file} has {found}, but a fit needs two classes.")
    keys = [class_key(name) for name in names]
    chosen = []
    for value in (selection.negative, selection.positive):
        if value is not None and class_key(value) not in keys:
            raise InputError(f"“{column}” in {file} has no class “{value}”, only {_listed(names)}.")
        chosen.append(None if value is None else keys.index(class_key(value)))
    negative, positive = chosen
    if negative is not None and negative == positive:
        raise InputError("The positive and the negative class must differ.")
    if len(names) == 2:
        positive = positive if positive is not None else 0 if negative == 1 else 1
        negative = 1 - positive
    everything = np.ones(len(codes), dtype=bool)
    if positive is not None and negative is not None:
        wanted = everything if len(names) == 2 else np.isin(codes, (negative, positive, -1))
        return codes == positive, wanted, [names[negative], names[positive]]
    if positive is not None:
        return codes == positive, everything, [f"not {names[positive]}", names[positive]]
    if negative is not None:
        return codes != negative, everything, [names[negative], f"not {names[negative]}"]
    raise ChoiceNeeded(
        f"“{column}” in {file} has {len(names)} classes ({_listed(names)})",
        "choose one against the rest with --positive, or two with --positive and --negative",
    )


def _listed_columns(table: Table) -> str:
    return _listed([f"{column.position} {column.title}".strip() for column in table.columns])


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED] + ["…"] * (len(names) > _MOST_LISTED))
