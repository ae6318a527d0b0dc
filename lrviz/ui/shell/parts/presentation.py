"""The full screen for an audience: the spotlight, the blank screen, and the controls that float over a slide."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QWindowStateChangeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QFrame, QLineEdit, QWidget

from lrviz.i18n import _
from lrviz.ui.controls.panel import Controls
from lrviz.ui.controls.widgets import column, fill, row, set_shown
from lrviz.ui.feed import Feed
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.parts.appearance import Appearance
from lrviz.workspace.changes import Change

_SPOT = 62  # its radius, in pixels at the usual text size
_SLIP = 4  # pixels that a click may slip


class _Curtain(QWidget):
    """Dims the window but for one spot, or blacks it out."""

    def __init__(self, window: QWidget, feed: Feed) -> None:
        super().__init__(window)
        self._window, self._feed = window, feed
        self.spot: QPointF | None = None
        self.setObjectName("curtain")
        self.hide()

    def close_on(self, spot: QPointF | None) -> None:
        self.spot = spot
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, spot is not None)
        self.setGeometry(self._window.rect())
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shade, radius = QPainterPath(), _SPOT * self._feed.theme.scale
        shade.addRect(QRectF(self.rect()))
        if self.spot is not None:
            shade.addEllipse(self.spot, radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shade, QColor(0, 0, 0, 255 if self.spot is None else 105))


class Presentation(QObject):
    """It outlasts a change of language, after which it is given new actions and a new `stage`."""

    toggled = Signal()
    stage: QWidget

    def __init__(self, window: QWidget, feed: Feed, look: Appearance) -> None:
        super().__init__(window)
        self._window, self._feed, self._look = window, feed, look
        self._before: tuple[QByteArray, Qt.WindowState] | None = None  # the window as it was
        self._pressed = QPointF()
        self.curtain = _Curtain(window, feed)
        feed.changed.connect(self._on_change)

    @property
    def is_on(self) -> bool:
        return self._before is not None

    def add_commands(self, actions: Actions) -> None:
        self._actions = actions
        self._controls: QWidget | None = None
        present = actions.add("present", _("&Presentation"), self.toggle, "F5 F11")
        full_screen = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)  # a Mac keeps F5 and F11 to itself
        present.setShortcuts(present.shortcuts() + [keys for keys in full_screen if keys not in present.shortcuts()])
        actions.add("blank", _("&Blank the screen"), self._toggle_blank, "B .").setEnabled(self.is_on)

    def toggle(self) -> None:
        window, before = self._window, self._before
        self._switch((window.saveGeometry(), window.windowState()) if before is None else None)
        if before:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.restoreGeometry(before[0])
            window.setWindowState(before[1])
            return
        # The window stands on the lecturer's own screen, so the projector is the other.
        for projector in [screen for screen in QGuiApplication.screens() if screen is not window.screen()][:1]:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(projector)
            window.setGeometry(projector.geometry())
        window.setWindowState(Qt.WindowState.WindowFullScreen)

    def toggle_controls(self) -> None:
        if self._controls is None:
            tools, transport = (
                ("class0", "class1", "spray", "erase", "handles"),
                ("reset", "back", "play", "step", "end"),
            )
            buttons = [row(*map(self._actions.button, names), spacing=0) for names in (tools, transport)]
            self._controls = QFrame(self.stage)
            self._controls.setAutoFillBackground(True)
            self._controls.setFrameShape(QFrame.Shape.StyledPanel)
            fill(self._controls, column(*buttons, Controls(self._feed), spacing=0))
            self._controls.hide()
        self.curtain.hide()
        set_shown(self._controls, self._controls.isHidden())
        self._controls.setGeometry(0, 0, self._controls.sizeHint().width(), self.stage.height())
        self._controls.raise_()

    def escape(self) -> bool:
        """Take away whatever lies over the slide. Returns whether anything did."""
        covers = [cover for cover in (self.curtain, self._controls) if cover and cover.isVisible()]
        for cover in covers:
            set_shown(cover, False)
        return bool(covers)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWindowStateChangeEvent) and watched is self._window:
            if Qt.WindowState.WindowFullScreen in event.oldState() and not self._window.isFullScreen():
                self._switch(None)  # the system can end the full screen too, as a Mac's green button does
        elif event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            self._pressed = event.globalPosition()
        elif event.type() == QEvent.Type.MouseButtonRelease and isinstance(event, QMouseEvent):
            is_click = (event.globalPosition() - self._pressed).manhattanLength() <= _SLIP
            if is_click and self._feed.pointer.tool == "point" and self._is_part_of_the_slide(watched):
                self._pressed = QPointF(-1e6, -1e6)  # the release may pass through here again, for the widget's parent
                self._point_at(self._window.mapFromGlobal(event.globalPosition()))
        return False

    def _is_part_of_the_slide(self, watched: QObject) -> bool:
        is_control = isinstance(watched, QAbstractSlider | QLineEdit | QComboBox | QAbstractButton)
        if not isinstance(watched, QWidget) or is_control or not self.stage.isAncestorOf(watched):
            return False
        return not (self._controls and self._controls.isAncestorOf(watched))

    def _point_at(self, place: QPointF) -> None:
        """A click on the spot puts it out."""
        spot = self.curtain.spot if self.curtain.isVisible() else None
        if spot is not None and (place - spot).manhattanLength() < _SPOT * self._feed.theme.scale:
            self.curtain.hide()
        else:
            self.curtain.close_on(place)

    def _toggle_blank(self) -> None:
        if self.curtain.isVisible() and self.curtain.spot is None:
            self.curtain.hide()
        else:
            self.curtain.close_on(None)

    def _switch(self, before: tuple[QByteArray, Qt.WindowState] | None) -> None:
        self._before, application = before, QGuiApplication.instance()
        assert application
        (application.installEventFilter if self.is_on else application.removeEventFilter)(self)
        self.escape()
        self._actions["blank"].setEnabled(self.is_on)
        self._feed.choose_tool("point" if self.is_on else "add", self._feed.pointer.active_class)
        self.toggled.emit()
        self._look.present(self.is_on)

    def _on_change(self, change: Change) -> None:
        if change & (Change.SLIDES | Change.VIEW_SETTING | Change.TOOL):
            self.curtain.hide()
        if self.is_on and Change.SLIDES in change and self._feed.pointer.tool != "point":
            self._feed.choose_tool("point", self._feed.pointer.active_class)
