"""Tables on the clipboard, in the forms that a lab report needs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QWidget

from lrviz.files.export import markup
from lrviz.i18n import N_, _

_FORMS = {"shown": N_("Copy as shown"), "markdown": N_("Copy as Markdown"), "exact": N_("Copy with every digit")}


def offer_copies(table: QWidget, copy: Callable[[str], None]) -> None:
    """Gives the table a menu whose items call `copy` with their form."""
    for form, title in _FORMS.items():
        action = QAction(_(title), table)
        action.setObjectName(f"copy_{form}")
        action.triggered.connect(partial(lambda form, _checked=False: copy(form), form))
        table.addAction(action)
    table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)


def written(rows: markup.Rows, form: str) -> tuple[str, str]:
    """The text, and the HTML that Word makes a table of. Safe in any thread."""
    rows = [[cell.replace("−", "-") for cell in row] for row in rows]  # or a spreadsheet would take it for a word
    if form == "markdown":
        return markup.as_markdown(rows), ""
    return "".join("\t".join(row) + "\n" for row in rows), markup.as_html(rows)


def put_on_clipboard(text: str, html: str) -> None:
    # Qt's own object, since one made in Python crashes at exit if it is still on the clipboard.
    maker = QStringListModel([""])
    copied = maker.mimeData([maker.index(0)])
    copied.clear()
    copied.setText(text)
    if html:
        copied.setHtml(f'<meta charset="utf-8">{html}')
    QGuiApplication.clipboard().setMimeData(copied)
