"""What the workspace announces."""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple


class Change(Flag):
    DATA = auto()
    SUBJECT = auto()  # a file or an example was opened, to be watched from the start
    SETTINGS = auto()
    RUN = auto()  # a new run
    OPTIMUM = auto()  # the run's optimum is known, so it can step
    STEP = auto()
    GLIDE = auto()  # the weights that are drawn, which move between steps too
    PAUSE = auto()
    DISPLAY = auto()
    REGION = auto()
    HOVER = auto()
    TOOL = auto()
    THEME = auto()


EVERYTHING = ~Change(0)
NUMBERS = Change.RUN | Change.OPTIMUM | Change.STEP | Change.SETTINGS | Change.DISPLAY | Change.THEME


class Notice(NamedTuple):
    text: str
    refusal: bool = False
    offers: tuple[tuple[str, Callable[[], object]], ...] = ()  # buttons
