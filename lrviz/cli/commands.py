"""What each command does."""

import atexit
import gc
import os
import re
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lrviz.cli.arguments import given
from lrviz.cli.practice import practice
from lrviz.cli.report import report
from lrviz.cli.streams import print_result, prints_utf8, progress_line, tell
from lrviz.core.basics import InputError
from lrviz.core.checking.check import check_weights
from lrviz.core.checking.printed import read_printed
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.model.basis import Basis
from lrviz.core.training.optimizers import OPTIMIZERS, Step
from lrviz.core.training.optimum import Status
from lrviz.core.training.run import Run
from lrviz.core.training.settings import FIT_DEFAULTS, WINDOW_DEFAULTS, Settings, parse_start
from lrviz.explain.captions import data_notices
from lrviz.explain.lessons import LESSONS
from lrviz.explain.verdicts import verdict
from lrviz.files.choices import Reading, Selection
from lrviz.files.disk import refuse_overwriting, require_ending
from lrviz.files.export import weights
from lrviz.files.export.tables import write_points, write_trace
from lrviz.files.printed import read_text
from lrviz.files.workspaces import archive
from lrviz.i18n import _, column_title, ngettext
from lrviz.workspace.origin import Origin
from lrviz.workspace.running import has_chosen_start
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide

if TYPE_CHECKING:
    from lrviz.files.columns import Loaded


def window(arguments: Namespace) -> int:
    from lrviz.ui.launch import open_window

    return open_window(arguments.files, arguments.language)


def fit(arguments: Namespace) -> int:
    atexit.register(gc.freeze)  # or Python spends 0.1 s taking pandas apart as it exits
    if arguments.out:
        require_ending(arguments.out, *weights.ENDINGS)
    _protect(arguments, arguments.out, arguments.trace)
    document, run, step = train(arguments, _slides(arguments, FIT_DEFAULTS)[0].scene)
    if arguments.out:
        weights.write_weights(arguments.out, document)
    print_result(
        weights.as_json(document, escaped=not prints_utf8()) if arguments.json else report(document, run, step)
    )
    return conclude(run, step)


def train(arguments: Namespace, scene: Scene) -> tuple[weights.Document, Run, Step]:
    optimizer = OPTIMIZERS[scene.settings.optimizer]
    if arguments.learning_rate and not optimizer.uses_rate:
        tell(_("Newton's method has no learning rate; add --optimizer gradient to use it."))
    if arguments.batch_size and not optimizer.uses_batches:
        tell(_("The batch size has no effect without --optimizer stochastic."))
    probes = _probes(arguments, scene)
    run = scene.run()
    with progress_line(_("Training {share:4.0%} (Ctrl+C cancels)")) as progress:
        if arguments.trace:
            write_trace(arguments.trace, run, progress=progress)
        step = run.finish(progress)
    with progress_line(_("Cross-validating {share:4.0%} (Ctrl+C cancels)")) as progress:
        document = weights.weights_document(run, step, scene.origin.skipped, probes, arguments.folds, progress)
    return document, run, step


def check(arguments: Namespace) -> int:
    printed, scene = printed_weights(arguments.weights), _slides(arguments, Settings())[0].scene
    if arguments.folds:
        tell(_("--folds has no effect on a check; lrviz fit prints the folds' scores."))
    with progress_line(_("Checking {share:4.0%} (Ctrl+C cancels)")) as progress:
        found = check_weights(scene.data, printed, scene.settings, progress)
    print_result(
        weights.as_json(found.as_dict(), escaped=not prints_utf8()) if arguments.json else f"{found.message}\n"
    )
    return 0 if found.verdict == "right" else 3


def printed_weights(given: str) -> str:
    """From the file of that name, or else the text itself."""
    is_a_name = re.fullmatch(r"[^\n]{1,250}\.[A-Za-z]{1,4}", given) or os.path.isfile(given)  # noqa: PTH113 (any text)
    return read_text(Path(given)) if is_a_name else given


def generate_points(arguments: Namespace) -> int:
    require_ending(arguments.out, ".csv", ".txt")
    data = generate(EXAMPLES[arguments.preset].recipe, **given(arguments, Recipe))
    with progress_line(_("Writing {share:4.0%} (Ctrl+C cancels)")) as progress:
        write_points(arguments.out, data, progress=progress)
    return 0


