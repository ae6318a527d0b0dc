"""The commands that bring data in and take results out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from lrviz.files.export.equations import as_latex, as_text
from lrviz.i18n import _
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.storage.exporting import Exporter
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.saving import Saver
from lrviz.ui.shell.store import Store

_Standard = QKeySequence.StandardKey


def add_file_commands(actions: Actions, store: Store, opener: Opener, saver: Saver, exporter: Exporter) -> None:
    add = actions.add
    add("new_workspace", _("&New workspace"), opener.start_afresh)
    add("open", _("&Open…"), opener.browse, _Standard.Open)
    add("paste", _("&Paste a table"), opener.paste, _Standard.Paste)
    add("columns", _("Choose &columns…"), opener.choose_columns)
    add("two_columns", _("Choose two features…"), partial(opener.choose_columns, 2))
    add("add_test_set", _("A&dd a test set…"), opener.browse_test_set)
    add("import_weights", _("Start from exported weig&hts…"), opener.browse_weights)
    add("save", _("&Save workspace"), saver.save, _Standard.Save)
    add("save_as", _("Save workspace &as…"), partial(saver.save, ask=True), "Ctrl+Shift+S")
    add("export_points", _("&Points…"), partial(exporter.export_points, False))
    copy = exporter.copy_equation
    needing_the_fits: list[tuple[str, str, Callable[[], None], str]] = [
        ("export_weights", _("Export &weights…"), exporter.export_weights, "Ctrl+E"),
        ("export_picture", _("Export &picture…"), exporter.export_picture, "Ctrl+P"),
        ("export_film", _("Export the run as a &GIF…"), exporter.export_film, ""),
        ("export_handout", _("Export the slides as a hando&ut…"), lambda: exporter.export_handout(saver.path), ""),
        ("export_probabilities", _("Points with p&robabilities…"), partial(exporter.export_points, True), ""),
        ("export_steps", _("&Steps…"), exporter.export_steps, ""),
        ("export_curves", _("&Learning curves…"), exporter.export_curves, ""),
        ("copy_logistic_text", _("Logistic equation as text"), partial(copy, as_text, False), "Ctrl+Shift+C"),
        ("copy_logistic_latex", _("Logistic equation as LaTeX"), partial(copy, as_latex, False), ""),
        ("copy_gnb_text", _("GNB equation as text"), partial(copy, as_text, True), ""),
        ("copy_gnb_latex", _("GNB equation as LaTeX"), partial(copy, as_latex, True), ""),
    ]
    for name, text, export, keys in needing_the_fits:
        add(name, text, partial(store.when_fitted, export), keys)


def fill_recent(opener: Opener, menu: QMenu) -> None:
    menu.clear()
    for path in opener.recent:
        menu.addAction(f"{path.name}   ({path.parent.name})".replace("&", "&&"), partial(opener.open, path))
    menu.setEnabled(not menu.isEmpty())
