"""Translation. Every text that a user reads passes through here as one whole template with named fields."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ENGLISH = gettext.NullTranslations()
_translations = _ENGLISH
_is_untranslated = ContextVar("is_untranslated", default=False)  # each thread has its own


def use(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


@contextmanager
def untranslated() -> Iterator[None]:
    """For text that goes into a file, which is the same in every language. Other threads go on translating."""
    token = _is_untranslated.set(True)
    try:
        yield
    finally:
        _is_untranslated.reset(token)


def _current() -> gettext.NullTranslations:
    return _ENGLISH if _is_untranslated.get() else _translations


def _(message: str) -> str:
    return _current().gettext(message) if message else ""  # gettext has its own header for the empty text


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short text that means different things in different places."""
    return _current().pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text in a table. It goes through `_` when it is shown, since the language can change."""
    return message
