"""Exercises small enough for a pencil. A seed and a student's name always give the same ones."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from lrviz.core.data.dataset import Dataset
from lrviz.core.numerals import plain
from lrviz.core.questions import Question
from lrviz.core.training.settings import Settings
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Slide

KINDS = ("step", "gnb", "posterior")
_FRIENDLY_VARIANCES = (0.5, 1, 1.25, 2, 2.5, 4)
_Choose = Callable[[Sequence[float]], float]


def exercise(kind: str, seed: int, student: str = "") -> Slide:
    """It is drawn again until the classes overlap, and each usual slip gives another answer than the right one."""
    dice = random.Random(f"{seed}/{' '.join(plain(student).split())}/{kind}")

    def choose(options: Sequence[float]) -> float:
        return options[int(dice.random() * len(options))]  # the one method that every Python gives alike

    while True:
        scene = _one_step(choose) if kind == "step" else _two_bells(choose, kind == "posterior")
        if _is_plain(scene.data) and _tells_slips_apart(scene, kind) and _overlap(scene.data):
            return Slide(scene, question=Question(kind, is_practice=True))


def sheet(kinds: Sequence[str], seed: int, student: str = "") -> Contents:
    slides = tuple(exercise(kind, seed, student) for kind in kinds)
    return Contents(slides[0], slides)


def _scene(points: list[list[float]], labels: list[int], settings: Settings, probe: tuple[float, ...] | None) -> Scene:
    scene = Scene.of(Dataset(points, labels), Origin(), settings)
    region = scene.display.region.scaled(1.25, 1.25)
    return replace(scene, display=replace(scene.display, region=region, probe=probe), is_from_lesson=True)


def _one_step(choose: _Choose) -> Scene:
    points = [[choose(range(-2, 4)), choose(range(-2, 4))] for _point in range(5)]
    start = tuple(choose((-1.0, -0.5, 0.0, 0.5, 1.0)) for _weight in range(3))
    settings = Settings(raw=True, sum=True, learning_rate=choose((0.1, 0.2, 0.5)), start=start)
    return _scene(points, [1, 0, 1, 0, int(choose((0, 1)))], settings, None)


def _two_bells(choose: _Choose, has_probe: bool) -> Scene:
    """Whole means, and unequal classes, so that the prior matters."""
    zeros = int(choose((3, 5)))
    labels = [0] * zeros + [1] * (8 - zeros)
    columns: list[list[float]] = []
    while len(columns) < 2:
        apart = [[choose(range(-2, 3)) for _point in range(count - 1)] for count in (zeros, 8 - zeros)]
        deviations = [each for of_class in apart for each in (*of_class, -sum(of_class))]
        if sum(each**2 for each in deviations) / 8 in _FRIENDLY_VARIANCES:
            first = choose(range(2, 7))
            means = first, first + choose((-2, -1, 1, 2))
            columns.append([means[label] + each for label, each in zip(labels, deviations, strict=True)])
    probe = tuple(choose(range(int(min(column)), int(max(column)) + 1)) for column in columns) if has_probe else None
    return _scene([list(point) for point in zip(*columns, strict=True)], labels, Settings(), probe)


def _is_plain(data: Dataset) -> bool:
    """No point is there twice, and they are not all on one line."""
    return len(np.unique(data.points, axis=0)) == len(data) and np.linalg.matrix_rank(data.points - data.points[0]) == 2


def _tells_slips_apart(scene: Scene, kind: str) -> bool:
    right, *slips = scene.exercise(kind, scene.run().first).answers().values()
    is_modest = 0.05 < right[0] < 0.95 if kind == "posterior" else (np.abs(right) > 0.02).all()
    return bool(is_modest and all(np.abs(slip - right).max() > 0.015 for slip in slips))


def _overlap(data: Dataset) -> bool:
    """Whether no line through two of the points has the classes on its two sides. Whole numbers make that exact."""
    offsets = data.points[:, None] - data.points
    sides = offsets[:, :, None, 0] * offsets[:, None, :, 1] - offsets[:, :, None, 1] * offsets[:, None, :, 0]
    sides = sides * (2 * data.labels - 1)
    return not ((sides >= 0).all(axis=2) & sides.any(axis=2)).any()
