"""Everything that the user has made or chosen, as one value."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from lrviz.core.data.dataset import Dataset
from lrviz.core.data.sources import Recipe
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.workspace.edits import Edit, Gesture
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Deck, Slide


class Position(NamedTuple):
    """Where the run stands on screen."""

    step: Step  # whose numbers are shown
    weights: Logit  # of the line that is drawn, which glides on from the step's while the run plays
    ending: Status | None  # how the run ends, if that is known yet
    is_at_start: bool
    is_at_end: bool


class Playback(NamedTuple):
    paused: bool = False
    position: Position | None = None  # None until a new run has been fitted
    is_pinned: bool = False  # this run was pinned, so the next one is to be compared with it
    ghost: dict[str, Logit] | None = None  # each model as it was before the last edit, by the key of its `Fit`


class Attempt(NamedTuple):
    """How the question on screen stands."""

    typed: str = ""
    is_solved: bool = False
    has_given_up: bool = False
    is_closed: bool = False  # its worked solution has taken its place


class Moment(NamedTuple):
    """An earlier state, for undo, or a later one, for redo."""

    gesture: Gesture  # that lies between it and the present
    drag: int  # during which that gesture was made, or 0
    state: "State"  # without its points
    points: Dataset | Recipe | tuple[Edit, ...]  # its points, or what makes them from the present ones


@dataclass(frozen=True)
class State:
    screen: Slide  # a copy, so that a slide stays as it was prepared whatever is done on screen
    deck: Deck = field(default_factory=Deck)
    playback: Playback = field(default_factory=Playback)
    attempt: Attempt = field(default_factory=Attempt)
    past: tuple[Moment, ...] = ()
    future: tuple[Moment, ...] = ()
    points_id: int = 0  # lasts through edits, and changes when other points replace them all
    points_are_own: bool = (
        False  # they were made or named by hand or came from a workspace, so no table or recipe has them
    )
    drag: int = 0  # the id of the drag or the typing that is under way, whose changes are undone together
    last_id: int = 0  # no id is given out twice, not even after undo

    @property
    def scene(self) -> Scene:
        return self.screen.scene

    @property
    def contents(self) -> Contents:
        """What saving writes."""
        return Contents(self.screen, self.deck.slides)

    @property
    def is_on_slide(self) -> bool:
        """Whether the screen still shows the current slide."""
        return self.deck.current is not None and self.screen.looks_like(self.deck.slides[self.deck.current])

    @property
    def is_seeking(self) -> bool:
        """Whether steps are still to be computed before the scene's own can be shown."""
        return self.playback.position is not None and self.playback.position.step.index != self.scene.step

    @property
    def is_at_end(self) -> bool:
        """Of the run, or on the way there."""
        position = self.playback.position
        return self.scene.step >= self.scene.settings.steps or bool(
            position and position.is_at_end and not self.is_seeking
        )

    def with_scene(self, **changes: Any) -> Self:
        return replace(self, screen=self.screen.with_scene(**changes))

    def with_playback(self, **changes: Any) -> Self:
        return replace(self, playback=self.playback._replace(**changes))
