"""The dialog that asks which views to export, and how large, and shows the picture that they make."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QSpinBox, QWidget

from lrviz.core.basics import InputError
from lrviz.i18n import _
from lrviz.ui.controls.widgets import Choice, button, check_box, described, label, ok_and_cancel
from lrviz.ui.export import film, pictures
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.theme import Theme
from lrviz.ui.views.registry import VIEWS, shown_views
from lrviz.workspace.snapshot import Snapshot


class _Preview(QWidget):
    def __init__(self, dialog: "PictureDialog") -> None:
        super().__init__()
        self._dialog = dialog
        self.setAccessibleName(_("Preview"))
        self.setMinimumSize(360, 270)

    def sizeHint(self) -> QSize:
        return QSize(640, 400)

    def paintEvent(self, event: QPaintEvent) -> None:
        if offstage := self._dialog.offstage:
            size = QSize(*self._dialog.pixels).scaled(self.size() - QSize(2, 2), Qt.AspectRatioMode.KeepAspectRatio)
            box = QRectF(0, 0, max(size.width(), 1), max(size.height(), 1))
            sharp = (box.size() * self.devicePixelRatioF()).toSize()
            box.moveCenter(QRectF(self.rect()).center())
            image = pictures.as_image(offstage.page, (sharp.width(), sharp.height()))
            with QPainter(self) as painter:
                painter.fillRect(box.toRect().adjusted(-1, -1, 1, 1), QColor(offstage.feed.theme.muted))
                painter.drawImage(box.toRect(), image)


class PictureDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, state: Snapshot, theme: Theme, is_film: bool = False) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._state, self._theme = state, theme
        self.offstage: Offstage | None = None  # of the preview, while the dialog shows
        shown = shown_views(state.display) or (("canvas",) if is_film else ())
        views = {view: _(kind.title) for view, kind in VIEWS.items()}
        optional = {"": _("Nothing"), **views}
        self.subject = Choice(
            "exported_view", _("View"), _("What to export."), views if shown else optional, self._choose
        )
        tip = _("A second view, to the right of the first.")
        self.beside = Choice("exported_beside", _("Beside it"), tip, optional, self._choose)
        form = QFormLayout()
        for choice, view in zip((self.subject, self.beside), (*shown, "", ""), strict=False):
            choice.setMinimumContentsLength(18)
            choice.show_value(view)
            form.addRow(choice.accessibleName(), choice)
        self._was_pair = len(shown) > 1
        size = pictures.widened(film.FILM_SIZE if is_film else pictures.PICTURE_SIZE, shown)
        names = {"width": _("Width"), "height": _("Height")}
        self.sides = [described(QSpinBox(), key, name, _("In pixels.")) for key, name in names.items()]
        self.preview = _Preview(self)
        for side, pixels in zip(self.sides, size, strict=True):
            side.setRange(*pictures.SIDES)
            side.setValue(pixels)
            side.setSingleStep(100)
            side.valueChanged.connect(self._show_progress)
            form.addRow(side.accessibleName(), side)
        tip = _("The key figures that are on screen.")
        self.figures = check_box("exported_figures", _("Key figures"), tip, self._choose)
        self.figures.setChecked(bool(state.display.key_figures) and not is_film)
        tip = _("The views alone, with no title, step or caption, for your own paper.")
        self.bare = check_box("exported_bare", _("Bare figure"), tip, self._choose)
        self.copy = button("copy_picture", _("Copy to the clipboard"), _("Copy this picture."), self._copy)
        self.note = label(role="muted", wrap=True)
        for part in (self.figures, self.bare, self.copy, self.note):
            form.addRow(part)
        form.setRowVisible(self.figures, self.figures.isChecked())
        form.setRowVisible(self.copy, not is_film)
        grid = QGridLayout(self)
        grid.addLayout(form, 0, 0)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(ok_and_cancel(self, _("Go on to choose a file."), _("Export nothing.")), 1, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setSpacing(14)

    @property
    def views(self) -> list[str]:
        return [view for view in (self.subject.value, self.beside.value) if view]

    @property
    def pixels(self) -> pictures.Size:
        return self.sides[0].value(), self.sides[1].value()

    @property
    def is_bare(self) -> bool:
        return self.bare.isChecked() and bool(self.views)

    def staged(self) -> Offstage:
        """The picture as it is chosen. The caller closes it."""
        return Offstage(self._state, self._theme, self.views, self.figures.isChecked(), self.is_bare)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._choose(None)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._clear_stage()

    def _choose(self, chosen: object) -> None:
        if (is_pair := len(self.views) > 1) != self._was_pair:
            self._was_pair = is_pair
            self.sides[0].setValue(round(self.sides[0].value() * pictures.PAIR_WIDENING ** (1 if is_pair else -1)))
        self.bare.setEnabled(bool(self.views))
        self.figures.setEnabled(not self.is_bare)
        self._clear_stage()
        self.offstage = self.staged()
        self.offstage.feed.jobs.changed.connect(self._show_progress)
        self._show_progress()

    def _show_progress(self) -> None:
        is_ready = bool(self.offstage and not self.offstage.feed.jobs.active)
        self.copy.setEnabled(is_ready)
        self.note.setText("" if is_ready else _("The picture is still being worked out."))
        self.preview.update()

    def _copy(self) -> None:
        assert self.offstage
        try:
            pictures.check_size(self.pixels, ".png")
        except InputError as refusal:
            self.note.setText(str(refusal))
        else:
            QGuiApplication.clipboard().setImage(pictures.as_image(self.offstage.page, self.pixels))
            self.note.setText(_("Copied the picture."))

    def _clear_stage(self) -> None:
        offstage, self.offstage = self.offstage, None
        if offstage:
            offstage.close()
