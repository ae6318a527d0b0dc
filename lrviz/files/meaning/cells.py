"""What the text in one cell means."""

import re
from collections.abc import Iterable

from lrviz.core.numerals import plain

_MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "\\n", "?", ".", "..", "--", "missing"}
_MISSING |= {"#n/a", "#na", "#div/0!", "#value!", "#null!", "#num!", "#ref!", "缺失"}
_NOT_A_NUMBER = {"-", "—", "none", "/", "无", "空"}  # missing among numbers, but possible names of a class

_EXPONENT = r"(e[+-]?\d+)?"
# A number written with this decimal mark, and perhaps with the other mark between its thousands.
_WRITTEN_WITH = {
    ".": re.compile(rf"[+-]?((\d+|[1-9]\d{{0,2}}(,\d{{3}})+)(\.\d*)?|\.\d+){_EXPONENT}|[+-]?inf(inity)?"),
    ",": re.compile(rf"[+-]?((\d+|[1-9]\d{{0,2}}(\.\d{{3}})+)(,\d+)?|,\d+){_EXPONENT}"),
}
_PLAINLY_DECIMAL = re.compile(r"-?[0-9]+\.([0-9]{1,2}|[0-9]{4,})")
_DECORATION = re.compile(r"^['=]?\"?|[\"']$|\s*[$€£¥]\s*|(?<=\d)[ '’](?=\d{3}(?!\d))")
_GUARDED_FORMULA = re.compile(r"^'(?='*[=+\-@\t\r])")


def is_missing(cell: str, among_numbers: bool = True) -> bool:
    word = plain(cell).casefold()
    return word in _MISSING or (among_numbers and word in _NOT_A_NUMBER)


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that it could be written with. Empty if it is no number."""
    if _PLAINLY_DECIMAL.fullmatch(cell):  # nearly every cell, so it comes first
        return {".": float(cell)}
    if cell.isascii() and cell.isdigit():
        return dict.fromkeys(_WRITTEN_WITH, float(cell))
    text = _DECORATION.sub("", plain(cell).lower())
    if text.startswith("(") and text.endswith(")") and "." in text:  # an accountant's minus, not (1) or (2,7)
        text = f"-{text[1:-1]}"
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    return {
        mark: float(text.replace("," if mark == "." else ".", "").replace(",", ".")) / divisor
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_ambiguous(values: dict[str, float]) -> bool:
    """Whether the `readings` of a cell differ, as those of 1,234 do."""
    return len(set(values.values())) > 1


def decimal_marks(cells: Iterable[dict[str, float]]) -> set[str]:
    """The marks that some cell, given as its `readings`, proves to be decimal."""
    return {mark for values in cells if len(values) == 1 for mark in values}


def as_name(cell: str) -> str:
    """A column's or a class's name, without stray spaces or the apostrophe that guards a formula."""
    return _GUARDED_FORMULA.sub("", " ".join(cell.replace("\ufeff", "").replace("\u200b", "").split()))


def guarded(name: str) -> str:
    """A name that a spreadsheet will not run as a formula. `as_name` undoes it."""
    runs = re.match(r"'*[=+\-@\t\r]", name) and not re.fullmatch(r"[+-]?[\d.]+", name)
    return f"'{name}" if runs else name


def class_key(cell: str) -> float | str:
    """Equal for all the spellings of one class: 1 and 1.0, or Yes and YES."""
    values = readings(cell)
    return next(iter(values.values())) if values else plain(as_name(cell)).strip("'\"").casefold()


def class_order(key: float | str) -> tuple[bool, float | str]:
    """Numbers in numeric order, and then words."""
    return isinstance(key, str), key
