"""What must happen before the window may close: one question at most, and the end of every export."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from lrviz.core.basics import InputError
from lrviz.i18n import _, ngettext
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.recovery import Recovery
from lrviz.ui.shell.saving import Saver
from lrviz.ui.shell.writing import Writer
from lrviz.workspace.unsaved import Draft

_Answer = QMessageBox.StandardButton


class Closing(QObject):
    def __init__(self, window: QWidget, editor: Editor, writer: Writer, saver: Saver, recovery: Recovery) -> None:
        super().__init__(window)
        self._editor = editor
        self._window, self._workspace, self._saver, self._recovery = window, editor.workspace, saver, recovery
        self._waiting = False  # for a file to be written, with the question answered
        self._writer = writer
        writer.idle.connect(self._on_idle)

    def may_close(self) -> bool:
        if not self._waiting and not self._answered():
            return False
        self._waiting = bool(self._writer.writing)
        if self._waiting:
            self._editor.tell(
                _("lrviz will close as soon as {name} is written.").format(name=self._writer.writing[0].name)
            )
            return False
        if not self._recovery.is_safe():
            self._editor.refuse(
                InputError(
                    _("Your other points have no copy on disk; save or discard them under File ▸ Unsaved points.")
                )
            )
            return False
        return True

    def _on_idle(self, refused: bool) -> None:
        if self._waiting:
            self._waiting = not refused  # the refusal must stay to be read
            if self._waiting:
                self._window.close()

    def _answered(self) -> bool:
        """Asks about the set on screen or else the newest. The others keep their copies."""
        work, version = self._recovery.work, self._workspace.history.version
        drafts = sorted(work.own, key=lambda draft: draft.key != version.draft)
        if not drafts:
            return True
        on_screen, key = work.holds(version), drafts[0].key
        choices = _Answer.Save | _Answer.Discard | _Answer.Cancel
        answer = QMessageBox.question(
            self._window, _("Unsaved points"), _question(drafts, on_screen), choices, _Answer.Save
        )
        if answer == _Answer.Discard:
            self._recovery.discard(key)
        elif answer == _Answer.Save:
            with self._editor.refusing():
                path = (
                    self._saver.save() if on_screen else self._saver.save_aside(work.fetch(key), work.version_of(key))
                )
                if path:
                    self._editor.jobs.wait(path)
        return drafts[0] not in work.own


def _question(drafts: list[Draft], on_screen: bool) -> str:
    if on_screen:
        sentences = [_("Save your points before closing?")]
    else:
        count = drafts[0].size
        question = ngettext(
            "Save the {count:,} point that you made earlier before closing?",
            "Save the {count:,} points that you made earlier before closing?",
            count,
        )
        sentences = [question.format(count=count)]
    if len(drafts) > 1:
        sentences.append(_("Your other unsaved points stay under File ▸ Unsaved points."))
    return " ".join(sentences)
