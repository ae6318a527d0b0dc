"""Everything on screen as one plain value, which is what a workspace file holds."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Progress, no_progress
from lrviz.core.dataset import Dataset
from lrviz.core.edits import Origin
from lrviz.core.examples import EXAMPLES
from lrviz.core.logit import Logit
from lrviz.core.run import Run, Track
from lrviz.core.settings import WINDOW_DEFAULTS, Settings
from lrviz.core.sources import generate

DEFAULT_LAYERS = frozenset({"points", "shading", "levels", "logistic", "generative", "ellipses", "truth", "legend"})


class Region(NamedTuple):
    """A rectangle in the data's units."""

    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, data: Dataset) -> "Region":
        if not len(data):
            return cls(-5, 5, -5, 5)
        span = np.where(data.constant, np.maximum(np.abs(data.high), 1) * 10, data.high - data.low)
        margin = 0.07 * span + 1e-13 * np.abs(data.high)
        (left, bottom), (right, top) = (data.low - margin).tolist(), (data.high + margin).tolist()
        return cls(left, right, bottom, top)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def scaled(self, across: float, up: float, about: tuple[float, float] | None = None) -> "Region":
        x, y = about or (self.left + self.width / 2, self.bottom + self.height / 2)
        left, right = x + (self.left - x) * across, x + (self.right - x) * across
        return Region(left, right, y + (self.bottom - y) * up, y + (self.top - y) * up)

    def shifted(self, dx: float, dy: float) -> "Region":
        return Region(self.left + dx, self.right + dx, self.bottom + dy, self.top + dy)

    def following(self, data: Dataset) -> "Region":
        """This region, grown to hold the data, or a new one if the data would be lost in it."""
        if not len(data):
            return self
        fitted = Region.around(data)
        (left, bottom), (right, top) = data.low, data.high
        grown = Region(
            self.left if self.left < left else fitted.left,
            self.right if right < self.right else fitted.right,
            self.bottom if self.bottom < bottom else fitted.bottom,
            self.top if top < self.top else fitted.top,
        )
        return grown if max(fitted.width / grown.width, fitted.height / grown.height) > 0.4 else fitted

    def with_aspect(self, aspect: float) -> "Region":
        """Widened or heightened around its centre until width / height is `aspect`."""
        excess = aspect * self.height / self.width
        return self.scaled(max(excess, 1), max(1 / excess, 1))

    def drawable(self) -> bool:
        """Whether it is within the limits of the data, and wide enough for its edges to differ."""
        return all(
            -1e52 < low < high < 1e52 and high - low > max(1e-13 * abs(high), 1e-125)
            for low, high in (self[:2], self[2:])
        )


class PinnedRun(NamedTuple):
    name: str
    track: Track


@dataclass(frozen=True)
class Display:
    """What the views show of the data and the run."""

    region: Region
    equal_axes: bool = False  # true angles, for features in the same units
    layers: frozenset[str] = DEFAULT_LAYERS
    probe: tuple[float, float] | None = None
    pinned: tuple[PinnedRun, ...] = ()


@dataclass(frozen=True)
class Scene:
    data: Dataset
    display: Display
    origin: Origin = field(default_factory=Origin)
    settings: Settings = WINDOW_DEFAULTS
    carried: Logit | None = None  # the weights that this run took over from the last, in place of the start
    step: int = 0

    @classmethod
    def of(cls, data: Dataset, origin: Origin, settings: Settings = WINDOW_DEFAULTS) -> "Scene":
        return cls(data, Display(Region.around(data), origin.recipe is not None), origin, settings)

    @classmethod
    def of_example(cls, name: str) -> "Scene":
        recipe = EXAMPLES[name].recipe
        return cls.of(generate(recipe), Origin(recipe=recipe, example=name))

    def replayed(self, progress: Progress = no_progress) -> Run | None:
        """The run, computed up to the scene's step, or None if there is nothing to fit."""
        if not self.data.has_both_classes:
            return None
        run = self.run()
        run.solve(progress)
        while run.head.index < self.step and run.ending is None:
            progress(run.seek(run.head.index + 1).index / self.step)
        return run

    def run(self) -> Run:
        """A fresh run of this scene, at step 0."""
        if self.carried is None:
            return Run(self.data, self.settings)
        carried = self.carried
        if carried.quadratic and not self.settings.quadratic:
            carried = Logit(carried.weights_in(self.data.frame, quadratic=False), self.data.frame)
        return Run(self.data, replace(self.settings, start=carried))
