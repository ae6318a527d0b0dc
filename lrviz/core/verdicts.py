"""The sentences that say how a run stands and what to try."""

from lrviz.core.numerals import counted, number
from lrviz.core.optimizers import Step, gradient_ascent
from lrviz.core.optimum import Status
from lrviz.core.run import Run


def commentary(run: Run, step: Step) -> str:
    """How a run stands while it plays."""
    if run.status(step) is not Status.STOPPED or run.is_last(step):
        return verdict(run, step)
    recent = run.track(step.index).heights[-12:]
    swings = step.optimizer.rule is gradient_ascent and not step.optimizer.uses_batches and not run.settings.l2
    if run.ending is Status.DIVERGED or (swings and (recent[1:] < recent[:-1] * 1.001).sum() > 1):
        return f"ℓ swings instead of rising, because the learning rate is too large; try {_safe_rate(run)}."
    return f"Climbing, at step {step.index:,}: ℓ is {_gap(run, step)} below the optimum."


def verdict(run: Run, step: Step) -> str:
    """What happened and what to try, for someone who stops at `step`."""
    status, steps = run.status(step), counted(step.index, "step")
    if status is Status.CONVERGED:
        return f"Converged in {steps}." if step.index else "Converged: these weights are already the optimum."
    if status is Status.SEPARABLE:
        return (
            "The classes are separable, so the sigmoid steepens for ever and no weights are best; "
            "an L2 penalty would give an optimum."
        )
    if status is Status.DIVERGED:
        safe = _safe_rate(run)
        return f"Diverged after {steps}: the learning rate is too large, so ℓ swings instead of rising; try {safe}."
    gap = _gap(run, step)
    if not run.is_last(step):
        return f"Paused at step {step.index:,} with ℓ {gap} below the optimum; play on, or let Newton's method finish."
    if step.index < run.settings.steps:
        return f"Stopped after {steps}, as rounding leaves no way up; centring the features on 0 would help."
    return f"Stopped at the limit of {steps} with ℓ {gap} below the optimum; {_remedy(run, step)}."


def _safe_rate(run: Run) -> str:
    return number(run.first.optimizer.default_rate(run.first), 3)


def _gap(run: Run, step: Step) -> str:
    gap = float(run.solve().evaluation.value - step.evaluation.value)
    return f"{gap:,.0f}" if 1e3 <= gap < 1e9 else number(gap, 3) if gap >= 1e-6 else "less than 1e−6"


def _remedy(run: Run, step: Step) -> str:
    if not step.optimizer.uses_rate:
        return "allow more steps"
    if step.optimizer.uses_batches:
        return "stochastic steps never settle, but Newton's method does"
    recent = run.track().heights[-20:]
    if run.settings.learning_rate and not run.settings.l2 and (recent[1:] < recent[:-1] * 1.001).any():
        return "ℓ is not rising steadily, so try a smaller learning rate or Newton's method"
    if run.settings.raw:
        return "standardising the features or Newton's method would get there"
    return "Newton's method would get there"
