"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from lrviz import __version__
from lrviz.cli.parser import Parser
from lrviz.core.basics import InputError
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.numerals import parse_numbers, parse_whole
from lrviz.core.training.settings import FIT_DEFAULTS, OPTIONS, WINDOW_DEFAULTS, Settings, features_named
from lrviz.explain.lessons import LESSONS
from lrviz.files.choices import ALL, DECIMALS, SEPARATORS
from lrviz.i18n import LANGUAGES, N_, _
from lrviz.workspace.practice import KINDS

T = TypeVar("T")

_FILES_HELP = N_("a table or a workspace; or two tables: features and labels, or one for each class")


def take_language(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The language that is asked for anywhere on the line, and the rest, which is then read in that language."""
    parser = Parser(prog="lrviz", with_help=False)
    _add_language(parser)
    arguments, rest = parser.parse_known_args(argv)
    return arguments.language, rest


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default="", help=_("English or Chinese (the system's)"))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    file = _("FILE")
    parser = Parser(
        prog="lrviz",
        usage=f"lrviz [{file} [{file}]]\n       lrviz {{fit,check,generate,render,lesson,practice}} ...",
        description=_(
            "Watch gradient ascent find logistic regression's boundary beside Gaussian Naive Bayes. Without a command, "
            "the window opens on FILE or on generated data."
        ),
    )
    parser.add_argument(
        "--version", action="version", version=f"lrviz {__version__}", help=_("show the version and exit")
    )
    commands = parser.add_subparsers(dest="command", title=_("commands"), metavar="", prog="lrviz")

    fit = commands.add_parser("fit", help=_("fit both models to a file and print their weights"))
    _add_data_and_training(fit, FIT_DEFAULTS)
    fit.add_argument("--json", action="store_true", help=_("print the weights document instead of a table"))
    fit.add_argument("--out", type=Path, metavar=_("FILE"), help=_("write the weights to a .json, .csv or .py file"))
    fit.add_argument("--trace", type=Path, metavar=_("FILE"), help=_("write every step to a CSV file"))

    check = commands.add_parser("check", help=_("check your own weights or steps, and name the mistake"))
    _add_data_and_training(check, Settings())
    check.add_argument("--weights", required=True, metavar=_("FILE|TEXT"), help=_("what your program printed"))
    check.add_argument("--json", action="store_true", help=_("print the findings as JSON"))

    generate = commands.add_parser("generate", help=_("write one of the examples to a CSV file"))
    generate.add_argument("preset", choices=EXAMPLES, metavar=_("PRESET"), help=", ".join(EXAMPLES))
    generate.add_argument(
        "-n", dest="count", type=_checked(parse_whole), metavar=_("POINTS"), help=_("how many points")
    )
    generate.add_argument(
        "--seed", type=_checked(parse_whole), metavar="N", help=_("the same seed draws the same points")
    )
    generate.add_argument("--out", type=Path, required=True, metavar=_("FILE"), help=_("the CSV file to write"))

    render = commands.add_parser("render", help=_("draw views to a picture, a GIF or a handout, without a display"))
    _add_data_and_training(render, WINDOW_DEFAULTS)
    render.add_argument("--out", type=Path, required=True, metavar=_("FILE"), help=_("a .png, .svg, .pdf or .gif file"))
    render.add_argument("--weights", metavar=_("FILE|TEXT"), help=_("your own weights or steps, to draw as well"))
    render.add_argument("--view", metavar=_("ID[,ID]"), help=_("one view or two, such as canvas,landscape (canvas)"))
    render.add_argument(
        "--size",
        type=_checked(_size),
        metavar=_("WxH"),
        help=_("in pixels (1600x1200; a GIF 960x720; wider for two views)"),
    )
    render.add_argument("--bare", action="store_true", help=_("the views alone, with no title, step or caption"))
    render.add_argument("--theme", choices=("light", "dark"), default="light", help=_("the colours (light)"))

    lesson = commands.add_parser("lesson", help=_("open a built-in lesson, or write it to a file"))
    lesson.add_argument("lesson", choices=LESSONS, metavar=_("LESSON"), help=", ".join(LESSONS))
    lesson.add_argument("--out", type=Path, metavar=_("FILE"), help=_("a .pdf handout, or a .lrviz workspace to edit"))

    practice = commands.add_parser("practice", help=_("open marked exercises, or write a sheet for each student"))
    practice.add_argument(
        "kinds", type=_checked(_kinds), nargs="?", default=KINDS, metavar=_("KIND[,KIND]"), help=", ".join(KINDS)
    )
    practice.add_argument(
        "--seed", type=_checked(parse_whole), metavar="N", help=_("the same seed and name give the same sheet")
    )
    who = practice.add_mutually_exclusive_group()
    who.add_argument("--students", metavar=_("N|FILE"), help=_("their number, or a file with a name on each line"))
    who.add_argument("--student", metavar=_("NAME"), default="", help=_("open this student's sheet in the window"))
    practice.add_argument("--out", type=Path, metavar=_("FILE"), help=_("the .pdf file of the sheets"))
    practice.add_argument("--key", type=Path, metavar=_("FILE"), help=_("the .csv or .json file of the answers"))

    for each in (parser, *commands.choices.values()):
        _add_language(each)
    if argv and argv[0] in (*commands.choices, "-h", "--help", "--version"):
        return parser.parse_args(argv)
    window = Parser(prog="lrviz")
    window.add_argument("files", nargs="*", type=Path, metavar=_("FILE"), help=_(_FILES_HELP))
    return window.parse_args(argv, argparse.Namespace(command="window"))


def given(arguments: argparse.Namespace, kind: Any) -> dict[str, Any]:
    """The arguments that the user gave for the fields of a dataclass."""
    values = {field.name: getattr(arguments, field.name, None) for field in fields(kind)}
    return {
        name: tuple(value) if isinstance(value, list) else value for name, value in values.items() if value is not None
    }


def _add_data_and_training(parser: argparse.ArgumentParser, defaults: Settings) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar=_("FILE"), help=_(_FILES_HELP))
    parser.add_argument(
        "--predict",
        type=_checked(parse_numbers),
        action="append",
        metavar="X1,X2,...",
        help=_("give both probabilities here"),
    )
    parser.add_argument(
        "--slide",
        type=_checked(parse_whole),
        metavar="N",
        help=_("which slide of a workspace (the scene that was on screen)"),
    )
    parser.add_argument(
        "--folds", type=_checked(_folds), metavar="K|all", help=_("cross-validate; all leaves out one point at a time")
    )
    data = parser.add_argument_group(_("data"))
    data.add_argument("--x", metavar=_("COL"), help=_("the column of the first feature: a name, or a position from 1"))
    data.add_argument("--y", metavar=_("COL"), help=_("the column of the second feature, or none for one feature"))
    data.add_argument(
        "--use", metavar=_("COL,COL,...|all"), help=_("any features, in this order, in place of --x and --y")
    )
    data.add_argument(
        "--categorical",
        action="append",
        metavar=_("COL"),
        help=_("this feature's numbers are categories; may be repeated"),
    )
    data.add_argument("--label", metavar=_("COL"), help=_("the column of the labels: a name, or a position from 1"))
    data.add_argument(
        "--positive", metavar=_("VALUE"), help=_("the label of class 1 (the one that says yes, or the later)")
    )
    data.add_argument("--negative", metavar=_("VALUE"), help=_("the label of class 0 (all the others)"))
    data.add_argument(
        "--log", action="append", metavar=_("COL"), help=_("replace this feature by its logarithm; may be repeated")
    )
    data.add_argument(
        "--count", metavar=_("COL"), help=_("the column of how many points each row stands for, or none (such as Freq)")
    )
    test = data.add_mutually_exclusive_group()
    test.add_argument("--test", type=Path, metavar=_("FILE"), help=_("a table of test points, with the same columns"))
    test.add_argument("--test-rows", metavar=_("RULE"), help=_('the rows to test on, such as "Year>=2005"'))
    data.add_argument("--sheet", metavar=_("NAME"), help=_("a spreadsheet's sheet (the first with a table)"))
    data.add_argument("--separator", choices=SEPARATORS, help=_("what stands between the cells"))
    data.add_argument("--decimal", choices=DECIMALS, help=_("the decimal mark"))
    data.add_argument("--encoding", metavar=_("NAME"), help=_("such as utf-8, gbk or cp1252"))
    training = parser.add_argument_group(_("training"))
    for name, option in OPTIONS.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(defaults, name)
        text = _(option.help)
        if default is not None and default is not False:
            text = f"{text} ({default})"
        if name == "start":
            training.add_argument(flag, metavar="|".join([*option.choices, "A,B,C", "weights.json"]), help=text)
        elif name == "features":
            training.add_argument(flag, type=_checked(features_named), metavar="linear|quadratic|N", help=text)
        elif option.choices:
            training.add_argument(flag, choices=option.choices, help=text)
        elif option.limits:
            training.add_argument(flag, type=_checked(option.parse), metavar="N" if option.whole else "X", help=text)
        else:
            training.add_argument(flag, action="store_true", default=None, help=text)


def _checked(read: Callable[[str], T]) -> Callable[[str], T]:
    """Lets argparse pass our sentence on. It replaces that of any `ValueError` with its own."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return checked


def _folds(text: str) -> int | str:
    if text.casefold() == ALL:
        return ALL
    if not text.isdecimal() or parse_whole(text) < 2:
        raise InputError(_("“{text}” is neither a number of folds from 2 up nor “all”.").format(text=text))
    return parse_whole(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×X*](\d+)", text)
    if not match:
        raise InputError(_("“{text}” is not a size, such as 1600x1200.").format(text=text))
    return int(match[1]), int(match[2])


def _kinds(text: str) -> list[str]:
    kinds = list(dict.fromkeys(kind.strip() for kind in text.split(",")))
    if not set(kinds) <= set(KINDS):
        raise InputError(
            _("The kinds of exercise are {kinds}, not “{text}”.").format(kinds=", ".join(KINDS), text=text)
        )
    return kinds
