"""Slides, their order, and what a workspace file holds."""

from dataclasses import dataclass, replace
from typing import Any

from lrviz.core.questions import Question
from lrviz.workspace.scene import Scene


class BuiltInText(str):
    """A lesson's words. They are stored in English and shown in the reader's language, which a user's never are."""


class PlainText(str):
    """A caption that was stored before $…$ was typeset, and so stays as it was typed."""


@dataclass(frozen=True)
class Slide:
    scene: Scene
    caption: str = ""
    plays: bool = False  # on arrival, from its start
    title: str = ""
    question: Question | None = None

    def with_scene(self, **changes: Any) -> "Slide":
        return replace(self, scene=replace(self.scene, **changes))

    def at_the_end(self) -> "Slide":
        """Of its run."""
        return self.with_scene(step=self.scene.settings.steps)

    def looks_like(self, other: "Slide") -> bool:
        """At whatever step."""
        return (self.title, self.caption, self.question) == (
            other.title,
            other.caption,
            other.question,
        ) and self.scene.looks_like(other.scene)


@dataclass(frozen=True)
class Deck:
    slides: tuple[Slide, ...] = ()
    current: int | None = None  # the slide last shown or added, from which the next and the previous one count
    id: int = 0  # lasts through changes of the slides, until others replace them all
    is_own: bool = False  # unlike a lesson that nobody has changed

    def neighbour(self, direction: int) -> int | None:
        """The next slide for 1 and the previous one for −1, if there is one."""
        place = direction - 1 if self.current is None else self.current + direction
        return place if 0 <= place < len(self.slides) else None

    def with_moved(self, place: int, to: int) -> "Deck":
        order = list(range(len(self.slides)))
        order.insert(to, order.pop(place))
        current = None if self.current is None else order.index(self.current)
        return replace(self, slides=tuple(self.slides[old] for old in order), current=current)


@dataclass(frozen=True)
class Contents:
    """What a workspace file holds: the slides, and what was on screen, which need not be one of them."""

    screen: Slide
    slides: tuple[Slide, ...] = ()

    def as_opened(self) -> tuple[Slide, int | None]:
        """What to show, and its place among the slides. Either way, PageDown goes through all that follow."""
        on_a_slide = any(self.screen.looks_like(slide) for slide in self.slides)
        if on_a_slide and len(self.slides) > 1:
            return self.slides[0], 0
        return self.screen, 0 if on_a_slide else None
