"""From a mouse event to the redrawn window, in frames."""

import statistics
from functools import partial

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from lrviz.core import Dataset
from lrviz.ui.views.canvas.holds import Hold
from lrviz.ui.views.cut import cut_of
from lrviz.ui.views.study import Series
from lrviz.workspace import editing
from tests.benchmarks.drawing import FRAME, LEFT, settle, wait, window_on
from tests.benchmarks.timing import SIZES, heading, line, once, ordinary

CORNER = QPoint(90, 90)


def median(actions, rest=lambda: wait(0.02)):
    """Milliseconds from an action to the end of the repaint that it causes."""
    times = []
    for action in actions:
        times.append(once(lambda action=action: (action(), QApplication.processEvents(), QApplication.processEvents())))
        rest()
    return 1000 * statistics.median(times)


def moves(widget, start):
    return (lambda step=step: QTest.mouseMove(widget, start + QPoint(5 * step, 2 * step)) for step in range(1, 16))


def drag(widget, start):
    QTest.mousePress(widget, LEFT, pos=start)
    taken = median(moves(widget, start))
    QTest.mouseRelease(widget, LEFT, pos=start)
    return taken


def drag_on_canvas(window, point):
    canvas = window.stage.canvas
    x, y = (point - canvas.point_at(QPointF())) / canvas.pixel_size()
    return drag(canvas.viewport(), QPoint(round(x), round(-y)))


def opened(window, view):
    window.store.do(editing.show, second=view)
    settle(window)
    return window.view(view)


def slide(window, view):
    slider = opened(window, view).findChild(QSlider)
    return drag(slider, QPoint(slider.width() * slider.value() // slider.maximum(), slider.height() // 2))


def hover(window):
    viewport = window.stage.canvas.viewport()
    return median(moves(viewport, viewport.rect().center()))


def add(window):
    """Four clicks a second."""
    viewport = window.stage.canvas.viewport()
    places = (CORNER + QPoint(0, 20 * step) for step in range(11))
    return median((partial(QTest.mouseClick, viewport, LEFT, pos=place) for place in places), partial(wait, 0.25))


def move(window):
    QTest.mouseClick(window.stage.canvas.viewport(), LEFT, pos=CORNER)
    settle(window)
    return drag(window.stage.canvas.viewport(), CORNER)


def boundary(window):
    window.commands.trigger("handles")
    settle(window)
    canvas = window.stage.canvas
    hold = Hold.of(window.store.state.playback.position.weights, canvas.region, canvas.pixel_size(), None)
    return drag_on_canvas(window, hold.points()[0])


def turn(window):
    view = opened(window, "surface")
    return drag(view, view.rect().center())


WITHOUT_TARGET = {
    "hover": hover,
    "pan": lambda window: drag(window.stage.canvas.viewport(), CORNER),
    "zoom": lambda window: median([window.commands["zoom_in"].trigger, window.commands["zoom_out"].trigger] * 6),
}
GESTURES = {
    "add a point": add,
    "move a point": move,
    "drag the line": boundary,
    "drag the cut": lambda window: drag_on_canvas(window, cut_of(window.store.state).start),
    "drag the prior": lambda window: slide(window, "bells"),
    "drag the threshold": lambda window: slide(window, "roc"),
    "turn the surface": turn,
}


def redrawn():
    heading("From a mouse event to the redrawn window")
    for count, frames in zip(SIZES, (1, 1, 2), strict=True):
        data = Dataset(*ordinary(count))
        for name, gesture in (GESTURES | WITHOUT_TARGET).items():
            with window_on(data) as window:
                taken, limit = gesture(window), frames if name in GESTURES else None
            result = f"{taken / FRAME:.2f} frames"
            line(f"{name}, {count:,} points", f"{taken:9.3f} ms", "", result, limit, taken <= frames * FRAME)


def resampling():
    heading("From asking for other samples to their first lines")
    with window_on(Dataset(*ordinary(SIZES[-1]))) as window:
        series = window.stage.findChild(Series)

        def until_drawn():
            window.commands.trigger("resample")
            while not series.so_far:
                wait(0.002)
            QApplication.processEvents()

        times = []
        for _attempt in range(5):
            times.append(once(until_drawn))
            window.commands.trigger("resample")
            settle(window)
    taken = statistics.median(times)
    line(f"{SIZES[-1]:,} points", f"{taken:.2f} s", target="0.2 s", met=taken <= 0.2)


def run():
    redrawn()
    resampling()
