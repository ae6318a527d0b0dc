"""The box that gives both models' probabilities at a point."""

from lrviz.core.basics import Array
from lrviz.core.numerals import chance, digits_to_resolve, number
from lrviz.i18n import _
from lrviz.ui.painting.lettering import Lettering
from lrviz.ui.painting.sheet import Sheet
from lrviz.workspace.snapshot import Snapshot


def probabilities(state: Snapshot, point: Array, precise: bool = False) -> list[str]:
    """For each model that is shown, its name and its P(y = 1) at the step on screen."""
    written = number if precise else chance
    point = point[: len(state.data.columns)]  # with one feature, the height of a place says nothing
    return [f"{model.name} {written(float(model.logit.probability(point)))}" for model in state.fits()]


def coordinates(state: Snapshot, point: Array) -> str:
    region = state.display.region
    spans = zip(point[: len(state.data.columns)].tolist(), (region.width, region.height), strict=False)
    return ", ".join(number(value, max(4, digits_to_resolve(value, span / 100))) for value, span in spans)


def draw_callout(sheet: Sheet, state: Snapshot, pixel: Array, point: Array, lettering: Lettering, row: int = 0) -> None:
    """A point of more than two features goes by its `row`."""
    title = _("P(1) of row {row:,}") if state.data.is_wide else _("P(1) at {point}")
    lines = [title.format(row=row + 1, point=coordinates(state, point)), *probabilities(state, point)]
    if len(lines) > 1:
        lettering.box("\n".join(lines), sheet.theme.ink, pixel)
