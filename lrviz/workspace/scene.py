"""Everything on screen as one plain value, which is what a workspace file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import generate
from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Logit
from lrviz.core.options import Option
from lrviz.core.training.run import Run, Track
from lrviz.core.training.settings import WINDOW_DEFAULTS, Settings
from lrviz.workspace.origin import Origin
from lrviz.workspace.region import Region

DEFAULT_LAYERS = frozenset({"points", "shading", "logistic", "generative", "legend"})
# What an example's caption speaks of comes and goes with it.
EXAMPLE_LAYERS = {
    "correlated": {"truth", "ellipses"},
    "unequal-spread": {"truth", "ellipses"},
    "imbalanced": {"misclassified"},
    "outliers": {"ellipses"},
    "separable": {"levels"},
    "few-points": {"truth"},
}


class BuiltInText(str):
    """A lesson's caption. It is stored in English and shown in the reader's language, which a user's never is."""


class RunLabel(NamedTuple):
    """What tells one run from another."""

    optimizer: str
    rate: float | None
    l2: float
    raw: bool

    @classmethod
    def of(cls, run: Run) -> "RunLabel":
        settings, first = run.settings, run.first
        return cls(settings.optimizer, first.rate if first.optimizer.uses_rate else None, settings.l2, settings.raw)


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
    second: str = "bells"  # the id of the view beside the canvas
    filled: str = ""  # "canvas" or "second", if one of them has the whole window
    cut: tuple[tuple[float, float], tuple[float, float]] | None = None  # its ends, unless it runs through the means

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
        )


@dataclass(frozen=True)
class Scene:
    data: Dataset
    display: Display
    origin: Origin = field(default_factory=Origin)
    settings: Settings = WINDOW_DEFAULTS
    carried: Logit | None = None  # the weights that this run took over from the last, in place of the start
    step: int = 0
    caption: str = ""
    plays: bool = False  # whether, as a slide, it plays on arrival

    @classmethod
    def of(cls, data: Dataset, origin: Origin, settings: Settings = WINDOW_DEFAULTS) -> "Scene":
        return cls(data, Display(Region.around(data)).for_other_data(data, origin, Origin()), origin, settings)

    @classmethod
    def of_example(cls, name: str) -> "Scene":
        recipe = EXAMPLES[name].recipe
        return cls.of(generate(recipe), Origin(recipe=recipe, example=name))

    def on_arrival(self) -> "Scene":
        """A slide that plays does so from its start, and keeps its step for when it no longer does."""
        return replace(self, step=0) if self.plays else self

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
        if self.carried is None:
            return Run(self.data, self.settings, earlier=earlier)
        carried = self.carried
        if carried.basis.degree > self.settings.degree:
            carried = Logit(
                carried.weights_in(self.data.frame, Basis(carried.basis.features, self.settings.degree)),
                self.data.frame,
            )
        return Run(self.data, replace(self.settings, start=carried), earlier=earlier)
