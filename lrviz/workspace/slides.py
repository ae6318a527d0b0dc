"""Slides: scenes in an order."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.workspace.scene import Scene
from lrviz.workspace.versions import FIRST, Version


class Slide(NamedTuple):
    scene: Scene
    points: Version = FIRST  # of the points that it was made from, which saving the slides saves too


@dataclass(frozen=True)
class Deck:
    """`current` is the slide that was last shown or added, from which the next and the previous one count."""

    slides: tuple[Slide, ...] = ()
    current: int | None = None
    version: Version = FIRST

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return tuple(slide.scene for slide in self.slides)

    def is_at(self, screen: Scene) -> bool:
        """Whether the screen still shows the current slide."""
        return self.current is not None and looks_like(screen, self.slides[self.current].scene)

    def neighbour(self, direction: int) -> int | None:
        """The next slide for 1 and the previous one for −1, if there is one."""
        place = direction - 1 if self.current is None else self.current + direction
        return place if 0 <= place < len(self.slides) else None

    def with_added(self, slide: Slide) -> "Deck":
        place = len(self.slides) if self.current is None else self.current + 1
        return replace(self, slides=(*self.slides[:place], slide, *self.slides[place:]), current=place)

    def with_replaced(self, place: int, slide: Slide) -> "Deck":
        return replace(self, slides=(*self.slides[:place], slide, *self.slides[place + 1 :]))

    def with_changed(self, place: int, **changes: object) -> "Deck":
        slide = self.slides[place]
        return self.with_replaced(place, slide._replace(scene=replace(slide.scene, **changes)))  # type: ignore[arg-type]

    def without(self, place: int) -> "Deck":
        current = self.current
        if current is not None and current >= place:  # so that the next slide is the one that followed
            current = current - 1 if current else None
        return replace(self, slides=self.slides[:place] + self.slides[place + 1 :], current=current)

    def with_moved(self, place: int, to: int) -> "Deck":
        order = list(range(len(self.slides)))
        order.insert(to, order.pop(place))
        current = None if self.current is None else order.index(self.current)
        return replace(self, slides=tuple(self.slides[old] for old in order), current=current)


@dataclass(frozen=True)
class Contents:
    """What a workspace file holds: the slides, and what was on screen, which need not be one of them."""

    screen: Scene
    slides: tuple[Scene, ...] = ()

    def as_opened(self) -> tuple[Scene, int | None]:
        """The scene to show, and its place among the slides. Either way, PageDown goes through all that follow."""
        on_a_slide = any(looks_like(self.screen, slide) for slide in self.slides)
        if on_a_slide and len(self.slides) > 1:
            return self.slides[0], 0
        return self.screen, 0 if on_a_slide else None


def same_points(first: Dataset, second: Dataset) -> bool:
    return first is second or (
        (first.feature_names, first.class_names) == (second.feature_names, second.class_names)
        and np.array_equal(first.labels, second.labels)
        and np.array_equal(first.columns, second.columns)
        and np.array_equal(np.asarray(first.test), np.asarray(second.test))
    )


def looks_like(screen: Scene, slide: Scene) -> bool:
    """Whether the screen still shows the slide, at whatever step."""

    def outline(scene: Scene) -> object:
        display = replace(scene.display, pinned=())
        return scene.caption, scene.settings.as_dict(), display, [run.label for run in scene.display.pinned]

    return outline(screen) == outline(slide) and same_points(screen.data, slide.data)
