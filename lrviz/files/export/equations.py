"""A model written out as text, as LaTeX or as Python."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Frame, Logit, least_score, sigmoid

_MOST_FOR_SIX_DIGITS = 200  # the terms' total size up to which weights of six digits give a score to three decimals
_MOST_FOR_ALL_DIGITS = 1e5  # and up to which all their digits give it to ten


def _size_of_terms(logit: Logit) -> float:
    """The most that Σ |θⱼxⱼ| can be among the points, in the data's own units. Rounding error grows with it."""
    farthest = abs(logit.frame.centre) + logit.frame.scale
    return float(abs(logit.weights) @ logit.basis.expand(farthest[:, None])[:, 0])


def _score(logit: Logit, terms: Sequence[str], times: str, centring: str) -> tuple[str, list[str]]:
    """The polynomial with the digits that it needs. Where its terms would cancel, it is written in u, which is x
    about the data's centre, and each uⱼ is defined by the template `centring`."""
    size, frame = _size_of_terms(logit), logit.frame
    weights, definitions = logit.weights.tolist(), []
    if size > _MOST_FOR_ALL_DIGITS:
        weights, terms = logit.centred.tolist(), [term.replace("x", "u") for term in terms]
        for j, (centre, scale) in enumerate(zip(frame.centre.tolist(), frame.scale.tolist(), strict=True), start=1):
            definitions.append(centring.format(j=j, shift=f"{'+' if centre < 0 else '-'} {abs(centre)!r}", scale=scale))
    style = ".6g" if size <= _MOST_FOR_SIX_DIGITS else ".17g"
    text = f"{weights[0]:{style}}"
    for weight, term in zip(weights[1:], terms[1:], strict=True):
        text += f" {'-' if weight < 0 else '+'} {abs(weight):{style}}{times}{term}"
    return text, definitions


def as_text(logit: Logit) -> str:
    score, definitions = _score(logit, logit.basis.names, "*", "u{j} = (x{j} {shift}) / {scale!r}")
    return ", ".join([f"P(y = 1 | x) = 1 / (1 + exp(-({score})))", *definitions])


def as_latex(logit: Logit) -> str:
    score, definitions = _score(logit, logit.basis.latex, r"\,", r"u_{{{j}}} = \frac{{x_{{{j}}} {shift}}}{{{scale!r}}}")
    equation = rf"P(y = 1 \mid x) = \frac{{1}}{{1 + \exp\left(-\left({score}\right)\right)}}"
    latex = re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", r",\quad ".join([equation, *definitions]))
    return f"${latex}$"


def python_source(document: dict[str, Any]) -> str:
    """A module with a function for each model. Names appear only as `repr` literals, so they can't become code."""
    logistic, generative = document["logistic"], document["gnb"]
    arguments = ", ".join(f"x{place}" for place in range(1, len(document["features"]) + 1))
    threshold = float(logistic["settings"]["threshold"])
    return f'''"""Models exported by lrviz. Each function gives P(positive | {arguments}) for numbers or arrays."""

import math

FEATURES = {tuple(document["features"])!r}
NEGATIVE = {document["classes"]["negative"]!r}
POSITIVE = {document["classes"]["positive"]!r}
THRESHOLD = {threshold!r}  # a probability from here up predicts POSITIVE

# The weights in the data's own units, as lrviz shows them.
THETA = {_python_weights(logistic)}
GENERATIVE_THETA = {_python_weights(generative)}


def _sigmoid(z):
    """1 / (1 + exp(-z)), written so that no power overflows."""
    tail = math.e ** -abs(z)
    return tail ** (z < 0) / (1 + tail)  # tail over 1 + tail for a negative z, and otherwise 1 over it


def probability({arguments}):
    """Logistic regression, {logistic["status"]} at step {logistic["steps"]}."""
{_python_body(logistic, "THETA")}


def predict({arguments}):
    """True for POSITIVE. A probability that equals THRESHOLD but for the fit's last digits counts as reaching it."""
    return probability({arguments}) >= {float(sigmoid(least_score(threshold)))!r}


def generative_probability({arguments}):
    """The closed-form model ({generative["kind"]})."""
{_python_body(generative, "GENERATIVE_THETA")}
'''


def _python_weights(model: dict[str, Any]) -> str:
    rows = zip([model["intercept"], *model["coef"]], ["intercept", *model["terms"]], strict=True)
    return "\n".join(["(", *(f"    {weight!r},  # {term}" for weight, term in rows), ")"])


def _python_body(model: dict[str, Any], theta: str) -> str:
    """The sum over the weights called `theta` or, where its terms would cancel, the same sum about the centre."""
    centre, scale, weights = (model["centred"][key] for key in ("centre", "scale", "weights"))
    logit = Logit(np.array(weights), Frame(np.array(centre), np.array(scale)))
    if _size_of_terms(logit) <= _MOST_FOR_ALL_DIGITS:
        lines = _python_sum([f"{theta}[{term}]" for term in range(len(weights))], logit.basis, "x")
    else:  # the very operations of `Logit.score`, in its order, so that huge weights round alike
        lines = [f"# The same polynomial as {theta}'s, taken about the data's centre, where it keeps its digits."]
        lines += [f"u{j + 1} = (x{j + 1} - {centre[j]!r}) * (1 / {scale[j]!r})" for j in range(len(centre))]
        lines += _python_sum([repr(weight) for weight in weights], logit.basis, "u")
    return "\n".join(f"    {line}" for line in [*lines, "return _sigmoid(z)"])


def _python_sum(weights: Sequence[str], basis: Basis, letter: str) -> list[str]:
    """The lines that work out z. Powers are products, since Python's ** raises an error where it overflows."""
    terms = []
    for weight, powers in zip(weights, basis.exponents.tolist(), strict=True):
        factors = [f"{letter}{place}" for place, power in enumerate(powers, start=1) for _repeat in range(power)]
        terms.append(f"{weight} * ({' * '.join(factors)})" if len(factors) > 1 else " * ".join([weight, *factors]))
    if basis.is_linear:
        return [f"z = {' + '.join(terms)}"]
    return ["z = (", f"    {terms[0]}", *(f"    + {term}" for term in terms[1:]), ")"]