def render(arguments: Namespace) -> int:
    require_ending(arguments.out, ".png", ".svg", ".pdf", ".gif")
    _protect(arguments, arguments.out)
    return draw(arguments, _slides(arguments, WINDOW_DEFAULTS))


def draw(arguments: Namespace, found: list[Slide]) -> int:
    ending = arguments.out.suffix.lower()
    if probes := _probes(arguments, found[0].scene):
        found = [each.with_scene(display=replace(each.scene.display, probe=probes[-1])) for each in found]
    if arguments.folds:
        found = [_with_folds(each, arguments.folds) for each in found]
        if not _is_workspace(arguments) and "roc" not in (arguments.view or ""):
            tell(_("The folds' scores are drawn only with --view roc."))
    screen, *slides = found
    if arguments.weights:
        screen = with_learner(screen, printed_weights(arguments.weights))
    # A workspace is drawn as it was saved, unless the options ask for another run.
    as_saved = _is_workspace(arguments) and not given(arguments, Settings) and ending != ".gif"
    from lrviz.ui.headless import render_handout, render_headless

    with progress_line(_("Drawing {share:4.0%} (Ctrl+C cancels)")) as progress:
        if ending == ".pdf" and len(slides) > 1 and arguments.view is None and not arguments.bare:
            if arguments.size or arguments.theme != "light" or not as_saved:
                raise InputError(
                    _(
                        "A handout shows the slides as saved, on white A4; leave out --size, --theme and the "
                        "training options, or choose one with --slide."
                    )
                )
            render_handout(slides, arguments.out, progress)
            return 0
        views = None if arguments.slide or screen.title else ["canvas"]
        if arguments.view is not None:
            views = [view.strip() for view in arguments.view.split(",")]
        ended = render_headless(
            screen, views, arguments.out, arguments.size, arguments.theme, as_saved, arguments.bare, progress
        )
    return conclude(*ended) if ended else 0


def with_learner(slide: Slide, printed: str) -> Slide:
    """Refuses weights that cannot be read, which a picture would silently lack."""
    read_printed(printed, len(Basis(len(slide.scene.data.columns), slide.scene.settings.degree)))
    return slide.with_scene(learner=printed)


def _with_folds(slide: Slide, folds: int | str) -> Slide:
    from lrviz.ui.qt import start_qt

    start_qt(headless=True)
    from lrviz.ui.views.folds import FOLDS, folds_of

    display = slide.scene.display
    display = replace(display, view_settings={**display.view_settings, FOLDS.key: str(folds)})
    if folds_of(display) != folds:
        raise InputError(_("A picture shows 5 folds, 10 or all; lrviz fit takes any number."))
    return slide.with_scene(display=display)


def lesson(arguments: Namespace) -> int:
    from lrviz.ui.headless import render_handout
    from lrviz.ui.launch import open_window

    if arguments.out is None:
        return open_window([], arguments.language, f"lesson_{arguments.lesson}")
    ending, contents = require_ending(arguments.out, ".pdf", archive.ENDING), LESSONS[arguments.lesson].contents()
    if ending == archive.ENDING:
        archive.write_workspace(arguments.out, contents)
    else:
        with progress_line(_("Drawing {share:4.0%} (Ctrl+C cancels)")) as progress:
            render_handout(contents.slides, arguments.out, progress)
    return 0


COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "window": window,
    "fit": fit,
    "check": check,
    "generate": generate_points,
    "render": render,
    "lesson": lesson,
    "practice": practice,
}


