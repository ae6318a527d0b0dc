"""What must happen before the window may close: one question at most, and the end of every export."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from lrviz.core.basics import InputError
from lrviz.i18n import _, ngettext, paragraph
from lrviz.ui.shell.storage.recovery import Recovery
from lrviz.ui.shell.storage.saving import Saver
from lrviz.ui.shell.storage.writing import Writer
from lrviz.ui.shell.store import Store
from lrviz.workspace.unsaved import Copy

_Answer = QMessageBox.StandardButton


class Closing(QObject):
    def __init__(self, window: QWidget, store: Store, writer: Writer, saver: Saver, recovery: Recovery) -> None:
        super().__init__(window)
        self._window, self._store, self._saver, self._recovery = window, store, saver, recovery
        self._waiting = False  # for a file to be written, with the question answered
        self._writer = writer
        writer.idle.connect(self._on_idle)

    def may_close(self) -> bool:
        if not self._waiting and not self._answered():
            return False
        self._waiting = bool(self._writer.writing)
        if self._waiting:
            self._store.tell(
                _("lrviz will close as soon as {name} is written.").format(name=self._writer.writing[0].name)
            )
            return False
        if not self._recovery.is_safe():
            self._store.refuse(
                InputError(_("Your other work has no copy on disk; save or discard it under File ▸ Unsaved work."))
            )
            return False
        return True

    def _on_idle(self, refused: bool) -> None:
        if self._waiting:
            self._waiting = not refused  # the refusal must stay to be read
            if self._waiting:
                self._window.close()

    def _answered(self) -> bool:
        """Asks about what is in the window, or else about the newest set. The others keep their copies."""
        self._recovery.look()  # a file may have gone since
        work, in_the_window = self._recovery.work, self._recovery.work.in_the_window
        asked = [copy for copy in work.own if copy.key in in_the_window] or work.own[:1]
        if not asked:
            return True
        sentences = [_question(asked, bool(in_the_window))]
        if len(work.own) > len(asked):
            sentences.append(_("The rest stays under File ▸ Unsaved work."))
        choices = _Answer.Save | _Answer.Discard | _Answer.Cancel
        answer = QMessageBox.question(self._window, _("Unsaved work"), paragraph(sentences), choices, _Answer.Save)
        if answer == _Answer.Discard:
            for copy in asked:
                self._recovery.discard(copy.key)
        elif answer == _Answer.Save:
            key, saver = asked[0].key, self._saver
            with self._store.refusing():
                if path := saver.save() if in_the_window else saver.save_aside(work.fetch(key)):
                    self._store.jobs.wait(path)
        return not any(copy in work.own for copy in asked)


def _question(asked: list[Copy], in_the_window: bool) -> str:
    if len(asked) > 1:
        return _("Save your slides and points before closing?")
    if in_the_window:
        return _("Save your slides before closing?") if asked[0].slides else _("Save your points before closing?")
    if asked[0].slides:
        return _("Save the slides that you made earlier before closing?")
    return ngettext(
        "Save the {count:,} point that you made earlier before closing?",
        "Save the {count:,} points that you made earlier before closing?",
        asked[0].size,
    ).format(count=asked[0].size)
