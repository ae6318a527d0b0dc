"""Which hand-made points and slides are unsaved. Each keeps a copy of its own until it is saved or discarded."""

import threading
import time
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Deck
from lrviz.workspace.versions import Version


class Draft(NamedTuple):
    """An unsaved set, as a list shows it."""

    key: str
    title: str  # of the file that it began as
    size: int
    slides: int  # 0 for a set of points
    changed: float  # seconds since the epoch


class Store(Protocol):
    """Where the copies are. Several windows share it, and each copy belongs to one of them at most."""

    def abandoned(self) -> list[Draft]:
        """The copies that no running window owns."""

    def claim(self, key: str) -> bool:
        """Become the owner, unless another window is."""

    def read(self, key: str) -> Contents: ...

    def write(self, key: str, contents: Contents) -> None: ...

    def remove(self, key: str) -> None: ...


@dataclass(frozen=True)
class _Kept:
    draft: Draft
    version: Version
    unwritten: Contents | None  # None once the store has it, so that a set off screen takes no memory


class UnsavedWork:
    """Is told what the screen shows. Only `saved` and `discard` make it let go of a set."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, _Kept] = {}
        self._dropped: set[str] = set()  # keys whose copies are still to be removed
        self._settled: set[Version] = set()  # saved or discarded
        self._newest: dict[str, tuple[Version, Contents]] = {}  # the last edit of the points, and of the slides
        self._changing, self._syncing = threading.Lock(), threading.Lock()

    @property
    def own(self) -> list[Draft]:
        """This window's sets, newest first."""
        return _newest_first([kept.draft for kept in self._kept.values()])

    @property
    def abandoned(self) -> list[Draft]:
        """The sets that earlier windows left, newest first."""
        return _newest_first(self._store.abandoned())

    @property
    def in_sync(self) -> bool:
        return not self._dropped and all(kept.unwritten is None for kept in self._kept.values())

    def holds(self, version: Version) -> bool:
        return version.draft in self._kept and self._kept[version.draft].version == version

    def version_of(self, key: str) -> Version:
        return self._kept[key].version

    def see_points(self, version: Version, screen: Scene) -> None:
        self._see("points", version, Contents(screen) if len(screen.data) else None)

    def see_slides(self, deck: Deck) -> None:
        self._see("slides", deck.version, Contents(deck.scenes[0], deck.scenes) if deck.slides else None)

    def saved(self, version: Version) -> None:
        """A later edit of the same set is unsaved again."""
        self._settled.add(version)
        if self.holds(version):
            self._drop(version.draft)

    def discard(self, key: str) -> None:
        if key in self._kept:
            self.saved(self._kept[key].version)
            self._settled.update(version for version, contents in self._newest.values() if version.draft == key)
        elif self._store.claim(key):
            self._drop(key)

    def fetch(self, key: str) -> Contents:
        """The set, to bring back or to save. Safe in any thread."""
        kept = self._kept.get(key)
        return kept.unwritten if kept and kept.unwritten else self._store.read(key)

    def claim(self, key: str) -> bool:
        """Whether this window may bring the set back."""
        return self._store.claim(key)

    def sync(self) -> None:
        """Make the store match. Safe in any thread. What fails to be written stays in memory."""
        with self._syncing:
            with self._changing:
                dropped, self._dropped = self._dropped, set()
                waiting = list(self._kept.items())
            for key in dropped:
                self._store.remove(key)
            for key, kept in waiting:
                if kept.unwritten:
                    self._store.write(key, kept.unwritten)
                    with self._changing:
                        if self._kept.get(key) is kept:
                            self._kept[key] = replace(kept, unwritten=None)

    def _see(self, kind: str, version: Version, contents: Contents | None) -> None:
        """With nothing left of a set, its copy stays as it last was."""
        newest = self._newest.get(kind)
        if newest and newest[0].draft != version.draft:
            if version.number < newest[0].number:  # undone to before it began, which is no discard
                self._keep(*newest)
            del self._newest[kind]
        if version.draft and contents:
            if kind not in self._newest or version.number >= self._newest[kind][0].number:
                self._newest[kind] = version, contents
            self._keep(version, contents)

    def _keep(self, version: Version, contents: Contents) -> None:
        key = version.draft
        if version in self._settled:
            if key in self._kept:
                self._drop(key)
            return
        changed = self._kept[key].draft.changed if self.holds(version) else time.time()
        draft = Draft(key, contents.screen.origin.title, len(contents.screen.data), len(contents.slides), changed)
        with self._changing:
            self._dropped.discard(key)
            self._kept[key] = _Kept(draft, version, contents)

    def _drop(self, key: str) -> None:
        with self._changing:
            self._kept.pop(key, None)
            self._dropped.add(key)


def _newest_first(drafts: list[Draft]) -> list[Draft]:
    return sorted(drafts, key=lambda draft: draft.changed, reverse=True)
