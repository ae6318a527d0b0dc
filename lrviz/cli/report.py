"""The weights document as a table for a terminal."""

import textwrap

from lrviz.cli.streams import as_printed, terminal_width
from lrviz.core.studies.inference import Inference, NoInference
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.core.training.settings import OPTIONS
from lrviz.explain.comparisons import describe_gap
from lrviz.explain.inference import why_no_inference
from lrviz.files.export.weights import Document
from lrviz.i18n import _, column_title, ngettext, paragraph

Row = list[str]

_MOST_WEIGHT_ROWS = 6  # unless there are more features; a quadratic in two has so many
_MOST_COEFFICIENT_ROWS = 10  # likewise
_SMALLEST_P = 1e-300


def report(document: Document, run: Run, step: Step) -> str:
    parts = ([part] if isinstance(part, str) else _aligned(part) for part in sections(document, run, step))
    return "".join(f"{line}\n" for part in parts for line in part)


def sections(document: Document, run: Run, step: Step) -> list[str | list[Row]]:
    """Lines and tables."""
    other = run.problem.generative
    rows = [["", _("logistic"), _(other.variant.title)], *_weight_rows(document), *_result_rows(document, run)]
    return [
        paragraph([_points(document["rows"]), _classes(document["classes"])]),
        _ending(run, step),
        "",
        rows,
        *document["logistic"].get("cross_validation", {}).get("notices", ()),
        "",
        *_higher_terms(document),
        *_coefficients(document),
        "",
        _wide_class_rows(document) if run.data.is_wide else _class_rows(document),
        "",
        describe_gap(step.logit, other.logit, other.gaussians, run.problem.train, run.settings.threshold),
    ]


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


def _listed_terms(document: Document) -> int:
    count = len(document["features"])
    return count if count > 2 else _MOST_WEIGHT_ROWS - 1


def _weight_rows(document: Document) -> list[Row]:
    models = document["logistic"], document["gnb"]
    rows = [[_("intercept"), *(f"{model['intercept']:.7g}" for model in models)]]
    for place, term in enumerate(max((model["terms"] for model in models), key=len)[: _listed_terms(document)]):
        weights = [f"{model['coef'][place]:.7g}" if place < len(model["coef"]) else "" for model in models]
        rows.append([_term_title(term, document), *weights])
    return rows


def _term_title(term: str, document: Document) -> str:
    if not term[1:].isdigit():
        return term
    return f"{term} ({column_title(document['features'][int(term[1:]) - 1])})"


def _higher_terms(document: Document) -> list[str]:
    """The weights that the main table has no room for, three to a line."""
    logistic, listed = document["logistic"], _listed_terms(document)
    weights = list(zip(logistic["terms"], logistic["coef"], strict=True))[listed:]
    lines = [_("Add --json for the generative weights of the squares."), ""] * (len(document["gnb"]["coef"]) > listed)
    if not weights:
        return lines
    cells = [f"{term:<10}{weight:>14.7g}" for term, weight in weights]
    rows = ["    ".join(cells[first : first + 3]) for first in range(0, len(cells), 3)]
    return [_("The logistic weights of the higher terms:"), *rows, "", *lines]


def _coefficients(document: Document) -> list[str | list[Row]]:
    logistic = document["logistic"]
    table = logistic["inference"]
    if table is None:
        return [why_no_inference(NoInference(logistic["no_inference"]))]
    fit = _("Deviance {deviance:.7g}, null deviance {null_deviance:.7g}, AIC {aic:.7g}.").format_map(table)
    if len(table["z"]) > max(_MOST_COEFFICIENT_ROWS, len(document["features"]) + 1):
        return [_("Add --json for the standard errors of so many weights."), fit]
    rows = [[_("at the optimum"), _("estimate"), _("std. error"), "z", "p", "2.5%", "97.5%", _("odds ratio")]]
    titles = [_("intercept"), *(_term_title(term, document) for term in logistic["terms"])]
    for place, title in enumerate(titles):
        cells = {name: _figure(table[name][place]) for name in Inference._fields}
        if table["p"][place] < _SMALLEST_P:
            cells["p"] = f"<{_SMALLEST_P}"
        rows.append([title, *cells.values()])
    return [rows, fit]


