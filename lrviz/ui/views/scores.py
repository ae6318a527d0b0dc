"""Log-loss, accuracy and the confusion matrix, on the training points and on those held out."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit
from lrviz.core.model.scores import scores
from lrviz.core.numerals import number, percent
from lrviz.core.training.settings import OPTIONS
from lrviz.ui.controls.fields import NumberField
from lrviz.ui.controls.figures import Figures, Header
from lrviz.ui.controls.training import setter
from lrviz.ui.controls.widgets import column, fill, label, row
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import NUMBERS, Change


class ScoresPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.holdout = NumberField(workspace, OPTIONS["holdout"], setter(workspace, "holdout"))
        self.figures = Figures(workspace, "Scores", "Both models' scores and confusion matrices at this step.")
        self.figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        fill(self, column(row(label("Held-out share"), self.holdout, None), self.figures, margin=14, spacing=10))
        Follower(self, workspace, NUMBERS, self._refresh)

    def _refresh(self, change: Change) -> None:
        workspace, step = self._workspace, self._workspace.step
        self.holdout.show_value(workspace.settings.holdout)
        models = workspace.models()
        rows: list[list[str]] = []
        for name, data in (("training", step.problem.train), ("held-out", step.problem.test)) if step else ():
            if data:
                rows += [[""], [""]] * bool(rows) + _score_rows(f"{len(data):,} {name} points", models, data)
        self.figures.show_rows(rows)


def _score_rows(title: str, models: dict[str, Logit], data: Dataset) -> list[list[str]]:
    results = [scores(logit, data) for logit in models.values()]
    rows = [
        Header([title, *models]),
        ["log-loss", *(number(result.log_loss) for result in results)],
        ["accuracy", *(percent(result.accuracy) for result in results)],
    ]
    for name, result in zip(models, results, strict=True):
        rows += [[""], Header([name, "predicted 0", "predicted 1"])]
        rows += [[f"truly {true}", *(f"{count:,}" for count in result.confusion[true])] for true in (0, 1)]
    return rows
