"""What is climbed, by step: the log-likelihood less any penalty."""

from dataclasses import replace

import numpy as np

from lrviz.core.basics import Array, Progress
from lrviz.core.model.likelihood import Objective
from lrviz.core.training.optimum import Status
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Track
from lrviz.core.training.settings import Settings
from lrviz.explain.names import run_name
from lrviz.i18n import _
from lrviz.ui.feed import INSTANT, Feed, let_the_window_redraw
from lrviz.ui.painting.plot import Plot, pinned_runs
from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import Stroke
from lrviz.ui.views.step_axes import STEP_TICKS, last_step_shown, steady_range
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.region import Region


def _curve(track: Track) -> Array:
    """On a logarithmic step axis, since the first ten steps do as much as the next thousand."""
    return np.column_stack([np.log1p(track.steps), track.heights])


def climb_title(settings: Settings) -> str:
    return _("Penalised ℓ by step") if settings.l2 else _("Log-likelihood by step")


class LikelihoodView(Plot):
    interest = NUMBERS | Change.DATA
    least_titled_height = 240  # its heading names both axes

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("How the log-likelihood rises, with the optimum and GNB's level."))
        self._path = self._theirs = np.empty((0, 2))
        self._levels: list[tuple[str, float, Stroke]] = []
        self._scoring: Study[tuple[Objective, float | None]] = Study(
            self, feed.jobs, _("Weights and scores"), lambda: self.refresh(Change.STEP)
        )

    def refresh(self, change: Change) -> None:
        state, run, step = self.feed.state, self.feed.state.run, self.feed.state.step
        self._path, self._levels, last = np.empty((0, 2)), [], 100.0
        penalised = state.settings.l2 > 0
        if Change.DATA in change:  # or it would keep the earlier points in memory
            self._scoring.forget()
        if run and step:
            if state.shows("logistic"):
                self._path = np.vstack([_curve(run.track(step.index)), [np.log1p(step.index), step.height]])
            last = last_step_shown(run, step.index)
            if run.optimum and state.shows("logistic"):
                bends_alone = state.generative and state.generative.logit.basis.degree > state.settings.degree
                name = _("best straight line") if bends_alone else _("optimum")  # which the other model may pass
                name = _("no optimum") if run.optimum.status is Status.SEPARABLE else name
                self._levels.append((name, run.optimum.ceiling, Stroke(self.feed.theme.muted, 1.2)))
            if (generative := state.generative) and (level := self._generative_height(run.problem)) is not None:
                self._levels.append((_(generative.variant.name), level, self.feed.theme.generative._replace(width=2)))
        pinned = state.display.pinned
        self._theirs = np.empty((0, 2))
        if state.check and len(state.check.steps) > 1:
            self._theirs = _curve(state.check.track)[state.check.track.steps <= state.learners_step]
        elif state.check:
            self._levels.append(
                (_("Yours"), float(state.check.track.heights[0]), self.feed.theme.learner._replace(width=2))
            )
        shown = np.vstack([self._path, self._theirs, *(_curve(each.track) for each in pinned)])
        heights = [
            *(level for name, level, stroke in self._levels),
            *((shown[:, 1].min(), shown[:, 1].max()) if len(shown) else ()),
        ]
        bottom, top = steady_range(min(heights, default=-1), max(heights, default=0), margin=0.3)
        right = max(np.log1p(last), shown[:, 0].max(initial=0))
        self.set_axes(
            Region(-0.04 * right, 1.08 * right, bottom, top),
            titles=(_("step"), _("ℓ − penalty") if penalised else "ℓ"),
            ticks=(STEP_TICKS, None),
        )
        self.redraw(still=change != Change.STEP)

    def forget(self) -> None:
        self._scoring.forget()

    def _generative_height(self, problem: Problem) -> float | None:
        if len(problem.train) <= INSTANT:
            self._scoring.forget()
            return problem.generative_height
        inputs = problem.objective, replace(problem.settings, threshold=0.5)  # no height depends on it

        def work(progress: Progress) -> tuple[Objective, float | None]:
            let_the_window_redraw(len(problem.train))
            progress(0)
            return problem.objective, problem.generative_height

        self._scoring.ask(inputs, work, patient=True)
        # While the prior is dragged, the level of a moment ago stays, or the axis would jump.
        objective, height = self._scoring.latest or (None, None)
        return height if objective is problem.objective else None

    def draw_still(self, sheet: Sheet) -> None:
        for pinned, stroke in pinned_runs(self.feed):
            sheet.line(_curve(pinned.track), stroke)

    def draw_in_front(self, sheet: Sheet) -> None:
        for _name, height, stroke in self._levels:
            sheet.level(height, stroke)
        if len(self._path):
            sheet.line(self._path, sheet.theme.logistic._replace(width=2.2))
            sheet.rings(sheet.pixels(self._path[-1]), 4, Stroke(sheet.theme.paper), fill=sheet.theme.logistic.colour)
        if len(self._theirs):
            stroke, pixels = sheet.theme.learner, sheet.pixels(self._theirs)
            sheet.trace(pixels, stroke._replace(width=2))
            sheet.rings(pixels[:30], 2.6, Stroke(stroke.colour, opacity=0), fill=stroke.colour)
            sheet.label(pixels[-1] + 7 * sheet.scale, _("Yours"), stroke.colour, anchor=(0, 0))
        self._draw_names(sheet)

    def _draw_names(self, sheet: Sheet) -> None:
        """Beside the lines, since a legend would leave no room for them."""
        # The two levels often coincide, so the higher one's name goes above its line and the other's below.
        for place, (name, height, stroke) in enumerate(sorted(self._levels, key=lambda level: -level[1])):
            y = sheet.pixels((0, height))[1] + (5 if place else -2) * sheet.scale
            sheet.label(
                (place * sheet.width / max(len(self._levels) - 1, 1), y), name, stroke.colour, anchor=(0, not place)
            )
        for line, (pinned, stroke) in enumerate(reversed(pinned_runs(self.feed))):
            name = run_name(pinned.label)
            sheet.label((sheet.width, sheet.height - 2 - 17 * sheet.scale * line), name, stroke.colour, anchor=(0, 1))
