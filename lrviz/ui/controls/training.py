"""The controls for the training, built from the core's definitions of the options."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtWidgets import QWidget

from lrviz.core.model.logit import Logit
from lrviz.core.numerals import number, parse_numbers
from lrviz.core.training.optimizers import OPTIMIZERS
from lrviz.core.training.settings import OPTIONS, Settings
from lrviz.i18n import _
from lrviz.ui.controls.fields import Field, NumberField, Scale, SliderField, command_button
from lrviz.ui.controls.widgets import Choice, check_box, column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace import running
from lrviz.workspace.changes import Change
from lrviz.workspace.running import changed_settings

BASIC_SETTINGS = {"optimizer", "learning_rate", "features", "generative"}
SET_IN_VIEWS = {"threshold", "prior"}  # the panel has no control for these


def setter(feed: Feed, name: str) -> Callable[[Any], None]:
    return lambda value: feed.do(running.configure, **{name: value})


def _choice(feed: Feed, name: str) -> Choice:
    option = OPTIONS[name]
    choices = {value: _(title) for value, title in option.choices.items()}
    return Choice(name, _(option.label), _(option.help), choices, setter(feed, name))


class TrainingControls(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.choices = {name: _choice(feed, name) for name in ("optimizer", "features", "generative")}
        set_rate = setter(feed, "learning_rate")
        travel = Scale(0.001, 1000, logarithmic=True)
        self.rate = SliderField(
            feed, "learning_rate", OPTIONS["learning_rate"], travel, set_rate, lambda: set_rate(None)
        )
        optimizer, features, generative = self.choices.values()
        features_row = row(label(features.accessibleName()), features)
        fill(self, column(optimizer, self.rate, features_row, label(generative.accessibleName()), generative))
        Follower(self, feed, Change.SETTINGS | Change.RUN, self._refresh)

    def _refresh(self, change: Change) -> None:
        settings, run = self._feed.state.settings, self._feed.state.run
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
        self._feed.do(
            running.configure, start=Logit.from_weights(parse_numbers(text), features) if text.strip() else "wrong"
        )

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
