"""A scene together with its run, frozen at one moment. It is all that a view draws from."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lrviz.core.basics import Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.core.training.settings import Settings
from lrviz.i18n import _
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Display, Scene


class Model(NamedTuple):
    name: str
    logit: Logit
    is_generative: bool


@dataclass(frozen=True)
class Snapshot:
    """`run`, `step` and `shown` are None until there are points of both classes."""

    scene: Scene
    run: Run | None
    step: Step | None  # whose numbers are on screen
    shown: Logit | None  # the weights that are drawn, which glide on from the step's while the run plays
    paused: bool = False  # in mid-run, so that the line stands still whatever happens to the data

    @classmethod
    def of(cls, scene: Scene, progress: Progress = no_progress) -> "Snapshot":
        """The scene with its run replayed to its step."""
        run = scene.replayed(progress)
        step = run.seek(scene.step) if run else None
        return cls(scene, run, step, step.logit if step else None)

    @classmethod
    def at_start(cls, scene: Scene) -> "Snapshot":
        """The scene at step 0, which takes no time."""
        if not scene.data.has_both_classes:
            return cls(scene, None, None, None)
        run = scene.run()
        return cls(replace(scene, step=0), run, run.first, run.first.logit)

    def at(self, step: Step, shown: Logit | None = None) -> "Snapshot":
        return replace(self, scene=replace(self.scene, step=step.index), step=step, shown=shown or step.logit)

    @property
    def data(self) -> Dataset:
        return self.scene.data

    @property
    def origin(self) -> Origin:
        return self.scene.origin

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    @property
    def display(self) -> Display:
        return self.scene.display

    @property
    def generative(self) -> GenerativeFit | None:
        """None also while it is hidden, so that no view gives the answer away."""
        return self.run.problem.generative if self.run and self.shows("generative") else None

    def shows(self, layer: str) -> bool:
        return layer in self.scene.display.layers

    def models(self) -> list[Model]:
        """The models whose numbers are shown. A hidden one's would give it away."""
        models = [Model(_("Logistic"), self.step.logit, False)] if self.step and self.shows("logistic") else []
        if generative := self.generative:
            models.append(Model(_(generative.variant.name), generative.logit, True))
        return models
