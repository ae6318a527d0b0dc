"""What the tables of steps and of shares mean."""

from lrviz.core.training.optimizers import OPTIMIZERS, Step
from lrviz.core.training.settings import Settings
from lrviz.explain.derivations.blocks import (
    listed,
)
from lrviz.i18n import _, paragraph


def cost_rule(settings: Settings) -> str:
    if not settings.l2:
        return "−ℓ / m"
    return "(−ℓ + (λ/2)‖θ‖²) / m" if settings.raw else "(−ℓ + (λ/2)‖w‖²) / m"


def steps_key(settings: Settings) -> str:
    """What the columns of the table of steps mean."""
    sentences = [_("θ and its gradient g are in the data's own units.")]
    if not settings.raw:
        sentences.append(_("Updates move the standardised weights w by g(w); for steps by hand, tick Raw features."))
    if settings.l2:
        sentences.append(_("g includes the penalty, which spares the intercept."))
    if OPTIMIZERS[settings.optimizer].uses_batches:
        summed = _("g is the sum over the next batch, so −g over the batch's size only estimates ∇J.")
        mean = _("g is the mean over the next batch, so −g only estimates ∇J.")
    else:
        summed = _("g is the sum over the points, so ∇J = −g / m.")
        mean = _("g is the mean over the points, so ∇J is its negative, −g.")
    cost = _("The cost is J = {rule}.").format(rule=cost_rule(settings))
    return paragraph([*sentences, cost, summed if settings.sum else mean])


def share_rule(step: Step) -> str:
    """How each point's share of the gradient is formed, and what the shares add up to."""
    settings = step.problem.settings
    count = len(step.problem.train if step.batch is None else step.batch)
    rule = "(y − h) x" if settings.sum else f"(y − h) x / {count:,}"
    total = f"g = {listed(step.own_gradient)}"
    share = _("Each share is {rule}, in the data's own units.").format(rule=rule)
    if settings.l2:
        return paragraph([share, _("With the penalty's part, they add up to {total}.").format(total=total)])
    return paragraph([share, _("They add up to {total}.").format(total=total)])
