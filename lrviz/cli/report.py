"""The weights document as a table for a terminal."""

from lrviz.cli.streams import terminal_width
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.core.training.settings import OPTIONS
from lrviz.explain.comparisons import describe_gap
from lrviz.files.export.weights import Document
from lrviz.i18n import _, ngettext

Row = list[str]


def report(document: Document, run: Run, step: Step) -> str:
    other = run.problem.generative
    rows = [["", _("logistic"), _(other.variant.title)], *_weight_rows(document), *_result_rows(document, run)]
    lines = [
        " ".join([_points(document["rows"]), _classes(document["classes"])]),
        _ending(run, step),
        "",
        *_aligned(rows),
        "",
        describe_gap(step.logit, other.logit, other.gaussians, run.problem.train),
    ]
    return "\n".join(lines) + "\n"


def _points(rows: Document) -> str:
    count, held_out = rows["used"], rows["held_out"]
    if held_out:
        return ngettext(
            "{count:,} point, {held_out:,} of them held out.", "{count:,} points, {held_out:,} of them held out.", count
        ).format(count=count, held_out=held_out)
    return ngettext("{count:,} point.", "{count:,} points.", count).format(count=count)


def _classes(classes: Document) -> str:
    return _("Positive: {positive}. Negative: {negative}.").format(
        positive=classes["positive"], negative=classes["negative"]
    )


def _ending(run: Run, step: Step) -> str:
    status, count = run.status(step), step.index
    if status is Status.CONVERGED:
        sentence = ngettext(
            "{optimizer}: converged after {count:,} step.", "{optimizer}: converged after {count:,} steps.", count
        )
    elif status is Status.DIVERGED:
        sentence = ngettext(
            "{optimizer}: diverged after {count:,} step.", "{optimizer}: diverged after {count:,} steps.", count
        )
    elif status is Status.STOPPED:
        sentence = ngettext(
            "{optimizer}: stopped after {count:,} step.", "{optimizer}: stopped after {count:,} steps.", count
        )
    elif run.solve().partial:
        sentence = ngettext(
            "{optimizer}: separable (partial separation) after {count:,} step.",
            "{optimizer}: separable (partial separation) after {count:,} steps.",
            count,
        )
    else:
        sentence = ngettext(
            "{optimizer}: separable after {count:,} step.", "{optimizer}: separable after {count:,} steps.", count
        )
    return sentence.format(optimizer=_(OPTIONS["optimizer"].choices[run.settings.optimizer]), count=count)


def _weight_rows(document: Document) -> list[Row]:
    models = document["logistic"], document["gnb"]
    titles = {f"x{place}": f"x{place} ({name})" for place, name in enumerate(document["features"], start=1)}
    rows = [[_("intercept"), *(f"{model['intercept']:.7g}" for model in models)]]
    for place, term in enumerate(max((model["terms"] for model in models), key=len)):
        weights = [f"{model['coef'][place]:.7g}" if place < len(model["coef"]) else "" for model in models]
        rows.append([titles.get(term, term), *weights])
    return rows


def _result_rows(document: Document, run: Run) -> list[Row]:
    logistic, generative = document["logistic"], document["gnb"]
    titles = [_("log-likelihood"), _("log-loss"), _("accuracy"), _("TN FP / FN TP")]
    rows = _score_rows(titles, logistic, generative)
    if run.settings.l2:
        rows.append([_("cost J, with the penalty"), f"{logistic['cost']:.7g}", ""])
    if document["rows"]["held_out"]:
        titles = [
            _("held-out log-likelihood"),
            _("held-out log-loss"),
            _("held-out accuracy"),
            _("held-out TN FP / FN TP"),
        ]
        rows += _score_rows(titles, logistic["holdout"], generative["holdout"])
    for prediction in document.get("predictions", ()):
        point = ", ".join(f"{value:.15g}" for value in prediction["at"])
        title = _("P(positive) at {point}").format(point=point)
        rows.append([title, f"{prediction['logistic']:.6g}", f"{prediction['gnb']:.6g}"])
    return rows


def _score_rows(titles: list[str], logistic: Document, generative: Document) -> list[Row]:
    """A blank row, and then a row for each score."""
    rows = zip(titles, _scores(logistic), _scores(generative), strict=True)
    return [["", "", ""], *map(list, rows)]


def _scores(scores: Document) -> list[str]:
    confusion = " / ".join(f"{left} {right}" for left, right in scores["confusion"])
    return [f"{scores['log_likelihood']:.7g}", f"{scores['log_loss']:.7g}", f"{scores['accuracy']:.2%}", confusion]


def _aligned(rows: list[Row]) -> list[str]:
    """Titles to the left, and figures to the right."""
    widths = [max(map(terminal_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for title, *cells in rows:
        line = title + _padding(title, widths[0])
        for cell, width in zip(cells, widths[1:], strict=True):
            line += _padding(cell, width + 3) + cell
        lines.append(line.rstrip())
    return lines


def _padding(text: str, width: int) -> str:
    return " " * (width - terminal_width(text))
