"""A scene: the points, the settings, the step, and what the views show of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.core.checking.check import Check, check_weights
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import generate
from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Logit
from lrviz.core.options import Option
from lrviz.core.questions import Exercise
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run, Track
from lrviz.core.training.settings import WINDOW_DEFAULTS, Settings
from lrviz.i18n import current_language
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region

FIGURES = ("weights", "likelihood", "accuracy", "true_error", "difference", "curve")
DEFAULT_LAYERS = frozenset({"points", "shading", "logistic", "generative", "labels", "cut"})
# What an example's caption speaks of comes and goes with it.
EXAMPLE_LAYERS = {
    "correlated": {"truth", "ellipses"},
    "unequal-spread": {"truth", "ellipses"},
    "imbalanced": {"misclassified"},
    "outliers": {"ellipses"},
    "separable": {"levels"},
    "few-points": {"truth"},
}


class RunLabel(NamedTuple):
    """What tells one run from another."""

    optimizer: str
    rate: float | None
    l2: float
    raw: bool

    @classmethod
    def of(cls, run: Run) -> "RunLabel":
        settings, first = run.settings, run.first
        rate = settings.learning_rate or first.optimizer.default_rate(first)  # after any warm-up
        return cls(settings.optimizer, rate if first.optimizer.uses_rate else None, settings.l2, settings.raw)


class PinnedRun(NamedTuple):
    label: RunLabel | str  # a file of version 1 has the name itself
    track: Track


class ViewSetting(NamedTuple):
    """One of a view's own settings. Its value belongs to the scene, so it is saved and exported with it."""

    key: str
    option: Option
    default: Any

    def of(self, display: "Display") -> Any:
        value = display.view_settings.get(self.key, self.default)
        try:
            self.option.check(value)
        except InputError:  # only a file can hold such a value
            return self.default
        return value


@dataclass(frozen=True)
class Display:
    """What the views show of the data and the run."""

    region: Region
    equal_axes: bool = False  # true angles, for features in the same units
    layers: frozenset[str] = DEFAULT_LAYERS
    probe: tuple[float, ...] | None = None
    pinned: tuple[PinnedRun, ...] = ()
    view_settings: Mapping[str, Any] = field(default_factory=dict)
    first: str = "canvas"  # the id of the view on the left
    second: str = "bells"  # and of the one on the right
    filled: str = ""  # "canvas" if only the first view shows, "second" if only that one does, and "words" if neither
    figures: frozenset[str] | None = None  # which of `FIGURES` show; None leaves that to the views
    control: str = ""  # the name of a setting whose control stays in sight, also in a presentation
    cut: tuple[tuple[float, float], tuple[float, float]] | None = None  # its ends, unless it runs through the means

    @property
    def views(self) -> tuple[str, ...]:
        """The ids of those that show."""
        return {"canvas": (self.first,), "second": (self.second,), "words": ()}.get(
            self.filled, (self.first, self.second)
        )

    @property
    def key_figures(self) -> frozenset[str]:
        """Unless they are chosen, a lone view has none, and the first screen has only the few that matter most."""
        if self.figures is not None or self.filled:
            return self.figures or frozenset()
        return frozenset(FIGURES[:3] if self.second == "bells" else FIGURES)

    def for_other_data(self, data: Dataset, origin: Origin, earlier: Origin) -> "Display":
        """Without what only makes sense in the last data's units."""
        layers = self.layers.difference(EXAMPLE_LAYERS.get(earlier.example, ()))
        layers = layers.union(EXAMPLE_LAYERS.get(origin.example, ()))
        region = Region.around(data) if len(data) else self.region.suited_to(data)
        equal_axes = origin.recipe is not None
        return replace(
            self,
            region=region,
            equal_axes=equal_axes if len(data) else self.equal_axes,
            layers=layers,
            probe=None,
            cut=None,
            pinned=(),
            first="canvas",
            filled="" if self.filled == "words" else self.filled,
        )


@dataclass(frozen=True)
class Scene:
    data: Dataset
    display: Display
    origin: Origin = field(default_factory=Origin)
    settings: Settings = WINDOW_DEFAULTS
    warm_start: Logit | None = None  # weights taken over from the run before, in place of the settings' start
    step: int = 0
    is_from_lesson: bool = False  # a lesson chose the settings and the display, so they follow nobody to other data
    learner: str = ""  # weights that the user's own program printed, to be checked and drawn

    @classmethod
    def of(cls, data: Dataset, origin: Origin, settings: Settings = WINDOW_DEFAULTS) -> "Scene":
        return cls(data, Display(Region.around(data)).for_other_data(data, origin, Origin()), origin, settings)

    @classmethod
    def of_example(cls, name: str) -> "Scene":
        recipe = EXAMPLES[name].recipe
        return cls.of(generate(recipe), Origin(recipe=recipe, example=name))

    def looks_like(self, other: "Scene") -> bool:
        """At whatever step."""

        def outline(scene: Scene) -> object:
            display = replace(scene.display, pinned=())
            return scene.settings.as_dict(), scene.learner, display, [run.label for run in scene.display.pinned]

        return outline(self) == outline(other) and self.data.equals(other.data)

    def has_the_run_of(self, other: "Scene") -> bool:
        return self.data is other.data and self.warm_start is other.warm_start and self.settings == other.settings

    @property
    def check_inputs(self) -> object:
        """All that `checked` depends on."""
        return self.learner and (self.learner, self.data, replace(self.settings, threshold=0.5), current_language())

    def checked(self, progress: Progress = no_progress) -> Check | InputError | None:
        """The verdict on the learner's weights, or why there can be none."""
        try:
            check = check_weights(self.data, self.learner, self.settings, progress) if self.learner else None
        except InputError as refusal:
            return refusal
        return (
            check if check and check.track else None
        )  # the curve is worked out here, where it may be in the background

    def exercise(self, asks: str, step: Step) -> Exercise:
        """A probability is asked for at the probe, or else at the first point."""
        points, probe = step.problem.train.points, self.display.probe
        return Exercise(asks, step, np.array(probe[: points.shape[1]]) if probe else points[0])

    def replayed(self, progress: Progress = no_progress) -> Run | None:
        """The run, computed up to the scene's step, or None if there is nothing to fit."""
        if not self.data.has_both_classes:
            return None
        run = self.run()
        run.solve(progress)
        while run.head.index < self.step and run.ending is None:
            progress(run.seek(run.head.index + 1).index / self.step)
        return run

    def run(self, earlier: Run | None = None) -> Run:
        """A fresh run of this scene, at step 0."""
        start = self.warm_start
        if start and start.basis.degree > self.settings.degree:
            frame = self.data.frame
            start = Logit(start.weights_in(frame, Basis(start.features, self.settings.degree)), frame)
        return Run(self.data, replace(self.settings, start=start) if start else self.settings, earlier=earlier)
