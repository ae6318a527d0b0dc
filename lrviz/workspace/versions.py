"""Names for the states that undo and redo pass through."""

import uuid
from typing import NamedTuple


class Version(NamedTuple):
    """One state of the points or of the slides, which is the same again when undo or redo returns to it."""

    number: int  # a later change has a higher one
    subject: int  # the number at which this file, example or empty canvas arrived
    draft: str  # names the hand-made set that this is a state of, if it is one


FIRST = Version(0, 0, "")


def new_draft() -> str:
    return uuid.uuid4().hex
