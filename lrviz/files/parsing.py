"""Rows of text to columns of values, by pandas, on several cores."""

import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pandas as pd

from lrviz.core.basics import InputError
from lrviz.files.table import Values, refuse_too_many

_THREADS = min(os.cpu_count() or 1, 4)


class _LongRow(Exception):
    """The row at this place in its piece has too many cells."""


def parse_columns(
    pieces: Iterable[str], name: str, width: int, first_row: int, options: Mapping[str, object]
) -> list[Values]:
    """Every line as a row, so that a row's place gives its number."""
    parsed: list[list[Values]] = []
    filled = 0
    try:
        for columns in _in_parallel(pieces, width, options):
            parsed.append(columns)
            filled += len(columns[0]) - int(np.count_nonzero(pd.isna(columns[0])))
            refuse_too_many(name, filled - 100)  # early, but sparing a closing note or two
    except _LongRow as error:
        row = first_row + sum(len(columns[0]) for columns in parsed) + error.args[0]
        raise InputError(f"{name}, row {row}: there are more cells than the {width} of the other rows.") from error
    except pd.errors.ParserError as error:
        raise InputError(f"{name} is damaged: a quotation mark is never closed.") from error
    return [np.concatenate(parts) for parts in zip(*parsed, strict=True)]


def _in_parallel(pieces: Iterable[str], width: int, options: Mapping[str, object]) -> Iterator[list[Values]]:
    """In order, and only a few pieces ahead, so that progress is true and a refusal comes quickly."""
    ahead: deque[Future[list[Values]]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for piece in pieces:
            ahead.append(pool.submit(_parse, piece, width, options))
            if len(ahead) > _THREADS:
                yield ahead.popleft().result()
        for future in ahead:
            yield future.result()


def _parse(piece: str, width: int, options: Mapping[str, object]) -> list[Values]:
    try:
        frame = pd.read_csv(
            io.BytesIO(b"\n" + piece.encode()),  # a long first line would become an index
            header=None,
            names=range(width + 1),  # a spare column takes the empty cell after a trailing separator
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
            **options,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise _LongRow(int(line[1]) - 2) from error
        raise
    *columns, spare = (
        column.to_numpy(None if column.dtype.kind in "iuf" else object)[1:] for _, column in frame.items()
    )
    extra = ~pd.isna(spare)
    if extra.any():
        raise _LongRow(int(extra.argmax()))
    return columns
