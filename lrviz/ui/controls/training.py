"""The controls for the training, built from the core's definitions of the options."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtWidgets import QWidget

from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, parse_numbers
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.core.training.settings import OPTIONS, Settings
from lrviz.ui.controls.fields import Field, NumberField, Scale, SliderField
from lrviz.ui.controls.widgets import Choice, button, check_box, column, fill, label, row
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.carrying import changed_settings
from lrviz.workspace.changes import Change

BASIC_SETTINGS = {"optimizer", "learning_rate", "features", "generative"}


def setter(workspace: Workspace, name: str) -> Callable[[Any], None]:
    return lambda value: workspace.configure(**{name: value})


def _choice(workspace: Workspace, name: str) -> Choice:
    option = OPTIONS[name]
    return Choice(option.label, option.help, option.choices, setter(workspace, name))


class TrainingControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.choices = {name: _choice(workspace, name) for name in ("optimizer", "features", "generative")}
        set_rate = setter(workspace, "learning_rate")
        travel = Scale(0.001, 1000, logarithmic=True)
        self.rate = SliderField(workspace, OPTIONS["learning_rate"], travel, set_rate, lambda: set_rate(None))
        optimizer, features, generative = self.choices.values()
        fill(self, column(optimizer, self.rate, row(label("Features"), features), generative))
        Follower(self, workspace, Change.SETTINGS | Change.RUN, self._refresh)

    def _refresh(self, change: Change) -> None:
        settings, run = self._workspace.settings, self._workspace.run
        for name, choice in self.choices.items():
            choice.show_value(getattr(settings, name))
        optimizer = OPTIMIZERS[settings.optimizer]
        self.rate.setEnabled(optimizer.uses_rate)
        self.rate.show_value(settings.learning_rate, optimizer.default_rate(run.first) if run else None)


def describe_changes(settings: Settings, names: Collection[str]) -> str:
    """Those of the named settings that differ from the defaults."""
    described = []
    for name in changed_settings(settings):
        option, value = OPTIONS[name], getattr(settings, name)
        if name not in names:
            continue
        if option.choices:
            described.append(f"{option.label}: {option.choices[value] if isinstance(value, str) else 'Given weights'}")
        elif option.limits:
            described.append(f"{option.label}: {value if option.whole else number(value)}")
        else:
            described.append(option.label)
    return " · ".join(described)


class MoreTrainingControls(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.start = _choice(workspace, "start")
        tip = "θ₀, θ₁, θ₂ in the data's own units, such as -1, 0.5, 2"
        self.weights = Field(workspace, "Starting weights", tip, self._start_from, width=0)
        self.weights.setPlaceholderText("or type θ₀, θ₁, θ₂")
        self.numbers = {
            name: NumberField(workspace, OPTIONS[name], setter(workspace, name))
            for name in ("l2", "batch_size", "steps", "holdout", "seed")
        }
        self.switches = {
            name: check_box(OPTIONS[name].label, OPTIONS[name].help, setter(workspace, name)) for name in ("raw", "sum")
        }
        pin = button("Pin run", "keep this run's curve and path while you try another (P)", workspace.pin)
        self._unpin = button("Unpin", "remove the pinned runs", lambda: workspace.show(pinned=()))
        numbers = (field.labelled() for field in self.numbers.values())
        start = row(label("Start"), self.start)
        fill(self, column(start, self.weights, *numbers, *self.switches.values(), row(pin, self._unpin)))
        Follower(self, workspace, Change.SETTINGS | Change.DISPLAY | Change.RUN, self._refresh)

    def _start_from(self, text: str) -> None:
        self._workspace.configure(start=Logit.from_weights(parse_numbers(text)) if text.strip() else "wrong")

    def _refresh(self, change: Change) -> None:
        settings = self._workspace.settings
        run, carried = self._workspace.run, self._workspace.carried
        start = (run.settings if run and carried else settings).as_dict()["start"]
        self.start.show_value(start, otherwise="Carried on" if carried else "Given weights")
        self.weights.show_text("" if isinstance(start, str) else ", ".join(number(weight, 10) for weight in start))
        for name, field in self.numbers.items():
            field.show_value(getattr(settings, name))
        self.numbers["batch_size"].setEnabled(OPTIMIZERS[settings.optimizer].uses_batches)
        for name, switch in self.switches.items():
            switch.setChecked(getattr(settings, name))
        self._unpin.setEnabled(bool(self._workspace.display.pinned))