def _class_rows(document: Document) -> list[Row]:
    """The generative model's Gaussians. A matrix is written row by row."""
    model = document["gnb"]
    return [
        [_("class"), *document["classes"].values()],
        [_("prior"), _figure(1 - model["prior"]), _figure(model["prior"])],
        [_("mean μ"), *map(_figures, model["means"])],
        [_("deviation σ"), *map(_figures, model["deviations"])],
        [_("covariance Σ"), *(" / ".join(map(_figures, matrix)) for matrix in model["covariances"])],
    ]


def _wide_class_rows(document: Document) -> list[Row]:
    """The same with a row for each feature, and without the covariances, which the JSON has."""
    model, names = document["gnb"], document["classes"].values()
    rows = [
        [_("class"), *names, *names],
        [_("prior"), _figure(1 - model["prior"]), _figure(model["prior"]), "", ""],
        ["", _("mean μ"), _("mean μ"), _("deviation σ"), _("deviation σ")],
    ]
    for place, figures in enumerate(zip(*model["means"], *model["deviations"], strict=True), start=1):
        rows.append([_term_title(f"x{place}", document), *map(_figure, figures)])
    return rows


def _figure(value: float | None, style: str = ".6g") -> str:
    return "-" if value is None else format(value + 0.0, style)


def _figures(values: list[float]) -> str:
    return " ".join(map(_figure, values))


def _result_rows(document: Document, run: Run) -> list[Row]:
    logistic, generative = document["logistic"], document["gnb"]
    titles = [_("log-likelihood"), _("log-loss"), _("accuracy"), _("TN FP / FN TP")]
    titles += [_("precision"), _("recall"), _("specificity"), _("AUC")]
    rows = _score_rows(titles, logistic, generative)
    if run.settings.threshold != 0.5:
        rows.insert(1, [_("threshold"), _figure(run.settings.threshold), _figure(run.settings.threshold)])
    if run.settings.l2:
        rows.append([_("cost J, with the penalty"), f"{logistic['cost']:.7g}", ""])
    if document["rows"]["held_out"]:
        titles = [
            _("held-out log-likelihood"),
            _("held-out log-loss"),
            _("held-out accuracy"),
            _("held-out TN FP / FN TP"),
            _("held-out precision"),
            _("held-out recall"),
            _("held-out specificity"),
            _("held-out AUC"),
        ]
        rows += _score_rows(titles, logistic["holdout"], generative["holdout"])
    if "cross_validation" in logistic:
        folds = [model["cross_validation"] for model in (logistic, generative)]
        title = _("accuracy over {count:,} folds").format(count=len(folds[0]["accuracies"]))
        rows += [["", "", ""], [title, *(_figure(own["accuracy"], ".2%") for own in folds)]]
    for prediction in document.get("predictions", ()):
        point = textwrap.shorten(", ".join(f"{value:.15g}" for value in prediction["at"]), 48, placeholder=" …")
        title = _("P(positive) at {point}").format(point=point)
        rows.append([title, f"{prediction['logistic']:.6g}", f"{prediction['gnb']:.6g}"])
    return rows


def _score_rows(titles: list[str], logistic: Document, generative: Document) -> list[Row]:
    """A blank row, and then a row for each score."""
    rows = zip(titles, _scores(logistic), _scores(generative), strict=True)
    return [["", "", ""], *map(list, rows)]


def _scores(scores: Document) -> list[str]:
    confusion = " / ".join(f"{left} {right}" for left, right in scores["confusion"])
    fit = [f"{scores['log_likelihood']:.7g}", f"{scores['log_loss']:.7g}", f"{scores['accuracy']:.2%}", confusion]
    shares = [_figure(scores[name], ".2%") for name in ("precision", "recall", "specificity")]
    return [*fit, *shares, _figure(scores["auc"])]


def _aligned(rows: list[Row]) -> list[str]:
    """Titles to the left, and figures to the right."""
    rows = [list(map(as_printed, row)) for row in rows]
    widths = [max(map(terminal_width, column)) for column in zip(*rows, strict=True)]
    gap, lines = 2 if len(widths) > 5 else 3, []
    for title, *cells in rows:
        line = title + _padding(title, widths[0])
        for cell, width in zip(cells, widths[1:], strict=True):
            line += _padding(cell, width + gap) + cell
        lines.append(line.rstrip())
    return lines


def _padding(text: str, width: int) -> str:
    return " " * (width - terminal_width(text))
