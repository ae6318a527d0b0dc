"""LIBSVM's lines, such as `+1 1:0.5 3:2`, which leave out the features that are zero."""

import re

import numpy as np

from lrviz.core.basics import Array, InputError
from lrviz.files.table import Table
from lrviz.i18n import _

_NUMBER = r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"
_LINE = re.compile(rf"({_NUMBER})(?:\s+qid:\d+)?((?:\s+\d+:{_NUMBER})*)")
_MOST_CELLS = 100_000_000


def _begins(head: str) -> bool:
    """Whether the first line that has more than a label is of this kind."""
    first = next((line for line in _lines(head) if len(line.split()) > 1), "")
    return bool(_LINE.fullmatch(first) or re.match(rf"{_NUMBER}(\s+\d+:{_NUMBER}){{10}}", first))  # or cut short


def read_libsvm(text: bytes, name: str) -> Table | None:
    """None for other text."""
    if not _begins(text[:4096].decode(errors="ignore")):  # the cut may fall within a character
        return None
    lines = _lines(text.decode())
    labels = np.full(len(lines), np.nan)
    features: dict[int, Array] = {}
    for row, line in enumerate(lines):
        if not line:
            continue
        if not (match := _LINE.fullmatch(line)):
            raise InputError(
                _("{name}, row {row}: a LIBSVM row must be a label and pairs such as 1:0.5.").format(
                    name=name, row=row + 1
                )
            )
        labels[row] = float(match[1])
        for index, value in (pair.split(":") for pair in match[2].split()):
            if int(index) not in features:
                if len(features) * len(lines) > _MOST_CELLS:
                    raise InputError(
                        _("{name} has too many features to open; keep only the two to be used.").format(name=name)
                    )
                features[int(index)] = np.zeros(len(lines))
            features[int(index)][row] = float(value)
    for column in features.values():
        column[np.isnan(labels)] = np.nan  # blank lines and comments are not points
    indices = sorted(features)
    header = [f"x{index}" for index in indices]
    return Table.of(name, [*header, "label"], [*(features[index] for index in indices), labels])


def _lines(text: str) -> list[str]:
    return [line.partition("#")[0].strip() for line in text.splitlines()]
