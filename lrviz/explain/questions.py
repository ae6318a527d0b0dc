"""A question in words, and what is said of an answer."""

from typing import NamedTuple

from lrviz.core.checking.wording import FINDINGS
from lrviz.core.numerals import number, subscript
from lrviz.core.questions import Exercise, Mark
from lrviz.explain.derivations.blocks import listed
from lrviz.i18n import N_, _, paragraph

_MOST_LISTED = 10  # points that a question lists. Of more, it gives the sums that they make.
_DIGITS = 7  # of what is given: enough that working from the printed numbers gives the marked answer
TITLES = {
    "step": N_("One step of gradient ascent"),
    "gradient": N_("The gradient"),
    "probability": N_("The probability of a point"),
    "gnb": N_("The generative model's weights"),
    "posterior": N_("A posterior by Bayes' rule"),
    "goal": N_("A log-likelihood to beat"),
}
_SLIPS = {name: sentence for name, (_short, sentence) in FINDINGS.items()} | {
    "wrong-sign": N_("Your sign is reversed: the gradient of ℓ is Σ (y − h) x, and a step uphill adds it."),
    "mean": N_("You divided the gradient by the number of points. Here it is the sum, not the mean."),
    "gradient": N_("That is the gradient. Multiply it by α, and add it to θ."),
    "other-class": N_("That gives P(y = 0 | x). Swap the two classes, to get P(y = 1 | x)."),
    "no-prior": N_("You left out the prior. It scales each class's bell, and adds ln(π / (1 − π)) to θ₀."),
    "divisor": N_("Check what your variances are divided by: m and m − 1 or m − 2 give different answers."),
    "deviation": N_("You divided by the standard deviation σ. The formula has the variance σ²."),
    "log-odds": N_("That is the log-odds z. The probability is 1 / (1 + exp(−z))."),
    "digits": N_("That may be right, but it is rounded too far to tell. Give another digit."),
    "order": N_("The numbers are right, but the intercept θ₀ comes first."),
}


class Wording(NamedTuple):
    """In both texts, $…$ is to be typeset."""

    given: str
    table: list[list[str]]  # the points, a row for each feature and one for the labels
    task: str


def wording(exercise: Exercise) -> Wording:
    problem, asks = exercise.step.problem, exercise.asks
    train, table, at = problem.train, [], listed(exercise.at, _DIGITS)
    if len(train) <= _MOST_LISTED and asks != "probability":
        table = [
            [f"x{subscript(j)}", *(number(value, _DIGITS) for value in column)]
            for j, column in enumerate(train.columns, start=1)
        ]
        table.append(["y", *map(str, train.labels)])
    if asks in ("gnb", "posterior"):
        task = _(r"Find the weights $\theta$ for which $P(y = 1 \mid x) = \sigma(\theta^T x)$, with $\theta_0$ first.")
        if asks == "posterior":
            task = _(r"Find $P(y = 1 \mid x)$ at $x$ = {point}.").format(point=at)
        return Wording(_generative_model(exercise, bool(table)), table, task)
    given = [
        _(r"The model is $h = \sigma(\theta^T x)$, with $x_0 = 1$ and $\theta$ = {weights}.").format(
            weights=listed(exercise.step.logit.weights, _DIGITS)
        )
    ]
    if asks == "probability":
        return Wording(given[0], table, _("Find $h$ at $x$ = {point}.").format(point=at))
    if asks == "gradient":
        return Wording(given[0], table, _(r"Find the gradient $\nabla \ell$, summed over the points."))
    if not table:
        gradient = listed(exercise._replace(asks="gradient").answers()[""], _DIGITS)
        given.append(_(r"The gradient is $\nabla \ell$ = {gradient}.").format(gradient=gradient))
    task = _(
        r"Find $\theta$ after one step of gradient ascent on $\ell$, with $\alpha$ = {rate} and the summed gradient."
    )
    return Wording(paragraph(given), table, task.format(rate=number(exercise.rate, _DIGITS)))


def _generative_model(exercise: Exercise, has_table: bool) -> str:
    settings, fit = exercise.step.problem.settings, exercise.step.problem.generative
    classes, sentences = fit.gaussians, [_("The model is “{model}”.").format(model=_(fit.variant.title))]
    if fit.kind == "gnb":
        sentences = [_("The model is Gaussian Naive Bayes, and both classes share each feature's variance.")]
    if has_table and settings.unbiased:
        sentences.append(_("Estimate it from these points, with unbiased variances."))
    elif has_table:
        sentences.append(
            _("Estimate it from these points by maximum likelihood, so that variances divide by the count.")
        )
    else:
        facts = _(r"The means are {first} in class 0 and {second} in class 1, and the covariance is {spread}.")
        spread = "; ".join(dict.fromkeys(listed(each.ravel(), _DIGITS) for each in classes.covariances))
        if fit.variant.diagonal:
            facts = _(r"The means are {first} in class 0 and {second} in class 1, and the variances are {spread}.")
            spread = "; ".join(dict.fromkeys(listed(each, _DIGITS) for each in classes.deviations**2))
        sentences.append(
            facts.format(
                first=listed(classes.means[0], _DIGITS), second=listed(classes.means[1], _DIGITS), spread=spread
            )
        )
    if settings.prior is not None or not has_table:
        sentences.append(_(r"The prior is $\pi$ = {prior}.").format(prior=number(float(classes.prior), _DIGITS)))
    return paragraph(sentences)


def goal_wording(goal: float) -> Wording:
    return Wording("", [], _(r"Can you get $\ell$ above {goal}?").format(goal=number(goal)))


def feedback(mark: Mark, count: int) -> str:
    if mark.is_right:
        return _("✓ Right.")
    if mark.slip:
        return paragraph([_("✗ Not yet."), _(_SLIPS[mark.slip])])
    if len(mark.wrong) == count:
        return _("✗ Not yet. Work it through again, and round only at the end.")
    weights = ", ".join(f"θ{subscript(place)}" for place in mark.wrong)
    return _("✗ Not yet. Look again at {weights}; the rest is right.").format(weights=weights)


def the_answer(exercise: Exercise) -> str:
    return _("The answer is {answer}.").format(answer=listed(exercise.answers()[""], 4))
