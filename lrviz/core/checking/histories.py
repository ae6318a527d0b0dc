"""Which rules explain a learner's steps."""

from itertools import groupby

import numpy as np

from lrviz.core.basics import Array, Indices, Mask, Progress
from lrviz.core.checking.conventions import MISTAKES, Convention
from lrviz.core.checking.printed import Printed
from lrviz.core.checking.rules import (
    ENOUGH_DIGITS,
    ERRORS,
    Match,
    Points,
    Rule,
    likeliest_rows,
    matches,
    predictions,
    rules,
)

_FIRST_STEPS = 3  # on which nearly every rule fails
_SAMPLES = 2000, 40_000  # points on which they fail too
_MOST_WORK = 20_000_000  # points times steps; of a longer history, the start and an even spread are checked
_MOST_FINDINGS = 5


def checked_steps(printed: Printed, points: int) -> Indices:
    updates, most = len(printed.rows) - 1, max(_MOST_WORK // points, 2 * _FIRST_STEPS)
    if updates <= most:
        return np.arange(updates)
    return np.union1d(np.arange(most // 2), np.linspace(0, updates - 1, most // 2).astype(np.intp))


class Search:
    def __init__(self, printed: Printed, conventions: list[Convention], progress: Progress) -> None:
        self._printed, self._conventions, self._progress = printed, conventions, progress
        self.steps = checked_steps(printed, len(conventions[0].labels))
        self._points: dict[tuple[Convention, int | None], Points] = {}
        self._is_along_a_point: dict[Convention, bool] = {}

    def fitting(self) -> list[Match]:
        """The rules that give every step, with the fewest findings first. Much longer ones are not tried."""
        candidates = sorted(
            (rule for each in self._conventions for rule in rules(each)), key=lambda rule: len(rule.findings)
        )
        found: list[Match] = []
        for count, group in groupby(candidates, key=lambda rule: len(rule.findings)):
            if count > min([_MOST_FINDINGS - 1, *(len(match.findings) + 1 for match in found)]):
                break
            for rule in group:
                self._progress(count / _MOST_FINDINGS)
                found += self._fit(rule, self.steps)
        found.sort(key=lambda match: (len(match.findings), -match.digits))
        # Enough mistakes together can imitate any steps that explode.
        return [match for match in found if len(match.findings & MISTAKES) <= len(found[0].findings & MISTAKES) + 1]

    def longest_right_start(self) -> Match | None:
        """The right rule that gives the most steps from the start."""
        best = None
        for rule in (rule for each in self._conventions for rule in rules(each) if not rule.findings & MISTAKES):
            good, bad = best.length if best else 0, len(self.steps) + 1
            while good + 1 < bad:  # twice as many each time, and then by halves
                self._progress(0.9)
                count = min(2 * good + 1, (good + bad) // 2)
                fitted = self._fit(rule, self.steps[:count], least_digits=0)
                right = [match for match in fitted if not match.findings & MISTAKES]
                good, bad = (count, bad) if right else (good, count)
                best = right[0] if right and right[0].digits >= ENOUGH_DIGITS else best
        return best

    def corrected(self, match: Match) -> tuple[Array, Mask]:
        """What the right rule makes of each checked row, at the same rate, and whether that is the learner's next."""
        convention, form = match.rule.convention, match.rule.form
        rule = Rule(convention, *ERRORS[0], "" if form in MISTAKES else form)
        directions, doubt = predictions(rule, self._points_of(convention), self._printed, self.steps)
        rows, rounding, rate = self._printed.rows, self._printed.rounding, abs(match.rate)
        right = rows[self.steps] + rate * (directions - match.l2 * convention.slopes * rows[self.steps])
        allowed = 3 * (rounding[self.steps] + rounding[self.steps + 1] + rate * doubt)
        return right, np.asarray((np.abs(right - rows[self.steps + 1]) <= allowed).all(axis=1))

    def _fit(self, rule: Rule, steps: Indices, least_digits: float = ENOUGH_DIGITS) -> list[Match]:
        """The simplest match only: a penalty that the steps don't need is none."""
        if rule.form == "stochastic" and not self._could_be_stochastic(rule.convention):
            return []
        samples = [most for most in _SAMPLES if most < len(rule.convention.labels) and rule.form != "stochastic"]
        trials = [(most, steps[:_FIRST_STEPS]) for most in (*samples, None)] + [(None, steps[:30]), (None, steps)]
        fitted, done = [], None
        for most, some in trials:
            if (most, len(some)) != done:
                done, points = (most, len(some)), self._points_of(rule.convention, most)
                fitted = list(matches(rule, points, self._printed, some))
                if not fitted:
                    break
        return [match for match in fitted[:1] if match.digits >= least_digits and match.l2 >= 0]

    def _could_be_stochastic(self, convention: Convention) -> bool:
        """Whether the first updates each lie along some point's x, whatever multiplies it."""
        if convention not in self._is_along_a_point:
            (rows, rounding, *_others), steps = self._printed, self.steps[:_FIRST_STEPS]
            points = self._points_of(convention)
            x = points.x.T[likeliest_rows(points, self._printed, steps)]
            moves, unit = (rows[steps + 1] - rows[steps])[:, None], (rounding[steps] + rounding[steps + 1])[:, None]
            across = moves - x * (np.vecdot(x, moves) / (np.vecdot(x, x) + 1e-300))[..., None]
            is_along = np.linalg.norm(across, axis=2) <= 20 * np.linalg.norm(unit, axis=2)
            self._is_along_a_point[convention] = bool(is_along.any(axis=1).all())
        return self._is_along_a_point[convention]

    def _points_of(self, convention: Convention, most: int | None = None) -> Points:
        if (convention, most) not in self._points:
            if most is None and len(convention.labels) > 100_000:  # a million points take 24 MB for each
                self._points = {key: points for key, points in self._points.items() if key[1]}
            self._points[convention, most] = Points.of(convention, most)
        return self._points[convention, most]
