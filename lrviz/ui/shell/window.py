"""The main window, which only puts the parts together."""

import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QActionGroup, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from lrviz.core.basics import InputError
from lrviz.explain.names import origin_name
from lrviz.i18n import _
from lrviz.ui.controls.panel import Controls
from lrviz.ui.dialogs.help import show_about, show_shortcuts
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.actions import Actions
from lrviz.ui.shell.appearance import Appearance
from lrviz.ui.shell.closing import Closing
from lrviz.ui.shell.commands import SceneCommands
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.exporting import Exporter
from lrviz.ui.shell.file_commands import add_file_commands, fill_recent
from lrviz.ui.shell.menus import build_menus
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.recovery import Recovery
from lrviz.ui.shell.saving import Saver
from lrviz.ui.shell.side import SidePanel
from lrviz.ui.shell.stage import Stage
from lrviz.ui.shell.status import StatusLine
from lrviz.ui.shell.toolbar import ToolBar
from lrviz.ui.shell.writing import Writer
from lrviz.ui.views.registry import PAGES, VIEWS
from lrviz.workspace.scene import Scene

_TITLE_BAR = 40  # pixels; its true height is unknown until the window shows


class MainWindow(QMainWindow):
    """`memory` keeps the layout and the recent files, and `recovery_folder` the copies of unsaved points."""

    def __init__(self, scene: Scene, memory: QSettings, recovery_folder: Path) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._memory = memory
        self._asks_before_closing = True
        self._reported: set[object] = set()
        self._before_presenting: Qt.WindowState | None = None
        self._before_enlarging: QByteArray | None = None
        editor = self.editor = Editor(scene, self)
        feed = self.feed = editor.feed
        self.appearance = Appearance(self, feed, memory)
        self.player = Player(editor)
        self.commands = Actions(self, editor)
        editor.commanded.connect(self.commands.trigger)
        SceneCommands(self.commands, editor, self.player)

        self.opener = Opener(self, editor, self.player, memory)
        writer = Writer(self, feed, self.opener)
        saver = Saver(editor, self.player, self.opener, writer)
        exporter = Exporter(self, editor, self.player, writer, self.views_on_screen)
        self.recovery = Recovery(self, editor, self.opener, recovery_folder)
        saver.saved.connect(self.recovery.saved)
        exporter.saved.connect(self.recovery.saved)
        self._closing = Closing(self, editor, writer, saver, self.recovery)
        add_file_commands(self.commands, self.opener, saver, exporter)

        self.toolbar = ToolBar(feed, self.player, self.commands)
        self.controls = Controls(feed)
        self.stage = Stage(feed)
        editor.noticed.connect(self.stage.banner.show_notice)
        self.side = SidePanel(feed)
        self.status = StatusLine(feed, self.player)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for place, (part, stretch) in enumerate(((self.controls, 0), (self.stage, 5), (self.side, 2))):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(place, stretch)
        self.addToolBar(self.toolbar)
        self.setCentralWidget(self.splitter)
        self.setStatusBar(self.status)
        self.setWindowIcon(icon("app", feed.theme, 256))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._add_commands()
        build_menus(self.menuBar(), self.commands, partial(fill_recent, self.opener), self.recovery.fill)
        self.side.enlarged_changed.connect(self._make_room)
        self._restore_layout()
        self.stage.canvas.setFocus()
        self.recovery.changed.connect(self._show_title)
        self._show_title()
        QTimer.singleShot(0, self, self.recovery.offer)  # once the notice has a window to appear in

    def views_on_screen(self) -> dict[str, QWidget]:
        views: dict[str, QWidget] = {"canvas": self.stage.view, "likelihood": self.side.likelihood, **self.side.pages}
        return {name: view for name, view in views.items() if view.isVisible()}

    def toggle_presentation(self) -> None:
        before, presenting = self._before_presenting, self._before_presenting is None
        self._before_presenting = self.windowState() if presenting else None
        for part in (self.menuBar(), self.toolbar, self.controls, self.side):
            part.setVisible(not presenting)
        self.status.magnify(max(20, self.screen().size().height() // 36) if presenting else None)
        self.appearance.magnify(1.4 if presenting else 1.0)
        self.setWindowState(Qt.WindowState.WindowFullScreen if before is None else before)
        if presenting:
            self.editor.tell(_("Space plays, R restarts and Esc leaves."))

    def escape(self) -> None:
        if self._before_presenting is not None:
            self.toggle_presentation()
        elif not self.stage.banner.isVisible():
            self.side.enlarge(None)
        self.stage.banner.hide()

    def reset_layout(self) -> None:
        self.side.enlarge(None)
        self._divide(round(max(296, 0.225 * self.width())))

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
        self._remember_layout()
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
        for place, view in enumerate(PAGES, 1):
            add(f"view_{view}", _(VIEWS[view].title), partial(self.side.show_page, view), f"Ctrl+{place}")
        themes = QActionGroup(self)
        for name, text in (("system", _("Follow the &system")), ("light", _("&Light")), ("dark", _("&Dark"))):
            action = themes.addAction(add(f"theme_{name}", text, partial(self.appearance.choose, name), switch=True))
            action.setChecked(name == self.appearance.choice)
        add("present", _("&Presentation"), self.toggle_presentation, "F5 F11")
        add("reset_layout", _("&Reset the layout"), self.reset_layout)
        add("escape", _("Dismiss, shrink or leave"), self.escape, "Esc")
        add("shortcuts", _("&Mouse and keys"), partial(show_shortcuts, self), "F1")
        add("about", _("&About lrviz"), partial(show_about, self))
        add("quit", _("&Quit"), self.close, "Ctrl+Q")

    def _show_title(self) -> None:
        name = origin_name(self.feed.state.origin)
        title = f"{name} – lrviz" if name else "lrviz"
        self.setWindowTitle(f"• {title}" if self.recovery.screen_is_unsaved else title)

    def _divide(self, side: int) -> None:
        left = self.controls.minimumWidth()
        self.splitter.setSizes([left, self.width() - left - side - 2, side])

    def _make_room(self, enlarged: bool) -> None:
        if enlarged:
            self._before_enlarging = self.splitter.saveState()
            self._divide(max(self.side.width(), round(0.49 * self.width())))
        elif self._before_enlarging:
            self.splitter.restoreState(self._before_enlarging)

    def _restore_layout(self) -> None:
        room = self.screen().availableGeometry().size()
        self.resize(
            min(max(1280, room.width() * 4 // 5), room.width()), min(max(720, room.height() * 4 // 5), room.height())
        )
        geometry, panels = self._memory.value("geometry"), self._memory.value("panels")
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        elif self.height() + _TITLE_BAR > room.height():  # or the status line would hang below the screen
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        if isinstance(panels, QByteArray):
            self.splitter.restoreState(panels)

    def _remember_layout(self) -> None:
        if self._before_presenting is None:
            self._memory.setValue("geometry", self.saveGeometry())
            self._memory.setValue("panels", self._before_enlarging if self.side.enlarged else self.splitter.saveState())
