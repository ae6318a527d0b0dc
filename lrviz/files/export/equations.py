"""A model written out as text, as LaTeX or as Python."""

import re
from collections.abc import Sequence
from typing import Any

from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Logit


def _polynomial(weights: Sequence[float], terms: Sequence[str], style: str, times: str) -> str:
    text = f"{weights[0]:{style}}"
    for weight, term in zip(weights[1:], terms[1:], strict=True):
        text += f" {'-' if weight < 0 else '+'} {abs(weight):{style}}{times}{term}"
    return text


def _style(logit: Logit) -> str:
    """Six digits, or all of them where the data is so far from the origin that the terms cancel."""
    return ".17g" if (abs(logit.frame.centre) > 10 * logit.frame.scale).any() else ".6g"


def as_text(logit: Logit) -> str:
    score = _polynomial(logit.weights.tolist(), logit.basis.names, _style(logit), "*")
    return f"P(y = 1 | x) = 1 / (1 + exp(-({score})))"


def as_latex(logit: Logit) -> str:
    score = _polynomial(logit.weights.tolist(), logit.basis.latex, _style(logit), r"\,")
    score = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", score)
    return rf"P(y = 1 \mid x) = \frac{{1}}{{1 + \exp\left(-\left({score}\right)\right)}}"


def _python_terms(basis: Basis) -> list[str]:
    """Products such as u1 * u1, since Python's ** raises an error where it overflows."""
    terms = []
    for powers in basis.exponents.tolist():
        factors = [f"u{place}" for place, power in enumerate(powers, start=1) for _repeat in range(power)]
        terms.append(" * ".join(factors) or "1")
    return terms


def python_source(document: dict[str, Any]) -> str:
    """A module with a function for each model. Names appear only as `repr` literals, so they can't become code."""
    logistic, generative = document["logistic"], document["gnb"]
    source = f'''"""Models exported by lrviz. Each function gives P(positive | x1, x2)."""

import math

FEATURES = {tuple(document["features"])!r}
NEGATIVE = {document["classes"]["negative"]!r}
POSITIVE = {document["classes"]["positive"]!r}


def _sigmoid(z):
    tail = math.exp(-abs(z))
    return (1 if z >= 0 else tail) / (1 + tail)
'''
    functions = (
        ("probability", f"Logistic regression, {logistic['status']} at step {logistic['steps']}.", logistic),
        ("generative_probability", f"The closed-form model ({generative['kind']}).", generative),
    )
    for name, summary, model in functions:
        centred = model["centred"]
        shifts = "".join(
            f"    u{place} = (x{place} - {centre!r}) / {scale!r}\n"
            for place, centre, scale in zip((1, 2), centred["centre"], centred["scale"], strict=True)
        )
        basis = Basis.of_size(len(centred["weights"]))
        score = _polynomial(centred["weights"], _python_terms(basis), "", " * ")
        source += f'\n\ndef {name}(x1, x2):\n    """{summary}"""\n{shifts}    return _sigmoid({score})\n'
    return source
