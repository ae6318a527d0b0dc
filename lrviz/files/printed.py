"""A learner's printed weights, from a file or as text."""

import re
from collections.abc import Sequence
from pathlib import Path

from lrviz.core.basics import InputError
from lrviz.core.checking.printed import read_printed
from lrviz.files.disk import read_bytes

# How a program's output begins, and no table of points does.
_BEGINNING = re.compile(
    r"\s*(array\(|matrix\(|tensor\(|\[+\s*[-\d.])|.{0,80}(theta|θ)\s*([_\[]?[0₀]|[=:])"
    r"|.{0,80}(\b(step|iter|iteration|epoch)[ :=#]+\d|第 ?\d+ ?[次步轮])",
    re.IGNORECASE,
)


def read_text(path: Path) -> str:
    from lrviz.files.text.decoding import decoded  # chardet is slow to import

    return decoded(read_bytes(path), path.name, None)[0].decode()


def offered_weights(files: Sequence[str], text: str) -> str:
    """What was dropped or pasted."""
    return read_text(Path(files[0])) if files else text


def weights_in_place_of_a_table(source: Path | str, count: int, are_awaited: bool) -> str:
    """The text, if what was opened as a table is plainly sets of so many weights, and otherwise nothing.

    Bare numbers are plain enough only where weights `are_awaited`.
    """
    try:
        if isinstance(source, Path):
            is_small_text = source.suffix.lower() in (".txt", ".csv", ".log", "") and source.stat().st_size < 2_000_000
            source = read_text(source) if is_small_text else ""
        rows = read_printed(source, count).rows if are_awaited or _BEGINNING.match(source) else None
    except (InputError, OSError):
        return ""
    has_labels = rows is None or (len(rows) > 2 and any(len(set(column)) == 2 for column in rows.T.tolist()))
    return "" if has_labels else source
