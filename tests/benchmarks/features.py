"""Every other feature through each interface that has it, on awkward data."""

import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog

from lrviz.core import (
    Dataset,
    Run,
    Settings,
    ascend,
    check_assumptions,
    fit_gnb,
    fit_logistic,
    learning_curves,
    resample,
)
from lrviz.core.studies.landscape import Landscape
from lrviz.files.export.tables import write_points
from tests.benchmarks.drawing import wait, window_on
from tests.benchmarks.lecture import peak_memory
from tests.benchmarks.timing import heading, line, medians, once, ordinary

COUNTS = (200, 1_000_000)


def awkward(count):
    points, labels = ordinary(count, seed=11)
    order, noise = np.argsort(labels), np.random.default_rng(5).standard_normal(count)
    rare = labels * (np.arange(count) % 40 == np.argmax(labels) % 40)
    return {
        "separable": (Dataset(points, points @ [1, 1] > 240), Settings()),
        "nearly collinear": (Dataset(points[:, [0, 0]] + np.outer(noise, [0, 1e-4]), labels), Settings()),
        "sorted by class": (Dataset(points[order], labels[order]), Settings()),
        "1% positives": (Dataset(points, rare), Settings()),
        "quadratic": (Dataset(points, labels), Settings(features="quadratic", generative="qda")),
    }


def _python_features(data, settings):
    run = Run(data, settings)
    best = run.solve().logit
    return {
        "exact fit": lambda: fit_logistic(data, settings),
        "generative": lambda: fit_gnb(data, settings.generative),
        "100 steps": lambda: list(islice(ascend(data, settings), 101)),
        "landscape": lambda: Landscape(run.problem, best, run.track()),
        "checks": lambda: check_assumptions(data),
        "resample": lambda: resample(data, settings),
        "curves": lambda: learning_curves(data, features=settings.features, generative=settings.generative),
    }


def python():
    check_assumptions(awkward(200)["quadratic"][0])  # imports are paid once
    for count in COUNTS:
        heading(f"Python, {count:,} points, in ms")
        for place, (kind, case) in enumerate(awkward(count).items()):
            features = _python_features(*case)
            if not place:
                print(" " * 20 + "".join(f"{name:>12}" for name in features))
            print(
                f"  {kind:<18}" + "".join(f"{1000 * min(once(call), once(call)):12.1f}" for call in features.values()),
                flush=True,
            )


def command_line():
    heading("The command line, start-up included")
    with tempfile.TemporaryDirectory() as folder:
        for count in COUNTS:
            for command in (
                f"generate matched -n {count} --out points.csv",
                "fit points.csv",
                "fit points.csv --optimizer gradient",
                *(f"render points.csv --out picture.{ending}" for ending in ("png", "svg", "gif")),
            ):
                call = [sys.executable, "-m", "lrviz", *command.split()]
                seconds = once(lambda call=call: subprocess.run(call, cwd=folder, check=True, capture_output=True))
                line(f"{count:,} points", f"{seconds:.2f} s", command)


def _longest_silence(window, action):
    """How long the work took, and the longest that the window didn't answer."""
    beats = [time.perf_counter()]
    heart = QTimer(interval=2)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    action()
    wait(0.01)
    while window.store.jobs.active:
        wait(0.01)
    heart.stop()
    return f"{beats[-1] - beats[0]:.2f} s", f"longest pause {1000 * np.diff(beats).max():.0f} ms"


def background():
    heading(f"Background work in the window, {COUNTS[-1]:,} points")
    data = Dataset(*ordinary(COUNTS[-1], seed=11))
    with tempfile.TemporaryDirectory() as folder, window_on(data) as window:
        write_points(Path(folder, "points.csv"), data)
        line("open", *_longest_silence(window, lambda: window.opener.open(Path(folder, "points.csv"))))
        for name in (
            "resample",
            "view_checks",
            "view_curves",
            "save",
            "export_weights",
            "export_points",
            "export_film",
        ):
            with (
                patch.object(QFileDialog, "getSaveFileName", return_value=(f"{folder}/{name}", "")),
                patch("lrviz.ui.dialogs.picture.PictureDialog.exec", return_value=True),
            ):
                line(name.replace("_", " "), *_longest_silence(window, window.commands[name].trigger))


def growth():
    heading("From 1 to 10 million points")
    sets = [ordinary(count) for count in (1_000_000, 10_000_000)]
    for name, work in (("exact fit", fit_logistic), ("GNB", fit_gnb), ("10 steps", lambda data: Run(data).seek(10))):
        small, large = medians(*(lambda arrays=arrays, work=work: work(Dataset(*arrays)) for arrays in sets), least=3)
        line(name, f"{large:9.3f} ms", f"1 million {small:.3f} ms", f"{large / small:.1f}× the time")
    del sets
    small, large = (peak_memory(count, edits=10) for count in (1_000_000, 10_000_000))
    line("the window's peak memory", f"{large:.0f} MB", f"1 million {small:.0f} MB", f"{large / small:.1f}× as much")


def run():
    for benchmark in (python, command_line, background, growth):
        benchmark()
