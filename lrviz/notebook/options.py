"""Keyword arguments as the command line's options, and its sentences in Python's terms."""

import io
import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from copy import copy
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import numpy as np

from lrviz import i18n
from lrviz.cli.arguments import parse
from lrviz.core.basics import InputError
from lrviz.core.model.logit import Logit
from lrviz.core.training.settings import OPTIONS, Settings
from lrviz.i18n import _

SHARED = (*OPTIONS, "use", "categorical", "log", "count", "positive", "negative", "test_rows", "language")
_FLAG = re.compile(r"(?<![\w“-])--(?!help|json)([a-z][a-z\d-]*)")


def arguments_of(command: str, options: dict[str, Any], *own: str) -> Namespace:
    """`own` are the options that this call takes beside the shared ones."""
    argv = [command, "X", *(["--out=X.png"] if command == "render" else [])]
    for name, value in options.items():
        if name not in (*SHARED, *own):
            near = get_close_matches(name, (*SHARED, *own)) or sorted((*SHARED, *own))
            raise InputError(
                _("There is no option “{name}”; try {options}.").format(name=name, options=", ".join(near))
            )
        argv += _words(name, value.weights if isinstance(value, Logit) else value)
    return copy(_parsed(tuple(argv), i18n.current_language()))


@lru_cache(maxsize=32)
def _parsed(argv: tuple[str, ...], language: str) -> Namespace:
    arguments = parse(argv)  # which takes longer than a small fit
    arguments.files = []
    return arguments


def _words(name: str, value: Any) -> list[str]:
    flag = f"--{name.replace('_', '-')}"
    if value is None:
        return []
    if name == "bare" or isinstance(getattr(Settings, name, None), bool):
        return [flag] * bool(value)
    if isinstance(value, bool | np.bool) and name in ("positive", "negative"):
        value = int(value)  # as such labels are read
    cells = np.asarray(value, dtype=object)
    if name in ("log", "categorical"):
        rows = cells.reshape(-1, 1)
    else:
        rows = cells if name == "predict" and cells.ndim == 2 else cells.reshape(1, -1)
    return [f"{flag}={('x' if name == 'size' else ',').join(map(str, row))}" for row in rows]


@contextmanager
def as_a_call(language: str | None) -> Iterator[list[str]]:
    """Speaks the language and spells flags as keywords. The list has the command's notices once the block ends."""
    notices: list[str] = []
    try:
        with i18n.speaking(language or i18n.system_language()), redirect_stderr(io.StringIO()) as told:
            yield notices
    except InputError as error:
        raise InputError(_as_keywords(str(error))) from None
    notices += _as_keywords(told.getvalue()).splitlines()


def _as_keywords(sentence: str) -> str:
    return _FLAG.sub(lambda flag: flag[1].replace("-", "_") + "=", sentence)
