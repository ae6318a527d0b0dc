"""Which columns are the features and which is the label."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError
from lrviz.core.numerals import plain
from lrviz.files.choices import NO_FEATURE, ChoiceNeeded, LabelledFiles, Rule, Selection
from lrviz.files.export.tables import PROBABILITY_COLUMNS, ROLE_COLUMN, TEST, TRAIN
from lrviz.files.meaning.cells import readings
from lrviz.files.meaning.naming import find, listed, listed_columns, named_features, takes_all
from lrviz.files.table import Column, Table
from lrviz.i18n import _, ngettext, paragraph

_ID_NAME = re.compile(
    r"(?i:(.*[ _.\-])?id|index|idx|row( ?(number|names?))?|rownames|no\.?|nr\.?|#|unnamed: 0)"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号|考号|工号)|样本"
)
# Headers that say “this is the label”, the surest first.
_LABEL_NAMES = (
    r"(.*[ _.\-]|class)?(label|target|outcome)s?([ _.\-]?(var(iable)?|class|name|value|\d))?"
    r"|.*(标签|標籤)|目标(变量|值)?",
    r"class(es|ification)?([ _.\-]?(name|id|var(iable)?))?|klasse|classe|clase|.*(类别|類別)|分类|类|(类别?)?标[记号]",
    r"y|y[ _.\-]?(true|train|test)|response|result|category|diagnosis|decision|.*结果|结局|因变量",
)
_ROLE_NAME = re.compile(r"(?i)train|test|valid|holdout|训练|测试|验证")
_MOST_CLASSES = 10  # of a column that is taken for the label unasked
_MOST_SPELLINGS = 50  # of those classes, and of “missing”


class Roles(NamedTuple):
    features: list[Column]
    label: Column
    notices: list[str]  # each choice that was made among several


def splitting_rule(table: Table, selection: Selection) -> Rule | None:
    """The selection's rule for the test rows, or else the one that exported points carry."""
    if selection.test_rows is not None:
        return Rule.parse(selection.test_rows)
    return next((Rule(column.position, "=", TEST) for column in table.columns if _holds_roles(column)), None)


def _holds_roles(column: Column) -> bool:
    return column.title == ROLE_COLUMN and column.classes is not None and column.classes.names == [TEST, TRAIN]


def count_column(table: Table, selection: Selection) -> Column | None:
    return None if str(selection.count).casefold() == NO_FEATURE else find(table, selection.count)


def candidates(table: Table, selection: Selection) -> list[Column]:
    """The columns that may be taken unasked. One that only counts or splits the rows is not among them."""
    count = count_column(table, selection)
    columns = [column for column in without_exported(table.columns) if column is not count]
    if count:  # a tally often has one feature, and R writes it with unnamed row numbers
        ids = [column for column in columns if _is_id(column) or (not column.title and _counts_up(column))]
        rest = [column for column in columns if column not in ids and not _is_remark(column)]
        columns = rest if len(rest) >= 2 else columns
    rule = splitting_rule(table, selection)
    splitter = find(table, rule.column) if rule else None
    if not splitter or len(columns) <= (3 if splitter.numeric and selection.y != NO_FEATURE else 2):
        return columns
    if selection.label is None and _is_label_without_rule(table, splitter, without_ids(columns)):
        return columns  # a rule must not make another column the label
    return [column for column in columns if column is not splitter]


def _is_label_without_rule(table: Table, column: Column, columns: list[Column]) -> bool:
    if stated := stated_label(table, columns):
        return column is stated
    names = column.classes.names if column.classes else []
    return len(names) == 2 and not any(map(_ROLE_NAME.match, names)) and column is likely_label(table, columns)


