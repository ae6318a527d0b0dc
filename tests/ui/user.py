"""Someone at the window, who has only the mouse, the keys and the screen."""

import time

import numpy as np
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from lrviz.workspace import editing, running
from lrviz.workspace.origin import Origin

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def position_of(plot, point):
    """Where the axes say that a point is."""
    (left, right), (bottom, top) = plot.viewRange()
    box = plot.getViewBox().sceneBoundingRect()
    across, down = (point[0] - left) / (right - left), (top - point[1]) / (top - bottom)
    return box.topLeft() + QPointF(across * box.width(), down * box.height())


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.store, self.player = window.store, window.player

    @property
    def canvas(self):
        return self.window.stage.canvas

    @property
    def state(self):
        return self.window.store.state

    @property
    def status(self):
        return self.window.status.line.text

    @property
    def notice(self):
        banner = self.window.stage.banner
        return banner.message.text() if banner.isVisible() else ""

    @property
    def figures(self):
        return {row.key: row.cells[1:] for row in self.window.summary.rows}

    def given(self, data):
        self.store.do(editing.open_table, data, Origin("given.csv"), is_same_table=True)
        self.store.do(running.pause)
        self.settle()

    def configure(self, **settings):
        self.store.do(running.configure, **settings)

    def show(self, **display):
        self.store.do(editing.show, **display)

    def settle(self):
        QApplication.processEvents()
        deadline = time.monotonic() + 60
        while self.store.jobs.active or self.state.is_seeking:  # `waitUntil` would look only every 10 ms
            assert time.monotonic() < deadline, "the window never came to rest"
            self.qtbot.wait(1)
        for _ in range(4):  # a change of layout climbs one level in each round
            QApplication.processEvents()

    def control(self, name, kind=QWidget):
        (found,) = [w for w in self.window.findChildren(kind) if w.objectName() == name and w.isVisible()]
        return found

    def press(self, *keys):
        for key in keys:
            if not self.window.isActiveWindow():
                self.window.activateWindow()
                self.qtbot.waitUntil(self.window.isActiveWindow)
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def push(self, name):
        QTest.mouseClick(self.control(name, QAbstractButton), LEFT)
        self.settle()

    def menu(self, name):
        self.window.commands[name].trigger()
        self.settle()

    def type(self, name, text):
        field = self.control(name, QLineEdit)
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, name, value):
        box = self.control(name, QComboBox)
        assert box.index_of(value) >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.index_of(value), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def click(self, point, button=LEFT, plot=None):
        self.click_without_waiting(point, button, plot)
        self.settle()

    def click_without_waiting(self, point, button=LEFT, plot=None):
        plot = plot or self.canvas
        QTest.mouseClick(plot.viewport(), button, pos=position_of(plot, point).toPoint())

    def hover(self, point, plot=None):
        plot = plot or self.canvas
        QTest.mouseMove(plot.viewport(), position_of(plot, point).toPoint() + QPoint(1, 0))
        QTest.mouseMove(plot.viewport(), position_of(plot, point).toPoint())
        self.settle()

    def drag(self, start, end, pause=0):
        viewport, (first, last) = self.canvas.viewport(), (position_of(self.canvas, point) for point in (start, end))
        QTest.mousePress(viewport, LEFT, pos=first.toPoint())
        for share in (0.3, 0.6, 1):
            QTest.mouseMove(viewport, (first + (last - first) * share).toPoint())
            self.qtbot.wait(pause) if pause else None
        QTest.mouseRelease(viewport, LEFT, pos=last.toPoint())
        self.settle()

    def wheel(self, point, notches):
        place, none = position_of(self.canvas, point), Qt.KeyboardModifier.NoModifier
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(place, QPointF(), QPoint(), turn, Qt.MouseButton.NoButton, none, phase, False)
        QApplication.sendEvent(self.canvas.viewport(), event)
        self.settle()

    def pixels(self, widget=None):
        image = (widget or self.canvas.viewport()).grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
        return np.array(image.constBits(), dtype=int).reshape(image.height(), image.width(), 4)[..., :3]

    def colour_at(self, point, plot=None):
        place = position_of(plot or self.canvas, point)
        return self.pixels((plot or self.canvas).viewport())[int(place.y()), int(place.x())]

    def points_in(self, colour, plot=None):
        """Where the picture has this colour, in the plot's units."""
        plot = plot or self.canvas
        rows, columns = np.nonzero(np.abs(self.pixels(plot.viewport()) - QColor(colour).getRgb()[:3]).sum(axis=2) < 12)
        places = (QPointF(x + 0.5, y + 0.5) for x, y in zip(columns.tolist(), rows.tolist(), strict=True))
        return np.array([plot.point_at(place) for place in places if plot.contains(place)]).reshape(-1, 2)
