"""What the user can say about a file when it doesn't speak for itself."""

from dataclasses import dataclass

from lrviz.core.basics import InputError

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
DECIMALS = {"point": ".", "comma": ","}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "gb18030": "GBK (Chinese)",
    "cp1252": "Windows Western",
    "cp1250": "Windows Central European",
    "cp1251": "Windows Cyrillic",
}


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


class ChoiceNeeded(InputError):
    """The file can be read in more than one way. Both arguments are whole sentences.

    The window shows only `question`, which says why. The command line adds `flags`, which says what to type.
    """

    def __init__(self, question: str, flags: str) -> None:
        super().__init__(f"{question} {flags}")
        self.question = question