def refuse_labelled_files(table: Table, selection: Selection) -> None:
    """Two files are one class each only if neither has classes of its own, or if the user says so."""
    if not table.stacked:
        return
    *columns, source = table.columns
    if label := find(table, selection.label):
        suspects = [] if label is source else [label]
    else:
        taken = named_features(table, selection)
        free = [column for column in columns if column not in (*taken, count_column(table, selection))]
        stated = stated_label(table, free) if len(columns) > 1 else None
        suspects = [stated] if stated else [c for c in reversed(free) if len(columns) > 1 and _could_be_label(c)]
    for column in suspects:
        codes = column.classes.codes if column.classes else np.zeros(len(column.values))
        is_first = source.values == source.values[0]
        varieties = [len(np.unique(codes[rows & (codes >= 0)])) for rows in (is_first, ~is_first)]
        if max(varieties) > 1 and (label or max(varieties) < len(codes) / 2 or _header_rank(table, column) is not None):
            first, second = table.stacked
            question = _("{first} and {second} have labels of their own in “{label}”, so they are not one class each.")
            flags = _("Give one of them with --test, or add --label file if each file is a class after all.")
            raise LabelledFiles(question.format(first=first, second=second, label=column.name), flags)


def has_one_feature(table: Table, selection: Selection) -> bool:
    if selection.y is None:
        return len(candidates(table, selection)) == 2
    return str(selection.y).casefold() == NO_FEATURE


def choose_columns(table: Table, selection: Selection) -> Roles:
    features: list[Column | None]
    if selection.use is None:
        wanted = [selection.x] if has_one_feature(table, selection) else [selection.x, selection.y]
        if len(table.columns) <= len(wanted):
            raise _too_few_columns(table)
        features = [find(table, name) for name in wanted]
    elif selection.x is not None or selection.y is not None:
        raise InputError(_("Name the features with either --use or --x and --y, not both."))
    elif takes_all(selection):
        return _all_columns(table, selection)
    elif not (features := [*named_features(table, selection)]):
        raise InputError(_("Choose at least one feature."))
    label = find(table, selection.label)
    chosen = [column for column in features if column]
    given = [*chosen, label] if label else chosen
    if len(set(given)) < len(given):
        raise InputError(_("The features and the label must be different columns."))
    if count_column(table, selection) in given:
        raise InputError(_("The column of counts cannot also be a feature or the label."))
    needed = len(features) - len(chosen)
    if label and not needed:
        return Roles(chosen, label, [])
    offered = candidates(table, selection)
    others = [column for column in offered if column not in given]
    is_wide, open_roles = len(offered) > len(features) + 1, len(features) + 1 - len(given)
    rest = without_ids(others) if is_wide else others
    if needed and sum(column.numeric and _variety(column) > 1 for column in rest) > open_roles:
        if not given and len(features) == 2 and _is_exported(table):
            return _all_columns(table, selection)
        raise _unclear(table)  # without reading the rest of a wide file
    table.fetch(given + [c for c in rest if _variety(c) <= _MOST_SPELLINGS or (c.numeric and needed)])
    rest = [column for column in rest if not (is_wide and _is_remark(column))]

    notices = []
    if label is None:
        label = stated_label(table, rest) or _evident_label(rest, open_roles)
        if len(table.columns) == 2 and not (label and _is_label_of_pair(table, label)):
            raise _too_few_columns(table)
        if label is None:
            raise _unclear(table)
        rest.remove(label)
        if not label.is_marked_label and any(_could_be_label(c) or _header_rank(table, c) == 0 for c in rest):
            notices.append(_("Took “{label}” for the label, though another column could be.").format(label=label.name))
    if not needed:
        return Roles(chosen, label, notices)

    found = rest if len(rest) == needed else [column for column in rest if column.numeric]
    if len(found) != needed:
        raise _unclear(table)
    chosen = [column or found.pop(0) for column in features]
    if len(rest) > needed:
        took = _("Took “{x}” and “{y}” for the features.") if len(chosen) == 2 else _("Took “{x}” for the feature.")
        notices.append(took.format(x=chosen[0].name, y=chosen[-1].name))
    has_header = any(column.title for column in table.columns if not column.is_marked_label)
    for column in others:
        is_named_id = _ID_NAME.fullmatch(column.title) if column.title else has_header  # pandas leaves it blank
        if column not in (*chosen, label) and not is_named_id and column.numeric and _is_row_number(column):
            notices.append(_("Took “{column}” for a row number.").format(column=column.name))
    return Roles(chosen, label, notices)


def _is_exported(table: Table) -> bool:
    """By lrviz, which writes only the features that were fitted."""
    return {"label", "p_logistic"} <= {column.title for column in table.columns}


