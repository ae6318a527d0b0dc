"""argparse with our own words, since it looks for its translations where lrviz has none."""

import argparse
import re
from collections.abc import Iterable
from typing import Any, NoReturn

from lrviz.cli.streams import print_result
from lrviz.core.basics import InputError
from lrviz.i18n import N_, _

# What argparse says, and our sentence for it. The first that matches is used.
_REFUSALS = {
    r"argument (?P<flag>.+?): invalid choice: '?(?P<value>.*?)'? \(choose from (?P<choices>.*)\)": N_(
        "{flag} must be one of {choices}, not “{value}”; see “{command} --help”."
    ),
    r"argument (?P<flag>.+?): expected one argument": N_("{flag} needs a value; see “{command} --help”."),
    r"argument (?P<flag>.+?): ignored explicit argument .*": N_("{flag} takes no value; see “{command} --help”."),
    r"argument (?P<flag>.+?): not allowed with argument (?P<other>.*)": N_(
        "Give {flag} or {other}, not both; see “{command} --help”."
    ),
    r"argument (?P<flag>.+?): (?P<sentence>.*)": N_("{flag}: {sentence} See “{command} --help”."),
    r"the following arguments are required: (?P<names>.*)": N_(
        "The command is missing {names}; see “{command} --help”."
    ),
    r"unrecognized arguments: (?P<words>.*)": N_("The command does not take {words}; see “{command} --help”."),
}


class _Formatter(argparse.HelpFormatter):
    def add_usage(
        self, usage: str | None, actions: Iterable[argparse.Action], groups: Iterable[Any], prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, _("usage:") + " " if prefix is None else prefix)

    def _get_help_string(self, action: argparse.Action) -> str:
        return (action.help or "").replace("%", "%%")  # argparse would take a percent sign for a field


class Parser(argparse.ArgumentParser):
    def __init__(self, with_help: bool = True, **options: Any) -> None:
        super().__init__(**options, allow_abbrev=False, add_help=False, formatter_class=_Formatter)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # so that -1,2 is a value and not a flag
        self._positionals.title = _("positional arguments")
        self._optionals.title = _("options")
        if with_help:
            self.add_argument("-h", "--help", action="help", help=_("show this help and exit"))

    def _print_message(self, message: str, file: object = None) -> None:
        print_result(message)  # the help or the version, for which argparse would hide a full disk

    def error(self, message: str) -> NoReturn:
        for pattern, sentence in _REFUSALS.items():
            if match := re.fullmatch(pattern, message, re.DOTALL):
                raise InputError(_(sentence).format(command=self.prog, **match.groupdict()))
        raise InputError(
            _("The command cannot be read (“{cause}”); see “{command} --help”.").format(
                cause=message, command=self.prog
            )
        )
