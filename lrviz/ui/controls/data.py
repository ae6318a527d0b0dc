"""The controls for the data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import MEAN, RECIPE_OPTIONS, SPREAD, Recipe
from lrviz.core.numerals import subscript
from lrviz.core.options import Option
from lrviz.explain.captions import census
from lrviz.explain.names import origin_name
from lrviz.i18n import N_, _
from lrviz.ui.controls.fields import NumberField, Scale, SliderField, command_button
from lrviz.ui.controls.widgets import Choice, column, fill, grid, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import Change
from lrviz.workspace.edits import Gesture

RECIPE_SCALES = {
    "count": Scale(10, 1_000_000, logarithmic=True),
    "correlation": Scale(-0.95, 0.95),
    "balance": Scale(0.02, 0.98),
}
_DISTANCE = Option(N_("Distance"), N_("The distance between the two classes' means."), limits=(0, 1e40))
_DIRECTION = Option(
    N_("Direction, °"), N_("The direction from the mean of class 0 to that of class 1."), limits=(-360, 360)
)
_SPREADS = [
    replace(SPREAD, label=title, help=N_("The class's standard deviation, in both features."))
    for title in (N_("Spread of class 0"), N_("Spread of class 1"))
]


def _revise(feed: Feed, change: Callable[[Recipe], Recipe]) -> None:
    if recipe := feed.state.origin.recipe:
        feed.sample(Gesture.RESHAPE, change(recipe))


def recipe_slider(feed: Feed, key: str, in_line: bool = False) -> SliderField:
    """It follows its field of the recipe."""

    def changed(value: Any) -> None:
        _revise(feed, lambda recipe: replace(recipe, **{key: value}))

    def refresh(change: Change) -> None:
        recipe = feed.state.origin.recipe
        slider.setEnabled(recipe is not None and (key == "count" or recipe.shape == "gaussian"))
        if recipe:
            slider.show_value(getattr(recipe, key))

    slider = SliderField(feed, key, RECIPE_OPTIONS[key], RECIPE_SCALES[key], changed, in_line=in_line)
    Follower(slider, feed, Change.DATA, refresh)
    return slider


class DataControls(QWidget):
    """What a beginner needs: an example, and the sliders that shape it."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._last_direction = 0.0  # means that coincide have none
        titles = {name: _(example.title) for name, example in EXAMPLES.items()}
        self.example = Choice(
            "example", _("Example"), _("Data that keeps or breaks GNB's assumptions."), titles, feed.triggered.emit
        )
        self.count = recipe_slider(feed, "count")
        self.distance = SliderField(feed, "distance", _DISTANCE, Scale(0, 8), lambda value: self._place(value, None))
        self.direction = SliderField(
            feed, "direction", _DIRECTION, Scale(-180, 180), lambda value: self._place(None, value)
        )
        self.correlation = recipe_slider(feed, "correlation")
        new_sample = command_button(
            feed, "new_sample", _("New sample"), _("Draw other points from the same source (N).")
        )
        self._generated = column(self.count, self.distance, self.direction, self.correlation, new_sample)
        self._size = label(role="muted", wrap=True)
        self.columns = command_button(
            feed, "columns", _("Columns…"), _("Choose other columns or classes of this file.")
        )
        fill(self, column(self.example, self._generated, self._size, self.columns))
        Follower(self, feed, Change.DATA, self._refresh)

    def _place(self, distance: float | None, direction: float | None) -> None:
        turn = self._last_direction = self._last_direction if direction is None else direction
        _revise(self._feed, lambda old: old.placed(old.distance if distance is None else distance, turn))

    def _refresh(self, change: Change) -> None:
        origin, data = self._feed.state.origin, self._feed.state.data
        recipe = origin.recipe
        unnamed = _("Custom") if recipe else _("Your own points")
        self.example.show_value(origin.example, otherwise=origin_name(origin) or unnamed)
        self._generated.setVisible(recipe is not None)
        self._size.setVisible(recipe is None)
        self.columns.setVisible(bool(origin_name(origin)))
        if recipe is None:
            self._size.setText(census(data))
            return
        self._last_direction = recipe.direction if recipe.distance else self._last_direction
        self.distance.show_value(recipe.distance)
        self.direction.show_value(round(self._last_direction, 1))
        self.direction.setEnabled(recipe.shape == "gaussian" and not data.is_wide)


class MoreDataControls(QWidget):
    """Spreads, balance and seed, and the means and standard deviations as an exercise states them."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.spreads = [
            SliderField(
                feed,
                f"spread{label}",
                _SPREADS[label],
                Scale(0.2, 5, logarithmic=True),
                partial(self._set_cell, "spreads", label, None),
            )
            for label in (0, 1)
        ]
        self.balance = recipe_slider(feed, "balance")
        self.seed = NumberField(feed, "sample_seed", RECIPE_OPTIONS["seed"], self._set_seed)
        self.cells: dict[tuple[str, int, int], NumberField] = {}
        self._table = QWidget()
        table = grid(self._table, spacing=3)
        table.setColumnStretch(0, 1)
        for feature in (0, 1):
            table.addWidget(row(None, label(f"x{subscript(feature + 1)}", "muted"), None), 0, feature + 1)
        for line, (key, option, symbol, k) in enumerate(
            (key, option, symbol, k)
            for key, option, symbol in (("means", MEAN, "μ"), ("spreads", SPREAD, "σ"))
            for k in (0, 1)
        ):
            table.addWidget(label(_("{symbol} class {label}").format(symbol=symbol, label=k)), line + 1, 0)
            for feature in (0, 1):
                cell = self.cells[key, k, feature] = NumberField(
                    feed, f"{key}{k}{feature}", option, partial(self._set_cell, key, k, feature)
                )
                name = _("{symbol} of class {label} in x{feature}")
                cell.setAccessibleName(name.format(symbol=symbol, label=k, feature=subscript(feature + 1)))
                cell.setFixedWidth(62)
                table.addWidget(cell, line + 1, feature + 1)
        fill(self, column(*self.spreads, self.balance, self.seed.labelled(), self._table))
        Follower(self, feed, Change.DATA, self._refresh)

    def _set_seed(self, seed: float) -> None:
        _revise(self._feed, lambda recipe: replace(recipe, seed=int(seed)))

    def _set_cell(self, key: str, label: int, feature: int | None, value: float) -> None:
        def change(recipe: Recipe) -> Recipe:
            table = [list(pair) for pair in getattr(recipe, key)]
            table[label] = [value if feature in (None, place) else old for place, old in enumerate(table[label])]
            changes: dict[str, Any] = {key: tuple(map(tuple, table))}
            return replace(recipe, **changes)

        _revise(self._feed, change)

    def _refresh(self, change: Change) -> None:
        recipe = self._feed.state.origin.recipe
        if recipe is None:
            return
        for slider, (first, second) in zip(self.spreads, recipe.spreads, strict=True):
            slider.show_value(first if first == second else None, None if first == second else (first * second) ** 0.5)
        self.seed.show_value(recipe.seed)
        for (key, k, feature), cell in self.cells.items():
            cell.show_value(getattr(recipe, key)[k][feature])
        for control in (self.spreads[1], self._table):
            control.setEnabled(recipe.shape == "gaussian")
