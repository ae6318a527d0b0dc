"""The window beside matplotlib, and beside itself with more points."""

import tempfile
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from lrviz.core import Dataset
from lrviz.ui.painting.geometry import density
from lrviz.ui.qt import start_qt
from lrviz.ui.shell.window import MainWindow
from lrviz.ui.views.canvas.cloud import MOST_MARKERS, cell_size
from lrviz.workspace import editing, running
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from tests.benchmarks.timing import SIZES, faster, heading, line, medians, ordinary

FRAME = 1000 / 60
LEFT = Qt.MouseButton.LeftButton


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


@contextmanager
def window_on(data, size=(1280, 720)):
    start_qt(headless=False)  # the environment names the platform
    with tempfile.TemporaryDirectory() as folder:
        memory = QSettings(f"{folder}/memory.ini", QSettings.Format.IniFormat)
        window = MainWindow(Scene.of(data, Origin()), memory, Path(folder))
        window.resize(*size)
        window.store.do(running.pause)
        window.show()
        settle(window)
        yield window
        window.close_without_asking()
        window.deleteLater()
        wait(0.01)


def settle(window):
    wait(0.03)
    window.store.jobs.wait_for_all()
    wait(0.03)


def frame():
    heading("A canvas frame while playing")
    for count in SIZES:
        with window_on(Dataset(*ordinary(count))) as window:
            store, viewport = window.store, window.stage.canvas.viewport()
            store.do(editing.show, filled="canvas")
            window.stage.setFixedWidth(750)
            settle(window)
            logits = cycle([store.state.run.seek(index).logit for index in range(6)])

            def ours(store=store, logits=logits):
                store.do(running.reach, store.state.run, store.state.step, next(logits))
                QApplication.processEvents()

            paints = Paints(viewport)
            mine, theirs = medians(ours, _matplotlib_frame(store.state, viewport.size(), logits), least=3)
            assert len(paints.times) >= 5
            faster(f"{count:,} points", mine, "matplotlib, blitting", theirs, 5)


def _matplotlib_frame(state, size, logits):
    """The same scene, with many points as a density image made once. The shading under them changes each frame."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasAgg(Figure((size.width() / 100, size.height() / 100), dpi=100, layout="tight"))
    region, data = state.display.region, state.data
    axes = canvas.figure.add_subplot(xlim=region[:2], ylim=region[2:])
    xs, ys = np.linspace(*region[:2], 138), np.linspace(*region[2:], 114)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)
    shading = axes.imshow(grid[..., 0], "RdBu", vmin=0, vmax=1, aspect="auto", interpolation="bilinear", extent=region)
    if len(data) > MOST_MARKERS:
        cell = cell_size(len(data))
        counts = density(data, region, round(axes.bbox.width / cell), round(axes.bbox.height / cell), 1)
        shades = np.sqrt(counts / counts.max())
        colours = np.dstack([shades[1], 0 * shades[0], shades[0], shades.max(axis=0)])
        points = [axes.imshow(np.uint8(255 * colours), aspect="auto", interpolation="nearest", extent=region)]
    else:
        classes = [data.points[data.labels == label].T for label in (0, 1)]
        points = [axes.plot(*each, marker, mec="white")[0] for each, marker in zip(classes, "o^", strict=True)]
    lines = [axes.plot([], [], linewidth=width)[0] for width in (3, 3, 1, 1, 1, 1)]
    artists = [shading, *points, *lines, *(axes.text(xs[20 * i + 9], ys[-9], "0.25") for i in range(4))]
    for artist in artists:
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(axes.bbox)

    def draw():
        logit = next(logits)
        shading.set_data(logit.probability(grid))
        for level, drawn in enumerate(lines):
            drawn.set_data(xs[[0, -1]], (level - 2 - logit.intercept - logit.coef[0] * xs[[0, -1]]) / logit.coef[1])
        canvas.restore_region(background)
        for artist in artists:
            axes.draw_artist(artist)

    return draw


def frames_a_second(window, seconds=3.0):
    paints = Paints(window.stage.canvas.viewport())
    window.store.do(running.restart)
    window.store.do(running.play)
    wait(seconds)
    return (len(paints.times) - 1) / (paints.times[-1] - paints.times[0])


def fluidity():
    heading("Frames a second in the whole window, over the first three seconds of a run")
    rates = {}
    for count in SIZES:
        with window_on(Dataset(*ordinary(count))) as window:
            rate = rates[count] = frames_a_second(window)
            share, small = rate / rates[SIZES[0]], count == SIZES[0]
            target, met = ("60 Hz", rate >= 59) if small else ("90%", share >= 0.9)
            line(f"{count:,} points", f"{rate:.1f} fps", "", "" if small else f"{share:.0%} of 200's", target, met)


def run():
    for benchmark in (frame, fluidity):
        benchmark()
