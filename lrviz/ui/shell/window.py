"""The main window, which only puts the parts together."""

import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSettings, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from lrviz.core.basics import InputError
from lrviz.explain.names import origin_name
from lrviz.i18n import LANGUAGES, _
from lrviz.ui import language
from lrviz.ui.dialogs.help import show_about, show_shortcuts
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.menu.files import add_file_commands, fill_recent
from lrviz.ui.shell.menu.lessons import add_lessons
from lrviz.ui.shell.menu.menus import build_menus
from lrviz.ui.shell.menu.practice import PracticeCommands
from lrviz.ui.shell.menu.scene import SceneCommands
from lrviz.ui.shell.menu.slides import SlideCommands
from lrviz.ui.shell.menu.views import ViewCommands
from lrviz.ui.shell.parts.appearance import Appearance
from lrviz.ui.shell.parts.layout import Layout
from lrviz.ui.shell.parts.presentation import Presentation
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.storage.closing import Closing
from lrviz.ui.shell.storage.exporting import Exporter
from lrviz.ui.shell.storage.opening import Opener
from lrviz.ui.shell.storage.recovery import Recovery
from lrviz.ui.shell.storage.saving import Saver
from lrviz.ui.shell.storage.writing import Writer
from lrviz.ui.shell.store import Store
from lrviz.ui.views.registry import shown_views
from lrviz.workspace import editing, history, running
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide


def _accept_as_copy(event: QDropEvent) -> None:
    """Never as a move, after which the other program would delete what was dragged."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())


class MainWindow(QMainWindow):
    """`memory` keeps the layout and the recent files, and `recovery_folder` the copies of unsaved points."""

    def __init__(self, scene: Scene, memory: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._memory = memory
        self._asks_before_closing = True
        self._reported: set[object] = set()
        feed = self.store = Store(Slide(scene), self)
        self.appearance = Appearance(self, feed, memory)
        self.presentation = Presentation(self, feed, self.appearance)
        self.player = Player(feed)
        self.opener = Opener(self, feed, memory)
        writer = self._writer = Writer(self, feed, self.opener)
        self._saver = Saver(feed, self.player, self.opener, writer)
        self._exporter = Exporter(self, feed, self.player, writer, self.views_on_screen)
        self.recovery = Recovery(self, feed, self.opener, recovery_folder)
        writer.saved.connect(self.recovery.saved)
        self.opener.opened_workspace.connect(self.recovery.saved)
        self._closing = Closing(self, feed, writer, self._saver, self.recovery)
        self.setWindowIcon(icon("app", feed.theme, 256))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._build_interface()
        self.recovery.changed.connect(self._show_title)
        QTimer.singleShot(0, self, self.recovery.offer)  # once the notice has a window to appear in

    def view(self, name: str) -> QWidget:
        """The view with this id, whether or not it shows."""
        return self.stage.view_named(name)

    def views_on_screen(self) -> dict[str, QWidget]:
        names = *shown_views(self.store.state.display), "likelihood"
        return {name: self.view(name) for name in names if self.view(name).isVisible()}

    def escape(self) -> None:
        """One thing at a time. In a presentation, a view that fills the screen is the slide's own choice."""
        if self.presentation.is_on:
            if not self.presentation.escape():
                self.presentation.toggle()
        elif not self.stage.banner.isVisible():
            self.store.do(editing.show, filled="")
        self.stage.banner.hide()

    def report_failure(self, error: BaseException) -> None:
        """A bug pauses the run and is reported once. The points stay, and so does their copy on disk."""
        if isinstance(error, InputError):
            self.store.refuse(error)
            return
        if self.player.busy:
            self.player.halt()
            with QSignalBlocker(self.store):  # drawing may be what failed
                self.store.do(running.pause)
        place = (
            type(error),
            *((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-1:]),
        )
        if place not in self._reported:
            self._reported.add(place)
            traceback.print_exception(error)
            sentence = _("Something went wrong in lrviz ({error}), so the run is paused; your points are kept.")
            self.store.refuse(InputError(sentence.format(error=type(error).__name__)))

    def close_without_asking(self) -> None:
        """As for Ctrl+C. Unsaved points are offered back at the next start."""
        self._asks_before_closing = False
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._asks_before_closing and not self._closing.may_close():
            event.ignore()
            return
        if self.presentation.is_on:
            self.presentation.toggle()
        self.parts.remember()
        self.hide()
        self.player.halt()
        self.store.jobs.close()
        self.recovery.close()
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        _accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        with self.store.refusing():
            self.opener.take(event.mimeData())

    def _build_interface(self) -> None:
        """All that has words on it, and so is built again for another language."""
        feed = self.store
        commands = self.commands = Actions(self, feed)
        SceneCommands(commands, feed, self.player)
        add_file_commands(commands, feed, self.opener, self._saver, self._exporter)
        ViewCommands(commands, feed)
        self.appearance.add_commands(commands)
        self.presentation.add_commands(commands)
        SlideCommands(commands, feed)
        PracticeCommands(self, commands, feed, self._writer)
        add_lessons(commands, self.opener, self._memory)
        parts = self.parts = Layout(self, feed, commands, self.presentation, self.appearance, self._memory)
        self.toolbar, self.controls, self.stage, self.status = parts.toolbar, parts.controls, parts.stage, parts.status
        self.summary = self.stage.figures.summary
        feed.noticed.connect(self.stage.banner.show_notice)
        self._add_commands()
        build_menus(self.menuBar(), commands, partial(fill_recent, self.opener), self.recovery.fill)
        self.stage.canvas.setFocus()
        self._show_title()

    def _change_language(self, choice: str) -> None:
        self._memory.setValue("language", choice)
        language.speak(choice)
        self.store.do(history.end_drag)  # the part that began one won't be there to end it
        self.parts.remember()
        for job in self.store.jobs.active:
            if isinstance(job.key, QObject):  # a view's own work, which would arrive after the view has gone
                self.store.jobs.cancel(job.key)
        self.menuBar().clear()
        for part in filter(None, (self.toolbar, self.status, self.centralWidget(), self.commands)):
            part.deleteLater()
        with QSignalBlocker(self.store):  # the pointer leaves a view as it goes, which others would answer
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._build_interface()

    def _add_commands(self) -> None:
        add, languages = self.commands.add, QActionGroup(self.commands)
        for choice, text in {"": _("Follow the &system"), **LANGUAGES}.items():
            # Later, since the menu that is asking will be deleted.
            change = partial(QTimer.singleShot, 0, self, partial(self._change_language, choice))
            action = languages.addAction(add(f"language_{choice or 'system'}", text, change, switch=True))
            action.setChecked(choice == language.remembered(self._memory))
        add("escape", _("Dismiss, shrink or leave"), self.escape, "Esc")
        add("edit_title", _("Edit the &title"), self.stage.title.edit, "Shift+C")
        add("edit_caption", _("Edit the &caption"), self.stage.caption.edit, "C")
        add("shortcuts", _("&Mouse and keys"), partial(show_shortcuts, self), "F1")
        add("about", _("&About lrviz"), partial(show_about, self))
        add("quit", _("&Quit"), self.close, "Ctrl+Q")

    def _show_title(self) -> None:
        name = self._saver.path.name if self._saver.path else origin_name(self.store.state.origin)
        title = f"{name} – lrviz" if name else "lrviz"
        self.setWindowTitle(f"• {title}" if self.recovery.work.in_the_window else title)