def _slides(arguments: Namespace, defaults: Settings) -> list[Slide]:
    """The file's scene with the settings given, and then any slides. A workspace's settings replace the defaults."""
    options = given(arguments, Settings)
    options.pop("start", None)
    settings = replace(defaults, **options)  # checked before a large file is read
    if _is_workspace(arguments):
        return [
            _with_options(slide, options | _start(arguments, slide.scene.data)) for slide in _saved_slides(arguments)
        ]
    if arguments.slide is not None:
        raise InputError(_("Only a workspace has slides; leave out --slide."))
    from lrviz.files.columns import load
    from lrviz.files.joining import read_tables
    from lrviz.files.second_file import with_test_set

    reading = Reading(**given(arguments, Reading))
    with progress_line(_("Reading {share:4.0%} (Ctrl+C cancels)")) as progress:
        table = read_tables(arguments.files, reading, progress)
        loaded = load(table, Selection(**given(arguments, Selection)))
        if arguments.test:
            loaded = with_test_set(loaded, read_tables([arguments.test], replace(reading, sheet=None), progress))
    return [slide_of(arguments, loaded, table.name, settings)]


def slide_of(arguments: Namespace, loaded: "Loaded", name: str, settings: Settings) -> Slide:
    if arguments.holdout and loaded.data.test is not None:
        tell(_("The test set takes the place of --holdout."))
    for notice in loaded.notices:
        tell(notice)
    settings = replace(settings, **_start(arguments, loaded.data))
    return Slide(Scene.of(loaded.data, Origin(name, skipped=loaded.skipped), settings))


def _start(arguments: Namespace, data: Dataset) -> dict[str, Any]:
    """The start, if one was given. What typed weights mean depends on the number of features."""
    if arguments.start is None:
        return {}
    file = _start_file(arguments)
    return {"start": weights.read_start(file) if file else parse_start(arguments.start, len(data.columns))}


def _probes(arguments: Namespace, scene: Scene) -> list[tuple[float, ...]]:
    probes = [tuple(probe) for probe in arguments.predict or ()]
    names = list(map(column_title, scene.data.feature_names))
    if any(len(probe) != len(names) for probe in probes):
        refusal = ngettext(
            "--predict needs {count} number, for {names}.", "--predict needs {count} numbers, for {names}.", len(names)
        )
        raise InputError(refusal.format(count=len(names), names=", ".join(names)))
    if probes and arguments.log:
        tell(_("--predict is read after the logarithm, as {names}.").format(names=", ".join(names)))
    return probes


def _is_workspace(arguments: Namespace) -> bool:
    return len(arguments.files) == 1 and archive.is_scene_file(arguments.files[0])


def _saved_slides(arguments: Namespace) -> list[Slide]:
    names = [*given(arguments, Selection), *given(arguments, Reading), *(["test"] if arguments.test else [])]
    if flags := [f"--{name.replace('_', '-')}" for name in names]:
        raise InputError(
            _(
                "{name} is a workspace, whose points and classes are already chosen; leave out {flags}, "
                "or give the table instead."
            ).format(name=arguments.files[0].name, flags=", ".join(flags))
        )
    contents = archive.read_workspace(arguments.files[0])
    slides = contents.slides
    if arguments.slide is None:
        return [contents.screen, *slides]
    if not 1 <= arguments.slide <= len(slides):
        refusal = _("{name} has no slide {number}; its number of slides is {count}.")
        raise InputError(refusal.format(name=arguments.files[0].name, number=arguments.slide, count=len(slides)))
    return [slides[arguments.slide - 1]]


def _with_options(slide: Slide, options: dict[str, Any]) -> Slide:
    scene = slide.scene
    settings = replace(scene.settings, **options)
    changed = settings.as_dict() != scene.settings.as_dict()
    restarts = "start" in options or (changed and has_chosen_start(scene.settings))
    return slide.with_scene(settings=settings, warm_start=None if restarts else scene.warm_start)


def _start_file(arguments: Namespace) -> Path | None:
    return Path(arguments.start) if arguments.start and arguments.start.lower().endswith(".json") else None


def _protect(arguments: Namespace, *outputs: Path | None) -> None:
    taken = [path for path in (*arguments.files, arguments.test, _start_file(arguments)) if path]
    for output in filter(None, outputs):
        refuse_overwriting(output, taken)
        taken.append(output)


def conclude(run: Run, step: Step) -> int:
    for notice in data_notices(run.problem):
        tell(notice)
    if run.status(step) is not Status.CONVERGED:
        tell(verdict(run, step))
    return 1 if run.status(step) is Status.DIVERGED else 0
