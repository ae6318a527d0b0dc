"""The weights document as a table for a terminal."""

import unicodedata
from collections.abc import Callable

from lrviz.core.model.comparison import describe_gap
from lrviz.core.numerals import counted
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.core.training.settings import OPTIONS
from lrviz.files.export.weights import Document


def report(document: Document, run: Run, step: Step) -> str:
    logistic, generative, counts = document["logistic"], document["gnb"], document["rows"]
    other = run.problem.generative
    names = {"x1": f"x1 ({document['features'][0]})", "x2": f"x2 ({document['features'][1]})"}

    def row(title: str, cell: Callable[[Document], str]) -> list[str]:
        return [title, cell(logistic), cell(generative)]

    def score_rows(prefix: str, part: Callable[[Document], Document]) -> list[list[str]]:
        return [
            ["", "", ""],
            row(f"{prefix}log-likelihood", lambda model: f"{part(model)['log_likelihood']:.7g}"),
            row(f"{prefix}log-loss", lambda model: f"{part(model)['log_loss']:.7g}"),
            row(f"{prefix}accuracy", lambda model: f"{part(model)['accuracy']:.2%}"),
            row(
                f"{prefix}TN FP / FN TP",
                lambda model: "{0[0]} {0[1]} / {1[0]} {1[1]}".format(*part(model)["confusion"]),
            ),
        ]

    rows = [["", "logistic", other.variant.title], row("intercept", lambda model: f"{model['intercept']:.7g}")]
    for place, term in enumerate(max(logistic["terms"], generative["terms"], key=len)):
        weights = (model["coef"][place : place + 1] for model in (logistic, generative))
        rows.append([names.get(term, term), *(f"{weight[0]:.7g}" if weight else "" for weight in weights)])
    rows += score_rows("", lambda model: model)
    if run.settings.l2:
        rows.append(["cost J, with the penalty", f"{logistic['cost']:.7g}", ""])
    if counts["held_out"]:
        rows += score_rows("held-out ", lambda model: model["holdout"])
    for prediction in document.get("predictions", ()):
        title = "P(positive) at {:.15g}, {:.15g}".format(*prediction["at"])
        rows.append([title, f"{prediction['logistic']:.6g}", f"{prediction['gnb']:.6g}"])

    held_out = f", {counts['held_out']:,} of them held out" if counts["held_out"] else ""
    classes = document["classes"]
    optimizer = OPTIONS["optimizer"].choices[run.settings.optimizer]
    partial = logistic["status"] == Status.SEPARABLE and run.solve().partial
    status = "separable (partial separation)" if partial else logistic["status"]
    lines = [
        f"{counted(counts['used'], 'point')}{held_out}. "
        f"Positive: {classes['positive']}. Negative: {classes['negative']}.",
        f"{optimizer}: {status} after {counted(step.index, 'step')}.",
        "",
        *_aligned(rows),
        "",
        describe_gap(step.logit, other.logit, other.gaussians, run.problem.train),
    ]
    return "\n".join(lines) + "\n"


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for title, *cells in rows:
        figures = "".join(cell.rjust(width + 3) for cell, width in zip(cells, widths[1:], strict=True))
        lines.append((title + " " * (widths[0] - _width(title)) + figures).rstrip())
    return lines


def _width(text: str) -> int:
    """Chinese characters take two cells of a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