def _all_columns(table: Table, selection: Selection) -> Roles:
    if len(table.columns) < 2:
        raise _too_few_columns(table)
    label, offered = find(table, selection.label), candidates(table, selection)
    if label and label is count_column(table, selection):
        raise InputError(_("The column of counts cannot also be a feature or the label."))
    rest = [column for column in (without_ids(offered) if len(offered) > 2 else offered) if column is not label]
    table.fetch(column for column in rest if not column.numeric or _variety(column) <= _MOST_SPELLINGS)
    rest = [column for column in rest if not _is_remark(column) and (column.numeric or has_levels(column))]
    label = label or stated_label(table, rest) or (_evident_label(rest, len(rest)) if rest else None)
    if label is None:
        question = _("It is not plain which column of {file} is the label.").format(file=table.name)
        raise ChoiceNeeded(question, _("Choose with --label among {columns}.").format(columns=listed_columns(table)))
    features = [column for column in rest if column is not label]
    if not features:
        raise InputError(_("{file} has no feature beside its label, ids and free text.").format(file=table.name))
    took = ngettext(
        "Took “{label}” for the label, and {count:,} column for a feature.",
        "Took “{label}” for the label, and {count:,} columns for the features.",
        len(features),
    )
    notices, taken = [took.format(label=label.name, count=len(features))], {label, *features}
    if others := [column.name for column in table.columns if column not in taken]:
        notices.append(_("Left out ids, counts, free text and the like: {names}.").format(names=listed(others)))
    return Roles(features, label, notices)


def has_levels(column: Column) -> bool:
    """Whether its values repeat as categories do, and as ids and free text don't."""
    if column.classes is None:
        return False
    levels, rows = len(column.classes.names), int(np.count_nonzero(column.classes.codes >= 0))
    if levels <= _MOST_CLASSES:
        return levels < max(rows, 3)
    return levels <= rows / 2 and not _ID_NAME.fullmatch(column.title)


def _is_label_of_pair(table: Table, column: Column) -> bool:
    """Two columns may as well be two features whose labels are elsewhere."""
    repeats = column.two_valued and len(column.head) > 2
    return repeats or not column.numeric or stated_label(table, [column]) is not None


def _too_few_columns(table: Table) -> InputError:
    if len(table.columns) == 1:
        too_few = _("{file} has 1 column, but needs a feature and a label.")
    else:
        too_few = _("{file} has 2 columns, but needs two features and a label, or one feature and two classes.")
    advice = _("If the labels or the other class are in a second file, open the two together.")
    return InputError(paragraph([too_few.format(file=table.name), advice]))


def stated_label(table: Table, columns: list[Column]) -> Column | None:
    """The column that the format marks as the label, or else the one whose header says so."""
    if marked := [column for column in columns if column.is_marked_label]:
        return marked[-1]
    for rank in range(len(_LABEL_NAMES)):
        named = [column for column in columns if _header_rank(table, column) == rank and has_few_classes(column)]
        # A “result” or a “y” of several numbers is as likely to be a measurement.
        several = [column for column in named if rank < len(_LABEL_NAMES) - 1 or not column.numeric]
        if found := [column for column in named if column.two_valued] or several:
            return found[-1]
    return None


def likely_label(table: Table, columns: list[Column]) -> Column | None:
    """The best guess, even where it is too unsure to be used unseen."""
    if label := stated_label(table, columns):
        return label
    repeating = [column for column in columns if _variety(column) <= min(_MOST_SPELLINGS, len(column.head) / 2 + 1)]
    table.fetch(repeating)
    few = [column for column in repeating if has_few_classes(column)]
    words = [column for column in repeating if not column.numeric]
    candidates = [column for column in few if column.two_valued] or few or words
    return _evident_label(columns, 3) or (candidates[-1] if candidates else None)


def _header_rank(table: Table, column: Column) -> int | None:
    title = plain(column.title).casefold()
    if title == "y" and column.numeric and any(other.title.casefold() == "x" for other in table.columns):
        return None  # a coordinate
    return next((rank for rank, names in enumerate(_LABEL_NAMES) if re.fullmatch(names, title)), None)


