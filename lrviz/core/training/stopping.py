"""When a run is over, and why."""

import copy
import math

import numpy as np

from lrviz.core.training.newton import inverse_curvature
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import LONGEST_STALL, MOST_NEWTON_STEPS, LogisticFit, Status
from lrviz.core.training.problem import Problem

_WINDOW = 60  # recorded steps over which oscillation is judged


class StoppingRule:
    """Watches the steps of one run, in order, and says when it is over."""

    def __init__(self, problem: Problem, optimum: LogisticFit) -> None:
        self._problem, self._optimum = problem, optimum
        # The curvature at the optimum is exact where it matters, and needs no extra pass for each step.
        self._to_newton_step = inverse_curvature(optimum.last_jump) @ problem.standardised.from_frame
        self._rounding = 10 * float(problem.objective.rounding(optimum.evaluation))
        self._tolerance = 1e-8 * max(1, np.abs(problem.standard_weights(optimum.logit)).max())
        self._values: list[float] = []
        self._idle_steps = 0

    def branch(self) -> "StoppingRule":
        """A copy that has seen the same steps, and goes on by itself."""
        other = copy.copy(self)
        other._values = self._values.copy()
        return other

    def ending(self, step: Step, recorded: bool) -> Status | None:
        """The status with which the run ends at `step`, if it does. Only recorded steps show oscillation."""
        separable = self._optimum.status is Status.SEPARABLE
        at_limit = step.index >= self._problem.settings.steps
        if self._optimum.status is Status.CONVERGED and not step.optimizer.uses_batches and self._at_optimum(step):
            return Status.CONVERGED
        if recorded or at_limit:
            self._values.append(float(step.evaluation.value))
            if not step.optimizer.uses_rate and self._newton_has_stalled(separable):
                return self._optimum.status if self._as_high(self._values[-1], 1e-10) else Status.STOPPED
            due = len(self._values) % _WINDOW == 0 and len(self._values) >= 3 * _WINDOW
            if (due or at_limit) and self._oscillates(step, at_limit):
                return Status.DIVERGED
        if at_limit:
            return Status.SEPARABLE if separable else Status.STOPPED
        return None

    def _at_optimum(self, step: Step) -> bool:
        remaining = step.evaluation.gradient @ self._to_newton_step
        return max(map(abs, remaining.tolist())) < self._tolerance and self._as_high(float(step.evaluation.value), 1e-7)

    def _as_high(self, value: float, allowance: float) -> bool:
        return value > float(self._optimum.evaluation.value) - allowance * max(1, -value) - self._rounding

    def _newton_has_stalled(self, separable: bool) -> bool:
        """Whether the objective has stopped changing: briefly at its top, or for long below it."""
        value = self._values[-1]
        idle = len(self._values) > 1 and abs(value - self._values[-2]) < 1e-10 * max(1, -value) + self._rounding
        self._idle_steps = self._idle_steps + 1 if idle else 0
        patience = (1 if separable else 5) if self._as_high(value, 1e-10) else LONGEST_STALL
        return self._idle_steps >= patience or len(self._values) > MOST_NEWTON_STEPS

    def _oscillates(self, step: Step, at_limit: bool) -> bool:
        """Whether the objective keeps falling, as much as before, while its best value has stalled."""
        window = min(_WINDOW, (len(self._values) - 1) // 3)
        if window < 3 or self._problem.settings.learning_rate is None:  # the default rates are safe
            return False
        recent = np.array(self._values[-2 * window - 1 :])
        falls = np.maximum(-np.diff(recent), 0)
        earlier, later = falls[:window].sum(), falls[window:].sum()
        loss_at_zero = self._problem.objective.count * math.log(2)  # −ℓ at θ = 0
        if np.count_nonzero(falls) < 3 or later < step.optimizer.normal_fall * window * loss_at_zero:
            return False
        if at_limit and recent[window:].mean() < -2 * loss_at_zero:  # too short to stall, but far worse than guessing
            return True
        gain = recent[window:].max() - max(self._values[: -window - 1])
        return bool(window == _WINDOW and later > earlier / 2 and gain < 1e-4 * later)
