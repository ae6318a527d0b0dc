"""What the user can say about a file when it doesn't speak for itself."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lrviz.core.basics import InputError
from lrviz.i18n import N_, _, paragraph

# Each separator's name, and the character that it stands for.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "pipe": "|",
    "comma": ",",
    "chinese": ",",
    "spaces": " ",
    "gaps": "\t",
    "brackets": " ",
}
SEPARATOR_TITLES = {
    "tab": N_("Tab"),
    "semicolon": N_("Semicolon"),
    "pipe": N_("Pipe"),
    "comma": N_("Comma"),
    "chinese": N_("Chinese comma"),
    "spaces": N_("Spaces"),
    "gaps": N_("Wide gaps"),
    "brackets": N_("Brackets"),
}
DECIMALS = {"point": ".", "comma": ","}
DECIMAL_TITLES = {"point": N_("Point"), "comma": N_("Comma")}
ENCODINGS = {
    "utf-8": N_("UTF-8"),
    "utf-16": N_("UTF-16"),
    "utf-16-le": N_("UTF-16 LE"),
    "utf-16-be": N_("UTF-16 BE"),
    "gb18030": N_("GBK (Chinese)"),
    "cp1252": N_("Windows Western"),
    "cp1250": N_("Windows Central European"),
    "cp1251": N_("Windows Cyrillic"),
}
NO_FEATURE = "none"  # in place of the column of the second feature, or of the counts
ALL = "all"  # in place of a list of features


@dataclass(frozen=True)
class Reading:
    """How to turn a file into a table. Whatever is left out is worked out from the file."""

    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Selection:
    """Columns, by name or by position from 1, and classes. Whatever is left out must be plain from the table."""

    x: str | int | None = None
    y: str | int | None = None
    label: str | int | None = None
    positive: str | None = None
    negative: str | None = None
    log: tuple[str | int, ...] = ()  # the features that are replaced by their logarithms
    test_rows: str | None = None  # a `Rule`, as text
    count: str | int | None = None  # the column that says how many points each row stands for
    use: tuple[str | int, ...] | str | None = None  # any features, in place of x and y; as text, “a,b,c” or `ALL`
    categorical: tuple[str | int, ...] = ()  # the features whose numbers are codes for categories


class Rule(NamedTuple):
    """One comparison that picks the test rows, such as Year >= 2005."""

    column: str | int
    comparison: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Rule":
        match = re.fullmatch(r"([^<>=≤≥≠]*?)(<=|>=|!=|==|[<>=≤≥≠])([^<>=≤≥≠]*)", text)
        if not match or not match[1].strip() or not match[3].strip():
            raise InputError(_("“{text}” is not one comparison, such as Year>=2005.").format(text=text))
        comparison = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "="}.get(match[2], match[2])
        return cls(match[1].strip(), comparison, match[3].strip())


class ChoiceNeeded(InputError):
    """The file can be read in more than one way. Both arguments are whole sentences.

    The window shows only `question`, which says why. The command line adds `flags`, which says what to type.
    """

    def __init__(self, question: str, flags: str) -> None:
        super().__init__(paragraph([question, flags]))
        self.question = question


class LabelledFiles(ChoiceNeeded):
    """Two files were to be one class each, but look like a training set and a test set."""
