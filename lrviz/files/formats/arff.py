"""Weka's ARFF. scipy's reader is no use here: it refuses string attributes and classes that aren't ASCII."""

import re

from lrviz.core.basics import InputError
from lrviz.files.meaning.cells import as_name
from lrviz.files.table import Table
from lrviz.files.text.parsing import Body
from lrviz.i18n import _

_QUOTED = r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(numeric|real|integer)?")
_ESCAPES = {"n": " ", "r": " ", "t": " "}  # a name is shown on one line


def is_arff(head: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*@(relation|attribute)\s", head))


def read_arff(text: str, name: str) -> Table:
    preamble, *rest = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)
    attributes = _ATTRIBUTE.findall(preamble)
    if not attributes or not rest:
        raise InputError(_("{name} is ARFF without attributes or without a @data line.").format(name=name))
    data = re.sub(rf"""{_QUOTED}|%.*|"|\t""", _as_csv, rest[0])
    if re.match(r"\s*\{", data):
        raise InputError(
            _("{name} is sparse ARFF, which lrviz does not read; save it as CSV in Weka.").format(name=name)
        )
    separator = "," if "," in re.sub('".*?"', "", data.lstrip().partition("\n")[0]) else " "
    words = [place for place, (_title, numeric) in enumerate(attributes) if not numeric]
    header = [as_name(_unquoted(title)) for title, _numeric in attributes]
    return Body(name, data.encode(), header, preamble.count("\n") + 1, separator, ".", words).table()


def _as_csv(token: re.Match[str]) -> str:
    """A quoted value as CSV quotes it. A comment, a tab or a stray quotation mark is a space."""
    if token[0].startswith("%") or len(token[0]) == 1:
        return " "
    return '"' + _unquoted(token[0]).replace('"', '""') + '"'


def _unquoted(value: str) -> str:
    if not value.startswith(("'", '"')):
        return value
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), value[1:-1])
