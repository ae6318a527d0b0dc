"""Clock time to steps, paced by how much there is to see.

The swing takes a few dozen steps at most and convergence takes thousands, so a constant step rate would
show a snap and then stillness. Instead each stretch lasts as long as its turning and steepening deserve, plus a share
that lets the step number grow exponentially.
"""

import math
from collections.abc import Callable

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run

_SECONDS_PER_RADIAN = 1.1
_SECONDS_PER_E_FOLD_OF_STEEPNESS = 0.8
_SECONDS_PER_E_FOLD_OF_STEPS = 0.85
_SECONDS_PER_NEWTON_STEP = 0.3


class Playhead:
    """A place in a run: a real `step`, and a `logit` that glides on from it towards the next one shown."""

    def __init__(self, run: Run, step: Step, hold: float = 0.0) -> None:
        self.run, self.step = run, step
        self._next: Step | None = None
        self._elapsed = -hold
        self._duration = 0.0
        # Gliding across an overshoot would pass through good lines that the run never reaches.
        self._leaps = step.optimizer.uses_rate and step.rate > 30 * step.optimizer.default_rate(step)

    @property
    def finished(self) -> bool:
        return self.run.is_last(self.step)

    @property
    def logit(self) -> Logit:
        if self._next is None or self._elapsed <= 0 or self._leaps:
            return self.step.logit
        between = _glide(_standard(self.step), _standard(self._next), self._elapsed / self._duration)
        return self.run.problem.standard_logit(between)

    def advance(self, seconds: float, out_of_time: Callable[[], bool] = lambda: False) -> None:
        """Move on by `seconds` of playing, or as far as there is time to compute."""
        self._elapsed += seconds
        while not self.finished:
            if self._next is None:
                self._next = self.run.seek(self.step.index + 1 + self.step.index // 50, out_of_time)
                self._duration = _seconds_between(self.step, self._next)
            if self._elapsed < self._duration:
                return
            self._elapsed -= self._duration
            self.step, self._next = self._next, None
            if out_of_time():
                self._elapsed = 0.0
                return


def _standard(step: Step) -> Array:
    return step.theta @ step.problem.standardised.from_frame


def _angle(start: Array, end: Array) -> float:
    lengths = math.hypot(*start) * math.hypot(*end)
    return math.acos(max(-1.0, min(1.0, float(start @ end) / lengths))) if lengths else 0.0


def _seconds_between(step: Step, later: Step) -> float:
    start, end = _standard(step), _standard(later)
    steepening = abs(math.log((1 + math.hypot(*end)) / (1 + math.hypot(*start))))
    visible = _SECONDS_PER_RADIAN * _angle(start, end) + _SECONDS_PER_E_FOLD_OF_STEEPNESS * steepening
    # Noise and oscillation never stop being visible, so their allowance shrinks to keep the total finite.
    allowance = 9 * ((step.index + 2) ** -0.5 - (later.index + 2) ** -0.5) * 2**0.5
    counting = _SECONDS_PER_E_FOLD_OF_STEPS * math.log((later.index + 10) / (step.index + 10))
    return min(visible, allowance) + (counting if step.optimizer.uses_rate else _SECONDS_PER_NEWTON_STEP)


def _glide(start: Array, end: Array, share: float) -> Array:
    """Turn at a steady rate. A straight path between the weights would whip round where it passes near 0."""
    angle = _angle(start, end)
    if not 1e-3 < angle < math.pi - 1e-3:
        return start + share * (end - start)
    lengths = np.array([math.hypot(*start), math.hypot(*end)])
    shares = np.array([1 - share, share])
    return (shares @ lengths) * (np.sin(shares * angle) / math.sin(angle) / lengths) @ np.array([start, end])
