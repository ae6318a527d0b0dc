"""The dialog for a table whose columns, classes or format are not plain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QDialog, QDialogButtonBox, QLineEdit, QPushButton, QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.explain.captions import census
from lrviz.explain.names import origin_name
from lrviz.files.choices import (
    ALL,
    DECIMAL_TITLES,
    ENCODINGS,
    NO_FEATURE,
    SEPARATOR_TITLES,
    ChoiceNeeded,
    LabelledFiles,
    Reading,
    Selection,
)
from lrviz.i18n import N_, _, paragraph
from lrviz.ui.controls.tables import table_view
from lrviz.ui.controls.widgets import (
    Choice,
    button,
    column,
    described,
    fill,
    grid,
    label,
    ok_and_cancel,
    row,
    scrolling,
)
from lrviz.ui.dialogs.feature_list import FeatureList
from lrviz.ui.jobs import Jobs
from lrviz.workspace.origin import Origin

if TYPE_CHECKING:
    from lrviz.files.columns import Loaded
    from lrviz.files.table import Table

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 200
_CONTROLS = {
    "label": (N_("Label"), N_("The column of the classes.")),
    "negative": (N_("Class 0"), N_("The label of the negative class.")),
    "positive": (N_("Class 1"), N_("The label of the positive class, whose probability the models give.")),
    "count": (N_("Counts"), N_("The column that says how many points each row stands for, if there is one.")),
    "sheet": (N_("Sheet"), N_("The sheet that holds the table.")),
    "separator": (N_("Separator"), N_("What stands between the cells.")),
    "decimal": (N_("Decimal mark"), N_("Whether 1.5 or 1,5 is one and a half.")),
    "encoding": (N_("Encoding"), N_("Change it if names look garbled.")),
}


@dataclass(frozen=True)
class Attempt:
    """A way to read one or two sources, and how far it got."""

    sources: tuple[Path | str, ...]
    reading: Reading
    selection: Selection
    table: "Table | None" = None
    loaded: "Loaded | None" = None
    problem: InputError | None = None
    all_features: tuple[int, ...] = ()  # what `ALL` came to

    @property
    def features(self) -> tuple[Any, ...]:
        """The positions of the ticked columns, in order."""
        use = self.selection.use
        return self.all_features if isinstance(use, str) else use or ()

    @property
    def paths(self) -> list[Path]:
        return [source for source in self.sources if isinstance(source, Path)]

    @property
    def origin(self) -> Origin:
        skipped = self.loaded.skipped if self.loaded else 0
        return Origin(" + ".join(path.name for path in self.paths), skipped=skipped, pasted=not self.paths)

    @property
    def may_be_answered(self) -> bool:
        """Whether another choice could mend the problem."""
        return isinstance(self.problem, ChoiceNeeded) or self.table is not None


def attempt(way: Attempt, progress: Progress, suggest: bool = False) -> Attempt:
    """With `suggest`, columns and classes that are left open are filled in, for the user to see."""
    from lrviz.files.columns import load, suggestion  # pandas is slow to import
    from lrviz.files.joining import read_tables
    from lrviz.files.meaning.roles import choose_columns

    try:
        table = way.table or read_tables(way.sources, way.reading, progress)
        way = replace(way, table=table)
        way = replace(way, selection=suggestion(table, way.selection)) if suggest else way
        if way.selection.use == ALL:
            features = choose_columns(table, way.selection).features
            way = replace(way, all_features=tuple(each.position for each in features))
        return replace(way, loaded=load(table, way.selection), problem=None)
    except InputError as problem:
        return replace(way, loaded=None, problem=problem)


def _translated(titles: Mapping[str, str]) -> dict[str, str]:
    return {key: _(title) for key, title in titles.items()}


class Picker(QDialog):
    split = Signal(object, object)  # of two files, the one to train on and the one to test on

    def __init__(self, parent: QWidget, jobs: Jobs, start: Attempt, chosen: Callable[[Attempt], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Columns of {name}").format(name=origin_name(start.origin)))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._jobs, self._attempt, self._chosen = jobs, start, chosen
        self.choices: dict[str, Choice] = {}
        self._cells: dict[str, QWidget] = {}
        self.features = FeatureList(self._switch)
        tip = _("Tick every column but the label, counts, ids and free text.")
        every = button("picker_all", _("Tick all"), tip, lambda: self._select(use=ALL))
        none = button("picker_none", _("Untick all"), _("Start again with no features."), lambda: self.tick(()))
        controls = QWidget()
        cells = grid(controls, spacing=8)
        for place, (key, (name, tip)) in enumerate(_CONTROLS.items()):
            self.choices[key] = Choice(f"picker_{key}", _(name), _(tip), {}, partial(self._choose, key))
            self._cells[key] = column(label(_(name), "muted"), self.choices[key], spacing=2)
            cells.addWidget(self._cells[key], place // 4, place % 4, Qt.AlignmentFlag.AlignBottom)
            cells.setColumnStretch(place % 4, 1)
        tip = _("The rows that meet this comparison are test points, which neither model is fitted to.")
        self._rule = described(QLineEdit(start.selection.test_rows or ""), "picker_test_rows", _("Test rows"), tip)
        self._rule.setPlaceholderText(_("such as Year>=2005"))
        self._rule.textEdited.connect(lambda text: self._select(test_rows=text.strip() or None))
        cells.addWidget(column(label(_("Test rows"), "muted"), self._rule, spacing=2), 2, 0, 1, 2)
        self._preview = QStandardItemModel()
        preview = self._preview_view = table_view(
            self._preview, "preview", _("Preview"), _("The first rows of the table.")
        )
        preview.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.message = label(wrap=True)
        orders = [start.paths, start.paths[::-1]] if len(start.paths) == 2 else []
        self._splits = row(*(self._split_button(place, *paths) for place, paths in enumerate(orders)), None, spacing=8)
        buttons = ok_and_cancel(self, _("Use these columns."), _("Keep the data that is open."))
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Ok)
        ticks = column(self.features, row(every, none, None))
        ticks.setFixedWidth(21 * self.fontMetrics().height())
        body = row(ticks, column(controls, preview, spacing=10), spacing=14)
        messages = scrolling(column(self.message, None))  # fifty categories have fifty notices
        messages.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        fill(self, column(body, messages, self._splits, buttons, margin=14, spacing=10))
        self.resize(940, 560)
        self._show(start)
        self._try(start)

    def done(self, result: int) -> None:
        self._jobs.cancel("picker")
        super().done(result)
        if result == QDialog.DialogCode.Accepted:
            self._chosen(self._attempt)

    def _split_button(self, place: int, training: Path, test: Path) -> QPushButton:
        text = _("Train on {training}, test on {test}").format(training=training.name, test=test.name)
        tip = _("Fit to the first file, and score both models on the second.")
        button = described(QPushButton(text.replace("&", "&&")), f"picker_split_{place}", text, tip)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: self.split.emit(training, test))
        return button

    def _choose(self, key: str, value: Any) -> None:
        way = self._attempt
        if hasattr(way.reading, key):
            same_columns = key in ("encoding", "decimal")
            selection = replace(way.selection, positive=None, negative=None) if same_columns else Selection()
            selection = replace(selection, test_rows=way.selection.test_rows)
            self._try(Attempt(way.sources, replace(way.reading, **{key: value}), selection))
            return
        selection, changes = way.selection, {key: value}
        previous = getattr(selection, key)
        other = {"positive": "negative", "negative": "positive", "label": "count", "count": "label"}[key]
        if getattr(selection, other) == value:  # the classes swap, and a column has one role only
            changes[other] = previous if other in ("positive", "negative") else None
        changes |= {"positive": None, "negative": None} if "label" in changes else {}
        if key in ("label", "count") and value in way.features:
            swapped = (each if each != value else previous if key == "label" else None for each in way.features)
            self.tick(tuple(filter(None, swapped)) or None, **changes)
        else:
            self._select(**changes)

    def _switch(self, key: str, position: int) -> None:
        selection = self._attempt.selection
        ticks = self._attempt.features if key == "use" else getattr(selection, key)
        ticks = tuple(each for each in ticks if each != position) if position in ticks else (*ticks, position)
        if key == "use":
            self.tick(ticks, count=NO_FEATURE if position == selection.count else selection.count)
        else:  # a category has no logarithm
            other = "log" if key == "categorical" else "categorical"
            self._select(**{key: ticks, other: tuple(each for each in getattr(selection, other) if each != position)})

    def tick(self, features: tuple[int, ...] | None, **changes: Any) -> None:
        for key in ("log", "categorical"):
            changes[key] = tuple(each for each in getattr(self._attempt.selection, key) if each in (features or ()))
        self._select(use=features, **changes)

    def _select(self, **changes: Any) -> None:
        self._try(replace(self._attempt, selection=replace(self._attempt.selection, **changes)))

    def _try(self, way: Attempt) -> None:
        self._attempt = way
        self.ok.setEnabled(False)
        self._jobs.start("picker", _("Reading"), lambda progress: attempt(way, progress, suggest=True), self._show)

    def _show(self, way: Attempt) -> None:
        self._attempt, table = way, way.table
        columns = {each.position: each.name for each in table.columns} if table else {}
        labels = next((each for each in table.columns if each.position == way.selection.label), None) if table else None
        classes = {name: name for name in labels.classes.names} if labels and labels.classes else {}
        rest = {None: _("all the others")} if len(classes) > 2 else {}
        is_text, automatic = table is None or table.is_text, {None: _("automatic")}
        offers: dict[str, Mapping[Any, str]] = {
            "label": columns,
            "count": {NO_FEATURE: _("none"), **columns} if columns else {},
            "negative": classes | rest,
            "positive": classes | rest,
            "sheet": {sheet: sheet for sheet in table.sheets} if table and len(table.sheets) > 1 else {},
            "separator": automatic | _translated(SEPARATOR_TITLES) if table is None or table.is_delimited else {},
            "decimal": automatic | _translated(DECIMAL_TITLES),
            "encoding": automatic | _translated(ENCODINGS) if is_text and way.paths else {},
        }
        values = vars(way.selection) | vars(way.reading) | {"sheet": table.sheet if table else way.reading.sheet}
        values["count"] = way.selection.count or NO_FEATURE
        for key, choice in self.choices.items():
            if offers[key] or key != "sheet":  # a sheet without a table must not take the other sheets away
                choice.offer(offers[key])
            choice.show_value(values[key])
            self._cells[key].setEnabled(choice.count() > 0)
        on_plane = len(way.features) == 2 and not (way.loaded and way.loaded.data.is_wide)
        self.features.show_columns(table.columns if table else [], way.features, way.selection, on_plane)
        self._show_preview(way)
        self._splits.setVisible(isinstance(way.problem, LabelledFiles))
        self.ok.setEnabled(way.loaded is not None)
        self.message.setProperty("role", "" if way.loaded else "problem")
        self.message.style().polish(self.message)
        if way.loaded:
            self.message.setText(paragraph([census(way.loaded.data), *way.loaded.notices]))
        else:
            self.message.setText(way.problem.question if isinstance(way.problem, ChoiceNeeded) else str(way.problem))

    def _show_preview(self, way: Attempt) -> None:
        self._preview.clear()
        tint = QColor(self.palette().highlight().color())
        tint.setAlphaF(0.16)
        used = *way.features, way.selection.label, way.selection.count
        for place, each in enumerate(way.table.columns[:_PREVIEW_COLUMNS] if way.table else ()):
            items = [QStandardItem(text) for text in each.texts(_PREVIEW_ROWS)]
            for item in items if each.position in used else ():
                item.setBackground(tint)
            self._preview.appendColumn(items)
            self._preview.setHorizontalHeaderItem(place, QStandardItem(each.name))
        if way.table:
            self._preview_view.resizeColumnsToContents()
            self._preview.setVerticalHeaderLabels([str(row) for row in way.table.row_numbers[:_PREVIEW_ROWS]])
