"""The sentences that say what the data is, and what a run is called."""

from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.numerals import counted, number
from lrviz.core.training.run import Run
from lrviz.workspace.edits import Origin


def what_is_missing(data: Dataset) -> str:
    """What the user must add before there is anything to fit."""
    if not len(data):
        return "Click to add points of one class, and right-click for the other."
    return f"Add a point of class “{data.class_names[data.class_counts.index(0)]}” to get a boundary."


def census(data: Dataset) -> str:
    classes = (f"{count:,} of class “{name}”" for name, count in zip(data.class_names, data.class_counts, strict=True))
    return f"{counted(len(data), 'point')}: {' and '.join(classes)}." if len(data) else "No points yet."


def caption(origin: Origin, run: Run | None) -> str:
    """What to look at in an example, and what the user should know about the data."""
    sentences = [EXAMPLES[origin.example].caption] if origin.example in EXAMPLES and not origin.edited else []
    if origin.recipe and origin.edited:
        sentences.append(
            "After your edits the points no longer come from the source, so it has no true boundary to show."
        )
    return " ".join(sentences + skipped_notice(origin.skipped) + (run.problem.notices() if run else []))


def skipped_notice(rows: int) -> list[str]:
    return [f"Skipped {counted(rows, 'row')} with a missing value."] if rows else []


def run_name(run: Run) -> str:
    """The optimiser with the settings that tell its run from another."""
    settings = run.settings
    parts = [settings.optimizer] + [f"α {number(run.first.rate, 3)}"] * run.first.optimizer.uses_rate
    return ", ".join(parts + [f"λ {number(settings.l2, 3)}"] * (settings.l2 > 0) + ["raw"] * settings.raw)
