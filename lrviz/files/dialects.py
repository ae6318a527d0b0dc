"""How a text table is written: what separates its cells, and its decimal mark."""

import csv
import re
from typing import NamedTuple

from lrviz.core.basics import InputError
from lrviz.files import cells
from lrviz.files.choices import DECIMALS, SEPARATORS, ChoiceNeeded
from lrviz.files.layout import Layout, Row, find_layout

# What must be in the text for a separator to be worth trying.
_SIGNS = {
    "tab": r"\t",
    "semicolon": r";",
    "pipe": r"\|",
    "comma": r",",
    "chinese": r"[，；、]",
    "spaces": r"[ \t]",
    "gaps": r"  ",
    "brackets": r"(?m)(^.*[(\[（] *-?[\d.]+[,， ]+-?[\d.].*\n?){2}",
}
_PUNCTUATION = str.maketrans(dict.fromkeys("()[]{}（）,，;；\t", " "))


class Dialect(NamedTuple):
    separator: str
    rows: list[Row]
    line_counts: list[int]  # the lines before each row, since a quoted cell can span several
    layout: Layout


def regular(text: str, separator: str) -> str:
    """Text in which the separator is the one character that `SEPARATORS` gives."""
    if separator == "gaps":  # runs of spaces between cells that contain some
        return re.sub(r"[ \t]{2,}", "\t", re.sub(r"(?m)^[ \t]+", "", text))
    if separator == "chinese":  # often mixed with the ASCII comma
        return re.sub(r"[，；、]", ",", text)
    if separator == "brackets":  # (2, 7, 0) as in a textbook, or a printed array
        return text.translate(_PUNCTUATION)
    if separator == "spaces" and (";" in text or "|" in text):  # MATLAB's row endings and Stata's frame
        return re.sub(r"(?m);$|(?<!\S)\|(?!\S)", "", text)
    return text


def find_dialect(lines: list[str], name: str, chosen: str | None) -> Dialect:
    """The separator that makes the most rows into one shape, then fits the header, then yields the most numbers."""
    sample, found = "".join(lines), []
    for separator in [chosen] if chosen else [each for each, sign in _SIGNS.items() if re.search(sign, sample)]:
        rows, line_counts = _split(lines, separator)
        if layout := find_layout(rows):
            found.append(Dialect(separator, rows, line_counts, layout))
    if found:
        return max(found, key=lambda dialect: dialect.layout.fit)
    if chosen:
        raise ChoiceNeeded(f"{name} has no rows with two numbers when split at {chosen}", "try another --separator")
    raise InputError(f"{name} has no rows of data: each needs two numbers and a label.")


def _split(lines: list[str], separator: str) -> tuple[list[Row], list[int]]:
    lines = [regular(line, separator) for line in lines]
    if SEPARATORS[separator] == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True)
    rows, line_counts = [], [0]
    try:
        for row in reader:
            rows.append([] if re.fullmatch(r"[-=+:|\s]{5,}", "".join(row)) else row)  # a ruled line
            line_counts.append(reader.line_num)
    except csv.Error:
        pass  # this separator makes a cell of absurd length, so the rows before it must speak for it
    return rows, line_counts


def number_format(
    sample: list[Row], layout: Layout, separator: str, chosen: str | None
) -> tuple[str | None, list[int]]:
    """The decimal mark, or None if the sample leaves it open, and the columns that pandas must leave as text."""
    columns = {
        place: [cells.readings(row[place]) for row in sample if place < len(row)]
        for place, numeric in enumerate(layout.numeric)
        if numeric
    }
    marks = cells.decimal_marks(readings for column in columns.values() for readings in column)
    doubtful = [place for place, column in columns.items() if any(map(cells.is_ambiguous, column))]
    as_text = [place for place, numeric in enumerate(layout.numeric) if not numeric]
    if chosen or len(marks) == 1:
        return DECIMALS[chosen] if chosen else marks.pop(), as_text
    # 1.234 is a decimal unless something hints at a country that writes it for a thousand.
    has_commas = any("," in row[place] for row in sample for place in doubtful if place < len(row))
    if marks or (doubtful and (separator == "semicolon" or has_commas)):
        return None, as_text + list(columns)
    return ".", as_text
