"""The sentences that say how a run stands and what to try."""

from lrviz.core.numerals import number
from lrviz.core.training.optimizers import Step, gradient_ascent
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.i18n import _, ngettext, paragraph


def commentary(run: Run, step: Step) -> str:
    """How a run stands while it plays."""
    if run.status(step) is not Status.STOPPED or run.is_last(step):
        return verdict(run, step)
    recent = run.track(step.index).heights[-12:]
    always_rises = step.optimizer.rule is gradient_ascent and not step.optimizer.uses_batches
    if run.ending is Status.DIVERGED or (always_rises and (recent[1:] < recent[:-1] * 1.001).sum() > 1):
        return _swinging(run)
    return _climbing(run, step)


def verdict(run: Run, step: Step) -> str:
    """What happened and what to try, for someone who stops at `step`."""
    status, count = run.status(step), step.index
    if status is Status.CONVERGED and count == 0:
        return _("Converged: these weights are already the optimum.")
    if status is Status.CONVERGED:
        return ngettext("Converged in {count:,} step.", "Converged in {count:,} steps.", count).format(count=count)
    if status is Status.SEPARABLE and run.solve().partial:
        return _(
            "There is partial separation: a boundary gets some points right and has the rest on it, "
            "so weights grow for ever; an L2 penalty would give an optimum."
        )
    if status is Status.SEPARABLE:
        return _(
            "The classes are separable, so the sigmoid steepens for ever and no weights are best; "
            "an L2 penalty would give an optimum."
        )
    if status is Status.DIVERGED:
        return _diverged(run, count)
    if not run.is_last(step):
        return _paused(run, step)
    if count < run.settings.steps:
        return paragraph([_out_of_digits(count), _fewer_digits(run)])
    return paragraph([_at_limit(run, step), _remedy(run, step)])


def _out_of_digits(count: int) -> str:
    return ngettext(
        "Stopped after {count:,} step, as the optimum needs more digits than the computer's 16.",
        "Stopped after {count:,} steps, as the optimum needs more digits than the computer's 16.",
        count,
    ).format(count=count)


def _fewer_digits(run: Run) -> str:
    frame = run.problem.frame
    if run.settings.raw and run.settings.l2 and (abs(frame.centre) > 10 * frame.scale).any():
        return _("Centring the features on 0 would help.")
    return _("A lower degree would help, or leaving out values that lie far from the rest.")


def _climbing(run: Run, step: Step) -> str:
    if run.settings.l2:
        sentence = _("Climbing, at step {index:,}: the penalised ℓ is {gap} below the optimum.")
    else:
        sentence = _("Climbing, at step {index:,}: ℓ is {gap} below the optimum.")
    return sentence.format(index=step.index, gap=_gap(run, step))


def _swinging(run: Run) -> str:
    if run.settings.l2:
        sentence = _("The penalised ℓ swings instead of rising, because the learning rate is too large; try {rate}.")
    else:
        sentence = _("ℓ swings instead of rising, because the learning rate is too large; try {rate}.")
    return sentence.format(rate=_safe_rate(run))


def _diverged(run: Run, count: int) -> str:
    if run.settings.l2:
        sentence = ngettext(
            "Diverged after {count:,} step: the learning rate is too large, "
            "so the penalised ℓ swings instead of rising; try {rate}.",
            "Diverged after {count:,} steps: the learning rate is too large, "
            "so the penalised ℓ swings instead of rising; try {rate}.",
            count,
        )
    else:
        sentence = ngettext(
            "Diverged after {count:,} step: the learning rate is too large, so ℓ swings instead of rising; try {rate}.",
            "Diverged after {count:,} steps: the learning rate is too large, so ℓ swings instead of rising; "
            "try {rate}.",
            count,
        )
    return sentence.format(count=count, rate=_safe_rate(run))


def _paused(run: Run, step: Step) -> str:
    if run.settings.l2:
        sentence = _("Paused at step {index:,}: the penalised ℓ is {gap} below the optimum.")
    else:
        sentence = _("Paused at step {index:,}: ℓ is {gap} below the optimum.")
    return sentence.format(index=step.index, gap=_gap(run, step))


def _at_limit(run: Run, step: Step) -> str:
    count = step.index
    if run.settings.l2:
        sentence = ngettext(
            "Stopped at the limit of {count:,} step with the penalised ℓ {gap} below the optimum.",
            "Stopped at the limit of {count:,} steps with the penalised ℓ {gap} below the optimum.",
            count,
        )
    else:
        sentence = ngettext(
            "Stopped at the limit of {count:,} step with ℓ {gap} below the optimum.",
            "Stopped at the limit of {count:,} steps with ℓ {gap} below the optimum.",
            count,
        )
    return sentence.format(count=count, gap=_gap(run, step))


def _safe_rate(run: Run) -> str:
    return number(run.first.optimizer.default_rate(run.first), 3)


def _gap(run: Run, step: Step) -> str:
    gap = run.solve().ceiling - step.height
    if gap < 1e-6:
        return "< 1e−6"
    return f"{gap:,.0f}" if 1e3 <= gap < 1e9 else number(gap, 3)


def _remedy(run: Run, step: Step) -> str:
    if not step.optimizer.uses_rate:
        return _("Allow more steps.")
    if step.optimizer.uses_batches:
        return _("Stochastic steps never settle, but Newton's method does.")
    recent = run.track().heights[-20:]
    if run.settings.learning_rate and (recent[1:] < recent[:-1] * 1.001).any():
        if run.settings.l2:
            return _("The penalised ℓ is not rising steadily, so try a smaller learning rate or Newton's method.")
        return _("ℓ is not rising steadily, so try a smaller learning rate or Newton's method.")
    if run.settings.raw:
        return _("Try standardising the features, or Newton's method.")
    return _("Newton's method would get there.")
