"""Readable stand-ins for the characters that a code page lacks."""

import codecs
import unicodedata

ERRORS = "lrviz-stand-ins"  # the name to give as `errors` when encoding

_SIGNS = {
    "−": "-",
    "–": "-",
    "—": "-",
    "“": '"',
    "”": '"',
    "’": "'",
    "′": "'",
    "·": "*",
    "×": "x",
    "±": "+/-",
    "½": "1/2",
    "°": " deg",
    "≈": "~",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "→": "->",
    "←": "<-",
    "▸": ">",
    "‖": "||",
    "∞": "inf",
    "√": "sqrt",
    "∑": "sum",
    "∏": "product",
    "∇": "grad ",
    "∂": "d",
    "λ": "lambda",  # Unicode spells it "lamda"
    "。": ".",
    "、": ",",
}


def _stand_in(character: str, previous: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    name = unicodedata.name(character, "").split()
    if name[:3] == ["GREEK", "SMALL", "LETTER"]:
        return name[3].lower()
    if name[:3] == ["GREEK", "CAPITAL", "LETTER"]:
        return name[3].title()
    # ℓ becomes l, ₁ becomes 1, and é becomes e.
    parts = (_SIGNS.get(part, part) for part in unicodedata.normalize("NFKD", character))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    if not plain.isascii():
        return character.encode("ascii", "backslashreplace").decode()
    return "^" + plain if _is_raised(character) and not _is_raised(previous) else plain


def _is_raised(text: str) -> bool:
    return any(unicodedata.decomposition(character).startswith("<super>") for character in text)


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text, place = error.object, error.start
    return _stand_in(text[place], previous=text[:place][-1:]), place + 1


codecs.register_error(ERRORS, _replace)
