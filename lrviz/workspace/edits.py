"""Changes to the points. Each gives the change that takes it back."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from lrviz.core.basics import Array, Indices, Labels, Mask
from lrviz.core.data.dataset import Dataset


class Gesture(Enum):
    """What one step of undo takes back."""

    ADD = auto()
    MOVE = auto()
    FLIP = auto()
    SPRAY = auto()
    ERASE = auto()
    TYPE = auto()
    RENAME = auto()
    CLEAR = auto()
    OPEN = auto()
    EXAMPLE = auto()
    NEW_SAMPLE = auto()
    RESHAPE = auto()
    ADD_TEST_SET = auto()
    REMOVE_TEST_SET = auto()
    GO_TO_SLIDE = auto()
    ADD_SLIDE = auto()
    CHANGE_SLIDE = auto()
    MOVE_SLIDE = auto()
    DELETE_SLIDE = auto()
    WRITE = auto()


class Insert(NamedTuple):
    """New points, which end up at `rows` (ascending)."""

    rows: Indices
    points: Array
    labels: Labels
    test: Mask | None = None  # which of them are test points

    def apply(self, data: Dataset) -> tuple[Dataset, "Edit"]:
        """The changed data, and the edit that changes it back."""
        before = self.rows - np.arange(len(self.rows))
        points = np.insert(data.columns, before, self.points.T, axis=1).T
        test = np.zeros(len(data), dtype=bool) if data.test is None else data.test
        test = np.insert(test, before, False if self.test is None else self.test)
        return data.with_rows(points, np.insert(data.labels, before, self.labels), test), Erase(self.rows)


class Erase(NamedTuple):
    rows: Indices

    def apply(self, data: Dataset) -> tuple[Dataset, "Edit"]:
        kept = np.ones(len(data), dtype=bool)
        kept[self.rows] = False
        gone = data.take(self.rows)
        return data.take(np.flatnonzero(kept)), Insert(self.rows, gone.points, gone.labels, gone.test)


class Update(NamedTuple):
    rows: Indices
    points: Array
    labels: Labels

    def apply(self, data: Dataset) -> tuple[Dataset, "Edit"]:
        columns, labels = data.columns.copy(), data.labels.copy()
        columns[:, self.rows], labels[self.rows] = self.points.T, self.labels
        inverse = Update(self.rows, data.points[self.rows], data.labels[self.rows])
        return data.with_rows(columns.T, labels, data.test), inverse


class Rename(NamedTuple):
    features: tuple[str, ...]
    classes: tuple[str, ...]

    def apply(self, data: Dataset) -> tuple[Dataset, "Edit"]:
        return data.renamed(*self), Rename(*data.names)


Edit = Insert | Erase | Update | Rename
