"""The main window, which only puts the parts together."""

import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from lrviz.core.basics import InputError
from lrviz.explain.names import origin_name
from lrviz.i18n import _
from lrviz.ui.dialogs.help import show_about, show_shortcuts
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.actions import Actions
from lrviz.ui.shell.appearance import Appearance
from lrviz.ui.shell.closing import Closing
from lrviz.ui.shell.commands import SceneCommands
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.exporting import Exporter
from lrviz.ui.shell.file_commands import add_file_commands, fill_recent
from lrviz.ui.shell.frame import Frame
from lrviz.ui.shell.lessons import add_lessons
from lrviz.ui.shell.menus import build_menus
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.recovery import Recovery
from lrviz.ui.shell.saving import Saver
from lrviz.ui.shell.slides import Slides
from lrviz.ui.shell.strip import SlideStrip
from lrviz.ui.shell.view_commands import ViewCommands
from lrviz.ui.shell.writing import Writer
from lrviz.ui.views.registry import second_view
from lrviz.workspace.scene import Scene


class MainWindow(QMainWindow):
    """`memory` keeps the layout and the recent files, and `recovery_folder` the copies of unsaved points."""

    def __init__(self, scene: Scene, memory: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._memory = memory
        self._asks_before_closing = True
        self._reported: set[object] = set()
        editor = self.editor = Editor(scene, self)
        feed = self.feed = editor.feed
        self.appearance = Appearance(self, feed, memory)
        self.player = Player(editor)
        self.commands = Actions(self, editor)
        editor.commanded.connect(self.commands.trigger)
        SceneCommands(self.commands, editor, self.player)

        self.opener = Opener(self, editor, self.player, memory)
        writer = Writer(self, feed, self.opener)
        saver = self._saver = Saver(editor, self.player, self.opener, writer)
        exporter = Exporter(self, editor, self.player, writer, self.views_on_screen)
        self.recovery = Recovery(self, editor, self.opener, recovery_folder)
        saver.saved.connect(self.recovery.saved)
        exporter.saved.connect(self.recovery.saved)
        self._closing = Closing(self, editor, writer, saver, self.recovery)
        add_file_commands(self.commands, self.opener, saver, exporter)

        ViewCommands(self.commands, feed)
        self.appearance.add_commands(self.commands)
        frame = self.frame = Frame(self, feed, self.player, self.commands, self.appearance, memory)
        self.toolbar, self.controls, self.stage, self.status = frame.toolbar, frame.controls, frame.stage, frame.status
        self.summary = self.stage.second.summary
        editor.noticed.connect(self.stage.banner.show_notice)
        self.slides = Slides(self.commands, editor, self.player)
        frame.add_strip(SlideStrip(feed, self.slides, self.commands))
        add_lessons(self.commands, self.opener, self.status, memory)
        self.setWindowIcon(icon("app", feed.theme, 256))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._add_commands()
        build_menus(self.menuBar(), self.commands, partial(fill_recent, self.opener), self.recovery.fill)
        self.stage.canvas.setFocus()
        self.recovery.changed.connect(self._show_title)
        saver.moved_in.connect(self._show_title)
        self._show_title()
        QTimer.singleShot(0, self, self.recovery.offer)  # once the notice has a window to appear in

    def view(self, name: str) -> QWidget:
        """The view with this id, whether or not it shows."""
        second = self.stage.second
        always_in_sight: dict[str, QWidget] = {"canvas": self.stage.view, "likelihood": second.likelihood}
        return always_in_sight[name] if name in always_in_sight else second.view(name)

    def views_on_screen(self) -> dict[str, QWidget]:
        names = "canvas", "likelihood", second_view(self.feed.state.display)
        return {name: self.view(name) for name in names if self.view(name).isVisible()}

    def escape(self) -> None:
        """One thing at a time, except that a notice never stands in the way of leaving a presentation."""
        if self.frame.presenting or not self.stage.banner.isVisible():
            if self.feed.state.display.filled:
                self.editor.show(filled="")
            elif self.frame.presenting:
                self.frame.toggle_presentation()
        self.stage.banner.hide()

    def report_failure(self, error: BaseException) -> None:
        """A bug pauses the run and is reported once. The points stay, and so does their copy on disk."""
        if isinstance(error, InputError):
            self.editor.refuse(error)
            return
        self.player.halt()
        place = (
            type(error),
            *((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-1:]),
        )
        if place not in self._reported:
            self._reported.add(place)
            traceback.print_exception(error)
            sentence = _("Something went wrong in lrviz ({error}), so the run is paused; your points are kept.")
            self.editor.refuse(InputError(sentence.format(error=type(error).__name__)))

    def close_without_asking(self) -> None:
        """As for Ctrl+C. Unsaved points are offered back at the next start."""
        self._asks_before_closing = False
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._asks_before_closing and not self._closing.may_close():
            event.ignore()
            return
        self.frame.remember()
        self.hide()
        self.player.halt()
        self.editor.jobs.close()
        self.recovery.close()
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        with self.editor.refusing():
            self.opener.take(event.mimeData())

    def _add_commands(self) -> None:
        add = self.commands.add
        add("escape", _("Dismiss, shrink or leave"), self.escape, "Esc")
        add("edit_caption", _("Edit the &caption"), self.stage.caption.edit, "C")
        add("shortcuts", _("&Mouse and keys"), partial(show_shortcuts, self), "F1")
        add("about", _("&About lrviz"), partial(show_about, self))
        add("quit", _("&Quit"), self.close, "Ctrl+Q")

    def _show_title(self) -> None:
        name = self._saver.path.name if self._saver.path else origin_name(self.feed.state.origin)
        title = f"{name} – lrviz" if name else "lrviz"
        self.setWindowTitle(f"• {title}" if self.recovery.screen_is_unsaved else title)
