"""The update rules. Each is a pure function from one step to the next."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices
from lrviz.core.model.likelihood import Evaluation
from lrviz.core.model.logit import Logit, combine
from lrviz.core.training.newton import landing, newton_jump, restrained
from lrviz.core.training.problem import Problem

MOMENTUM = 0.9
ADAM_DECAYS = (0.9, 0.999)
ADAM_EPSILON = 1e-8
_WARM_UP_STEPS = 100
_LARGEST_TURN = math.tan(math.radians(6))  # between standardised axes; the canvas may stretch it to about 10°
_LOWEST = -1e300  # the penalty of diverged weights can overflow, and no file or plot takes infinity


def gradient_ascent(step: Step) -> Step:
    """θ ← θ + α ∇ℓ"""
    return step.moved(step.rate * step.gradient)


def momentum(step: Step) -> Step:
    """v ← β v + ∇ℓ, then θ ← θ + α v"""
    (velocity,) = step.memory or (0.0,)
    velocity = MOMENTUM * velocity + step.gradient
    return step.moved(step.rate * velocity, velocity)


def adam(step: Step) -> Step:
    """θ ← θ + α m̂ / (√v̂ + ε), from running means of the gradient and of its square."""
    first, second = ADAM_DECAYS
    mean, square = step.memory or (0.0, 0.0)
    gradient, count = step.gradient, step.index + 1
    mean = first * mean + (1 - first) * gradient
    square = second * square + (1 - second) * gradient**2
    direction = mean / (1 - first**count) / (np.sqrt(square / (1 - second**count)) + ADAM_EPSILON)
    return step.moved(step.rate * direction, mean, square)


def newton(step: Step) -> Step:
    """θ ← θ + H⁻¹∇ℓ, halved until the objective rises. It is the same step in any coordinates."""
    objective = step.problem.objective
    landed = landing(objective, restrained(newton_jump(objective, step.evaluation)))
    return step.moved_to(landed)


class Step:
    """The state after `index` updates. `memory` is whatever the rule carries from one step to the next."""

    __slots__ = ("_evaluation", "index", "memory", "problem", "theta")

    def __init__(self, problem: Problem, index: int, theta: Array, memory: tuple[Array, ...] = ()) -> None:
        self.problem, self.index, self.theta, self.memory = problem, index, theta, memory
        self._evaluation: Evaluation | None = None

    def __repr__(self) -> str:
        return f"<Step {self.index}, log-likelihood {self.log_likelihood:.6g}: {self.logit}>"

    @property
    def evaluation(self) -> Evaluation:
        """The pass over all the points, made on demand because a stochastic step doesn't need it."""
        if self._evaluation is None:
            self._evaluation = self.problem.objective.at(self.theta, curvature=not self.optimizer.uses_rate)
        return self._evaluation

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.problem.settings.optimizer]

    @property
    def logit(self) -> Logit:
        return Logit(self.theta, self.problem.frame)

    @property
    def log_likelihood(self) -> float:
        """ℓ, the sum over the training points."""
        return float(self.evaluation.log_likelihood)

    @property
    def height(self) -> float:
        """What is climbed: ℓ − (λ/2)‖w‖²."""
        return max(float(self.evaluation.value), _LOWEST)

    @property
    def cost(self) -> float:
        """J = (−ℓ + (λ/2)‖w‖²) / m"""
        return -self.height / len(self.problem.train)

    @property
    def trained_weights(self) -> Array:
        return combine(self.theta, self.problem.trained.from_frame)

    @property
    def batch(self) -> Indices | None:
        """The training rows that the next update looks at, or None for all of them."""
        return self.problem.batch(self.index) if self.optimizer.uses_batches else None

    @property
    def gradient(self) -> Array:
        """What the next update multiplies by α: as trained, with the penalty, over the batch if there is one."""
        return self.problem.as_trained(*self._summed_gradient())

    @property
    def own_gradient(self) -> Array:
        """The same gradient for θ, the weights in the data's own units."""
        return self.problem.in_own_units(*self._summed_gradient())

    def _summed_gradient(self) -> tuple[Array, int]:
        """The gradient in the frame, and the number of points that it sums over."""
        batch = self.batch
        if batch is None:
            return self.evaluation.gradient, len(self.problem.train)
        return self.problem.objective.subset(batch).at(self.theta).gradient, len(batch)

    @property
    def rate(self) -> float:
        """α for the next update."""
        settings = self.problem.settings
        if settings.learning_rate:
            return settings.learning_rate
        is_warming_up = settings.warm_up and settings.optimizer == "gradient" and self.index < _WARM_UP_STEPS
        return _warm_up_rate(self) if is_warming_up else self.optimizer.default_rate(self)

    def moved(self, change: Array, *memory: Array) -> Step:
        return Step(self.problem, self.index + 1, self.problem.moved(self.theta, change), memory)

    def moved_to(self, landed: Evaluation) -> Step:
        step = Step(self.problem, self.index + 1, landed.theta)
        step._evaluation = landed
        return step

    def within(self, problem: Problem) -> Step:
        """This step as part of another problem that has the same objective."""
        step = Step(problem, self.index, self.theta, self.memory)
        step._evaluation = self._evaluation
        return step

    def following(self) -> Step:
        return self.optimizer.rule(self)


def _warm_up_rate(step: Step) -> float:
    """An eighth of the safe rate, doubling every ten steps, and less wherever that would swing the line round."""
    problem = step.problem
    rate = problem.safe_rate * min(2 ** (step.index / 10) / 8, 1)
    if problem.basis.features == 1:  # the boundary is a point, which cannot turn
        return rate
    both = np.array([step.theta, step.gradient @ problem.trained.to_frame])
    slopes, pull = (both @ problem.standardised.from_frame)[:, 1:]
    length = math.hypot(*slopes)
    if not length:
        return rate
    along = float(pull @ slopes) / length
    across = math.hypot(*(pull - along * slopes / length))
    # A step turns the slopes by the angle whose tangent is α · across / (length + α · along).
    excess = across - _LARGEST_TURN * along
    return min(rate, _LARGEST_TURN * length / excess) if excess > 0 else rate


def _stochastic_rate(step: Step) -> float:
    """Smaller for a small batch, and shrinking, so that the noise dies down near the optimum."""
    problem = step.problem
    size = min(problem.settings.batch_size, len(problem.train))
    for_batch = problem.safe_rate * (len(problem.train) / size if problem.settings.sum else 1)
    return for_batch * min(1, size / 20) / (1 + step.index / 100) ** 0.5


def _adam_rate(step: Step) -> float:
    """Adam moves each weight by about α, so α is set by the largest term."""
    return 0.15 / float(np.abs(step.problem.trained.to_frame).max()) if step.problem.settings.raw else 0.15


class Optimizer(NamedTuple):
    rule: Callable[[Step], Step]
    default_rate: Callable[[Step], float]
    normal_fall: float  # the mean fall per step that is no sign of divergence, as a share of the objective at θ = 0
    uses_rate: bool = True
    uses_batches: bool = False


OPTIMIZERS = {
    "gradient": Optimizer(gradient_ascent, lambda step: step.problem.safe_rate, normal_fall=1e-7),
    "stochastic": Optimizer(gradient_ascent, _stochastic_rate, normal_fall=0.3, uses_batches=True),
    "momentum": Optimizer(momentum, lambda step: step.problem.safe_rate / 4, normal_fall=1e-7),
    "adam": Optimizer(adam, _adam_rate, normal_fall=3e-3),
    "newton": Optimizer(newton, lambda step: 1.0, normal_fall=1.0, uses_rate=False),
}
