"""Frames a second with each view beside the canvas, on a 1920×1080 screen at 200%."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lrviz.core import Dataset, generate
from lrviz.ui.views.registry import PAGES
from lrviz.workspace import editing, running
from tests.benchmarks.drawing import frames_a_second, settle, window_on
from tests.benchmarks.timing import heading, line, ordinary

SCREEN = {"name": "s", "x": 0, "y": 0, "width": 1920, "height": 1080, "logicalDpi": 192, "logicalBaseDpi": 96}


def measure(count, features=2, pages=PAGES):
    wide = features > 2 and generate(count=count, dimensions=features, correlation=0.3)
    with window_on(wide or Dataset(*ordinary(count, seed=11)), (SCREEN["width"] // 2, SCREEN["height"] // 2)) as window:
        assert window.devicePixelRatioF() == 2
        heading(f"Playing {count:,} × {features} in a window of {2 * window.width()}×{2 * window.height()} at 200%")
        for page in pages:
            window.store.do(running.pause)
            window.store.do(editing.show, second=page)
            settle(window)
            rate = frames_a_second(window, 2)
            line(page, f"{rate:.1f} fps", target="60 Hz", met=rate >= 60)


def on_sharp_screen(count, features=2):
    """In a process of its own, since Qt reads its screens once."""
    with tempfile.TemporaryDirectory() as folder:
        screens = Path(folder, "screens.json")
        screens.write_text(json.dumps({"screens": [SCREEN]}))
        environment = os.environ | {"QT_QPA_PLATFORM": f"offscreen:configfile={screens}"}
        code = f"from tests.benchmarks.playing import measure; measure({count}, {features})"
        subprocess.run([sys.executable, "-c", code], check=True, env=environment)


def few():
    on_sharp_screen(200)


def many():
    on_sharp_screen(1_000_000)


def wide():
    on_sharp_screen(200, 20)
    on_sharp_screen(100_000, 50)


def run():
    few()
    many()
    wide()
