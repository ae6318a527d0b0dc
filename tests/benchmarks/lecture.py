"""A lecture from end to end: starting, going through the lessons, and the memory that slides take."""

import compileall
import resource
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import lrviz
from lrviz.core import Dataset
from lrviz.explain.lessons import LESSONS
from lrviz.ui.views.registry import PAGES
from lrviz.workspace import editing, presenting, running
from tests.benchmarks.drawing import FRAME, LEFT, settle, wait, window_on
from tests.benchmarks.timing import SIZES, heading, line, medians, once, ordinary

# Ends the process as soon as a plot has been painted.
FIRST_FRAME = """
import os, PySide6, pyqtgraph as pg
paint = pg.GraphicsView.paintEvent
pg.GraphicsView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
"""
BARE = "app = pg.mkQApp(); plot = pg.plot([1, 2, 3], symbol='o'); plot.resize(1280, 720); app.exec()"
OURS = "from lrviz.cli import main; main(['--language', '{language}'])"


def start():
    heading("From starting Python to the first frame")
    compileall.compile_dir(Path(lrviz.__file__).parent, quiet=1)  # as pip does, and has done for pyqtgraph
    programs = OURS.format(language="en"), OURS.format(language="zh"), BARE
    *times, bare = medians(
        *(
            lambda code=code: subprocess.run([sys.executable, "-c", FIRST_FRAME + code], check=True)
            for code in programs
        ),
        least=9,
    )
    for language, ours in zip(("English", "Chinese"), times, strict=True):
        result, met = f"{ours / bare:.2f}× the time", ours < 1.5 * bare
        line(language, f"{ours:9.3f} ms", f"bare pyqtgraph {bare:.3f} ms", result, "within 1.5×", met)


def slides():
    heading("From PageDown to the redrawn window, the first time through")
    for name in LESSONS:
        with window_on(Dataset(*ordinary(200))) as window:
            window.commands[f"lesson_{name}"].trigger()
            settle(window)
            times = []
            while window.store.state.deck.neighbour(1) is not None:
                window.store.do(running.pause)
                settle(window)
                times.append(1000 * once(partial(_turn, window)) / FRAME)
            result = f"median {statistics.median(times):.1f} frames"
            line(f"the slowest of lesson {name}", f"{max(times):.1f} frames", result, "", 6, max(times) <= 6)


def _turn(window):
    window.commands["next_slide"].trigger()
    for _round in range(4):  # a change of layout climbs one level in each
        QApplication.processEvents()


def work_and_print_peak(count, edits=0, with_slides=False, with_views=False):
    """Ten rounds of edits, and after each perhaps another view and a slide. The peak is in MB."""
    with window_on(Dataset(*ordinary(count))) as window:
        window.store.do(running.play)
        for turn, view in enumerate(PAGES[:10]):
            for edit in range(edits):
                QTest.mouseClick(window.stage.canvas.viewport(), LEFT, pos=QPoint(100 + 30 * turn, 100 + 20 * edit))
                wait(0.02)
            if with_views:
                window.store.do(editing.show, second=view)
            if with_slides:
                window.store.do(running.configure, l2=turn)
                window.commands["add_slide"].trigger()
            settle(window)
        for place in range(len(window.store.state.deck.slides)):
            window.store.do(presenting.go_to_slide, place)
            settle(window)
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def peak_memory(count, **work):
    code = f"from tests.benchmarks.lecture import work_and_print_peak; work_and_print_peak({count}, **{work})"
    # A child inherits its parent's peak at the fork, so a small shell stands between them.
    command = ["sh", "-c", '"$0" -c "$1"; exit', sys.executable, code]
    return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def memory():
    heading(f"Peak memory of the window at {SIZES[-1]:,} points")
    for name, work in {
        "100 edits": {"edits": 10},
        "ten slides of other settings": {"with_slides": True},
        "ten slides of other views too": {"with_slides": True, "with_views": True},
        "ten slides of other points": {"with_slides": True, "edits": 1},
    }.items():
        peak = peak_memory(SIZES[-1], **work)
        line(name, f"{peak:.0f} MB", target="500 MB", met=peak < 500)


def run():
    for benchmark in (start, slides, memory):
        benchmark()
