"""A language that puts ⟦brackets⟧ around every message, so that unmarked text shows."""

import gettext
import re
from contextlib import contextmanager

from lrviz import i18n

_INNERMOST = re.compile(r"⟦[^⟦⟧]*⟧")
# A word has two Latin letters or more, so θ₀, x₁x₂, h(x) and 1e−6 have none.
_WORD = re.compile(r"[A-Za-z]{2,}")
_MATHEMATICS = {"ln", "exp", "det", "inf", "nan"}


class PseudoLanguage(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@contextmanager
def pseudo_language():
    i18n.use(PseudoLanguage())
    try:
        yield
    finally:
        i18n.use(gettext.NullTranslations())


def unmarked(text, allowed=()):
    """The words outside all brackets, less mathematics and the words of the `allowed` names."""
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(" ", text)
    passed = _MATHEMATICS.union(*(_WORD.findall(name) for name in allowed))
    return [word for word in _WORD.findall(text) if word not in passed]
