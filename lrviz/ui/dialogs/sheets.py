"""The dialog that asks who is in a class, and what its sheets are to have."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from lrviz.core.basics import InputError
from lrviz.explain.questions import TITLES
from lrviz.files.sheets import students_in
from lrviz.i18n import _
from lrviz.ui.controls.widgets import Choice, button, column, described, label, ok_and_cancel, row
from lrviz.workspace.practice import KINDS


class SheetsDialog(QDialog):
    """Accepted, it asks for all the sheets, or else for the one of `opened` if that names a student."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Sheets for a class"))
        self.students: list[str] = []
        self.opened = ""
        self._hint = tip = _("The number of students, or a name on each line.")
        self.names = described(QPlainTextEdit("30", tabChangesFocus=True), "students", _("Students"), tip)
        self.names.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        titles = {kind: _(TITLES[kind]) for kind in KINDS}
        self._ticks = {kind: described(QCheckBox(text), f"sheet_{kind}", text, text) for kind, text in titles.items()}
        self.seed = described(
            QSpinBox(maximum=2**31 - 1), "sheet_seed", _("Seed"), _("The same seed and name give the same sheet.")
        )
        self._student = Choice("student", _("Student"), _("Whose sheet to open."), {}, lambda name: None)
        self._open = button("open_sheet", _("Open this sheet"), _("Show it here, with its solutions."), self._open_one)
        self._problem = label(role="muted", wrap=True)
        self._buttons = ok_and_cancel(self, _("Go on to write the sheets and their key."), _("Export nothing."))
        self._write = self._buttons.button(self._buttons.StandardButton.Ok)
        self._write.setText(_("Save all the sheets…"))
        form = QFormLayout(self)
        form.addRow(self.names.accessibleName(), column(self.names, self._problem))
        for place, tick in enumerate(self._ticks.values()):
            form.addRow("" if place else _("Exercises"), tick)
        form.addRow(self.seed.accessibleName(), self.seed)
        form.addRow(self._student.accessibleName(), row(self._student, self._open))
        form.addRow(self._buttons)
        for tick in self._ticks.values():
            tick.setChecked(True)
            tick.toggled.connect(self._read)
        self.names.textChanged.connect(self._read)
        self._read()

    @property
    def kinds(self) -> list[str]:
        return [kind for kind, tick in self._ticks.items() if tick.isChecked()]

    def _read(self) -> None:
        try:
            self.students, remark = students_in(self.names.toPlainText()), self._hint
        except InputError as refusal:
            self.students, remark = [], str(refusal)
        self._problem.setText(remark)
        self._student.offer({name: name for name in self.students})
        for each in (self._open, self._write):
            each.setEnabled(bool(self.students and self.kinds))

    def _open_one(self) -> None:
        self.opened = self._student.value
        self.accept()
