"""The weights document, and the files made from it."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.core.basics import InputError, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.basis import HIGHEST_DEGREE, MOST_TERMS, Basis
from lrviz.core.model.comparison import disagreement, line_gap
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.model.roc import roc_curve
from lrviz.core.studies.cross_validation import cross_validate
from lrviz.core.studies.inference import NoInference, deviances, inference
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import LogisticFit
from lrviz.core.training.problem import Problem
from lrviz.core.training.run import Run
from lrviz.explain.verdicts import verdict
from lrviz.files.disk import damage_reported, read_bytes, require_ending, write_text
from lrviz.files.export.equations import python_source
from lrviz.files.export.tables import write_rows
from lrviz.i18n import _, untranslated

FORMAT = "lrviz-weights"
VERSION = 1
ENDINGS = (".json", ".csv", ".py")

Document = dict[str, Any]


def weights_document(
    run: Run,
    step: Step,
    skipped: int = 0,
    probes: Sequence[Sequence[float]] = (),
    folds: int | str | None = None,
    progress: Progress = no_progress,
) -> Document:
    """Both models at `step`, with the status of a run that stops there. Cross-validation is of the exact fits."""
    problem, logit = run.problem, step.logit
    generative = problem.generative
    classes = generative.gaussians
    threshold = run.settings.threshold
    gap = line_gap(logit, generative.logit, classes, threshold)
    with untranslated():
        message = verdict(run, step)
    document: Document = {
        "format": FORMAT,
        "version": VERSION,
        "formula": "P(positive | x) = 1 / (1 + exp(-(intercept + coef . terms)))",
        "features": list(run.data.feature_names),
        "classes": dict(zip(("negative", "positive"), run.data.class_names, strict=True)),
        "rows": {"used": len(run.data), "skipped": skipped, "held_out": len(run.data) - len(problem.train)},
        "logistic": _model(logit, problem)
        | {
            "cost": step.cost,
            "status": str(run.status(step)),
            "message": message,
            "steps": step.index,
            "settings": run.settings.as_dict(),
            **_inference(run.solve()),
        },
        "gnb": _model(generative.logit, problem)
        | {
            "kind": generative.kind,
            "prior": float(classes.prior),
            "means": classes.means.tolist(),
            "deviations": classes.deviations.tolist(),
            "covariances": classes.covariances.tolist(),
        },
        "difference": (gap._asdict() if gap else {})
        | {"disagreement": disagreement(logit, generative.logit, problem.train, threshold)},
    }
    if folds is not None:
        validation = cross_validate(run.data, folds, run.settings, progress)
        for model, scores in ("logistic", validation.logistic), ("gnb", validation.generative):
            document[model]["cross_validation"] = {"accuracies": scores.accuracies, "accuracy": scores.accuracy}
        document["logistic"]["cross_validation"]["notices"] = validation.notices
    if probes:
        document["predictions"] = [
            {"at": list(at), "logistic": float(logit.probability(at)), "gnb": float(generative.logit.probability(at))}
            for at in probes
        ]
    return document


def _model(logit: Logit, problem: Problem) -> Document:
    threshold = problem.settings.threshold
    return {
        "terms": list(logit.basis.names[1:]),
        "intercept": logit.intercept,
        "coef": logit.coef.tolist(),
        "centred": centred_form(logit),
        **_scores(logit, problem.train, threshold),
        **({"holdout": _scores(logit, problem.test, threshold)} if problem.test else {}),
    }


def _scores(logit: Logit, data: Dataset, threshold: float) -> Document:
    roc = roc_curve(logit, data)
    return roc.scores_at(threshold)._asdict() | {"auc": roc.auc}


def _inference(optimum: LogisticFit) -> Document:
    table = inference(optimum)
    if isinstance(table, NoInference):
        return {"inference": None, "no_inference": str(table)}
    # An odds ratio can overflow, and JSON has no infinity.
    columns = {
        name: [value if math.isfinite(value) else None for value in column.tolist()]
        for name, column in table._asdict().items()
    }
    return {"inference": columns | deviances(optimum)._asdict()}


def centred_form(logit: Logit) -> Document:
    """The polynomial of (x − centre) / scale, which keeps its digits far from the origin."""
    frame = logit.frame
    return {"centre": frame.centre.tolist(), "scale": frame.scale.tolist(), "weights": logit.centred.tolist()}


def from_centred_form(form: Document) -> Logit:
    centre, scale, weights = (np.array(form[key], dtype=float) for key in ("centre", "scale", "weights"))
    shaped = (
        centre.shape == scale.shape and centre.ndim == weights.ndim == 1 and len(centre) < len(weights) <= MOST_TERMS
    )
    if not (shaped and all(np.isfinite(part).all() for part in (centre, scale, weights)) and scale.min() > 0):
        raise ValueError("not a polynomial")
    if Basis.of_size(weights.shape[-1], len(centre)).degree > HIGHEST_DEGREE:
        raise ValueError("too high a degree")
    return Logit(weights, Frame(centre, scale))


def as_json(document: Document, escaped: bool = False) -> str:
    """`escaped` JSON is all ASCII, and so reads the same in every code page."""
    return json.dumps(document, indent=2, ensure_ascii=escaped, allow_nan=False) + "\n"


def write_weights(path: Path, document: Document) -> None:
    """As JSON, CSV or Python, by the file's ending."""
    ending = require_ending(path, *ENDINGS)
    if ending == ".csv":
        write_rows(path, _as_rows(document))
    else:
        write_text(path, as_json(document) if ending == ".json" else python_source(document))


