"""The Help menu's two dialogs."""

import html
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QWidget

from lrviz import __version__
from lrviz.i18n import N_, _
from lrviz.ui.controls.widgets import button, column, fill, row

_GESTURES = (
    (N_("Click"), N_("Add a point")),
    (N_("Right click"), N_("Add one of the other class")),
    (N_("Drag a point"), N_("Move it")),
    (N_("Drag"), N_("Pan, spray or erase")),
    (N_("Double click"), N_("Put the cut or the surface back")),
    (N_("Wheel"), N_("Zoom")),
)


def show_shortcuts(window: QWidget) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keyed = [(each.shortcut().toString(native), each.iconText()) for each in window.actions() if each.shortcuts()]
    entries = [*((_(gesture), _(effect)) for gesture, effect in _GESTURES), *keyed]
    length = -(-len(entries) // 3)
    lines = zip_longest(
        *(entries[start : start + length] for start in range(0, len(entries), length)), fillvalue=("", "")
    )
    cell = '<td align="right"><b>{}</b></td><td style="padding: 0 22px 0 8px">{}</td>'
    rows = "".join(f"<tr>{''.join(cell.format(*map(html.escape, entry)) for entry in line)}</tr>" for line in lines)
    dialog = QDialog(window)
    dialog.setWindowTitle(_("Mouse and keys"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = row(None, button("close", _("Close"), _("Close this list."), dialog.accept))
    fill(dialog, column(QLabel(f'<table cellspacing="4">{rows}</table>'), close, margin=16))
    dialog.show()


def show_about(window: QWidget) -> None:
    text = _(
        "Gradient ascent finds logistic regression's boundary, beside the one that Gaussian Naive Bayes writes down."
    )
    QMessageBox.about(window, _("About lrviz"), f"<h3>lrviz {__version__}</h3><p>{text}</p>")
