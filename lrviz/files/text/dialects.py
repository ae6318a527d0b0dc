"""How a text table is written: what separates its cells, and its decimal mark."""

import re
from statistics import mode
from typing import NamedTuple

from lrviz.core.basics import InputError
from lrviz.files.choices import DECIMALS, SEPARATORS, ChoiceNeeded
from lrviz.files.meaning import cells
from lrviz.files.text.layout import SAMPLE_ROWS, Layout, Row, find_layout, has_numbers, labels_layout, words_layout
from lrviz.files.text.parsing import split_cells
from lrviz.i18n import _

REWRITTEN = ("gaps", "chinese", "brackets", "spaces")  # the separators that `regular` may change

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
# A mark between digits that could be a decimal one or one of thousands, where it isn't just any comma.
_THOUSANDS = {";": rb"[.,]\d", ",": rb'"[-+$ ]*[\d.]+,[\d,.]+ *"'}
_PUNCTUATION = str.maketrans(dict.fromkeys("()[]{}（）,，;；\t", " "))


class Dialect(NamedTuple):
    separator: str
    rows: list[Row]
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
    sample = "".join(lines)
    separators = [chosen] if chosen else [each for each, sign in _SIGNS.items() if re.search(sign, sample)]
    splits = {separator: _split(sample, separator) for separator in separators}
    whole_lines = [split_cells(line.strip(), "\t") or [""] for line in lines]
    only_spaces = set(separators) <= {"spaces", "gaps"}
    # Labels alone repeat, which tells “class 1” from two columns.
    repeats = only_spaces and 2 * len(set(lines)) <= len(lines)
    numbered = {separator for separator, rows in splits.items() if has_numbers(rows)}
    # Spaces also find numbers within words, as in “40 ℃”, so they don't rule out another separator.
    worded = [each for each in splits if numbered <= {"spaces", "brackets"} and each not in numbered]
    if found := [Dialect(each, splits[each], layout) for each in worded if (layout := words_layout(splits[each]))]:
        return max(found, key=lambda dialect: dialect.layout.fit)
    for numbers in (2,) if repeats else (2, 1):
        found = [Dialect(each, rows, layout) for each, rows in splits.items() if (layout := find_layout(rows, numbers))]
        if found:
            return max(found, key=lambda dialect: dialect.layout.fit)
    if only_spaces and len(lines) > 1:
        return Dialect("tab", whole_lines, labels_layout(whole_lines))
    for separator, rows in splits.items():  # names and labels, both in words
        if len(lines) > 1 and {len(row) for row in rows if row} == {2}:
            return Dialect(separator, rows, labels_layout(rows))
    if chosen:
        raise ChoiceNeeded(
            _("{name} has no rows with two numbers when split at {chosen}.").format(name=name, chosen=chosen),
            _("Try another --separator."),
        )
    raise InputError(_("{name} has no rows of data: each needs two numbers and a label.").format(name=name))


def _split(sample: str, separator: str) -> list[Row]:
    mark = SEPARATORS[separator]
    if mark == " ":  # a header such as 'High GPA' 'SAT'
        sample = re.sub(r"(?m)^([ \t]*'[^'\n]+')+[ \t]*$", lambda names: names[0].replace("'", '"'), sample)
    rows = (split_cells(line, mark) for line in one_row_to_a_line(regular(sample, separator).split("\n"), mark))
    return [[] if re.fullmatch(r"[-=+:|\s]{5,}", "".join(row)) else row for row in rows]  # without ruled lines


def one_row_to_a_line(lines: list[str], separator: str) -> list[str]:
    """Joins the lines of a quoted cell, leaving blank ones, and drops a quotation mark that would swallow rows."""

    def width(line: str) -> int:
        return len(line.split(None if separator == " " else separator))

    cell = rf'(?: *"(?:[^"]|"")*+"|(?! *"))[^{separator}]*'
    unclosed = re.compile(rf'((?:{cell}[{separator}])*+ *)"((?:[^"]|"")*+)$')
    usual = mode([width(line) for line in lines[:SAMPLE_ROWS] if re.search(r"\d", line)] or [1])
    lines = list(lines)
    for start in range(len(lines)):
        while '"' in lines[start] and (found := unclosed.match(lines[start])):
            later = range(start + 1, min(start + SAMPLE_ROWS, len(lines)))
            end = next((place for place in later if '"' in lines[place].replace('""', "")), None)
            if found[2] and not any(lines[place] for place in later):
                break  # the file was cut off, perhaps within a number
            spanned = [] if end is None else lines[start : end + 1]
            if not spanned or sum(width(line) >= usual and bool(re.search(r"\d", line)) for line in spanned) > 1:
                lines[start] = found[1] + found[2]
            else:
                lines[start : start + len(spanned)] = [" ".join(spanned), *("" for _line in spanned[1:])]
    return lines


def number_format(
    sample: list[Row], body: memoryview, layout: Layout, separator: str, chosen: str | None
) -> tuple[str | None, list[int]]:
    """The decimal mark, or None if the sample leaves it open, and the columns that pandas must leave as text."""
    columns = {
        place: [cells.readings(row[place]) for row in sample if place < len(row)]
        for place, numeric in enumerate(layout.numeric)
        if numeric
    }
    marks = cells.decimal_marks(readings for column in columns.values() for readings in column)
    as_text = [place for place, numeric in enumerate(layout.numeric) if not numeric]
    if chosen or len(marks) == 1:
        return DECIMALS[chosen] if chosen else marks.pop(), as_text
    # 1.234 is a decimal unless something hints at a country that writes it for a thousand.
    hint = _THOUSANDS.get(SEPARATORS[separator], rb",(?<=\d,)\d")
    if marks or re.search(hint, body):
        return None, as_text + list(columns)
    return ".", as_text
