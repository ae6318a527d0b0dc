"""The sentences that say how a run stands and what to try."""

from typing import NamedTuple

from lrviz.core.numerals import counted, number
from lrviz.core.training.optimizers import Step, gradient_ascent
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run


class _Sentences(NamedTuple):
    """Those that name what is climbed."""

    climbing: str
    swinging: str
    diverged: str
    paused: str
    at_limit: str
    unsteady: str


_PLAIN = _Sentences(
    "Climbing, at step {index:,}: ℓ is {gap} below the optimum.",
    "ℓ swings instead of rising, because the learning rate is too large; try {rate}.",
    "Diverged after {steps}: the learning rate is too large, so ℓ swings instead of rising; try {rate}.",
    "Paused at step {index:,} with ℓ {gap} below the optimum; play on, or let Newton's method finish.",
    "Stopped at the limit of {steps} with ℓ {gap} below the optimum.",
    "ℓ is not rising steadily, so try a smaller learning rate or Newton's method.",
)
_PENALISED = _Sentences(
    "Climbing, at step {index:,}: the penalised ℓ is {gap} below the optimum.",
    "The penalised ℓ swings instead of rising, because the learning rate is too large; try {rate}.",
    "Diverged after {steps}: the learning rate is too large, so the penalised ℓ swings instead of rising; try {rate}.",
    "Paused at step {index:,} with the penalised ℓ {gap} below the optimum; play on, or let Newton's method finish.",
    "Stopped at the limit of {steps} with the penalised ℓ {gap} below the optimum.",
    "The penalised ℓ is not rising steadily, so try a smaller learning rate or Newton's method.",
)


def commentary(run: Run, step: Step) -> str:
    """How a run stands while it plays."""
    if run.status(step) is not Status.STOPPED or run.is_last(step):
        return verdict(run, step)
    recent = run.track(step.index).heights[-12:]
    always_rises = step.optimizer.rule is gradient_ascent and not step.optimizer.uses_batches
    if run.ending is Status.DIVERGED or (always_rises and (recent[1:] < recent[:-1] * 1.001).sum() > 1):
        return _sentences(run).swinging.format(rate=_safe_rate(run))
    return _sentences(run).climbing.format(index=step.index, gap=_gap(run, step))


def verdict(run: Run, step: Step) -> str:
    """What happened and what to try, for someone who stops at `step`."""
    status, steps, sentences = run.status(step), counted(step.index, "step"), _sentences(run)
    if status is Status.CONVERGED:
        return f"Converged in {steps}." if step.index else "Converged: these weights are already the optimum."
    if status is Status.SEPARABLE and run.solve().partial:
        return (
            "There is partial separation: a boundary gets some points right and has the rest on it, "
            "so weights grow for ever; an L2 penalty would give an optimum."
        )
    if status is Status.SEPARABLE:
        return (
            "The classes are separable, so the sigmoid steepens for ever and no weights are best; "
            "an L2 penalty would give an optimum."
        )
    if status is Status.DIVERGED:
        return sentences.diverged.format(steps=steps, rate=_safe_rate(run))
    gap = _gap(run, step)
    if not run.is_last(step):
        return sentences.paused.format(index=step.index, gap=gap)
    if step.index < run.settings.steps:
        return f"Stopped after {steps}, as rounding leaves no way up; centring the features on 0 would help."
    return f"{sentences.at_limit.format(steps=steps, gap=gap)} {_remedy(run, step)}"


def _sentences(run: Run) -> _Sentences:
    return _PENALISED if run.settings.l2 else _PLAIN


def _safe_rate(run: Run) -> str:
    return number(run.first.optimizer.default_rate(run.first), 3)


def _gap(run: Run, step: Step) -> str:
    gap = run.solve().ceiling - step.height
    return f"{gap:,.0f}" if 1e3 <= gap < 1e9 else number(gap, 3) if gap >= 1e-6 else "less than 1e−6"


def _remedy(run: Run, step: Step) -> str:
    if not step.optimizer.uses_rate:
        return "Allow more steps."
    if step.optimizer.uses_batches:
        return "Stochastic steps never settle, but Newton's method does."
    recent = run.track().heights[-20:]
    if run.settings.learning_rate and (recent[1:] < recent[:-1] * 1.001).any():
        return _sentences(run).unsteady
    if run.settings.raw:
        return "Try standardising the features, or Newton's method."
    return "Newton's method would get there."
