"""What stands around the stage, and when: the bars, the controls and the strip. It also remembers the layout."""

from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtWidgets import QMainWindow, QSizePolicy

from lrviz.i18n import _
from lrviz.ui.controls.panel import Controls
from lrviz.ui.controls.widgets import column, row, rule, set_shown
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.menu.lessons import LessonBar
from lrviz.ui.shell.parts.appearance import Appearance
from lrviz.ui.shell.parts.presentation import Presentation
from lrviz.ui.shell.parts.stage import CANVAS_SHARE, Stage
from lrviz.ui.shell.parts.status import StatusLine
from lrviz.ui.shell.parts.strip import SlideStrip
from lrviz.ui.shell.parts.toolbar import ToolBar
from lrviz.ui.shell.store import Store
from lrviz.workspace import editing
from lrviz.workspace.changes import Change

_TITLE_BAR = 40  # pixels; its true height is unknown until the window shows


class Layout(QObject):
    def __init__(
        self,
        window: QMainWindow,
        feed: Store,
        actions: Actions,
        presentation: Presentation,
        look: Appearance,
        memory: QSettings,
    ) -> None:
        super().__init__(actions)
        self._window, self._feed, self._look, self._memory = window, feed, look, memory
        self._presentation = presentation
        tip = _("Show the controls for the data and the training, or fold them away.")
        self._unfolded = actions.add("controls", _("&Controls"), self._toggle_controls, "F9", tip, switch=True)
        self._wants_controls = False
        actions.add("reset_layout", _("&Reset the layout"), self.reset)
        self.toolbar, self.status = ToolBar(feed, actions), StatusLine(feed)
        self.controls, self.stage = Controls(feed), Stage(feed, actions)
        self.stage.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._left = row(self.controls, rule(upright=True), spacing=0)
        self._left.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._bottom = column(SlideStrip(feed, actions), LessonBar(feed, actions, memory), spacing=0)
        self._bottom.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        window.addToolBar(self.toolbar)
        window.setCentralWidget(row(self._left, column(self.stage, self._bottom, spacing=0), spacing=0))
        window.setStatusBar(self.status)
        self._restore()
        presentation.stage = self.stage
        presentation.toggled.connect(self._show_parts)
        feed.changed.connect(self._on_change)
        self._on_change(Change.THEME)

    def reset(self) -> None:
        self._wants_controls = False
        self._feed.do(editing.show, filled="")
        self._show_parts()
        self.stage.divide(CANVAS_SHARE)

    def remember(self) -> None:
        if not self._presentation.is_on:
            self._memory.setValue("geometry", self._window.saveGeometry())
        self._memory.setValue("canvas_share", self.stage.canvas_share)
        self._memory.setValue("controls", self._wants_controls)

    def _restore(self) -> None:
        window, room = self._window, self._window.screen().availableGeometry().size()
        window.resize(room.boundedTo((room * 0.88).expandedTo(self._look.needed_size())))
        geometry = self._memory.value("geometry")
        if isinstance(geometry, QByteArray):
            window.restoreGeometry(geometry)
        elif window.height() + _TITLE_BAR > room.height():  # or the status line would hang below the screen
            window.setWindowState(Qt.WindowState.WindowMaximized)
        self._wants_controls = bool(self._memory.value("controls", False, bool))
        share = self._memory.value("canvas_share", CANVAS_SHARE, float)
        self.stage.divide(share if isinstance(share, float) and 0 < share < 1 else CANVAS_SHARE)

    def _toggle_controls(self) -> None:
        if self._presentation.is_on:
            self._presentation.toggle_controls()
        else:
            self._wants_controls = self._left.isHidden()
            if self._wants_controls:
                self._feed.do(editing.show, filled="")
        self._show_parts()

    def _on_change(self, change: Change) -> None:
        if Change.THEME in change:
            self._unfolded.setIcon(icon("controls", self._feed.theme))
        if change & (Change.LAYOUT | Change.THEME):
            self._show_parts()

    def _show_parts(self) -> None:
        for part in (self._window.menuBar(), self.toolbar, self._bottom, self.status):
            set_shown(part, not self._presentation.is_on)
        controls = self._wants_controls and not self._presentation.is_on and not self._feed.state.display.filled
        set_shown(self._left, controls)
        self._unfolded.setChecked(controls)
        self.status.list_changed_settings(not controls)
