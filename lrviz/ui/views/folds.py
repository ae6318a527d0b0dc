"""Cross-validation as a view shows it: the choice of folds, and the row that joins the other scores."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QSizePolicy

from lrviz.core import CrossValidation, cross_validate
from lrviz.core.options import Option
from lrviz.i18n import N_, _, current_language, paragraph
from lrviz.ui.controls.figures import Row
from lrviz.ui.controls.widgets import Choice
from lrviz.ui.feed import Feed, brief_wait
from lrviz.ui.views.scores import share_row
from lrviz.ui.views.study import Study
from lrviz.workspace.scene import Display, ViewSetting
from lrviz.workspace.snapshot import Fit

_OPTION = Option(
    N_("Cross-validation"),
    N_("Cross-validation scores each fold of the training points with both models fitted to the other folds."),
    {"off": N_("No folds"), "5": N_("5 folds"), "10": N_("10 folds"), "all": N_("Leave one out")},
)
FOLDS = ViewSetting("roc.folds", _OPTION, "off")


def folds_of(display: Display) -> int | str | None:
    chosen: str = FOLDS.of(display)
    return None if chosen == "off" else int(chosen) if chosen.isdigit() else chosen


class Folds(Choice):
    def __init__(self, feed: Feed, changed: Callable[[], None]) -> None:
        choices = {key: _(title) for key, title in _OPTION.choices.items()}
        super().__init__("folds", _(_OPTION.label), _(_OPTION.help), choices, feed.adjuster(FOLDS))
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._feed = feed
        self.study: Study[CrossValidation] = Study(self, feed.jobs, _("Cross-validating"), changed)

    def refresh(self) -> None:
        state = self._feed.state
        data, settings, folds = state.data, state.settings, folds_of(state.display)
        self.show_value(FOLDS.of(state.display))
        if folds is None or state.run is None:
            self.study.forget()
        else:
            self.study.ask(
                (data, settings, folds, current_language()),
                lambda progress: cross_validate(data, folds, settings, progress=progress),
                wait=brief_wait(len(data)),
            )

    def rows(self, models: Sequence[Fit]) -> list[Row]:
        if self.value == "off":
            return []
        name = _("leave-one-out") if self.value == "all" else _("{folds}-fold accuracy").format(folds=self.value)
        if self.study.running:
            return [Row("folds", [name, *("…" for _model in models)])]
        found = self.study.result
        by_model = {"logistic": found.logistic.accuracy, "generative": found.generative.accuracy} if found else {}
        return [share_row("folds", name, [by_model.get(model.key) for model in models])]

    def notices(self) -> str:
        return paragraph(self.study.result.notices) if self.study.result else str(self.study.refusal or "")
