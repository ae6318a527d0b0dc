"""The dialog that asks which views to export, and how large."""

from collections.abc import Mapping

from PySide6.QtWidgets import QDialog, QFormLayout, QSpinBox, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.widgets import Choice, described, ok_and_cancel
from lrviz.ui.export import pictures


class PictureDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, views: Mapping[str, str], size: pictures.Size) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.subject = Choice("exported_view", _("View"), _("What to export."), views, lambda view: None)
        tip, others = _("A second view, to the right of the first."), {"": _("Nothing"), **views}
        self.beside = Choice("exported_beside", _("Beside it"), tip, others, self._widen)
        self._was_pair = False
        form = QFormLayout(self)
        for choice in (self.subject, self.beside):
            choice.setMinimumContentsLength(22)
            form.addRow(choice.accessibleName(), choice)
        names = {"width": _("Width"), "height": _("Height")}
        self.sides = [described(QSpinBox(), key, name, _("In pixels.")) for key, name in names.items()]
        for side, pixels in zip(self.sides, size, strict=True):
            side.setRange(*pictures.SIDES)
            side.setValue(pixels)
            side.setSingleStep(100)
            form.addRow(side.accessibleName(), side)
        form.addRow(ok_and_cancel(self, _("Go on to choose a file."), _("Export nothing.")))

    @property
    def views(self) -> list[str]:
        return [view for view in (self.subject.value, self.beside.value) if view]

    @property
    def pixels(self) -> pictures.Size:
        return self.sides[0].value(), self.sides[1].value()

    def _widen(self, beside: str) -> None:
        if bool(beside) != self._was_pair:
            self._was_pair = bool(beside)
            factor = pictures.PAIR_WIDENING if beside else 1 / pictures.PAIR_WIDENING
            self.sides[0].setValue(round(self.sides[0].value() * factor))
