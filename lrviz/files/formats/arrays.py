"""The named arrays of numpy's and MATLAB's files."""

import io
import re

import numpy as np

from lrviz.core.basics import InputError
from lrviz.files.table import Table, Values, refuse_too_many, widened
from lrviz.i18n import _, ngettext

Arrays = dict[str, Values]

_MOST_COLUMNS = 20_000
_HELD_OUT = re.compile(r"test|tst|valid|(?<!inter)val(?!u)|(^[xy]|_)(te|ts|cv|dev)$|^(te|dev)_", re.IGNORECASE)


def read_numpy(raw: bytes, name: str) -> Table:
    try:
        loaded = np.load(io.BytesIO(raw), allow_pickle=False)
        return _from_arrays({"array": loaded} if isinstance(loaded, np.ndarray) else dict(loaded), name)
    except ValueError as error:
        if "allow_pickle" in str(error):
            raise InputError(_("{name} holds pickled objects, which lrviz never loads.").format(name=name)) from error
        raise


def read_matlab(raw: bytes, name: str) -> Table:
    from scipy.io import loadmat  # slow to import

    arrays = {
        key: value.astype(str) if value.dtype == object and all(isinstance(cell, str) for cell in value.flat) else value
        for key, value in loadmat(io.BytesIO(raw), squeeze_me=True).items()
        if isinstance(value, np.ndarray)
    }
    return _from_arrays({key: value for key, value in arrays.items() if value.dtype.kind in "biufU"}, name)


def _from_arrays(everything: Arrays, name: str) -> Table:
    arrays = {key: np.squeeze(value) for key, value in everything.items() if np.squeeze(value).ndim in (1, 2)}
    if not arrays:
        raise InputError(_("{name} holds no table: save the points as X and the labels as y.").format(name=name))
    training = {key: value for key, value in arrays.items() if not _HELD_OUT.search(key)}
    if len(training) >= 3 or any(value.ndim == 2 for value in training.values()):  # or else “test1” is a feature
        arrays = training
    if classes := _class_matrices(arrays):
        labels = np.repeat(list(classes), [len(matrix) for matrix in classes.values()])
        used, table = list(classes), _side_by_side({"x": np.vstack(list(classes.values())), "class": labels}, name)
    else:
        chosen = _points_and_labels(arrays, name)
        used, table = list(chosen), _side_by_side(chosen, name)
    if others := [key for key, value in everything.items() if key not in used and value.size > 1]:
        table.notices.append(
            _("Read {used} and passed over {others}.").format(used=", ".join(used), others=", ".join(others))
        )
    return table


def _class_matrices(arrays: Arrays) -> Arrays:
    """Matrices of the same features, each with a point to a row, if nothing else can be their labels."""
    matrices = {key: value for key, value in arrays.items() if value.ndim == 2 and value.size > 4}
    if len(matrices) < 2:
        return {}
    heights, widths = ({matrix.shape[axis] for matrix in matrices.values()} for axis in (0, 1))
    if len(heights) == 1 and (len(widths) > 1 or max(widths) > max(heights)):
        matrices, heights, widths = {key: matrix.T for key, matrix in matrices.items()}, widths, heights
    labelled = any(value.ndim == 1 and len(value) in {*heights, sum(heights)} for value in arrays.values())
    labelled |= any(len(np.unique(matrix[:, -1])) <= 2 for matrix in matrices.values())
    return {} if labelled or len(widths) > 1 else matrices


def _points_and_labels(arrays: Arrays, name: str) -> Arrays:
    """A pair such as X and y, or else every array as long as the largest. Each comes with a point to a row."""
    by_lower = {key.lower(): key for key in arrays}
    longest = max((len(value) for value in arrays.values() if value.ndim == 1), default=0)
    large = [key for key in arrays if arrays[key].size >= longest or key in ("X", "x")]
    points = max(large, key=lambda key: (arrays[key].ndim, "train" in key.lower(), key in ("X", "x"), arrays[key].size))
    partner = by_lower.get(re.sub(r"^x|x$", "y", points.lower()), points)
    if paired := partner != points and arrays[points].ndim == 2:
        arrays = {key: arrays[key] for key in (points, partner)}
    # Labels repeat, and their number tells which way round the points are.
    lengths = {len(value) for value in arrays.values() if value.ndim == 1 and len(np.unique(value)) < len(value)}
    count = max(lengths.intersection(arrays[points].shape) or arrays[points].shape)
    refuse_too_many(name, count)
    if paired and count not in arrays[partner].shape:
        raise InputError(
            ngettext(
                "{name}: {labels} has {rows:,} row, but {points} has {count:,}.",
                "{name}: {labels} has {rows:,} rows, but {points} has {count:,}.",
                len(arrays[partner]),
            ).format(name=name, labels=partner, rows=len(arrays[partner]), points=points, count=count)
        )
    return {key: value if len(value) == count else value.T for key, value in arrays.items() if count in value.shape}


def _side_by_side(arrays: Arrays, name: str) -> Table:
    header: list[str] = []
    values: list[Values] = []
    for key, array in arrays.items():
        if array.dtype.names:
            header += array.dtype.names
            values += [array[field] for field in array.dtype.names]
        else:
            columns = np.atleast_2d(array.T)[:_MOST_COLUMNS]
            names = [key] if len(columns) == 1 else [f"{key}{place + 1}" for place in range(len(columns))]
            header += names if len(arrays) > 1 else [""] * len(columns)
            values += list(columns)
    if any(column.ndim != 1 or column.dtype.kind not in "biufUS" for column in values):
        raise InputError(_("{name} holds values that are neither real numbers nor text.").format(name=name))
    table = Table.of(name, header, [_array_values(column) for column in values])
    table.decimal = "."
    return table


def _array_values(column: Values) -> Values:
    if column.dtype.kind == "S":
        column = np.char.decode(column, "utf-8", "replace")
    if column.dtype == np.float32:
        return widened(column)
    return column.astype(object if column.dtype.kind == "U" else float)
