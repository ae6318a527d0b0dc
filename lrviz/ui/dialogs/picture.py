"""The dialog that asks which view to export, and how large."""

from collections.abc import Mapping

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.widgets import Choice, described, ok_and_cancel
from lrviz.ui.export import pictures


class PictureDialog(QDialog):
    def __init__(self, parent: QWidget, views: Mapping[str, str], size: pictures.Size) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export picture"))
        self.subject = Choice("exported_view", _("View"), _("What to export."), views, lambda view: None)
        self.subject.setMinimumWidth(220)
        form = QFormLayout(self)
        form.addRow(self.subject.accessibleName(), self.subject)
        names = {"width": _("Width"), "height": _("Height")}
        self.sides = [described(QSpinBox(), key, name, _("In pixels.")) for key, name in names.items()]
        for side, pixels in zip(self.sides, size, strict=True):
            side.setRange(*pictures.SIDES)
            side.setValue(pixels)
            side.setSingleStep(100)
            form.addRow(side.accessibleName(), side)
        form.addRow(ok_and_cancel(self, _("Go on to choose a PNG or SVG file."), _("Export nothing.")))
