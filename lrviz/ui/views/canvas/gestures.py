"""What the mouse does on the canvas."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QCursor, QMouseEvent, QNativeGestureEvent, QPainter, QPixmap, QWheelEvent

from lrviz.core.basics import Array, Indices
from lrviz.ui.painting.geometry import rows_near
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.sheet import blank_image
from lrviz.ui.views.canvas.grips import Grip, grip_at
from lrviz.ui.views.canvas.handles import Handles
from lrviz.workspace import editing, history
from lrviz.workspace.edits import Erase, Gesture, Insert, Update

_DRAG = 4  # pixels that a click may slip
_GRAB = 8
_BRUSH = 22
_CROWD = 25  # with more points than this under the pointer, nobody means one of them
_Button = Qt.MouseButton


class Gestures(QObject):
    """Turns mouse events on a plot's viewport into commands."""

    def __init__(self, canvas: Plot, handles: Handles | None) -> None:
        super().__init__(canvas)
        self._canvas, self._feed = canvas, canvas.feed
        self._handles = handles
        self._grip: Grip | None = None
        self._button = _Button.NoButton
        self._mode = ""  # click, move, grip, pan, spray or erase
        self._pressed = self._last = QPointF()
        self._grabbed: int | None = None
        self.in_hand: Update | None = None  # the dragged point, where it is ahead of the data
        self._count = 0  # of the points after this gesture's last change; any other means that rows have shifted
        self._random = np.random.default_rng(0)
        self._spraying = QTimer(self, interval=45)
        self._spraying.timeout.connect(self._spray)
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._feed.hover(None)
            if kind == QEvent.Type.Hide:
                self._finish()
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(1 / max(1 + event.value(), 0.1), event.position())
            return True
        if not isinstance(event, QMouseEvent | QWheelEvent):
            return False
        with self._feed.refusing():
            if isinstance(event, QWheelEvent):
                self._zoom(0.85 ** (event.angleDelta().y() / 120), event.position())
            elif kind == QEvent.Type.MouseMove:
                self._move(event)
            elif kind == QEvent.Type.MouseButtonRelease:
                self._release(event)
            else:  # except on an end of the cut, a double click is two clicks
                self._press(event)
        return True

    def _press(self, event: QMouseEvent) -> None:
        self._finish()
        if not self._canvas.contains(event.position()):
            return
        state = self._feed.state
        self._canvas.setFocus()
        self._button, self._pressed, self._last = event.button(), event.position(), event.position()
        self._feed.do(history.begin_drag)
        if self._button not in (_Button.LeftButton, _Button.RightButton):
            self._mode = "pan"
        elif self._feed.pointer.tool == "spray":
            self._mode = "spray"
            self._spraying.start()
            self._spray()
        elif self._feed.pointer.tool == "erase":
            self._mode = "erase"
            self._erase(self._last)
        else:
            self._mode, self._grabbed, self._count = "click", self._point_under(self._last), len(state.scene.data)
            self._grabbed = None if self._feed.pointer.tool == "point" else self._grabbed
            self._grip = self._grip_under(self._last)
            if event.type() == QEvent.Type.MouseButtonDblClick and self._grip and self._grip.put_back:
                self._grip.put_back()

    def _move(self, event: QMouseEvent) -> None:
        position, canvas = event.position(), self._canvas
        if self._mode and not event.buttons() & self._button:  # a dialog took the release
            self._finish()
        if self._mode == "click" and (position - self._pressed).manhattanLength() > _DRAG:
            self._mode = "grip" if self._grip else "pan" if self._grabbed is None else "move"
        if self._mode == "click":
            return
        if self._mode in ("move", "grip", "spray"):  # nothing is put where it can't be seen
            position = canvas.nearest_inside(position)
        shift = canvas.point_at(position) - canvas.point_at(self._last)
        if self._mode == "pan":
            self._feed.do(editing.show, region=canvas.region.shifted(*(-shift).tolist()))
        elif self._mode == "move":
            self._move_point(shift)
        elif self._mode == "grip" and self._grip:
            self._grip.drag(canvas.point_at(position) - canvas.point_at(self._pressed))
        elif self._mode == "erase":
            self._erase(position)
        elif not self._mode:
            self._hover(position)
        self._last = position

    def _release(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        try:
            if self._mode == "click" and self._feed.pointer.tool == "flip":
                self._flip()
            elif (
                self._mode == "click" and self._feed.pointer.tool == "add" and not (self._grip and self._grip.put_back)
            ):
                self._place(Gesture.ADD, self._insertion(self._canvas.point_at(self._pressed)[None]))
        finally:
            self._finish()

    def _finish(self) -> None:
        if self._mode == "grip" and self._handles:
            self._handles.release()
        if self._mode == "move":
            self._drop_point()
        if self._mode:
            self._mode, self._button = "", _Button.NoButton
            self._spraying.stop()
            self._feed.do(history.end_drag)

    def _zoom(self, factor: float, about: QPointF) -> None:
        x, y = self._canvas.point_at(about).tolist()
        self._feed.do(editing.show, region=self._canvas.region.scaled(factor, factor, (x, y)))

    def _hover(self, position: QPointF) -> None:
        canvas, tool = self._canvas, self._feed.pointer.tool
        inside = canvas.contains(position)
        on_grip = inside and tool not in ("spray", "erase") and self._grip_under(position) is not None
        row = self._point_under(position) if inside and not on_grip and tool != "point" else None
        x, y = canvas.point_at(position).tolist()
        self._feed.hover(row, (x, y) if inside else None)
        if inside and tool in ("spray", "erase"):
            canvas.viewport().setCursor(self._brush_cursor())
        elif on_grip:
            canvas.viewport().setCursor(Qt.CursorShape.SizeAllCursor)
        else:
            on_point = Qt.CursorShape.PointingHandCursor if tool == "flip" else Qt.CursorShape.OpenHandCursor
            elsewhere = Qt.CursorShape.CrossCursor if inside and tool == "add" else Qt.CursorShape.ArrowCursor
            canvas.viewport().setCursor(elsewhere if row is None else on_point)

    def _brush_cursor(self) -> QCursor:
        image = blank_image(2 * _BRUSH + 2, 2 * _BRUSH + 2, self._canvas.devicePixelRatioF())
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self._feed.theme.ink)
            painter.drawEllipse(1, 1, 2 * _BRUSH, 2 * _BRUSH)
        return QCursor(QPixmap.fromImage(image))

    def _near(self, position: QPointF, pixels: float) -> Indices:
        if not self._feed.state.shows("points"):
            return np.arange(0)
        return rows_near(
            self._feed.state.scene.data, self._canvas.point_at(position), pixels * self._canvas.pixel_size()
        )

    def _grip_under(self, position: QPointF) -> Grip | None:
        return grip_at(self._canvas, self._handles, self._canvas.point_at(position))

    def _point_under(self, position: QPointF) -> int | None:
        rows = self._near(position, _GRAB * self._canvas.theme.scale)
        if len(rows) > _CROWD:  # a tighter aim, which still picks one of many equal points
            rows = self._near(position, 3)
            if len(rows) > _CROWD and np.ptp(self._feed.state.scene.data.points[rows], axis=0).any():
                return None
        return int(rows[0]) if len(rows) else None

    def _insertion(self, points: Array) -> Insert:
        state = self._feed.state
        label = self._feed.pointer.active_class ^ (self._button == _Button.RightButton)
        rows = len(state.scene.data) + np.arange(len(points))
        return Insert(rows, points[:, : len(state.scene.data.columns)], np.full(len(points), label, dtype=np.int8))

    def _grabbed_point(self) -> Update | None:
        data = self._feed.state.scene.data
        if self._grabbed is None or len(data) != self._count:
            return None
        rows = np.array([self._grabbed])
        return Update(rows, data.points[rows], data.labels[rows])

    def _place(self, gesture: Gesture, point: Insert | Update) -> None:
        self._feed.do(editing.edit, gesture, point)
        if self._feed.state.is_pending:  # among so many, only marking it shows that anything has happened
            self._feed.hover(int(point.rows[0]))

    def _flip(self) -> None:
        if point := self._grabbed_point():
            self._place(Gesture.FLIP, point._replace(labels=point.labels ^ np.int8(1)))

    def _move_point(self, shift: Array) -> None:
        """The point follows the hand at once, and the data follows it whenever the fits have kept up."""
        if point := self.in_hand or self._grabbed_point():
            self.in_hand = point._replace(points=point.points + shift[: point.points.shape[1]])
            self._canvas.redraw()
            if not self._feed.state.is_pending:
                self._drop_point()

    def _drop_point(self) -> None:
        point, self.in_hand = self.in_hand, None
        if point and self._grabbed_point():
            with self._feed.refusing():
                self._place(Gesture.MOVE, point)

    def _spray(self) -> None:
        scatter = self._random.normal(0, _BRUSH * 0.6, (2, 2)) * self._canvas.pixel_size()
        with self._feed.refusing():
            self._feed.do(editing.edit, Gesture.SPRAY, self._insertion(self._canvas.point_at(self._last) + scatter))

    def _erase(self, position: QPointF) -> None:
        """Along the whole stroke, since a quick hand moves further than the brush is wide."""
        stroke = position - self._last
        dabs = np.linspace(0, 1, 2 + int(stroke.manhattanLength() // _BRUSH))
        rows = np.unique(np.concatenate([self._near(self._last + stroke * share, _BRUSH) for share in dabs.tolist()]))
        if len(rows):
            self._feed.do(editing.edit, Gesture.ERASE, Erase(rows))