def _as_rows(document: Document) -> list[list[object]]:
    """A row for each model. The centred form follows the weights, as in the JSON."""
    models = {"logistic": document["logistic"], document["gnb"]["kind"]: document["gnb"]}
    terms = ["intercept", *max((model["terms"] for model in models.values()), key=len)]
    facts = ["log_likelihood", "accuracy", "status", "steps"]
    places = range(1, len(document["features"]) + 1)
    names = [*(f"x{place}_name" for place in places), "negative", "positive"]
    frame = [f"{part}{place}" for part in ("centre", "scale") for place in places]
    rates = ["precision", "recall", "specificity", "auc"]
    held_out = ["log_likelihood", "accuracy", *rates] if document["rows"]["held_out"] else []
    header = ["model", *terms, *facts, *names, *frame, *(f"centred_{term}" for term in terms)]
    header += ["threshold", *rates, *(f"holdout_{score}" for score in held_out)]
    is_validated = "cross_validation" in document["gnb"]
    rows: list[list[object]] = [[*header, *["cross_validation_accuracy"] * is_validated]]
    for name, model in models.items():
        centred, zeros = model["centred"], [0.0] * (len(terms) - len(model["coef"]) - 1)
        row = [name, model["intercept"], *model["coef"], *zeros, *map(model.get, facts)]
        row += [*document["features"], *document["classes"].values()]
        row += [*centred["centre"], *centred["scale"], *centred["weights"], *zeros]
        row += [document["logistic"]["settings"]["threshold"], *map(model.get, rates)]
        row += [model["holdout"][score] for score in held_out]
        rows.append([*row, model["cross_validation"]["accuracy"]] if is_validated else row)
    return rows


def read_start(path: Path) -> Logit:
    """The logistic weights of an exported document."""
    raw = read_bytes(path)
    with damage_reported(path.name):
        document = json.loads(raw)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError(_("{name} is not a weights file that lrviz exported.").format(name=path.name))
        if document["version"] > VERSION:
            raise InputError(
                _("{name} has weights format {version}, which needs a newer lrviz.").format(
                    name=path.name, version=document["version"]
                )
            )
        model = document["logistic"]
        features = len(document.get("features", ())) or 2
        stated = Logit.from_weights([model["intercept"], *model["coef"]], features)
        centred = from_centred_form(model["centred"]) if "centred" in model else stated
    # The centred form has more digits, but someone who edits the file will edit the plain weights.
    same = centred.weights.shape == stated.weights.shape and np.allclose(centred.weights, stated.weights, 1e-12, 0)
    return centred if same else stated
