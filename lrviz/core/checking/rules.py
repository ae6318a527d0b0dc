"""Every right and wrong update rule, as the direction in which it would move a learner's own weights.

Each step is predicted from the row before it, so errors don't build up. Least squares then gives the rate α, and the
penalty λ with it. A rule fits if what is left over is within the digits that were printed.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, blocks, sample_indices
from lrviz.core.checking.conventions import Convention
from lrviz.core.checking.printed import Printed
from lrviz.core.matrices import pseudo_inverse

ENOUGH_DIGITS = 3.0  # that a rule must predict, beyond those that fix α and λ, before it is believed
_LIKELIEST_ROWS = 24  # that are tried for a stochastic step


def _h(z: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(z / 2)


# What multiplies a point's x, from its label y and its score z, with the mistake's name.
Error = Callable[[Array, Array], Array]
ERRORS: list[tuple[str, Error]] = [
    ("", lambda y, z: y - _h(z)),
    ("sigmoid-sign", lambda y, z: y - _h(-z)),
    ("no-sigmoid", lambda y, z: y - z),
    ("rounded-sigmoid", lambda y, z: y - (z > 0)),
    ("extra-slope", lambda y, z: (y - (h := _h(z))) * h * (1 - h)),
    ("labels", lambda y, z: 2 * y - 1 - _h(z)),
    ("labels", lambda y, z: y + 1 - _h(z)),
]


class Rule(NamedTuple):
    convention: Convention
    mistake: str
    error: Error
    form: str = ""  # "stochastic", "newton", "one-at-a-time", "stale-weights", "broadcast", or "" for the plain sum

    @property
    def findings(self) -> frozenset[str]:
        return self.convention.findings | {self.mistake, self.form} - {""}


class Match(NamedTuple):
    """A rule with the α and λ that suit the steps best."""

    rule: Rule
    findings: frozenset[str]
    rate: float  # for the summed gradient; negative if the steps go downhill
    l2: float
    length: int  # how many steps it gives
    digits: float  # how many it got right beyond those that it was fitted with


class Points(NamedTuple):
    """Those that a rule is worked out on: all, or a sample that rules most rules out sooner."""

    x: Array
    y: Array
    share: float = 1.0

    @classmethod
    def of(cls, convention: Convention, most: int | None = None) -> "Points":
        count = len(convention.labels)
        rows = slice(None) if most is None or most >= count else sample_indices(count, most)
        return cls(convention.terms(rows), convention.labels[rows], len(convention.labels[rows]) / count)


def rules(convention: Convention) -> Iterator[Rule]:
    for mistake, error in ERRORS:
        for form in ("", "stochastic", "one-at-a-time", "stale-weights", "broadcast"):
            yield Rule(convention, mistake, error, form)
    yield Rule(convention, *ERRORS[0], "newton")


def matches(rule: Rule, points: Points, printed: Printed, steps: Indices) -> Iterator[Match]:
    """The rule on the updates that leave these rows: where it fits without a penalty, and then with each kind."""
    with np.errstate(all="ignore"):
        directions, doubt = predictions(rule, points, printed, steps)
    if not (np.isfinite(directions).all() and np.isfinite(doubt).all()):
        return
    penalties = {"": 0 * rule.convention.slopes}
    if rule.form not in ("stochastic", "newton"):
        penalties |= {"l2": rule.convention.slopes, "l2 penalised-intercept": 1 + 0 * rule.convention.slopes}
    for names, penalised in penalties.items():
        if not (match := _best_rate(rule, printed, steps, directions, doubt, penalised)):
            continue
        findings = rule.findings | set(names.split()) | ({"wrong-sign"} if match.rate < 0 else set())
        if "penalised-intercept" in findings and abs(abs(match.rate) * match.l2 - 1) < 0.01:  # nothing of θ is kept
            match, findings = match._replace(l2=0.0), findings - set(names.split()) | {"overwritten"}
        # Any two of these three are the third by another name.
        is_renamed = len(findings & {"wrong-sign", "sigmoid-sign", "other-class"}) > 1
        if not (is_renamed and rule.mistake in ("", "sigmoid-sign")):
            yield match._replace(findings=findings)


def predictions(rule: Rule, points: Points, printed: Printed, steps: Indices) -> tuple[Array, Array]:
    """What α multiplies in each update, and how far the rounding of the rows leaves that in doubt."""
    if rule.form == "stochastic":
        return _one_point_at_a_time(rule, points, printed, steps)
    if rule.form == "stale-weights":  # every step is the first
        directions, doubt = _summed(rule, points, printed, np.array([0]))
        return directions.repeat(len(steps), axis=0), doubt.repeat(len(steps), axis=0)
    size = max(200_000 // points.x.size, 1)  # steps at a time, which stay in the processor's cache
    parts = [_summed(rule, points, printed, steps[block]) for block in blocks(len(steps), size)]
    return np.vstack([directions for directions, _doubt in parts]), np.vstack([doubt for _directions, doubt in parts])


def _summed(rule: Rule, points: Points, printed: Printed, steps: Indices) -> tuple[Array, Array]:
    x, y, share = points
    theta, rounding = printed.rows[steps], printed.rounding[steps]
    if rule.form == "newton":
        jumps = np.array(
            [
                [_newton(x, y, row + nudge) for nudge in [0, *np.diag(each)]]
                for row, each in zip(theta, rounding, strict=True)
            ]
        )
        return jumps[:, 0], 2 * np.abs(jumps[:, 1:] - jumps[:, :1]).sum(axis=1) + (share < 1) * (
            1 + np.abs(jumps[:, 0])
        )
    z, blur = (theta @ x)[:, None], (rounding @ np.abs(x))[:, None]
    if rule.form == "one-at-a-time":  # weight j sees the new values of those before it
        moves = (printed.rows[steps + 1] - theta)[:, :, None] * x
        z, blur = z + np.cumsum(moves, axis=1) - moves, blur + (printed.rounding[steps + 1] @ np.abs(x))[:, None]
    errors, spread = rule.error(y, z), np.abs(rule.error(y, z + blur) - rule.error(y, z - blur))
    if rule.form == "broadcast":  # every error meets every point's x
        x = np.broadcast_to(rule.convention.totals, x.shape)
    doubt = np.vecdot(spread + 1e-6 * np.abs(errors), np.abs(x))
    if share < 1:  # six standard errors
        doubt += 6 * np.sqrt(np.vecdot(errors**2, x**2))
    return np.vecdot(errors, x) / share, doubt / share


def _newton(x: Array, y: Array, theta: Array) -> Array:
    h = _h(theta @ x)
    curvature = (x * (h * (1 - h))) @ x.T
    return pseudo_inverse(curvature) @ (x @ (y - h)) if np.isfinite(curvature).all() else theta * np.nan


def likeliest_rows(points: Points, printed: Printed, steps: Indices) -> Indices:
    """For each update, the points whose x is most nearly along it."""
    units = points.x / np.maximum(np.linalg.norm(points.x, axis=0), 1e-300)
    count = min(_LIKELIEST_ROWS, units.shape[1])
    moves = printed.rows[steps + 1] - printed.rows[steps]
    return np.array([np.argpartition(-np.abs(move @ units), count - 1)[:count] for move in moves])


def _one_point_at_a_time(rule: Rule, points: Points, printed: Printed, steps: Indices) -> tuple[Array, Array]:
    """In any order, so each update takes the point that explains it best at one rate for all."""
    in_order = (steps % len(points.y))[:, None]
    rows = np.hstack([in_order, likeliest_rows(points, printed, steps)])
    x, y = points.x.T[rows], points.y[rows]
    theta, rounding = printed.rows[steps, None], printed.rounding[steps, None]
    z, blur = np.vecdot(x, theta), np.vecdot(np.abs(x), rounding)
    directions = rule.error(y, z)[..., None] * x
    doubt = np.abs(rule.error(y, z + blur) - rule.error(y, z - blur))[..., None] * np.abs(x)
    moves, unit = printed.rows[steps + 1, None] - theta, rounding + printed.rounding[steps + 1, None]
    longest = int(np.abs(moves / unit).max(axis=(1, 2)).argmax())
    rates = np.vecdot(directions[longest], moves[longest]) / (
        np.vecdot(directions[longest], directions[longest]) + 1e-300
    )
    misses = np.array([np.abs((moves - rate * directions) / (unit + abs(rate) * doubt)).max(axis=2) for rate in rates])
    best = np.minimum(misses.min(axis=2), 1e6).sum(axis=1).argmin()
    chosen = np.arange(len(steps)), misses[best].argmin(axis=1)
    # A move that is lost in the digits has no direction, and any well-placed point explains it.
    is_still = (np.abs(moves) <= 10 * unit).all(axis=2)
    return np.where(is_still, moves[:, 0] / (rates[best] or 1), directions[chosen]), doubt[chosen]


def _best_rate(
    rule: Rule, printed: Printed, steps: Indices, directions: Array, doubt: Array, penalised: Array
) -> Match | None:
    theta, moves = printed.rows[steps], printed.rows[steps + 1] - printed.rows[steps]
    causes = np.stack([directions, -theta * penalised], axis=-1)[..., : 2 if penalised.any() else 1]
    unit = printed.rounding[steps] + printed.rounding[steps + 1] + 1e-300
    with np.errstate(all="ignore"):
        rate = np.abs(moves).sum() / (np.abs(directions).sum() + 1e-300)
        for _round in range(2):  # what is allowed depends on the rate
            allowed = unit + abs(rate) * doubt
            weighted = _finite(causes / allowed[..., None]).reshape(-1, causes.shape[-1])
            lengths = np.abs(weighted).max(axis=0) + 1e-300
            found = np.linalg.lstsq(weighted / lengths, _finite(moves / allowed).ravel())[0] / lengths
            rate = float(found[0])
        if not (np.abs(moves - causes @ found) <= 2 * allowed).all():
            return None
        digits = np.log10(np.maximum(np.abs(moves) / (4 * allowed), 1))
    if rule.form == "stochastic":  # choosing among the points explains some digits by itself
        digits = np.maximum(digits.sum(axis=1) - np.log10(len(rule.convention.labels)), 0) * (1 - 1 / moves.shape[1])
        evidence = digits.sum() - digits.max() / moves.shape[1]
    else:
        evidence = np.sort(digits, axis=None)[: digits.size - len(found)].sum()
    l2 = float(found[1] / rate) if len(found) > 1 and rate else 0.0
    return Match(rule, frozenset(), rate, abs(l2) if rate < 0 else l2, len(steps), float(evidence))


def _finite(values: Array) -> Array:
    return np.asarray(np.fmax(np.fmin(values, 1e100), -1e100))
