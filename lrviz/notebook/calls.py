"""lrviz.fit, check, picture, animate and show."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from lrviz.cli import commands
from lrviz.cli.arguments import given
from lrviz.cli.report import report, sections
from lrviz.cli.streams import tell
from lrviz.core.basics import InputError
from lrviz.core.checking.check import as_text, check_weights
from lrviz.core.model.logit import Logit
from lrviz.core.training.settings import FIT_DEFAULTS, WINDOW_DEFAULTS, Settings
from lrviz.files.choices import ALL, Selection
from lrviz.files.columns import load
from lrviz.files.formats.memory import table_of
from lrviz.files.meaning.roles import count_column
from lrviz.notebook import processes
from lrviz.notebook.options import arguments_of, as_a_call
from lrviz.notebook.results import Models, Picture, Verdict
from lrviz.workspace.slides import Slide

__all__ = ["InputError", "animate", "check", "fit", "picture", "show"]


def fit(X: Any, y: Any, **options: Any) -> Models:
    """Logistic regression and Gaussian Naive Bayes, which show as the table that `lrviz fit` prints.

    X has a row for each point, and y a label for each row, or the name of a column of X. The options are the command
    line's, with underscores, such as `l2=1`, `positive="pass"`, `features=2`, `folds=5` and `predict=[45, 85]`.
    """
    with as_a_call(options.get("language")) as notices:
        arguments = arguments_of("fit", options, "predict", "folds")
        document, run, step = commands.train(arguments, _slide(X, y, arguments, FIT_DEFAULTS).scene)
        commands.conclude(run, step)
        text, parts = report(document, run, step), sections(document, run, step)
    return Models(step.logit, run.problem.generative.logit, document, notices, text, parts)


def check(X: Any, y: Any, weights: Any, **options: Any) -> Verdict:
    """Whether your own weights are right, and if not, the mistake. Give one set, or a list of steps."""
    with as_a_call(options.get("language")) as notices:
        arguments = arguments_of("render", options, "size", "theme")
        slide = _slide(X, y, arguments, Settings()).with_scene(learner=_printed(weights))
        found = check_weights(slide.scene.data, slide.scene.learner, slide.scene.settings)
    arguments.view = "canvas,likelihood" if len(found.steps) > 1 else "canvas"
    return Verdict(**found.as_dict(), notices=notices, _draw=partial(_picture, arguments, slide, ".png"))


def picture(X: Any, y: Any, view: str | Sequence[str] = "canvas", **options: Any) -> Picture:
    """One view or two at the end of the run. It shows in a notebook, and needs no display.

    Beside the options of `fit` there are `weights` (your own), `out` (a file), `size`, `theme` and `bare`.
    """
    return _render(X, y, ".png", view=view, **options)


def animate(X: Any, y: Any, view: str | Sequence[str] = "canvas", **options: Any) -> Picture:
    """The whole run as a GIF, with the options of `picture`."""
    return _render(X, y, ".gif", view=view, **options)


def show(X: Any, y: Any, weights: Any = None, **options: Any) -> None:
    """Open the window on these points, with your own weights if you give them. Your program carries on."""
    with as_a_call(options.get("language")) as notices:
        arguments = arguments_of("render", options)
        slide = _slide(X, y, arguments, WINDOW_DEFAULTS)
        if weights is not None:
            slide = commands.with_learner(slide, _printed(weights))
            slide = slide.with_scene(display=replace(slide.scene.display, second="learner"))
        processes.open_window(slide.scene, arguments.language)
    _tell(notices)


def _slide(X: Any, y: Any, arguments: Namespace, defaults: Settings) -> Slide:
    table, label = table_of(X, y)
    selection = Selection(**given(arguments, Selection), label=label.position)
    if selection.use is None:  # beside its labels, X is all features; a whole table may have ids too
        others = label, count_column(table, selection)
        features = tuple(column.position for column in table.columns if column not in others)
        selection = replace(selection, use=ALL if isinstance(y, str) else features)
    options = given(arguments, Settings)
    options.pop("start", None)  # which is read once the number of features is known
    return commands.slide_of(arguments, load(table, selection), table.name, replace(defaults, **options))


def _printed(weights: Any) -> str:
    if isinstance(weights, str | Path):
        return commands.printed_weights(str(weights))
    return as_text(weights.weights if isinstance(weights, Logit) else weights)


def _render(X: Any, y: Any, ending: str, out: str | Path | None = None, weights: Any = None, **options: Any) -> Picture:
    with as_a_call(options.get("language")) as notices:
        arguments = arguments_of("render", options, "view", "size", "theme", "bare", "predict", "folds")
        slide = _slide(X, y, arguments, WINDOW_DEFAULTS)
        slide = slide if weights is None else commands.with_learner(slide, _printed(weights))
    _tell(notices)
    drawn = _picture(arguments, slide, ending)
    if out is not None:
        drawn.save(out)
    return drawn


def _picture(arguments: Namespace, slide: Slide, ending: str) -> Picture:
    arguments.view = arguments.view or "canvas"
    arguments.size = arguments.size or (1200 if "," in arguments.view else 800, 600)
    told: set[str] = set()

    def draw(ending: str) -> bytes:
        with as_a_call(arguments.language) as notices:
            data = processes.draw(arguments, slide, ending)
        _tell([notice for notice in notices if notice not in told])
        told.update(notices)
        return data

    return Picture(draw, ending, arguments.view)


def _tell(notices: list[str]) -> None:
    for notice in notices:
        tell(notice)
