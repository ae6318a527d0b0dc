"""A model written out as text, as LaTeX or as Python."""

import re
from collections.abc import Sequence
from typing import Any

from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Logit

_MOST_CANCELLING = 1e4  # terms may be so many times their sum, which costs 4 of the 16 digits


def _polynomial(weights: Sequence[float], terms: Sequence[str], style: str, times: str) -> str:
    text = f"{weights[0]:{style}}"
    for weight, term in zip(weights[1:], terms[1:], strict=True):
        text += f" {'-' if weight < 0 else '+'} {abs(weight):{style}}{times}{term}"
    return text


def _style(logit: Logit) -> str:
    """Six digits, or all of them where the terms cancel: far from the origin, or with high powers."""
    is_far = (abs(logit.frame.centre) > 10 * logit.frame.scale).any()
    return ".17g" if is_far or logit.basis.degree > 2 else ".6g"


def as_text(logit: Logit) -> str:
    score = _polynomial(logit.weights.tolist(), logit.basis.names, _style(logit), "*")
    return f"P(y = 1 | x) = 1 / (1 + exp(-({score})))"


def as_latex(logit: Logit) -> str:
    score = _polynomial(logit.weights.tolist(), logit.basis.latex, _style(logit), r"\,")
    score = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", score)
    return rf"P(y = 1 \mid x) = \frac{{1}}{{1 + \exp\left(-\left({score}\right)\right)}}"


def python_source(document: dict[str, Any]) -> str:
    """A module with a function for each model. Names appear only as `repr` literals, so they can't become code."""
    logistic, generative = document["logistic"], document["gnb"]
    arguments = ", ".join(f"x{place}" for place in range(1, len(document["features"]) + 1))
    return f'''"""Models exported by lrviz. Each function gives P(positive | {arguments}) for numbers or arrays."""

import math

FEATURES = {tuple(document["features"])!r}
NEGATIVE = {document["classes"]["negative"]!r}
POSITIVE = {document["classes"]["positive"]!r}
THRESHOLD = {float(logistic["settings"]["threshold"])!r}  # a probability from here up predicts POSITIVE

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


def generative_probability({arguments}):
    """The closed-form model ({generative["kind"]})."""
{_python_body(generative, "GENERATIVE_THETA")}
'''


def _python_weights(model: dict[str, Any]) -> str:
    rows = zip([model["intercept"], *model["coef"]], ["intercept", *model["terms"]], strict=True)
    return "\n".join(["(", *(f"    {weight!r},  # {term}" for weight, term in rows), ")"])


def _python_body(model: dict[str, Any], theta: str) -> str:
    """The sum over the weights called `theta` or, where its terms would cancel, the same sum about the centre."""
    centred = model["centred"]
    frame = list(zip(centred["centre"], centred["scale"], strict=True))
    basis = Basis.of_size(len(centred["weights"]), len(frame))
    if max(1 + abs(centre) / scale for centre, scale in frame) ** basis.degree < _MOST_CANCELLING:
        lines = _python_sum([f"{theta}[{term}]" for term in range(len(basis))], basis, "x")
    else:
        lines = [f"# The same polynomial as {theta}'s, taken about the data's centre, where it keeps its digits."]
        lines += [f"u{i} = (x{i} - {centre!r}) / {scale!r}" for i, (centre, scale) in enumerate(frame, start=1)]
        lines += _python_sum([repr(weight) for weight in centred["weights"]], basis, "u")
    return "\n".join(f"    {line}" for line in [*lines, "return _sigmoid(z)"])


def _python_sum(weights: Sequence[str], basis: Basis, letter: str) -> list[str]:
    """The lines that work out z. Powers are products, since Python's ** raises an error where it overflows."""
    terms = []
    for weight, powers in zip(weights, basis.exponents.tolist(), strict=True):
        factors = [f"{letter}{place}" for place, power in enumerate(powers, start=1) for _repeat in range(power)]
        terms.append(" * ".join([weight, *factors]))
    if basis.is_linear:
        return [f"z = {' + '.join(terms)}"]
    return ["z = (", f"    {terms[0]}", *(f"    + {term}" for term in terms[1:]), ")"]
