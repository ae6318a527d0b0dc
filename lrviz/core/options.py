"""A value that the user chooses, described once for the window, the command line and Python."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real

from lrviz.core.basics import InputError
from lrviz.core.numerals import parse_number, parse_whole
from lrviz.i18n import _


@dataclass(frozen=True)
class Option:
    """How a setting is named, explained and checked: a choice, a number in a range, or else a switch.

    `label`, `help` and the names of the choices go through `_` where they are shown.
    """

    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)  # each value with its name on screen
    limits: tuple[float, float] | None = None
    whole: bool = False

    @property
    def parse(self) -> Callable[[str], float]:
        return parse_whole if self.whole else parse_number

    def check(self, value: object) -> None:
        if self.choices:
            if not isinstance(value, str) or value not in self.choices:
                message = _("{setting} must be one of {choices}, not “{value}”.")
                raise InputError(message.format(setting=_(self.label), choices=", ".join(self.choices), value=value))
        elif self.limits:
            low, high = self.limits
            if not isinstance(value, Integral if self.whole else Real) or not low <= float(value) <= high:
                if self.whole:
                    message = _("{setting} must be a whole number from {low:,} to {high:,}, not {value}.")
                else:
                    message = _("{setting} must be a number from {low:.12g} to {high:.12g}, not {value}.")
                raise InputError(message.format(setting=_(self.label), low=low, high=high, value=value))
        elif value not in (True, False):
            message = _("{setting} must be true or false, not “{value}”.")
            raise InputError(message.format(setting=_(self.label), value=value))
