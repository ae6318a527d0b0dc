"""Translation. Every text that a user reads passes through here as one whole template with named fields."""

import gettext
import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "简体中文"}  # each in its own words

_ENGLISH = gettext.NullTranslations()
_translations = _ENGLISH
_is_untranslated = ContextVar("is_untranslated", default=False)  # each thread has its own


def use(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


def choose(language: str) -> None:
    use(gettext.translation("lrviz", Path(__file__).parent / "locale", ["zh_CN"]) if language == "zh" else _ENGLISH)


def current_language() -> str:
    return language_of(_translations.info().get("language", ""))


def language_of(locale_name: str) -> str:
    """The nearest of `LANGUAGES` to zh_TW.UTF-8, zh-Hans, or Windows' Chinese (Simplified)_China."""
    return "zh" if locale_name.lower().startswith(("zh", "chinese")) else "en"


def system_language() -> str:
    named = [os.environ[name] for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(name)]
    return language_of(named[0] if named else locale.setlocale(locale.LC_CTYPE))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _translations
    if language != current_language():
        choose(language)
    try:
        yield
    finally:
        use(before)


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


def N_(message: str) -> str:
    """Marks a text in a table. It goes through `_` when it is shown, since the language can change."""
    return message


def paragraph(sentences: Iterable[str]) -> str:
    """The sentences one after another. Chinese punctuation brings its own space, so it gets none."""
    text = ""
    for sentence in filter(None, sentences):
        text += sentence if not text or text[-1] in "。！？；：" else f" {sentence}"
    return text


def column_title(name: str) -> str:
    """A feature as the reader sees it. An unnamed column is stored as “column 3” in every language."""
    unnamed = re.fullmatch(r"column (\d+)(=.*|)", name)  # a category's level follows
    return _("column {position}").format(position=unnamed[1]) + unnamed[2] if unnamed else name
