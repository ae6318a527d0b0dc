"""The quantities that a question can ask for, the slips that learners make in working them out, and the marking."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, InputError, Mask
from lrviz.core.checking.rules import ERRORS
from lrviz.core.model.gaussians import Gaussians, fit_gnb
from lrviz.core.model.logit import Frame, Logit, sigmoid
from lrviz.core.numerals import parse_number, plain
from lrviz.core.training.optimizers import Step
from lrviz.i18n import _, ngettext

QUANTITIES = ("step", "gradient", "probability", "gnb", "posterior")
_USUAL_RATE = 0.1
_TYPED = re.compile(r"(?<![^\W_])([-+]?\d*\.?(\d*)(?<=[\d.])(?:e([-+]?\d+))?(%?))(?: */ *(\d*\.?\d+))?", re.IGNORECASE)


class Question(NamedTuple):
    asks: str  # one of `QUANTITIES`, or "goal"
    goal: float = 0.0  # the ℓ to get above
    is_practice: bool = False  # so another like it can follow


class Mark(NamedTuple):
    is_right: bool
    slip: str = ""  # the name of the one that gives the typed numbers, if any does
    wrong: tuple[int, ...] = ()  # the places of those that differ


class Exercise(NamedTuple):
    """A quantity of the run at `step`, worked out the textbook's way: on raw features, with the summed gradient."""

    asks: str
    step: Step
    at: Array  # the point whose probability is asked for

    @property
    def rate(self) -> float:
        settings = self.step.problem.settings
        return settings.learning_rate if settings.learning_rate and settings.raw and settings.sum else _USUAL_RATE

    def answers(self) -> dict[str, Array]:
        """The right answer under "", and then what each slip gives."""
        if self.asks == "probability":
            z = np.atleast_1d(self.step.logit.score(self.at))
            return {"": sigmoid(z), "sigmoid-sign": sigmoid(-z), "no-sigmoid": z}
        if self.asks in ("step", "gradient"):
            gradients = self._gradients()
            if self.asks == "gradient":
                return gradients
            steps = {slip: self.step.logit.weights + self.rate * each for slip, each in gradients.items()}
            return steps | {"gradient": gradients[""]}
        models = self._generative_models()
        if self.asks == "gnb":
            return {slip: logit.weights for slip, logit in models.items()}
        log_odds = {slip: np.atleast_1d(logit.score(self.at)) for slip, logit in models.items()}
        return {slip: sigmoid(z) for slip, z in log_odds.items()} | {"log-odds": log_odds[""]}

    def _gradients(self) -> dict[str, Array]:
        train, logit = self.step.problem.train, self.step.logit
        x, y, z = logit.basis.expand(train.columns), train.labels.astype(float), logit.score(train.points)
        sums = {slip: x @ error(y, z) for slip, error in ERRORS[:-1]}
        return {"": sums[""], "wrong-sign": -sums[""], "mean": sums[""] / len(train)} | sums

    def _generative_models(self) -> dict[str, Logit]:
        problem, fit = self.step.problem, self.step.problem.generative
        settings, classes = problem.settings, fit.gaussians

        def with_variances(covariances: Array) -> Logit:
            bells = Gaussians(classes.prior, classes.means, covariances)
            return Logit(bells.log_odds(), Frame.plain(fit.logit.features))

        return {
            "": fit.logit,
            "other-class": replace(fit.logit, centred=-fit.logit.centred),
            "no-prior": fit.with_prior(0.5).logit,
            "divisor": fit_gnb(problem.train, fit.kind, settings.prior, not settings.unbiased).logit,
            "divisor, again": with_variances(classes.covariances * len(problem.train) / (len(problem.train) - 1)),
            "deviation": with_variances(classes.deviations[..., None] * np.eye(fit.logit.features)),
        }

    def mark(self, typed: str) -> Mark:
        """To the digits that were typed, if those are enough to tell."""
        answers, (values, rounding) = self.answers(), _typed_numbers(typed)
        if len(values) != len(answers[""]):
            count = len(answers[""])
            raise InputError(
                ngettext("Type {count} number.", "Type {count} numbers, θ₀ first.", count).format(count=count)
            )

        def differs(answer: Array, digits_suffice: bool = False) -> Mask:
            allowed = rounding if digits_suffice else np.minimum(rounding, np.maximum(0.05 * np.abs(answer), 0.005))
            return np.abs(values - answer) > allowed * (1 + 1e-9) + 1e-12

        for slip, answer in answers.items():
            if len(answer) == len(values) and not differs(answer).any():
                return Mark(not slip, slip.partition(",")[0])
        if not differs(answers[""], digits_suffice=True).any():
            return Mark(False, "digits")
        if len(values) > 1 and not np.roll(np.abs(values - np.roll(answers[""], -1)) > rounding, 1).any():
            return Mark(False, "order")
        return Mark(False, wrong=tuple(np.flatnonzero(differs(answers[""])).tolist()))


def _typed_numbers(text: str) -> tuple[Array, Array]:
    """Decimals, percentages or fractions, with half a unit of each one's last digit."""
    text = plain(text).replace("。", ".")
    if ";" in text or re.fullmatch(r"-?0,\d+", text):  # decimal commas
        text = text.replace(",", ".")
    values, rounding = [], []
    for number, decimals, power, percent, divisor in _TYPED.findall(text):
        if not re.search(r"\d", number) or (divisor and not float(divisor)):
            raise InputError(_("“{text}” is not a number.").format(text=text))
        values.append(parse_number(number) / float(divisor or 1))
        unit = 10.0 ** min(int(power or 0) - len(decimals) - 2 * len(percent), 50)
        rounding.append(5e-4 if divisor else unit / 2)
    return np.array(values), np.array(rounding)
