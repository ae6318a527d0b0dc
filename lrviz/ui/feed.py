"""All that a view or a control is given: a snapshot to show, and a way to ask for changes."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Concatenate, NamedTuple, ParamSpec

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from lrviz.core.basics import InputError
from lrviz.core.data.sources import Recipe
from lrviz.ui.jobs import Jobs
from lrviz.ui.theme import Theme
from lrviz.workspace import editing
from lrviz.workspace.changes import EVERYTHING, Change, difference
from lrviz.workspace.edits import Gesture
from lrviz.workspace.scene import ViewSetting
from lrviz.workspace.snapshot import Snapshot
from lrviz.workspace.state import State

P = ParamSpec("P")
INSTANT = 30_000  # points that are generated and fitted well within a frame
_REDRAW_SECONDS_PER_POINT = 4e-8
_OUTDATING = Change.DATA | Change.RUN


def let_the_window_redraw(count: int) -> None:
    """For a worker to call before it passes over so many points, or the two would slow each other down."""
    if count > INSTANT:
        time.sleep(count * _REDRAW_SECONDS_PER_POINT)


def brief_wait(count: int) -> float:
    """The seconds to wait for a result on so many points, so that a view doesn't blink during a drag."""
    return 0.05 if count <= INSTANT else 0


class Notice(NamedTuple):
    text: str
    refusal: bool = False
    offers: tuple[tuple[str, str, Callable[[], object]], ...] = ()  # each button's id, text and effect
    outlasts_the_data: bool = False


@dataclass(frozen=True)
class Pointer:
    tool: str = "add"
    active_class: int = 0
    row: int | None = None  # of the point under it
    place: tuple[float, ...] | None = None  # on the canvas, in the data's units
    spotlight: frozenset[str] = frozenset()  # what the canvas lights up, since a derivation speaks of it


class Feed(QObject):
    """Only the window's own feed, the `Store`, answers commands. That of an exported view passes over them."""

    changing = Signal(object)  # a `Change`, to be noted only: acting on it can show a view that hasn't heard of it yet
    changed = Signal(object)
    noticed = Signal(object)  # a `Notice` to show
    triggered = Signal(str)  # the name of an action that a control stands for

    def __init__(self, state: Snapshot, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.state, self.theme = state, theme
        self.pointer = Pointer()
        self.jobs = Jobs(self)

    def do(self, command: Callable[Concatenate[State, P], State], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply one of the commands of `lrviz.workspace` to the state."""

    def sample(self, gesture: Gesture, recipe: Recipe, example: str = "") -> None:
        """Generate other points, and take them when they are ready."""

    def adjuster(self, setting: ViewSetting) -> Callable[[object], None]:
        return lambda value: self.do(editing.adjust, setting, value)

    def tell(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    def refuse(self, error: InputError) -> None:
        self.noticed.emit(Notice(str(error), refusal=True))

    @contextmanager
    def refusing(self) -> Iterator[None]:
        """Bad input inside this block becomes a sentence on screen."""
        try:
            yield
        except InputError as error:
            self.refuse(error)

    def publish(self, state: Snapshot) -> None:
        if len(state.data.columns) != len(self.state.data.columns):
            self.pointer = replace(self.pointer, place=None)
        change, self.state = difference(self.state, state), state
        if Change.POINTS in change:
            self.pointer = replace(self.pointer, row=None)
        if change:
            self._announce(change)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self._announce(Change.THEME)

    def hover(self, row: int | None, place: tuple[float, ...] | None = None) -> None:
        if (row, place) != (self.pointer.row, self.pointer.place):
            self.pointer = replace(self.pointer, row=row, place=place)
            self._announce(Change.HOVER)

    def light(self, spotlight: frozenset[str]) -> None:
        if spotlight != self.pointer.spotlight:
            self.pointer = replace(self.pointer, spotlight=spotlight)
            self._announce(Change.OVERLAY)

    def choose_tool(self, tool: str, active_class: int) -> None:
        self.pointer = replace(self.pointer, tool=tool, active_class=active_class)
        self._announce(Change.TOOL)

    def _announce(self, change: Change) -> None:
        self.changing.emit(change)
        self.changed.emit(change)


class Follower(QObject):
    """Calls `refresh` with the changes of interest. While the view is hidden they are only noted, at no cost.

    A hidden view is told to `forget` once its points or its run are outdated, or it would keep them in memory.
    """

    def __init__(
        self,
        view: QWidget,
        feed: Feed,
        interest: Change,
        refresh: Callable[[Change], None],
        forget: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(view)
        self._view, self._interest, self._refresh, self._forget = view, interest, refresh, forget
        self._pending, self._may_hold = EVERYTHING, False
        view.installEventFilter(self)
        feed.changing.connect(self._note)
        feed.changed.connect(self._on_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            try:
                self._deliver()
            except Exception as error:  # PySide can crash while it reports an error that leaves an event filter
                sys.excepthook(type(error), error, error.__traceback__)
        return False

    def _note(self, change: Change) -> None:
        self._pending |= change & self._interest

    def _on_changed(self) -> None:
        if self._pending and self._view.isVisible():
            self._deliver()
        elif self._may_hold and self._pending & _OUTDATING:
            self._may_hold = False
            self._forget()

    def _deliver(self) -> None:
        pending, self._pending = self._pending, Change(0)
        if pending:
            self._may_hold = True
            self._refresh(pending)
