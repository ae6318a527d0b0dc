"""The menu bar, with the commands for files and for the window itself."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from lrviz.core.data.examples import EXAMPLES
from lrviz.files.export import equations
from lrviz.ui.dialogs.help import show_about, show_shortcuts
from lrviz.ui.shell.side import PAGES

if TYPE_CHECKING:
    from lrviz.ui.shell.window import MainWindow

_Standard = QKeySequence.StandardKey


def build_menus(window: "MainWindow") -> None:
    for title, build in (("&File", _file), ("&Edit", _edit), ("&View", _view), ("&Run", _run)):
        build(window, window.menuBar().addMenu(title))
    examples = window.menuBar().addMenu("E&xamples")
    examples.setToolTipsVisible(True)
    _list(window, examples, *EXAMPLES)
    add, menu = window.commands.add, window.menuBar().addMenu("&Help")
    menu.addAction(add("shortcuts", "&Mouse and keys", partial(show_shortcuts, window), "F1"))
    menu.addAction(add("about", "&About lrviz", partial(show_about, window)))


def _list(window: "MainWindow", menu: QMenu, *names: str) -> None:
    """Actions that exist already. An empty name is a separator."""
    for name in names:
        if name:
            menu.addAction(window.commands[name])
        else:
            menu.addSeparator()


def _file(window: "MainWindow", menu: QMenu) -> None:
    add, opener, saver = window.commands.add, window.opener, window.saver
    menu.addAction(add("open", "&Open…", opener.browse, _Standard.Open))
    recent = menu.addMenu("Open &recent")
    menu.aboutToShow.connect(partial(_fill_recent, window, recent))
    menu.aboutToShow.connect(partial(window.recovery.fill, menu.addMenu("&Unsaved points")))
    menu.addAction(add("columns", "Choose &columns…", opener.choose_columns))
    menu.addAction(add("import_weights", "Start from exported weig&hts…", opener.browse_weights))
    menu.addSeparator()
    menu.addAction(add("save", "&Save workspace", saver.save, _Standard.Save))
    menu.addAction(add("save_as", "Save workspace &as…", partial(saver.save, ask=True), "Ctrl+Shift+S"))
    menu.addSeparator()
    menu.addAction(add("export_weights", "Export &weights…", saver.export_weights, "Ctrl+E"))
    menu.addAction(add("export_picture", "Export &picture…", lambda: saver.export_picture(window.subjects()), "Ctrl+P"))
    menu.addAction(add("export_film", "Export the run as a &GIF…", saver.export_film))
    tables = menu.addMenu("Export a &table")
    tables.addAction(add("export_points", "&Points…", partial(saver.export_points, False)))
    tables.addAction(add("export_probabilities", "Points with p&robabilities…", partial(saver.export_points, True)))
    tables.addAction(add("export_steps", "&Steps…", saver.export_steps))
    tables.addAction(add("export_curves", "&Learning curves…", lambda: saver.export_curves(window.side.curves)))
    menu.addSeparator()
    menu.addAction(add("quit", "&Quit", window.close, "Ctrl+Q"))


def _fill_recent(window: "MainWindow", menu: QMenu) -> None:
    menu.clear()
    for path in window.opener.recent:
        menu.addAction(f"{path.name}   ({path.parent.name})".replace("&", "&&"), partial(window.opener.open, path))
    menu.setEnabled(not menu.isEmpty())


def _edit(window: "MainWindow", menu: QMenu) -> None:
    add = window.commands.add
    _list(window, menu, "undo", "redo", "")
    copies = menu.addMenu("&Copy the equation")
    for model, generative in (("Logistic", False), ("GNB", True)):
        for form, written in (("text", equations.as_text), ("LaTeX", equations.as_latex)):
            copy = partial(window.saver.copy_equation, written, generative)
            keys = "Ctrl+Shift+C" if (generative, form) == (False, "text") else ""
            copies.addAction(add(f"copy_{model}_{form}".lower(), f"{model} equation as {form}", copy, keys))
    menu.addAction(add("paste", "&Paste a table", window.opener.paste, _Standard.Paste))
    _list(window, menu, "", "class0", "class1", "spray", "erase", "flip", "", "new_sample", "clear")


def _view(window: "MainWindow", menu: QMenu) -> None:
    add, appearance = window.commands.add, window.appearance
    _list(window, menu, "layers", "side_by_side")
    pages = menu.addMenu("Pa&ge")
    for place, name in enumerate(PAGES, 1):
        pages.addAction(
            add(f"page_{name.lower()}", f"{name} page", partial(window.side.show_page, name), f"Ctrl+{place}")
        )
    _list(window, menu, "", "fit", "zoom_in", "zoom_out", "equal_axes", "")
    menu.addAction(add("present", "&Presentation", window.toggle_presentation, "F5 F11"))
    themes = QActionGroup(menu)
    for name, text in (("system", "Follow the &system"), ("light", "&Light"), ("dark", "&Dark")):
        action = themes.addAction(add(f"theme_{name}", text, partial(appearance.choose, name), switch=True))
        action.setChecked(name == appearance.choice)
    menu.addMenu("&Theme").addActions(themes.actions())
    menu.addAction(add("reset_layout", "&Reset the layout", window.reset_layout))
    add("escape", "Dismiss, shrink or leave", window.escape, "Esc")


def _run(window: "MainWindow", menu: QMenu) -> None:
    _list(window, menu, "play", "step", "back", "end", "reset", "", "pin", "unpin")
