"""Small data sets that several tests use."""

import numpy as np

from lrviz.core import Dataset
from lrviz.files.workspaces.archive import read_workspace, write_workspace
from lrviz.workspace.slides import Contents, Slide


def exam(count=100, seed=0):
    """Two marks and a pass or fail, with overlapping and correlated classes."""
    random = np.random.default_rng(seed)
    points = random.uniform(30, 100, (count, 2)).round(2)
    chances = 1 / (1 + np.exp(-(points @ [0.11, 0.09] - 12.5)))
    return Dataset(points, random.random(count) < chances)


def as_csv(data, header="x1,x2,label"):
    rows = (f"{x!r},{y!r},{label}" for (x, y), label in zip(data.points.tolist(), data.labels.tolist(), strict=True))
    return "\n".join([header, *rows] if header else rows) + "\n"


def write_scene(path, scene):
    write_workspace(path, Contents(Slide(scene)))


def read_scene(path):
    """The scene that the workspace opens on."""
    return read_workspace(path).as_opened()[0].scene
