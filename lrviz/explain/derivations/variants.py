"""The words and formulas in which the four generative models differ.

π is the prior here, so the normal density's 1/√(2π) is called c.
"""

from typing import NamedTuple

from lrviz.explain.derivations.blocks import struck
from lrviz.i18n import N_


class Move(NamedTuple):
    reason: str
    formulas: tuple[str, ...]


class Written(NamedTuple):
    bell: str  # the third assumption
    density: Move
    squares: Move
    weights: tuple[str, ...]


_ODDS = r"\theta_0 = \ln \frac{\pi}{1 - \pi}"
_C, _C_OVER_SIGMA = struck("c"), struck(r"(c / \sigma_i)")
_SQUARE, _FORM = struck("x_i^2"), struck(r"x^T \Sigma^{-1} x")
_C_OVER_ROOT = struck(r"(c / \sqrt{\det \Sigma})")

_GNB = Written(
    N_("(3) In class k, feature xᵢ follows a normal bell with mean μᵢₖ. Both classes share its variance σᵢ²."),
    Move(
        N_(
            "Here is the normal density, in which c ≈ 0.4 makes the area 1. Both classes have the same σᵢ, "
            "so the factors in front cancel, and ln undoes exp."
        ),
        (
            r"p(x_i \mid k) = (c / \sigma_i) \, \exp(-(x_i - \mu_{ik})^2 / 2 \sigma_i^2)",
            rf"t_i = \ln \frac{{{_C_OVER_SIGMA} \, \exp(-(x_i - \mu_{{i0}})^2 / 2 \sigma_i^2)}}"
            rf"{{{_C_OVER_SIGMA} \, \exp(-(x_i - \mu_{{i1}})^2 / 2 \sigma_i^2)}}",
            r"t_i = \frac{(x_i - \mu_{i1})^2 - (x_i - \mu_{i0})^2}{2 \sigma_i^2}",
        ),
    ),
    Move(
        N_("Multiply out both squares. Each holds the same xᵢ², so they cancel, and what is left is linear in xᵢ."),
        (
            rf"t_i = \frac{{({_SQUARE} - 2 \mu_{{i1}} x_i + \mu_{{i1}}^2)"
            rf" - ({_SQUARE} - 2 \mu_{{i0}} x_i + \mu_{{i0}}^2)}}"
            r"{2 \sigma_i^2}",
            r"t_i = \frac{\mu_{i0} - \mu_{i1}}{\sigma_i^2} \, x_i + \frac{\mu_{i1}^2 - \mu_{i0}^2}{2 \sigma_i^2}",
        ),
    ),
    (
        r"\theta_i = \frac{\mu_{i1} - \mu_{i0}}{\sigma_i^2} \qquad "
        + _ODDS
        + r" + \sum_i \frac{\mu_{i0}^2 - \mu_{i1}^2}{2 \sigma_i^2}",
    ),
)

_PER_CLASS = Written(
    N_("(3) In class k, feature xᵢ follows a normal bell with mean μᵢₖ and that class's own variance σᵢₖ²."),
    Move(
        N_(
            "Here is the normal density, in which c ≈ 0.4 makes the area 1. Only c cancels, since each class "
            "has its own σ. Then ln undoes exp."
        ),
        (
            r"p(x_i \mid k) = (c / \sigma_{ik}) \, \exp(-(x_i - \mu_{ik})^2 / 2 \sigma_{ik}^2)",
            rf"t_i = \ln \frac{{({_C} / \sigma_{{i0}}) \, \exp(-(x_i - \mu_{{i0}})^2 / 2 \sigma_{{i0}}^2)}}"
            rf"{{({_C} / \sigma_{{i1}}) \, \exp(-(x_i - \mu_{{i1}})^2 / 2 \sigma_{{i1}}^2)}}",
            r"t_i = \ln \frac{\sigma_{i1}}{\sigma_{i0}} + \frac{(x_i - \mu_{i1})^2}{2 \sigma_{i1}^2}"
            r" - \frac{(x_i - \mu_{i0})^2}{2 \sigma_{i0}^2}",
        ),
    ),
    Move(
        N_("Multiply out both squares. The two xᵢ² are divided by different variances, so a square stays."),
        (
            r"t_i = \left( \frac{1}{2 \sigma_{i1}^2} - \frac{1}{2 \sigma_{i0}^2} \right) x_i^2"
            r" + \left( \frac{\mu_{i0}}{\sigma_{i0}^2} - \frac{\mu_{i1}}{\sigma_{i1}^2} \right) x_i",
            r"\qquad + \ln \frac{\sigma_{i1}}{\sigma_{i0}} + \frac{\mu_{i1}^2}{2 \sigma_{i1}^2}"
            r" - \frac{\mu_{i0}^2}{2 \sigma_{i0}^2}",
        ),
    ),
    (
        r"\theta_i = \frac{\mu_{i1}}{\sigma_{i1}^2} - \frac{\mu_{i0}}{\sigma_{i0}^2} \qquad "
        r"\theta_{ii} = \frac{1}{2 \sigma_{i0}^2} - \frac{1}{2 \sigma_{i1}^2}",
        _ODDS + r" + \sum_i \left( \ln \frac{\sigma_{i0}}{\sigma_{i1}}"
        r" + \frac{\mu_{i0}^2}{2 \sigma_{i0}^2} - \frac{\mu_{i1}^2}{2 \sigma_{i1}^2} \right)",
    ),
)


