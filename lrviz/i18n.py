"""Translation. Every text that a user reads passes through here as one whole template with named fields."""

import gettext

_translations = gettext.NullTranslations()


def use(translations: gettext.NullTranslations) -> None:
    global _translations
    _translations = translations


def _(message: str) -> str:
    return _translations.gettext(message) if message else ""  # gettext has its own header for the empty text


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short text that means different things in different places."""
    return _translations.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a text in a table. It goes through `_` when it is shown, since the language can change."""
    return message
