"""The commands that give practice, write a class's sheets, and put a question on a slide."""

import secrets
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from lrviz.core.basics import Progress
from lrviz.core.numerals import number, parse_number
from lrviz.core.questions import Question
from lrviz.explain.questions import TITLES
from lrviz.files.sheets import make_sheets, write_key
from lrviz.i18n import N_, _
from lrviz.ui.dialogs.sheets import SheetsDialog
from lrviz.ui.export.pictures import write_picture
from lrviz.ui.export.sheets import as_pdf
from lrviz.ui.feed import Feed
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.storage.writing import Writer
from lrviz.workspace import editing, presenting
from lrviz.workspace.edits import Gesture
from lrviz.workspace.practice import KINDS, exercise, sheet


class PracticeCommands(QObject):
    def __init__(self, window: QWidget, actions: Actions, feed: Feed, writer: Writer) -> None:
        super().__init__(actions)
        self._window, self._feed, self._writer = window, feed, writer
        self._dialog: SheetsDialog | None = None  # kept, so that the names are still there next time
        for kind in KINDS:
            actions.add(f"practice_{kind}", _(TITLES[kind]), partial(self._practise, kind))
        actions.add("another_exercise", _("Another"), self._practise)
        actions.add("class_sheets", _("&Sheets for a class…"), self._ask_for_class)
        actions.add_menu("practice", _("&Practice"), *(f"practice_{kind}" for kind in KINDS), "", "class_sheets")
        for asks, title in (titles := {"": N_("Nothing"), **TITLES}).items():
            actions.add(f"question:{asks}", _(title), partial(self._put_question, asks))
        actions.add_menu("questions", _("Ask a &question"), *(f"question:{asks}" for asks in titles))

    def _practise(self, kind: str = "") -> None:
        question = self._feed.state.screen.question
        if kind := kind or (question.asks if question and question.is_practice else ""):
            self._feed.do(editing.replace_screen, Gesture.EXAMPLE, exercise(kind, secrets.randbits(32)))

    def _put_question(self, asks: str) -> None:
        run, goal = self._feed.state.run, 0.0
        if asks == "goal":
            within_reach = number(1.1 * run.solve().log_likelihood - 0.5, 2) if run else ""
            text, accepted = QInputDialog.getText(self._window, _(TITLES[asks]), _("Get ℓ above:"), text=within_reach)
            if not accepted:
                return
            goal = parse_number(text)
        self._feed.do(presenting.write, question=Question(asks, goal) if asks else None)

    def _ask_for_class(self) -> None:
        if self._dialog is None:
            self._dialog = SheetsDialog(self._window)
            self.destroyed.connect(self._dialog.deleteLater)
        dialog = self._dialog
        dialog.opened = ""
        if not dialog.exec():
            return
        students, kinds, seed = dialog.students, dialog.kinds, dialog.seed.value()
        if dialog.opened:
            self._feed.do(presenting.open_workspace, sheet(kinds, seed, dialog.opened), is_own=False)
            return
        path = self._writer.ask(_("Save the sheets"), "sheets", {".pdf": "PDF"})
        key = path and self._writer.ask(_("Save their key"), "key", {".csv": "CSV", ".json": "JSON"}, path)

        def write(progress: Progress) -> None:
            assert path and key
            sheets = make_sheets(students, kinds, seed, lambda share: progress(share / 2))
            in_ui_thread = partial(self._feed.jobs.in_ui_thread, progress=progress)
            write_picture(path, as_pdf(sheets, seed, lambda share: progress(0.5 + share / 2), in_ui_thread))
            write_key(key, sheets)

        if path and key:
            self._writer.write(path, write, needs_ui=True)
