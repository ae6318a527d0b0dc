"""Arrays, lists and DataFrames as a table, so that a file's rules apply to them too."""

from typing import Any

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError
from lrviz.files.formats.spreadsheets import cell_values
from lrviz.files.meaning.naming import find
from lrviz.files.meaning.roles import is_all_ones
from lrviz.files.table import Column, Table, Values, refuse_too_many
from lrviz.i18n import _


def table_of(points: Any, labels: Any) -> tuple[Table, Column]:
    """The table and its label. `labels` may name a column of the points. Rows count from 0, as Python's do."""
    frame = _frame(points, "X")
    answers = None if isinstance(labels, str) else _frame(labels, "y")
    if answers is not None:
        answers = answers.T if len(answers) == 1 else answers
        if answers.shape[1] != 1:
            raise InputError(_("y must be one column of labels, not shaped {shape}.").format(shape=answers.shape))
        frame = frame.T if len(frame) != len(answers) == frame.shape[1] else frame
        if len(frame) != len(answers):
            refusal = _("X is shaped {shape} and y has length {count:,}, but each row needs one label.")
            raise InputError(refusal.format(shape=frame.shape, count=len(answers)))
    refuse_too_many("X", len(frame))
    table = Table("X", [], np.arange(len(frame), dtype=np.int32), [], decimal=".")
    for position, (title, series) in enumerate(frame.items(), start=1):
        column = Column(title if isinstance(title, str) else f"x{len(table.columns) + 1}", position, _values(series))
        if not is_all_ones(column):  # every model has its own intercept
            table.columns.append(column)
    if answers is None:
        label = find(table, labels)
        assert label
        return table, label
    title = answers.columns[0]
    label = Column(title if isinstance(title, str) else "y", frame.shape[1] + 1, _values(answers.iloc[:, 0]))
    table.columns.append(label)
    return table, label


def _frame(given: Any, name: str) -> pd.DataFrame:
    refusal = _("{name} must be a list, an array or a DataFrame with a row for each point, all of one length.")
    try:
        if not isinstance(given, pd.DataFrame | pd.Series | dict):
            given = np.asanyarray(given.toarray() if hasattr(given, "toarray") else given)
        frame = pd.DataFrame(given, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(refusal.format(name=name)) from error
    if frame.empty:
        raise InputError(_("{name} has no rows of data.").format(name=name))
    return frame


def _values(series: pd.Series) -> Values:
    if series.dtype.kind in "biuf":
        return series.to_numpy(float, na_value=np.nan)
    codes, distinct = pd.factorize(series.map(str) if isinstance(series.iloc[0], list | np.ndarray) else series)
    cells = [int(cell) if isinstance(cell, bool) else cell for cell in distinct.tolist()]
    return cell_values([*cells, None])[codes]  # a missing value's code is −1
