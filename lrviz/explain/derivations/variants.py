"""The words and formulas in which the four generative models differ."""

from typing import NamedTuple

from lrviz.explain.derivations.blocks import struck
from lrviz.i18n import N_


class Move(NamedTuple):
    reason: str
    formulas: tuple[str, ...]


class Written(NamedTuple):
    bell: str  # the third assumption
    model: str  # the same as a formula
    density: Move
    squares: Move
    weights: tuple[str, ...]


_ODDS = r"\theta_0 = \ln \frac{\pi}{1 - \pi}"
_SQUARE, _FORM = struck("x_j^2"), struck(r"x^T \Sigma^{-1} x")


def _normal(spread: str) -> str:
    return (
        rf"p(x_j \mid y = k) = \frac{{1}}{{\sqrt{{2 \pi}} \, {spread}}} \,"
        rf" \exp \left( \text{{−}} \frac{{(x_j - \mu_{{jk}})^2}}{{2 {spread}^2}} \right)"
    )


_GNB = Written(
    N_("(3) In class k, feature xⱼ follows a normal bell with mean μⱼₖ. Both classes share its variance σⱼ²."),
    r"x_j \mid y = k \; \sim \; N(\mu_{jk}, \sigma_j^2)",
    Move(
        N_(
            "This is the normal density, whose π is 3.14…, not the prior. Both classes share σⱼ, so the factor in "
            "front cancels, and ln undoes exp."
        ),
        (
            _normal(r"\sigma_j"),
            r"t_j = \frac{(x_j - \mu_{j1})^2 - (x_j - \mu_{j0})^2}{2 \sigma_j^2}",
        ),
    ),
    Move(
        N_("Multiply out both squares. Each holds the same xⱼ², so they cancel, and what is left is linear in xⱼ."),
        (
            rf"t_j = \frac{{({_SQUARE} - 2 \mu_{{j1}} x_j + \mu_{{j1}}^2)"
            rf" - ({_SQUARE} - 2 \mu_{{j0}} x_j + \mu_{{j0}}^2)}}"
            r"{2 \sigma_j^2}",
            r"t_j = \frac{\mu_{j0} - \mu_{j1}}{\sigma_j^2} \, x_j + \frac{\mu_{j1}^2 - \mu_{j0}^2}{2 \sigma_j^2}",
        ),
    ),
    (
        r"\theta_j = \frac{\mu_{j1} - \mu_{j0}}{\sigma_j^2}",
        _ODDS + r" + \sum_j \frac{\mu_{j0}^2 - \mu_{j1}^2}{2 \sigma_j^2}",
    ),
)

_PER_CLASS = Written(
    N_("(3) In class k, feature xⱼ follows a normal bell with mean μⱼₖ and that class's own variance σⱼₖ²."),
    r"x_j \mid y = k \; \sim \; N(\mu_{jk}, \sigma_{jk}^2)",
    Move(
        N_(
            "This is the normal density, whose π is 3.14…, not the prior. Each class has its own σ, so only "
            "1/√(2π) cancels, and ln undoes exp."
        ),
        (
            _normal(r"\sigma_{jk}"),
            r"t_j = \ln \frac{\sigma_{j1}}{\sigma_{j0}} + \frac{(x_j - \mu_{j1})^2}{2 \sigma_{j1}^2}"
            r" - \frac{(x_j - \mu_{j0})^2}{2 \sigma_{j0}^2}",
        ),
    ),
    Move(
        N_("Multiply out both squares. The two xⱼ² are divided by different variances, so a square stays."),
        (
            r"t_j = \left( \frac{1}{2 \sigma_{j1}^2} - \frac{1}{2 \sigma_{j0}^2} \right) x_j^2"
            r" + \left( \frac{\mu_{j0}}{\sigma_{j0}^2} - \frac{\mu_{j1}}{\sigma_{j1}^2} \right) x_j",
            r"\qquad + \ln \frac{\sigma_{j1}}{\sigma_{j0}} + \frac{\mu_{j1}^2}{2 \sigma_{j1}^2}"
            r" - \frac{\mu_{j0}^2}{2 \sigma_{j0}^2}",
        ),
    ),
    (
        r"\theta_j = \frac{\mu_{j1}}{\sigma_{j1}^2} - \frac{\mu_{j0}}{\sigma_{j0}^2} \qquad "
        r"\theta_{jj} = \frac{1}{2 \sigma_{j0}^2} - \frac{1}{2 \sigma_{j1}^2}",
        _ODDS + r" + \sum_j \left( \ln \frac{\sigma_{j0}}{\sigma_{j1}}"
        r" + \frac{\mu_{j0}^2}{2 \sigma_{j0}^2} - \frac{\mu_{j1}^2}{2 \sigma_{j1}^2} \right)",
    ),
)


def _distance(mean: str, covariance: str) -> str:
    return rf"(x - {mean})^T {covariance}^{{-1}} (x - {mean})"


def _joint_normal(covariance: str) -> str:
    distance = _distance(r"\mu_k", covariance)
    return rf"p(x \mid y = k) = \frac{{\exp(-{distance} / 2)}}{{\sqrt{{\det (2 \pi {covariance})}}}}"


_SHARED = _distance(r"\mu_0", r"\Sigma"), _distance(r"\mu_1", r"\Sigma")
_OWN = _distance(r"\mu_0", r"\Sigma_0"), _distance(r"\mu_1", r"\Sigma_1")

_LDA = Written(
    N_("(3) In class k, x follows a normal bell with mean μₖ. Both classes share its covariance matrix Σ."),
    r"x \mid y = k \; \sim \; N(\mu_k, \Sigma)",
    Move(
        N_(
            "This is the normal density, whose π is 3.14…, not the prior. Both classes share Σ, so the factor in "
            "front cancels, and ln undoes exp."
        ),
        (
            _joint_normal(r"\Sigma"),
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
        r"\theta_j = [\, \Sigma^{-1} (\mu_1 - \mu_0) \,]_j",
        _ODDS + r" + \frac{\mu_0^T \Sigma^{-1} \mu_0 - \mu_1^T \Sigma^{-1} \mu_1}{2}",
    ),
)

_QDA = Written(
    N_("(3) In class k, x follows a normal bell with mean μₖ and that class's own covariance matrix Σₖ."),
    r"x \mid y = k \; \sim \; N(\mu_k, \Sigma_k)",
    Move(
        N_(
            "This is the normal density, whose π is 3.14…, not the prior. Each class has its own Σ, so only the "
            "2π cancels, and ln undoes exp."
        ),
        (
            _joint_normal(r"\Sigma_k"),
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
        r"\theta_j = [\, \Sigma_1^{-1} \mu_1 - \Sigma_0^{-1} \mu_0 \,]_j",
        _ODDS + r" + \frac{1}{2} \ln \frac{\det \Sigma_0}{\det \Sigma_1}"
        r" + \frac{\mu_0^T \Sigma_0^{-1} \mu_0 - \mu_1^T \Sigma_1^{-1} \mu_1}{2}",
    ),
)

WRITTEN = {"gnb": _GNB, "gnb-per-class": _PER_CLASS, "lda": _LDA, "qda": _QDA}