def _evident_label(columns: list[Column], open_roles: int) -> Column | None:
    """The only column of words. Failing that, if none is to spare, the last or the first."""
    words = [column for column in columns if column.is_worded]
    if len(words) == 1 and has_few_classes(words[0]) and _variety(words[0]) < len(words[0].head):
        return words[0]
    if len(columns) != open_roles:
        return None
    ends = [columns[-1], columns[0]]
    if len(words) == 1 and not (has_few_classes(ends[0]) and ends[0].two_valued):
        return words[0]  # it cannot be a feature
    if two_valued := [column for column in columns if has_few_classes(column) and column.two_valued]:
        return next((column for column in ends if column in two_valued), None)
    # One with more classes goes on to the question about them.
    return next((column for column in ends if has_few_classes(column) or len(columns) == 1), None)


def _variety(column: Column) -> int:
    return int(pd.Series(column.head).nunique())


def has_few_classes(column: Column) -> bool:
    """The first rows can rule it out, but not in: a sorted file begins with one class."""
    classes = column.classes if _variety(column) <= _MOST_SPELLINGS else None
    return classes is not None and len(classes.names) <= _MOST_CLASSES


def _could_be_label(column: Column) -> bool:
    return has_few_classes(column) and (column.two_valued or not column.numeric)


def _unclear(table: Table) -> InputError:
    rows = len(table.columns[0].head)
    if rows <= 3 and len(table.columns) > 5:
        return InputError(
            ngettext(
                "{file} has only {count} row; each point must be a row, not a column.",
                "{file} has only {count} rows; each point must be a row, not a column.",
                rows,
            ).format(file=table.name, count=rows)
        )
    flags = _("Choose with --x, --y and --label among {columns}.").format(columns=listed_columns(table))
    flags = paragraph([flags, _("For more than two features, give --use COL,COL,… or --use all.")])
    columns = without_ids(table.columns)
    if len(columns) >= 4 and all(c.numeric and _variety(c) > max(2, min(_MOST_CLASSES, rows / 3)) for c in columns):
        return ChoiceNeeded(
            _(
                "{file} has no plain column of labels. If it has a block of columns for each class, "
                "save each block as a file of its own and open the two together."
            ).format(file=table.name),
            flags,
        )
    return ChoiceNeeded(_("It is not plain which columns of {file} to use.").format(file=table.name), flags)


def without_ids(columns: list[Column]) -> list[Column]:
    """Without row numbers, ids and the probabilities that lrviz itself exports."""
    # A feature can count 1, 2, 3 too, so only the first column is taken for a row number on that ground.
    ids = [column for column in columns if _is_id(column)] or [column for column in columns[:1] if _counts_up(column)]
    return [column for column in without_exported(columns) if column not in ids]


def without_exported(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.title not in PROBABILITY_COLUMNS and not _holds_roles(column)]


def is_all_ones(column: Column) -> bool:
    return bool((column.head == 1).all() and (column.values == 1).all())


def _is_remark(column: Column) -> bool:
    """A column of ones for the intercept, or text that never varies or hardly ever repeats."""
    if column.is_marked_label:
        return False
    if column.numeric:
        return is_all_ones(column)
    if _variety(column) > _MOST_SPELLINGS:
        return _variety(column) > len(column.head) / 2
    return column.classes is None or not 1 < len(column.classes.names) <= max(_MOST_CLASSES, len(column.values) / 2)


def _is_id(column: Column) -> bool:
    head = column.head
    if column.is_marked_label:
        return False
    if _ID_NAME.fullmatch(column.title):
        is_measured = head.dtype.kind == "f" and (head % 1 > 0).any()  # such as an “index” of prices
        return not is_measured and (len(head) == 2 or not (has_few_classes(column) and column.two_valued))
    if not column.numeric:
        return len(head) > 2 and len(set(head)) == len(head)
    if head.dtype == object or len(head) < 4:
        return False
    unnamed_index = column.position == 1 and not column.title and (head % 1 == 0).all()
    shuffled_count = sorted(head) == list(range(len(head)))
    return bool(unnamed_index and len(set(head)) == len(head) and (len(head) > 10 or shuffled_count))


def _counts_up(column: Column) -> bool:
    numbers = [readings(text).get(".") for text in column.texts(len(column.head))]
    return len(numbers) >= 4 and any(numbers == list(range(start, start + len(numbers))) for start in (0, 1))


def _is_row_number(column: Column) -> bool:
    return _is_id(column) or _counts_up(column)
