"""The main window, which only puts the parts together."""

import traceback
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter

from lrviz.core.basics import InputError
from lrviz.ui.controls.panel import Controls
from lrviz.ui.layers import Resampler
from lrviz.ui.painting.icons import icon
from lrviz.ui.painting.plot import Plot
from lrviz.ui.shell.actions import Actions
from lrviz.ui.shell.appearance import Appearance
from lrviz.ui.shell.closing import Closing
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.shell.menus import build_menus
from lrviz.ui.shell.opening import Opener
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.recovery import Recovery
from lrviz.ui.shell.saving import Saver
from lrviz.ui.shell.side import SidePanel
from lrviz.ui.shell.stage import Stage
from lrviz.ui.shell.status import StatusLine
from lrviz.ui.shell.toolbar import ToolBar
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
        workspace = self.workspace = Workspace(scene, parent=self)
        self.appearance = Appearance(self, workspace, memory)
        self.player = Player(workspace)
        Resampler(workspace)
        self.opener = Opener(self, workspace, self.player, memory)
        self.saver = Saver(self, workspace, self.player, self.opener)
        self.recovery = Recovery(self, workspace, self.opener, recovery_folder)
        self.saver.saved.connect(self.recovery.saved)
        self._closing = Closing(self, workspace, self.saver, self.recovery)
        self.commands = Actions(self, workspace, self.player)
        self.toolbar = ToolBar(workspace, self.player, self.commands)
        self.controls = Controls(workspace, lambda: self.commands["columns"].trigger())
        self.stage = Stage(workspace)
        self.side = SidePanel(workspace, self.player)
        self.status = StatusLine(workspace, self.player)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        for place, (part, stretch) in enumerate(((self.controls, 0), (self.stage, 5), (self.side, 2))):
            self.splitter.addWidget(part)
            self.splitter.setStretchFactor(place, stretch)
        self.addToolBar(self.toolbar)
        self.setCentralWidget(self.splitter)
        self.setStatusBar(self.status)
        self.setWindowIcon(icon("app", workspace.theme, 256))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        build_menus(self)
        self.side.enlarged_changed.connect(self._make_room)
        self._restore_layout()
        self.stage.canvas.setFocus()
        self.recovery.changed.connect(self._show_title)
        self._show_title()
        QTimer.singleShot(0, self, self.recovery.offer)  # once the notice has a window to appear in

    def subjects(self) -> dict[str, Sequence[Plot]]:
        """The plots on screen, which are those that can be exported."""
        others = {plot.title: [plot] for plot in self.side.findChildren(Plot) if plot.isVisible()}
        return {"Canvas": self.stage.canvases, **others}

    def toggle_presentation(self) -> None:
        before, presenting = self._before_presenting, self._before_presenting is None
        self._before_presenting = self.windowState() if presenting else None
        for part in (self.menuBar(), self.toolbar, self.controls, self.side):
            part.setVisible(not presenting)
        self.status.magnify(max(20, self.screen().size().height() // 36) if presenting else None)
        self.appearance.magnify(1.4 if presenting else 1.0)
        self.setWindowState(Qt.WindowState.WindowFullScreen if before is None else before)
        if presenting:
            self.workspace.tell("Space plays, R restarts and Esc leaves.")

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
            self.workspace.refuse(error)
            return
        self.player.halt()
        place = (
            type(error),
            *((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[-1:]),
        )
        if place not in self._reported:
            self._reported.add(place)
            traceback.print_exception(error)
            sentence = (
                f"Something went wrong in lrviz ({type(error).__name__}), so the run is paused; your points are kept."
            )
            self.workspace.refuse(InputError(sentence))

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
        self.workspace.jobs.close()
        self.recovery.close()
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        with self.workspace.refusing():
            self.opener.take(event.mimeData())

    def _show_title(self) -> None:
        title = f"{self.workspace.origin.title} – lrviz" if self.workspace.origin.title else "lrviz"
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