def _distance(mean: str, covariance: str) -> str:
    return rf"(x - {mean})^T {covariance}^{{-1}} (x - {mean})"


_SHARED = _distance(r"\mu_0", r"\Sigma"), _distance(r"\mu_1", r"\Sigma")
_OWN = _distance(r"\mu_0", r"\Sigma_0"), _distance(r"\mu_1", r"\Sigma_1")

_LDA = Written(
    N_("(3) In class k, x follows a normal bell with mean μₖ. Both classes share its covariance matrix Σ."),
    Move(
        N_(
            "Each p is a normal density, in which c is a fixed number. Both classes have the same Σ, "
            "so the factors in front cancel, and ln undoes exp."
        ),
        (
            rf"t = \ln \frac{{{_C_OVER_ROOT} \, \exp(-{_SHARED[0]} / 2)}}{{{_C_OVER_ROOT} \, \exp(-{_SHARED[1]} / 2)}}",
            rf"2 t = {_SHARED[1]} - {_SHARED[0]}",
        ),
    ),
    Move(
        N_("Multiply out both products. Each holds the same square of x, so they cancel, and what is left is linear."),
        (
            rf"2 t = {_FORM} - 2 \mu_1^T \Sigma^{{-1}} x + \mu_1^T \Sigma^{{-1}} \mu_1",
            rf"\qquad - {_FORM} + 2 \mu_0^T \Sigma^{{-1}} x - \mu_0^T \Sigma^{{-1}} \mu_0",
        ),
    ),
    (
        r"\theta_i = [\, \Sigma^{-1} (\mu_1 - \mu_0) \,]_i",
        _ODDS + r" + \frac{\mu_0^T \Sigma^{-1} \mu_0 - \mu_1^T \Sigma^{-1} \mu_1}{2}",
    ),
)

_QDA = Written(
    N_("(3) In class k, x follows a normal bell with mean μₖ and that class's own covariance matrix Σₖ."),
    Move(
        N_(
            "Each p is a normal density, in which c is a fixed number. Only c cancels, since each class has its "
            "own Σ. Then ln undoes exp."
        ),
        (
            rf"t = \ln \frac{{({_C} / \sqrt{{\det \Sigma_0}}) \, \exp(-{_OWN[0]} / 2)}}"
            rf"{{({_C} / \sqrt{{\det \Sigma_1}}) \, \exp(-{_OWN[1]} / 2)}}",
            rf"2 t = {_OWN[1]} - {_OWN[0]}",
            r"\qquad + \ln (\det \Sigma_1 / \det \Sigma_0)",
        ),
    ),
    Move(
        N_("Multiply out both products. The two squares of x have different matrices in them, so a square stays."),
        (
            r"2 t = x^T (\Sigma_1^{-1} - \Sigma_0^{-1}) \, x + 2 (\mu_0^T \Sigma_0^{-1} - \mu_1^T \Sigma_1^{-1}) \, x",
            r"\qquad + \mu_1^T \Sigma_1^{-1} \mu_1 - \mu_0^T \Sigma_0^{-1} \mu_0 + \ln (\det \Sigma_1 / \det \Sigma_0)",
        ),
    ),
    (
        r"\theta_i = [\, \Sigma_1^{-1} \mu_1 - \Sigma_0^{-1} \mu_0 \,]_i",
        _ODDS + r" + \frac{1}{2} \ln \frac{\det \Sigma_0}{\det \Sigma_1}"
        r" + \frac{\mu_0^T \Sigma_0^{-1} \mu_0 - \mu_1^T \Sigma_1^{-1} \mu_1}{2}",
    ),
)

WRITTEN = {"gnb": _GNB, "gnb-per-class": _PER_CLASS, "lda": _LDA, "qda": _QDA}
