"""Undo and redo, one gesture at a time."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe, generate
from lrviz.workspace.edits import Edit, Update
from lrviz.workspace.origin import Origin
from lrviz.workspace.slides import Deck
from lrviz.workspace.versions import FIRST, Version, new_draft


class Gesture(Enum):
    """What one step of undo takes back."""

    ADD = auto()
    MOVE = auto()
    FLIP = auto()
    SPRAY = auto()
    ERASE = auto()
    TYPE = auto()
    CLEAR = auto()
    OPEN = auto()
    EXAMPLE = auto()
    NEW_SAMPLE = auto()
    RESHAPE = auto()
    ADD_TEST_SET = auto()
    REMOVE_TEST_SET = auto()
    GO_TO_SLIDE = auto()
    ADD_SLIDE = auto()
    CHANGE_SLIDE = auto()
    MOVE_SLIDE = auto()
    DELETE_SLIDE = auto()


@dataclass
class _Record:
    kind: Gesture | None
    origin: Origin
    version: Version
    deck: Deck
    base: Dataset | Recipe | None = None  # set if the gesture replaced all the data
    forward: list[Edit] = field(default_factory=list)
    backward: list[Edit] = field(default_factory=list)


class History:
    """The data and the slides, with undo and redo. It keeps changed rows and recipes, not a copy for each gesture."""

    def __init__(self, data: Dataset, origin: Origin) -> None:
        self.data = data
        self._done = [_Record(None, origin, FIRST, Deck(), origin.true_recipe or data)]
        self._numbers = count(1)
        self._undone: list[_Record] = []
        self._open = False

    @property
    def origin(self) -> Origin:
        return self._done[-1].origin

    @property
    def version(self) -> Version:
        return self._done[-1].version

    @property
    def deck(self) -> Deck:
        return self._done[-1].deck

    @property
    def base_origin(self) -> Origin:
        """The very `Origin` that the data arrived with, before any edits."""
        return self._done[self._last_replacement()].origin

    @property
    def to_undo(self) -> Gesture | None:
        return self._done[-1].kind

    @property
    def to_redo(self) -> Gesture | None:
        return self._undone[-1].kind if self._undone else None

    def edit(self, kind: Gesture, edit: Edit) -> None:
        """Apply an edit. Edits of one kind are one gesture until `end_gesture`."""
        self.data, inverse = edit.apply(self.data)
        gesture = self._record(kind, replace(self.origin, edited=True))
        gesture.version = Version(next(self._numbers), self.version.subject, self.version.draft or new_draft())
        last = gesture.forward[-1] if gesture.forward else None
        if isinstance(edit, Update) and isinstance(last, Update) and np.array_equal(edit.rows, last.rows):
            gesture.forward[-1] = edit  # only the end of a drag matters
        else:
            gesture.forward.append(edit)
            gesture.backward.append(inverse)

    def replace(self, kind: Gesture, data: Dataset, origin: Origin, new_subject: bool = False, draft: str = "") -> None:
        """Other data. Given a `draft`, it is hand-made from the start, as pasted points are."""
        gesture, number = self._record(kind, origin), next(self._numbers)
        gesture.version = Version(number, number if new_subject else self.version.subject, draft)
        self.data, gesture.origin, gesture.base = data, origin, origin.true_recipe or data

    def arrange(self, kind: Gesture, deck: Deck) -> None:
        """Change the slides, which makes them the user's own work."""
        self._open = False
        version = Version(next(self._numbers), deck.version.subject, deck.version.draft or new_draft())
        self._record(kind, self.origin).deck = replace(deck, version=version)
        self._open = False

    def take_deck(self, deck: Deck, draft: str = "") -> None:
        """Other slides, which came with the data that has just arrived."""
        self._done[-1].deck = replace(deck, version=self.version._replace(number=next(self._numbers), draft=draft))

    def mark_slide(self, place: int) -> None:
        self._done[-1].deck = replace(self.deck, current=place)

    def end_gesture(self) -> None:
        self._open = False

    def undo(self) -> bool:
        """Returns whether all the data was replaced, as does `redo`."""
        self._open = False
        if len(self._done) == 1:
            return False
        gesture = self._done.pop()
        self._undone.append(gesture)
        if gesture.base is None:
            self._apply(gesture.backward[::-1])
        else:
            for earlier in self._done[self._last_replacement() :]:
                self._replay(earlier)
        return gesture.base is not None

    def redo(self) -> bool:
        self._open = False
        if not self._undone:
            return False
        self._done.append(self._undone.pop())
        self._replay(self._done[-1])
        return self._done[-1].base is not None

    def _last_replacement(self) -> int:
        return next(place for place in reversed(range(len(self._done))) if self._done[place].base is not None)

    def _record(self, kind: Gesture, origin: Origin) -> _Record:
        if not self._open or self._done[-1].kind != kind:
            self._done.append(_Record(kind, origin, self.version, self.deck))
            self._undone.clear()
            self._open = True
        return self._done[-1]

    def _replay(self, gesture: _Record) -> None:
        if gesture.base is not None:
            self.data = generate(gesture.base) if isinstance(gesture.base, Recipe) else gesture.base
        self._apply(gesture.forward)

    def _apply(self, edits: list[Edit]) -> None:
        for edit in edits:
            self.data = edit.apply(self.data)[0]
