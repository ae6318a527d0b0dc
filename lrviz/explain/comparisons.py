"""The sentences that say how two models differ."""

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.comparison import LineGap, disagreement, line_gap
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, percent
from lrviz.i18n import _, paragraph

_SLIGHT_ANGLE = 3  # degrees
_SLIGHT_OFFSET = 0.15  # standard deviations


def describe_gap(logistic: Logit, other: Logit, classes: Gaussians, data: Dataset, threshold: float = 0.5) -> str:
    """How logistic regression differs from the other model, with the measurements."""
    gap = line_gap(logistic, other, classes, threshold)
    if gap is None:
        share = percent(disagreement(logistic, other, data, threshold))
        return _("The models classify {share} of the points differently.").format(share=share)
    offset = f"{gap.offset:.2f}" if gap.offset < 100 else number(gap.offset, 3)
    if logistic.features == 1 and gap.angle > 90:
        return _("One S rises where the other falls.")
    if logistic.features == 1:
        apart = _("The boundaries are {offset} standard deviations apart.")
        return paragraph([apart.format(offset=offset), _steepness(gap.steepness)])
    apart = _("The boundaries are {angle:.1f}° and {offset} standard deviations apart.")
    return paragraph([apart.format(angle=gap.angle, offset=offset), _steepness(gap.steepness)])


def gap_at_a_glance(
    logistic: Logit, other: Logit, classes: Gaussians, data: Dataset, threshold: float = 0.5
) -> list[str]:
    """The same in plain words, in sentences short enough for a line each."""
    gap = line_gap(logistic, other, classes, threshold)
    if gap is None:
        return [
            _("They differ on {share} of the points.").format(
                share=percent(disagreement(logistic, other, data, threshold))
            )
        ]
    return [_placing_on_axis(gap) if logistic.features == 1 else _placing(gap), _steepness(gap.steepness)]


def _placing_on_axis(gap: LineGap) -> str:
    if gap.angle > 90:
        return _("One S rises where the other falls.")
    if gap.offset >= _SLIGHT_OFFSET:
        return _("One S is shifted along the axis.")
    return _("Both S-curves have about the same middle.")


def _placing(gap: LineGap) -> str:
    if gap.angle > 150:
        return _("The lines face opposite ways.")
    if gap.angle >= _SLIGHT_ANGLE:
        return _("The lines are {angle:.0f}° apart.").format(angle=gap.angle)
    if gap.offset >= _SLIGHT_OFFSET:
        return _("The lines run side by side.")
    return _("The lines nearly coincide.")


def _steepness(ratio: float) -> str:
    if ratio >= 2:
        return _("The logistic S is {ratio} times as steep.").format(ratio=number(ratio, 3))
    if ratio >= 1.02:
        return _("The logistic S is {share:.0%} steeper.").format(share=ratio - 1)
    if ratio > 0.98:
        return _("Both S-curves are about as steep.")
    if ratio >= 0.01:
        return _("The logistic S is {share:.0%} less steep.").format(share=1 - ratio)
    return _("The generative S is over 100 times as steep.")
