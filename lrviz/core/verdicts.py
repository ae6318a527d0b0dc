"""The sentence that says how a run stands and what to try."""

from lrviz.core.dataset import Dataset
from lrviz.core.numerals import counted, number
from lrviz.core.optimizers import Step
from lrviz.core.optimum import Status
from lrviz.core.run import Run


def what_is_missing(data: Dataset) -> str:
    """What the user must add before there is anything to fit."""
    if not len(data):
        return "Click to add points of one class, and right-click for the other."
    return f"Add a point of class “{data.class_names[data.class_counts.index(0)]}” to get a boundary."


def verdict(run: Run, step: Step) -> str:
    status, steps = run.status(step), counted(step.index, "step")
    if status is Status.CONVERGED:
        return f"Converged in {steps}." if step.index else "Converged: these weights are already the optimum."
    if status is Status.SEPARABLE:
        return (
            "The classes are separable, so the sigmoid steepens for ever and no weights are best; "
            "an L2 penalty would give an optimum."
        )
    if status is Status.DIVERGED:
        safe = number(step.optimizer.default_rate(run.first), 3)
        return f"Diverged after {steps}: the learning rate is too large, so ℓ swings instead of rising; try {safe}."
    gap = number(max(float(run.solve().evaluation.value - step.evaluation.value), 0), 3)
    if not run.is_last(step):
        return f"Paused at step {step.index:,}, {gap} below the optimum; play on to close the gap."
    return f"Stopped at the limit of {steps}, {gap} below the optimum; {_remedy(run, step)}."


def _remedy(run: Run, step: Step) -> str:
    if not step.optimizer.uses_rate:
        return "allow more steps"
    if step.optimizer.uses_batches:
        return "stochastic steps never settle, but Newton's method does"
    recent = run.track().log_likelihoods[-20:]
    if run.settings.learning_rate and not run.settings.l2 and (recent[1:] < recent[:-1] * 1.001).any():
        return "ℓ is not rising steadily, so try a smaller learning rate or Newton's method"
    if run.settings.raw:
        return "standardising the features or Newton's method would get there"
    return "Newton's method would get there"
