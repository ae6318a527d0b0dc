"""The dialog that renames the axes and the classes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLabel, QLineEdit, QWidget

from lrviz.core.basics import InputError
from lrviz.core.numerals import subscript
from lrviz.i18n import _
from lrviz.ui.controls.widgets import described, ok_and_cancel, scrolling
from lrviz.ui.feed import Feed
from lrviz.workspace import editing


class RenameDialog(QDialog):
    def __init__(self, parent: QWidget, feed: Feed) -> None:
        super().__init__(parent)
        self._feed, self._form, data = feed, QFormLayout(self), feed.state.scene.data
        self.setWindowTitle(_("Rename the axes and classes"))
        self.setMinimumWidth(round(380 * feed.theme.scale))
        titles = [_("Horizontal axis"), _("Vertical axis")]
        self._fields = self._form
        if data.is_wide:  # they may be more than a screen holds
            titles = [f"x{subscript(feature + 1)}" for feature in range(len(data.columns))]
            self._fields = QFormLayout(page := QWidget())
            self._form.addRow(scrolling(page))
        self.features = [
            self._field(f"axis{axis}_name", titles[axis], name) for axis, name in enumerate(data.feature_names)
        ]
        self.classes = [
            self._field(f"class{label}_name", _("Class {label}").format(label=label), name)
            for label, name in enumerate(data.class_names)
        ]
        self.refusal = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.refusal.setStyleSheet(f"color: {feed.theme.danger}")
        self._form.addRow(self.refusal)
        self._form.addRow(ok_and_cancel(self, _("Use these names."), _("Keep the names as they are.")))
        self.features[0].selectAll()

    def accept(self) -> None:
        """Names that won't do leave the dialog open, with what was typed."""
        features, classes = ([field.text() for field in fields] for fields in (self.features, self.classes))
        try:
            self._feed.do(editing.rename, features, classes)
        except InputError as error:
            self.refusal.setText(str(error))
        else:
            super().accept()

    def _field(self, key: str, title: str, name: str) -> QLineEdit:
        field = described(QLineEdit(name), key, title, _("The name that pictures and exports use."))
        self._fields.addRow(title, field)
        return field
