"""The verdict on a learner's weights. The window, the command line and Python all come here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.basics import Array, InputError, Progress, no_progress
from lrviz.core.checking import answers, wording
from lrviz.core.checking.conventions import MISTAKES, Convention, conventions
from lrviz.core.checking.histories import Search
from lrviz.core.checking.printed import Printed, read_printed
from lrviz.core.checking.rules import Match
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number
from lrviz.core.training.optimum import Status, maximise
from lrviz.core.training.problem import Problem, resolve
from lrviz.core.training.run import Track
from lrviz.core.training.settings import Settings
from lrviz.i18n import _, ngettext, paragraph

_MOST_DRAWN = 5_000_000  # points times steps whose ℓ is worked out for a curve


@dataclass(frozen=True, eq=False)
class Check:
    """`verdict` is "right", "mistaken" or "unexplained", and `findings` are keys of `wording.FINDINGS`."""

    verdict: str
    findings: tuple[str, ...]
    message: str
    printed: Printed
    convention: Convention  # in which their weights are read
    learning_rate: float | None = None  # for the mean gradient
    l2: float = 0.0
    first_wrong_step: int | None = None  # the first row is step 0
    right_rows: Array | None = None  # what the right rule makes of the row before each; NaN where unknown

    def __repr__(self) -> str:
        return f"<Check, {self.verdict}: {self.message}>"

    def as_dict(self) -> dict[str, Any]:
        names = "verdict", "findings", "learning_rate", "l2", "first_wrong_step", "message"
        return {name: getattr(self, name) for name in names} | {"findings": list(self.findings)}

    @cached_property
    def steps(self) -> Array:
        """The step of lrviz's own run that each row stands beside."""
        return (self.printed.steps - self.printed.steps[0]).astype(float)

    def row_at(self, step: float) -> int:
        return int(np.searchsorted(self.steps, step, "right")) - 1

    def logit_at(self, step: float) -> Logit:
        return self.convention.logit(self.printed.rows[self.row_at(step)])

    @cached_property
    def track(self) -> Track:
        """Their steps, or an even choice of them, with the height of each under the settings' penalty."""
        objective, count = self.convention.problem.objective, len(self.steps)
        most = min(max(_MOST_DRAWN // objective.count, 12), 600)
        rows = np.unique(np.geomspace(1, count, most).round().astype(int) - 1) if count > most else np.arange(count)
        logits = self.convention.logit(self.printed.rows[rows])
        return Track(self.steps[rows], np.array([float(objective.at(theta).value) for theta in logits.centred]), logits)

    def as_settings(self) -> dict[str, Any]:
        """Those with which lrviz follows their conventions, without their mistakes."""
        is_raw = {"standardised", "min-max"}.isdisjoint(self.findings)
        changes: dict[str, Any] = {"raw": is_raw, "l2": self.l2}
        if len(self.steps) > 1:
            optimizer = next((name for name in ("newton", "stochastic") if name in self.findings), "gradient")
            rate = None if "min-max" in self.findings else self.learning_rate  # lrviz has no such scaling
            changes |= {"optimizer": optimizer, "learning_rate": rate, "sum": False, "start": self.logit_at(0)}
            changes["steps"] = min(int(self.steps[-1]), 10_000_000)
            changes |= {"batch_size": 1, "in_order": True} if optimizer == "stochastic" else {}
        return changes


def check_weights(
    data: Dataset,
    weights: str | ArrayLike,
    settings: Settings | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Check:
    """One set of weights is an answer and several are steps, as printed text or as numbers.

    Settings with a learning rate say which run was intended, so that any step of it can be checked by replaying it.
    """
    problem = Problem(data, resolve(settings, options))
    printed = read_printed(as_text(weights), len(problem.basis))
    return _Checker(problem, printed, progress).check()


def as_text(weights: str | ArrayLike) -> str:
    """Numbers are read as printed too, since their digits tell how they were rounded."""
    if isinstance(weights, str):
        return weights
    try:
        rows = np.atleast_2d(np.asarray(weights, dtype=float))
    except (TypeError, ValueError) as error:
        raise InputError(_("The weights must be numbers: one set, or a list of sets of equal length.")) from error
    return "\n".join(map(str, (row.ravel().tolist() for row in rows)))


class _Checker:
    def __init__(self, problem: Problem, printed: Printed, progress: Progress) -> None:
        self._problem, self._printed, self._progress = problem, printed, progress
        self._conventions = conventions(problem, printed.rows.shape[1])
        self._search = Search(printed, self._conventions, progress)
        self._moves = bool((printed.rows != printed.rows[0]).any())  # or else every rule would fit
        self._has_every_step = self._moves and bool((np.diff(printed.steps) == 1).all())

    def check(self) -> Check:
        if self._has_every_step and (fitting := self._search.fitting()):
            return self._of_steps(fitting)
        replay = self._replay()
        if replay and replay.fits:
            settings = self._problem.settings
            findings = replay.convention.findings | ({"l2"} if settings.l2 else set())
            rate = (settings.learning_rate or 0) * (len(self._problem.train) if settings.sum else 1)
            opening = _("Right: these are the weights of the run that the settings describe.")
            check = self._verdict(replay.convention, findings, [opening], rate or None, settings.l2)
            return replace(check, right_rows=replay.right)
        rows, rounding = self._printed.rows, self._printed.rounding
        found = answers.explanations(rows[-1], rounding[-1], self._conventions, self._progress)
        if len(rows) > 1:  # steps of another method may still end well, but any step is some penalty's optimum
            found = [
                each for each in found if not each.findings & MISTAKES and each.l2 in (0, 1, self._problem.settings.l2)
            ]
        if found:
            return self._of_answer(found[0])
        return self._unexplained(replay)

    def _verdict(
        self, convention: Convention, findings: Iterable[str], sentences: list[str], rate: float | None, l2: float
    ) -> Check:
        """The mistakes come before the `sentences`, and the conventions after the first of them."""
        found = wording.in_order(set(findings))
        mistakes, habits = (wording.about(found, l2, mistakes) for mistakes in (True, False))
        message = paragraph([*mistakes, *sentences[:1], *habits, *sentences[1:]])
        return Check("mistaken" if mistakes else "right", found, message, self._printed, convention, rate, l2)

    def _of_steps(self, fitting: list[Match]) -> Check:
        best, count = fitting[0], len(self._problem.train)
        findings, doubts = best.findings, []
        rivals = [match.findings for match in fitting if not match.findings >= best.findings]
        if best.findings & MISTAKES:
            findings = findings.intersection(*rivals)
            if not findings & MISTAKES:
                rival = min(rivals, key=lambda rival: len(rival & best.findings & MISTAKES))
                return self._in_doubt(best, rival)
        elif others := rivals or [match.findings for match in fitting if match.findings & MISTAKES]:
            if len(others[0]) == len(best.findings) and others[0] & MISTAKES:
                return self._in_doubt(best, others[0])
            doubts = [wording.cannot_tell(findings, others[0])]
        is_stochastic, rate = best.rule.form == "stochastic", _rounded(abs(best.rate))
        rates = (
            []
            if best.rule.form == "newton" and abs(rate - 1) < 0.01
            else [wording.rates(rate, count, is_stochastic or best.rule.form == "newton")]
        )
        right, agrees = self._search.corrected(best)
        wrong = None
        if "no-intercept" in findings:
            wrong, opening = 0, ""
        elif findings & MISTAKES:
            place = int(np.argmin(agrees))
            wrong = int(self._search.steps[place]) + 1
            opening = wording.difference(int(self._printed.steps[wrong]), self._printed.rows[wrong], right[place])
        elif not best.rule.form and (wrong := self._first_fall(best)):
            findings |= {"rate-too-large"}
            opening = self._advice_on_the_rate(best, wrong)
        else:
            opening = ngettext(
                "Right: your {count:,} step follows the rule.",
                "Right: all {count:,} steps follow the rule.",
                len(right),
            ).format(count=len(right))
        mean_rate = None if best.rule.form == "newton" else rate if is_stochastic else _rounded(abs(best.rate) * count)
        check = self._verdict(
            best.rule.convention,
            findings,
            [opening, *rates, *doubts],
            mean_rate,
            _rounded(best.l2) if "l2" in findings else 0.0,
        )
        return replace(check, first_wrong_step=wrong, right_rows=self._beside_the_rows(right))

    def _in_doubt(self, best: Match, rival: frozenset[str]) -> Check:
        return Check("unexplained", (), wording.cannot_tell(best.findings, rival), self._printed, best.rule.convention)

    def _beside_the_rows(self, right: Array) -> Array:
        rows = np.full_like(self._printed.rows, np.nan)
        rows[self._search.steps[: len(right)] + 1] = right
        return rows

    def _first_fall(self, match: Match) -> int | None:
        """The first step that lowers what is climbed, by more than rounding could."""
        convention, objective = match.rule.convention, self._problem.objective
        steps = self._search.steps[:200]
        steps = steps[steps == np.arange(len(steps))]
        rows, rounding = self._printed.rows[: len(steps) + 1], self._printed.rounding[: len(steps) + 1]
        ells = np.array([objective.at(theta).log_likelihood for theta in convention.logit(rows).centred])
        heights = ells - match.l2 / 2 * (rows**2 @ convention.slopes)
        gradients = np.abs(np.diff(rows, axis=0)) + 2 * rounding[1:]
        blur = 4 * np.vecdot(gradients / match.rate, rounding[1:] + rounding[:-1]) - 1e-9 * heights[1:]
        falls = np.flatnonzero(np.diff(heights) < -blur)
        return int(falls[0]) + 1 if len(falls) else None

    def _advice_on_the_rate(self, match: Match, fall: int) -> str:
        to_frame = match.rule.convention.to_frame
        safe = 1 / (np.linalg.eigvalsh(to_frame @ self._problem.objective.gram @ to_frame.T)[-1] / 4 + match.l2)
        sentence = _(
            "It first falls at step {step:,}; divide your rate by {factor:,.0f} or more, or standardise the features."
        )
        if match.findings & {"standardised", "min-max"}:
            sentence = _("It first falls at step {step:,}; divide your rate by {factor:,.0f} or more.")
        return sentence.format(step=int(self._printed.steps[fall]), factor=max(np.ceil(match.rate / safe / 2), 2))

    def _of_answer(self, answer: answers.Answer) -> Check:
        sentences = [_("Right: these are the weights that maximise the likelihood.")]
        if answer.generative:
            sentence = _("Right: these are the weights of the generative model “{model}”, not logistic regression's.")
            sentences = [sentence.format(model=_(VARIANTS[answer.generative].title))]
        elif answer.findings & MISTAKES:
            sentences = [_("Apart from that, these weights are the optimum.")]
        elif answer.l2:
            sentences = [_("Right: these weights are the optimum with a penalty.")]
        if answer.l2 == 1 and self._problem.settings.l2 != 1:
            sentences.append(_("That is scikit-learn's default, C = 1; LogisticRegression(C=np.inf) has no penalty."))
        if len(self._printed.rows) > 1:
            sentences.append(
                _("Only the last weights were checked; the steps before them match no rule that lrviz knows.")
            )
        return self._verdict(answer.convention, answer.findings, sentences, None, answer.l2)

    def _replay(self) -> answers.Replay | None:
        settings, steps = self._problem.settings, self._printed.steps
        if settings.learning_rate is None or "no-intercept" in self._conventions[0].findings:
            return None
        has_limit = settings.steps != Settings().steps
        if len(steps) == 1:
            steps = steps if steps[0] else np.array([settings.steps])
        elif (
            self._has_every_step
            and has_limit
            and settings.steps > len(steps)
            and settings.steps % (len(steps) - 1) == 0
        ):
            steps = np.arange(len(steps)) * (settings.steps // (len(steps) - 1))  # unnumbered, but evenly spread
        if steps[-1] > 10_000_000 - 1 or (len(steps) == 1 and not has_limit and not self._printed.steps[0]):
            return None
        return answers.replayed(self._printed, steps, self._conventions, self._progress)

    def _unexplained(self, replay: answers.Replay | None) -> Check:
        printed, convention, wrong, right = self._printed, self._conventions[0], None, None
        start = self._search.longest_right_start() if self._has_every_step else None
        if start:
            convention, wrong = start.rule.convention, int(self._search.steps[start.length - 1]) + 2
            wrong = min(wrong, len(printed.rows) - 1)
            predicted = self._search.corrected(start)[0]
            right = self._beside_the_rows(predicted)
            sentence = _("Your steps are right up to step {step:,}, and then follow no rule that lrviz knows.")
            sentences = [sentence.format(step=int(printed.steps[wrong - 1]))]
            if np.isfinite(right[wrong]).all():
                sentences.append(wording.difference(int(printed.steps[wrong]), printed.rows[wrong], right[wrong]))
        elif replay:
            convention, wrong = replay.convention, len(replay.right) - 1
            step = int(printed.steps[wrong]) or self._problem.settings.steps * (len(printed.rows) == 1)
            sentences = [
                _("These are not the weights of the run that the settings describe."),
                wording.difference(step, printed.rows[wrong], replay.right[-1]),
            ]
        elif len(printed.rows) > 1 and not self._moves:
            sentences = [_("Your weights never change. Assign the update to them, and keep a copy of each step's.")]
        else:
            sentences = [_("These weights are not the optimum, under any convention that lrviz knows.")]
            if len(printed.rows) > 1:
                sentences = [_("No rule that lrviz knows gives these steps, as far as their digits can tell.")]
            convention = self._kindest_reading()
            if reading := convention.findings - MISTAKES:
                sentence = _("They are read with “{reading}”, which suits them best.")
                sentences.append(sentence.format(reading=wording.rule_name(reading)))
        sentences += [self._distance_from_the_best(convention), self._what_to_print(start is not None)]
        first_wrong = wrong if len(printed.rows) > 1 else None
        return Check("unexplained", (), paragraph(sentences), printed, convention, None, 0.0, first_wrong, right)

    def _last_ell(self, convention: Convention) -> float:
        return float(self._problem.objective.at(convention.logit(self._printed.rows[-1]).centred).log_likelihood)

    def _kindest_reading(self) -> Convention:
        """The plainest, unless that is worse than tossing a coin and another is better."""
        plainest, coin = self._conventions[0], -np.log(2) * len(self._problem.train)
        kindest = max((each for each in self._conventions if each.sign > 0), key=self._last_ell)
        return kindest if self._last_ell(plainest) < coin < self._last_ell(kindest) else plainest

    def _distance_from_the_best(self, convention: Convention) -> str:
        optimum = maximise(self._problem.objective, self._problem.frame, self._progress)
        ell = self._last_ell(convention)
        if optimum.status is Status.SEPARABLE:
            sentence = _(
                "Your last weights give ℓ = {ell}; these classes can be separated, so no weights are the best."
            )
        else:
            sentence = _("Your last weights give ℓ = {ell}, which is {gap} below the best, {best}.")
        best = optimum.log_likelihood
        return sentence.format(ell=number(ell, 5), gap=number(max(best - ell, 0), 3), best=number(best, 5))

    def _what_to_print(self, was_right_at_first: bool) -> str:
        if was_right_at_first:
            return _("Look at what changes in your loop at that step, such as the rate or the points.")
        if self._has_every_step:
            return _(
                "Check that your program reads these same points, and print its first ten steps with eight digits."
            )
        return _(
            "To tell more, print the weights at the start and after each of the first ten steps, with eight digits."
        )


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")
