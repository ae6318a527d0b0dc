"""What the checks of the assumptions say. Each function returns whole sentences, translated."""

from enum import Enum

from lrviz.core.basics import Array, Indices
from lrviz.core.data.dataset import Dataset
from lrviz.core.numerals import number, percent
from lrviz.i18n import N_, _, ngettext, paragraph


class Cause(Enum):
    """What can set the two models apart."""

    ONE_BENDS = N_("Only one of the boundaries can bend.")
    SPREADS = N_("The classes' spreads differ.")
    SHAPE = N_("A class is not Gaussian.")
    CORRELATION = N_("The features are correlated within a class.")
    PENALTY = N_("The penalty flattens the logistic sigmoid.")
    PRIOR = N_("The prior is not class 1's share of the points.")


# The evidence


def one_feature() -> str:
    return _("A single feature has no other to depend on.")


def correlations(data: Dataset, pair: Indices, within_classes: Array) -> str:
    first, second = (number(round(correlation, 2)) for correlation in within_classes)
    if data.is_wide:
        one, other = (data.feature_titles[feature] for feature in pair)
        message = _("Of all pairs, {one} and {other} stand out, with correlations {first} and {second} in the classes.")
        return message.format(one=one, other=other, first=first, second=second)
    return _("The correlations within the classes are {first} and {second}.").format(first=first, second=second)


def spreads(data: Dataset, features: list[int], ratios: Array) -> str:
    message = _("In {feature}, “{second}” has {ratio}× the spread of “{first}”.")
    first, second = data.class_names
    return paragraph(
        message.format(feature=data.feature_titles[j], first=first, second=second, ratio=number(ratios[j], 3))
        for j in features
    )


def too_few_for_shape(fewest: int) -> str:
    return _("A class's shape shows only from {count} points on.").format(count=fewest)


def single_value(class_name: str, feature: str) -> str:
    return _("“{name}” has a single value of {feature}.").format(name=class_name, feature=feature)


def shape(class_name: str, feature: str, skew: float, kurtosis: float) -> str:
    message = _("In {feature}, “{name}” has skew {skew} and excess kurtosis {kurtosis}.")
    return message.format(
        feature=feature, name=class_name, skew=number(round(skew, 2)), kurtosis=number(round(kurtosis, 2))
    )


# How the models differ


def direction(angle: float) -> str:
    return _("The boundaries differ in direction by {angle:.0f}°.").format(angle=angle)


def position(offset: float) -> str:
    return _("The boundaries lie {offset:.2f} σ apart.").format(offset=offset)


def steepness(ratio: float) -> str:
    return _("The logistic sigmoid is {ratio}× as steep.").format(ratio=number(ratio, 2))


def disagreement(share: float) -> str:
    return _("The models differ on {share} of the points.").format(share=percent(share))


def agreement(share: float, despite: list[Cause]) -> str:
    if despite:
        message = _("Even so, the models nearly agree: they differ on {share} of the points.")
    else:
        message = _("The models nearly agree: they differ on {share} of the points.")
    return paragraph([*(_(cause.value) for cause in despite), message.format(share=percent(share))])


# Why they differ


def partial_separation(model: str) -> str:
    return _(
        "There is partial separation: a boundary gets some points right and has the rest on it, "
        "so logistic weights grow without end while {model}'s stay finite."
    ).format(model=_(model))


def separable(model: str) -> str:
    message = _("The classes are separable, so the logistic sigmoid steepens without end while {model}'s stays finite.")
    return message.format(model=_(model))


def no_better_than_chance() -> str:
    return _("No line tells these classes apart better than chance, so the two boundaries mean little.")


def lda_closes_the_gap() -> str:
    return _("The likeliest cause is that GNB ignores the correlation: LDA, which doesn't, closes most of the gap.")


def probable_causes(causes: list[Cause]) -> str:
    conclusion = ngettext("That is probably the cause.", "Those are probably the causes.", len(causes))
    return paragraph([*(_(cause.value) for cause in causes), conclusion])


def may_be_chance(count: int) -> str:
    return ngettext(
        "No assumption is clearly broken: with {count:,} point the difference may be chance.",
        "No assumption is clearly broken: with {count:,} points the difference may be chance.",
        count,
    ).format(count=count)
