"""Unsaved work: the user's own points and slides that no file holds. Each piece keeps a recovery copy on disk."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from lrviz.workspace.edits import Gesture
from lrviz.workspace.slides import BuiltInText, Contents, Slide
from lrviz.workspace.state import State


class Copy(NamedTuple):
    """A recovery copy, as a list shows it."""

    key: str
    title: str  # of the table that its points began as
    size: int
    slides: int  # 0 for a set of points
    changed: float  # seconds since the epoch


class Folder(Protocol):
    """Where the copies are. Several windows share it."""

    def abandoned(self) -> list[Copy]:
        """The copies that no running window is known to own."""

    def has(self, key: str) -> bool: ...

    def read(self, key: str) -> Contents: ...

    def write(self, key: str, contents: Contents) -> None: ...

    def remove(self, key: str) -> None: ...


class _Piece(NamedTuple):
    copy: Copy
    contents: Contents  # the slides, or else only a screen


class UnsavedWork:
    """Compares each state with what the files hold, so that no command has to say what it changed.

    A file's `stamp` changes whenever it is written. Only `saved` and `discard` make this let go of anything.
    """

    def __init__(self, folder: Folder, stamp: Callable[[Path], object]) -> None:
        self._folder, self._stamp = folder, stamp
        self._prefix = uuid.uuid4().hex  # other windows give out the same ids
        self._files: dict[Path, tuple[object, Contents]] = {}
        self._discarded: list[Contents] = []
        self._pieces: dict[str, _Piece] = {}
        self._before_undo: dict[str, Contents] = {}  # the pieces in the window, as they were last made
        self._on_disk: dict[str, Contents | None] = {}  # what the folder has; None for another window's copy
        self._syncing = threading.Lock()
        self.in_the_window: list[str] = []  # the keys of the slides and of the screen, as far as they are unsaved

    @property
    def own(self) -> list[Copy]:
        """This window's pieces, newest first."""
        return _newest_first([piece.copy for piece in self._pieces.values()])

    @property
    def abandoned(self) -> list[Copy]:
        """What earlier windows left, newest first."""
        return _newest_first([copy for copy in self._folder.abandoned() if copy.key not in self._on_disk])

    @property
    def in_sync(self) -> bool:
        pieces, on_disk = self._pieces, dict(self._on_disk)
        return pieces.keys() == on_disk.keys() and all(on_disk[key] is pieces[key].contents for key in pieces)

    def see(self, state: State) -> None:
        """Call it after each change of the state, of a file or of what is discarded."""
        if state.drag and state.past and (state.past[-1].gesture, state.past[-1].drag) == (Gesture.ERASE, state.drag):
            return  # the eraser may be on its way to no points at all, which must not cost the copy its points
        present = dict(self._own_work(state))
        if state.future:  # undoing all of a piece is no way to discard it
            found = {key: contents for key, contents in self._before_undo.items() if key not in present} | present
            self._before_undo = present | self._before_undo
        else:
            found = self._before_undo = present
        pieces = self._pieces | {key: self._piece(key, contents) for key, contents in found.items()}
        safe = [contents for path, (stamp, contents) in self._files.items() if self._stamp(path) == stamp]
        safe += self._discarded
        # The slides are kept in their turn, so a screen that is among them needs no copy of its own.
        slides = [Contents(state.deck.slides[0], state.deck.slides)] if state.deck.slides else []
        self._pieces = {
            key: piece
            for key, piece in pieces.items()
            if not any(_holds(place, piece.contents) for place in safe + ([] if piece.contents.slides else slides))
        }
        self.in_the_window = [key for key in present if key in self._pieces]

    def saved(self, path: Path, stamp: object, contents: Contents) -> None:
        """The file that was just written or opened holds this, for as long as it has that stamp."""
        self._files[path] = stamp, contents

    def discard(self, key: str) -> None:
        if key in self._pieces:
            self._discarded.append(self._pieces[key].contents)
        self.forget(key)

    def forget(self, key: str) -> None:
        """A piece that has been brought back into the window, where it has a new key."""
        self._pieces = {other: piece for other, piece in self._pieces.items() if other != key}
        self._before_undo.pop(key, None)
        self._on_disk.setdefault(key, None)

    def fetch(self, key: str) -> Contents:
        """To bring back or to save. Safe in any thread."""
        piece = self._pieces.get(key)
        return piece.contents if piece else self._folder.read(key)

    def sync(self) -> None:
        """Make the folder match. Safe in any thread. No copy is removed until all the others are written."""
        with self._syncing:
            on_disk, pieces = list(self._on_disk), self._pieces
            for key, (_copy, contents) in pieces.items():
                if self._on_disk.get(key) is not contents or not self._folder.has(key):
                    self._folder.write(key, contents)
                    self._on_disk[key] = contents
            for key in on_disk:
                if key not in pieces:
                    self._folder.remove(key)
                    del self._on_disk[key]

    def _own_work(self, state: State) -> Iterator[tuple[str, Contents]]:
        """With nothing left of a piece, its copy stays as it last was."""
        deck, screen = state.deck, state.screen
        if deck.is_own and deck.slides:
            yield f"{self._prefix}-slides-{deck.id}", Contents(deck.slides[0], deck.slides)
        if (state.points_are_own and len(screen.scene.data)) or _typed_words(screen):
            yield f"{self._prefix}-points-{state.points_id}", Contents(screen)

    def _piece(self, key: str, contents: Contents) -> _Piece:
        earlier, scene = self._pieces.get(key), contents.screen.scene
        if earlier and _holds(earlier.contents, contents) and earlier.contents.screen.looks_like(contents.screen):
            return earlier
        return _Piece(Copy(key, scene.origin.title, len(scene.data), len(contents.slides), time.time()), contents)


def _typed_words(slide: Slide) -> set[str]:
    return {text for text in (slide.title, slide.caption) if text and not isinstance(text, BuiltInText)}


def _holds(place: Contents, piece: Contents) -> bool:
    if piece.slides:
        return list(map(id, place.slides)) == list(map(id, piece.slides))  # a slide is never changed, only replaced
    words = {text for slide in (place.screen, *place.slides) for text in (slide.title, slide.caption)}
    data_sets = {slide.scene.data for slide in (place.screen, *place.slides)}
    return _typed_words(piece.screen) <= words and any(map(piece.screen.scene.data.equals, data_sets))


def _newest_first(copies: list[Copy]) -> list[Copy]:
    return sorted(copies, key=lambda copy: copy.changed, reverse=True)
