"""Standard output and standard error, either of which can be a full disk or a closed pipe."""

import codecs
import errno
import io
import math
import os
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from lrviz.cli import stand_ins
from lrviz.core.basics import InputError, Progress
from lrviz.files.disk import cause_of
from lrviz.i18n import _


def prepare_streams() -> None:
    """A console takes Unicode, but on Windows a pipe takes the system's code page, which may lack ℓ or θ."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # a launcher without a console gives no streams
            setattr(sys, name, io.StringIO())
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors=stand_ins.ERRORS)


def prints_utf8() -> bool:
    return codecs.lookup(_result_encoding()).name == "utf-8"


def as_printed(text: str) -> str:
    """With the stand-ins that standard output will use, which can be longer than what they stand for."""
    return text.encode(_result_encoding(), stand_ins.ERRORS).decode(_result_encoding())


def _result_encoding() -> str:
    return sys.stdout.encoding or "utf-8"


def print_result(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except OSError as error:
        _abandon(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for a closed pipe
            raise BrokenPipeError from error
        if error.errno == errno.ENOSPC:
            raise InputError(_("Cannot write to standard output: no space left on device.")) from error
        raise InputError(
            _("Cannot write to standard output: the system says “{cause}”.").format(cause=cause_of(error))
        ) from error


def tell(notice: str, end: str = "\n") -> None:
    """A notice that cannot be written changes neither the result nor the exit status."""
    try:
        print(notice, end=end, file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def terminal_width(text: str) -> int:
    """Chinese characters take two cells of a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _abandon(stream: TextIO) -> None:
    """Python would try the unwritten text again as it exits, and then fail with a status of its own."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress_line(template: str) -> Iterator[Progress]:
    """A percentage on a terminal, once the work has taken a second. The template has the field `share`."""
    due, shown = time.monotonic() + 1, ""

    def progress(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() > due and sys.stderr.isatty() and not math.isnan(share):
            due, shown = time.monotonic() + 0.2, template.format(share=share)
            tell("\r" + shown, end="")

    try:
        yield progress
    finally:
        if shown:
            tell("\r" + " " * terminal_width(shown), end="\r")
