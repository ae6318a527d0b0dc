"""The sentence that says how two models differ."""

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.comparison import disagreement, line_gap
from lrviz.core.model.gaussians import Gaussians
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, percent
from lrviz.i18n import _


def describe_gap(logistic: Logit, other: Logit, classes: Gaussians, data: Dataset) -> str:
    """One short sentence on how logistic regression differs from the other model."""
    gap = line_gap(logistic, other, classes)
    if gap is None:
        share = percent(disagreement(logistic, other, data))
        return _("The models classify {share} of the points differently.").format(share=share)
    offset = f"{gap.offset:.2f}" if gap.offset < 100 else number(gap.offset, 3)
    return _("The boundaries are {angle:.1f}° and {offset} σ apart; the logistic sigmoid is {ratio}× as steep.").format(
        angle=gap.angle, offset=offset, ratio=number(gap.steepness, 3)
    )
