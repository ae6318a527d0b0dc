"""The state together with the fits that are derived from it. It is all that a view draws from."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.core.checking.check import Check
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.questions import Exercise
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.core.training.settings import Settings
from lrviz.i18n import _
from lrviz.workspace import running
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Display
from lrviz.workspace.slides import Slide
from lrviz.workspace.state import State

_GIVE_NOTHING_AWAY = frozenset({"points", "labels", "legend"})
_NO_FIGURES: frozenset[str] = frozenset()


class Fit(NamedTuple):
    """A model on screen."""

    key: str  # "logistic", "generative" or "learner", which also names its line in the theme
    name: str
    logit: Logit  # whose numbers are shown
    drawn: Logit  # which glides between steps


@dataclass(frozen=True)
class Snapshot(State):
    """Views only read `run`: its optimum is known, and the player alone takes it further."""

    run: Run | None = None
    is_pending: bool = False  # the scene is being fitted, and `run`, if any, is that of a moment ago
    verdict: Check | InputError | None = None  # on the learner's weights

    @classmethod
    def of(cls, slide: Slide, progress: Progress = no_progress) -> "Snapshot":
        """The slide with its run replayed to its step."""
        run = slide.scene.replayed(progress)
        return (
            cls(slide, run=run, verdict=slide.scene.checked(progress)).at(run.seek(slide.scene.step))
            if run
            else cls(slide)
        )

    def at(self, step: Step, weights: Logit | None = None) -> "Snapshot":
        assert self.run
        moved = running.reach(self, self.run, step, weights)
        return replace(self, screen=moved.screen, playback=moved.playback)

    @property
    def step(self) -> Step | None:
        return self.playback.position.step if self.playback.position else None

    @property
    def data(self) -> Dataset:
        """The points that the fits are of. While they are pending, the scene has newer ones."""
        return self.run.data if self.run else self.scene.data

    @property
    def origin(self) -> Origin:
        return self.scene.origin

    @property
    def settings(self) -> Settings:
        return self.scene.settings

    @cached_property
    def display(self) -> Display:
        """The scene's, except that a question stands beside the canvas, and every fit is hidden until it is solved."""
        display = self.scene.display
        if self.screen.question is None or self.attempt.is_closed:
            return display
        layers = display.layers & _GIVE_NOTHING_AWAY if self.hides_the_answer else display.layers
        return replace(display, first="canvas", second="question", filled="", figures=_NO_FIGURES, layers=layers)

    @property
    def hides_the_answer(self) -> bool:
        return self.screen.question is not None and self.screen.question.asks != "goal" and not self.attempt.is_solved

    @property
    def exercise(self) -> Exercise | None:
        asks = self.screen.question.asks if self.screen.question else None
        return self.scene.exercise(asks, self.step) if asks and asks != "goal" and self.step else None

    @property
    def is_paused_in_mid_run(self) -> bool:
        return self.playback.paused and self.run is not None and not self.is_at_end

    @property
    def logistic(self) -> Logit | None:
        """As it is drawn. None also while it is hidden, as is `generative`, so that no view gives the answer away."""
        return self.playback.position.weights if self.playback.position and self.shows("logistic") else None

    @property
    def generative(self) -> GenerativeFit | None:
        return self.run.problem.generative if self.run and self.shows("generative") else None

    @property
    def check(self) -> Check | None:
        return self.verdict if isinstance(self.verdict, Check) and self.run else None

    @property
    def learners_step(self) -> float:
        """Their steps play beside ours, and end with ours at the latest."""
        position = self.playback.position
        return math.inf if position is None or position.is_at_end else position.step.index

    def shows(self, layer: str) -> bool:
        return layer in self.display.layers

    def fits(self) -> list[Fit]:
        """Those that aren't hidden, in the order in which they are drawn."""
        fits = [Fit("logistic", _("Logistic"), self.step.logit, self.logistic)] if self.step and self.logistic else []
        if generative := self.generative:  # on top, so that its dashes show where two lines coincide
            fits.append(Fit("generative", _(generative.variant.name), generative.logit, generative.logit))
        if self.check and not self.hides_the_answer:
            theirs = self.check.logit_at(self.learners_step)
            fits.append(Fit("learner", _("Yours"), theirs, theirs))
        return fits
