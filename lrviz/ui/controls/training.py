"""The controls for the training, built from the core's definitions of the options."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from lrviz.core.numerals import number
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.core.training.settings import OPTIONS, WINDOW_DEFAULTS, Settings, parse_start
from lrviz.i18n import _
from lrviz.ui.controls.fields import Field, NumberField, Scale, SliderField, command_button
from lrviz.ui.controls.widgets import Choice, check_box, column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace import running
from lrviz.workspace.changes import Change
from lrviz.workspace.running import changed_settings

BASIC_SETTINGS = {"optimizer", "learning_rate", "features", "generative"}
SCALES = {
    "learning_rate": Scale(0.00001, 1000, logarithmic=True),
    "l2": Scale(0.01, 1000, logarithmic=True),
    "prior": Scale(0.01, 0.99),
    "threshold": Scale(0.01, 0.99),
}
SET_IN_VIEWS = {"threshold", "prior"}  # the panel has no control for these


def setter(feed: Feed, name: str) -> Callable[[Any], None]:
    return lambda value: feed.do(running.configure, **{name: value})


def _choice(feed: Feed, name: str) -> Choice:
    option = OPTIONS[name]
    choices = {value: _(title) for value, title in option.choices.items()}
    return Choice(name, _(option.label), _(option.help), choices, setter(feed, name))


def setting_choice(feed: Feed, name: str) -> Choice:
    choice = _choice(feed, name)
    Follower(choice, feed, Change.SETTINGS, lambda change: choice.show_value(getattr(feed.state.settings, name)))
    return choice


def setting_slider(feed: Feed, name: str, in_line: bool = False) -> SliderField:
    """It follows its setting. The rate and the prior may be left empty, and then show their automatic value in grey."""
    unset = partial(setter(feed, name), None) if getattr(WINDOW_DEFAULTS, name) is None else None
    slider = SliderField(feed, name, OPTIONS[name], SCALES[name], setter(feed, name), unset, in_line)

    def refresh(change: Change) -> None:
        state, automatic = feed.state, None
        if state.run and name == "prior":
            automatic = float(state.run.problem.generative.gaussians.prior)
        elif state.step and name == "learning_rate":
            automatic = state.step.rate
        slider.setEnabled(name != "learning_rate" or OPTIMIZERS[state.settings.optimizer].uses_rate)
        slider.show_value(getattr(state.settings, name), automatic)

    Follower(
        slider, feed, Change.SETTINGS | Change.RUN | (Change.STEP if name == "learning_rate" else Change.RUN), refresh
    )
    return slider


def training_controls(feed: Feed) -> QWidget:
    optimizer, features, generative = (setting_choice(feed, name) for name in ("optimizer", "features", "generative"))
    rate, features_row = setting_slider(feed, "learning_rate"), row(label(features.accessibleName()), features)
    return column(optimizer, rate, features_row, label(generative.accessibleName()), generative)


def describe_changes(settings: Settings, names: Collection[str]) -> str:
    """Those of the named settings that differ from the defaults."""
    described = []
    for name in changed_settings(settings):
        option, value = OPTIONS[name], getattr(settings, name)
        if name not in names:
            continue
        if option.choices:
            shown = _(option.choices[value]) if isinstance(value, str) else _("Given weights")
        elif option.limits:
            shown = str(value) if option.whole else number(value)
        else:
            described.append(_(option.label))
            continue
        described.append(_("{setting}: {value}").format(setting=_(option.label), value=shown))
    return " · ".join(described)


class MoreTrainingControls(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.start = _choice(feed, "start")
        tip = _("One weight for each term, θ₀ first, in the data's own units, such as -1, 0.5, 2.")
        self.weights = Field(feed, "starting_weights", _("Starting weights"), tip, self._start_from, width=0)
        self.weights.setPlaceholderText(_("or type θ₀, θ₁, …"))
        self.numbers = {
            name: NumberField(feed, name, OPTIONS[name], setter(feed, name))
            for name in ("l2", "batch_size", "steps", "holdout", "seed")
        }
        self.switches = {
            name: check_box(name, _(OPTIONS[name].label), _(OPTIONS[name].help), setter(feed, name))
            for name in ("raw", "sum", "in_order", "unbiased")
        }
        pin = command_button(feed, "pin", _("Pin run"), _("Keep this run's curve and path while you try another (P)."))
        self._unpin = command_button(feed, "unpin", _("Unpin"), _("Remove the pinned runs."))
        numbers = (field.labelled() for field in self.numbers.values())
        start = row(label(self.start.accessibleName()), self.start)
        fill(self, column(start, self.weights, *numbers, *self.switches.values(), row(pin, self._unpin)))
        Follower(self, feed, Change.SETTINGS | Change.DISPLAY | Change.RUN, self._refresh)

    def _start_from(self, text: str) -> None:
        features = len(self._feed.state.data.columns)
        self._feed.do(running.configure, start=parse_start(text.strip(), features) if text.strip() else "wrong")

    def _refresh(self, change: Change) -> None:
        settings = self._feed.state.settings
        run, warm_start = self._feed.state.run, self._feed.state.scene.warm_start
        start = (run.settings if run and warm_start else settings).as_dict()["start"]
        self.start.show_value(start, otherwise=_("Carried on") if warm_start else _("Given weights"))
        self.weights.show_text("" if isinstance(start, str) else ", ".join(number(weight, 10) for weight in start))
        for name, field in self.numbers.items():
            field.show_value(getattr(settings, name))
        for control in (self.numbers["batch_size"], self.switches["in_order"]):
            control.setEnabled(OPTIMIZERS[settings.optimizer].uses_batches)
        for name, switch in self.switches.items():
            switch.setChecked(getattr(settings, name))
        self._unpin.setEnabled(bool(self._feed.state.display.pinned))
