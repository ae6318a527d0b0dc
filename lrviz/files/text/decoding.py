"""From a text file's bytes to UTF-8, whatever its format."""

import io
import re

import chardet

from lrviz.core.basics import InputError
from lrviz.files.choices import ENCODINGS, ChoiceNeeded
from lrviz.i18n import _

# A table is nearly all digits. With more to choose from, its few words are too little to go by.
_LIKELY_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
# Wide and no-break spaces, and the mark that editors leave where files were joined.
_STRAYS = {"\u3000": b" ", "\xa0": b" ", "\ufeff": b""}


def decoded(raw: bytes, name: str, named: str | None) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a notice if its encoding was neither `named` nor certain."""
    # The rest of an ASCII file has nothing to add to its beginning.
    is_ascii = raw.isascii()
    enough = 200_000 if is_ascii else len(raw)
    encoding, notices = (named, []) if named else _guessed(raw, name, enough)
    return _as_utf8(raw, name, encoding, is_ascii), notices


def decoded_words(words: set[str], name: str, named: str | None) -> tuple[dict[str, str], list[str]]:
    """What each word says, given its bytes as Latin-1. A bad byte stays as an escape, so no two words become one."""
    raw = {word: word.encode("latin-1") for word in sorted(words) if not word.isascii()}
    sample = b"\n".join(raw.values())
    encoding, notices = (named, []) if named or not raw else _guessed(sample, name, len(sample))
    try:
        texts = {word: each.decode(encoding or "utf-8", "backslashreplace") for word, each in raw.items()}
    except (UnicodeError, LookupError) as error:
        raise _wrong_encoding(name, encoding) from error
    if not notices and any("\\x" in text for text in texts.values()):
        notice = _(
            "Some text in {name} is not in the encoding {encoding}; "
            "if its words look wrong, choose another under Columns… in the window, or with --encoding."
        )
        notices = [notice.format(name=name, encoding=encoding or "utf-8")]
    return texts, notices


def _guessed(raw: bytes, name: str, enough: int) -> tuple[str | None, list[str]]:
    if re.fullmatch(rb"[ -~\t\r\n]+", raw[:enough]):  # chardet's first call takes 60 ms
        return "ascii", []
    encoding = chardet.detect(raw, max_bytes=enough, include_encodings=_LIKELY_ENCODINGS)["encoding"]
    if not encoding or encoding.lower().startswith(("ascii", "utf")):
        return encoding, []
    notice = _(
        "Guessed that the encoding of {name} is {encoding}; "
        "if its words look wrong, choose another under Columns… in the window, or with --encoding."
    )
    title = _(ENCODINGS[encoding.lower()]) if encoding.lower() in ENCODINGS else encoding
    return encoding, [notice.format(name=name, encoding=title)]


def _wrong_encoding(name: str, encoding: str | None) -> ChoiceNeeded:
    return ChoiceNeeded(
        _("{name} is not in the encoding {encoding}.").format(name=name, encoding=encoding),
        _("Name it with --encoding, such as gbk or cp1252."),
    )


def _as_utf8(raw: bytes, name: str, encoding: str | None, is_ascii: bool) -> bytes:
    """With one kind of line ending, and without stray marks."""
    try:
        text = raw if encoding is None or (encoding == "ascii" and is_ascii) else _recoded(raw, encoding)
    except (UnicodeError, LookupError) as error:
        raise _wrong_encoding(name, encoding) from error
    if encoding is None or b"\0" in text:
        raise InputError(_("{name} is binary or damaged, not a table that lrviz can read.").format(name=name))
    if encoding != "ascii":
        for stray, usual in _STRAYS.items():
            text = text.replace(stray.encode(), usual)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text.replace(b"\x1a", b"")  # the end-of-file mark of DOS


def _recoded(raw: bytes, encoding: str) -> bytes:
    """A little at a time, since a gigabyte takes up to four as one string."""
    source = io.TextIOWrapper(io.BytesIO(raw), encoding)
    return b"".join(iter(lambda: source.read(1_000_000).encode(), b""))
