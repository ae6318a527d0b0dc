"""Points, steps and learning curves as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import numpy as np

from lrviz.core.basics import Progress, blocks, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit
from lrviz.core.studies.learning_curves import LearningCurves, summarise
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.files.disk import atomic
from lrviz.files.meaning.cells import class_key, guarded, is_missing, is_number
from lrviz.files.meaning.polarity import negative_then_positive

PROBABILITY_COLUMNS = ("p_logistic", "p_generative")
ROLE_COLUMN, TRAIN, TEST = "role", "train", "test"


@contextmanager
def _csv_file(path: Path, header: Sequence[str]) -> Iterator[TextIO]:
    with atomic(path) as file:
        # Excel needs a byte-order mark to read Chinese. Other programs trip on it, so only such a file has one.
        encoding = "utf-8" if "".join(header).isascii() else "utf-8-sig"
        text = io.TextIOWrapper(file, encoding, newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def write_rows(path: Path, rows: Sequence[Sequence[object]]) -> None:
    with _csv_file(path, [cell for row in rows for cell in row if isinstance(cell, str)]) as file:
        file.writelines(map(_line, rows))


def write_points(path: Path, data: Dataset, models: Sequence[Logit] = (), progress: Progress = no_progress) -> None:
    """The points at full precision, and each of `models`' probabilities. It opens again to the same fit."""
    role = [] if data.test is None else [ROLE_COLUMN]
    header = [*data.feature_names, "label", *role, *PROBABILITY_COLUMNS[: len(models)]]
    labels = np.array([_line([name])[:-1] for name in _reopenable(data.class_names)], dtype=object)
    with _csv_file(path, [*header, *labels]) as file:
        file.write(_line(header))
        for block in blocks(len(data), 1000):  # no other thread runs while a block is formatted
            progress(block.start / len(data))
            features = (map(repr, column[block].tolist()) for column in data.columns)
            chances = (map(repr, model.probability(data.points[block]).tolist()) for model in models)
            roles = [] if data.test is None else [np.where(data.test[block], TEST, TRAIN).tolist()]
            rows = zip(*features, labels[data.labels[block]], *roles, *chances, strict=True)
            file.write("\n".join(map(",".join, rows)) + "\n")


def _reopenable(class_names: Sequence[str]) -> Sequence[str]:
    """The names if reading them back makes the same class positive, and otherwise the names after 0 and 1."""
    negative, positive = class_names
    among_numbers = any(map(is_number, class_names)) or "—" in class_names
    are_two = class_key(negative) != class_key(positive) and not any(is_missing(n, among_numbers) for n in class_names)
    if are_two and negative_then_positive(negative, positive) == (negative, positive):
        return class_names
    return [f"{label} ({name})" for label, name in enumerate(class_names)]


def trace_row(step: Step) -> list[float]:
    """θ and its gradient in the data's own units, ℓ, J, and the trained weights and their gradient if they differ."""
    trained = [] if step.problem.settings.raw else [*step.trained_weights.tolist(), *step.gradient.tolist()]
    return [*step.logit.weights.tolist(), *step.own_gradient.tolist(), step.log_likelihood, step.cost, *trained]


def write_trace(path: Path, run: Run, last: int | None = None, progress: Progress = no_progress) -> None:
    """Every step from 0 to `last`, or to the end of the run."""
    last = run.settings.steps if last is None else last
    with _csv_file(path, []) as file:
        theta, gradient, weights, their_gradient = (
            [f"{name}{term}" for term in range(len(run.first.theta))]
            for name in ("theta", "gradient", "standardised", "standardised_gradient")
        )
        trained = [] if run.settings.raw else [*weights, *their_gradient]
        file.write(_line(["step", *theta, *gradient, "log_likelihood", "J", *trained]))
        for step in run:
            file.write(",".join(f"{value:.15g}" for value in (step.index, *trace_row(step))) + "\n")
            if step.index == last:
                break
            progress(step.index / last)


def write_curves(path: Path, curves: LearningCurves) -> None:
    figures = [f"{model}_{figure}" for model in ("logistic", curves.kind) for figure in ("mean", "q1", "q3")]
    table = np.vstack([summarise(curves.logistic), summarise(curves.generative)]).T.tolist()
    rows = [[size, *row, curves.bayes_error, curves.l2] for size, row in zip(curves.sizes, table, strict=True)]
    write_rows(path, [["training_size", *figures, "bayes_error", "l2"], *rows])
