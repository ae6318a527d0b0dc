"""Labelled points."""

import copy
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lrviz.core.basics import Array, Indices, InputError, Labels, Mask
from lrviz.core.model.logit import Frame
from lrviz.core.numerals import LARGEST_VALUE, subscript
from lrviz.core.threads import over_blocks
from lrviz.i18n import _, column_title, ngettext

MOST_POINTS = 10_000_000
SMALLEST_SPREAD = 1e-120  # weights of squares would overflow below it


class Dataset:
    """`points` (m, d) with `labels` (m,) of 0 or 1, copied and read-only. It may be empty or hold one class.

    `test` (m,) marks the test points, which no model is fitted to.
    """

    def __init__(
        self,
        points: ArrayLike,
        labels: ArrayLike,
        feature_names: Sequence[str] | None = None,
        class_names: Sequence[str] = ("0", "1"),
        test: ArrayLike | None = None,
        *,
        _copy: bool = True,
    ) -> None:
        self.columns = _as_columns(points, _copy)  # (d, m): each feature is contiguous, as every pass wants it
        features, count = self.columns.shape
        self.labels = _as_labels(labels, count)
        self.test: Mask | None = None if test is None or not np.any(test) else _as_labels(test, count).view(bool)
        default_names = [f"x{i + 1}" for i in range(features)]
        self.feature_names = tuple(default_names if feature_names is None else feature_names)
        self.class_names = tuple(class_names)
        if len(self.feature_names) != features or len(self.class_names) != 2:
            message = ngettext(
                "Give {count} feature name and 2 class names.",
                "Give {count} feature names and 2 class names.",
                features,
            )
            raise InputError(message.format(count=features))
        self.low: Array = self.columns.min(axis=1) if count else np.zeros(features)
        self.high: Array = self.columns.max(axis=1) if count else np.zeros(features)
        for name, low, high in zip(self.feature_names, self.low.tolist(), self.high.tolist(), strict=True):
            if not -LARGEST_VALUE <= low <= high <= LARGEST_VALUE:
                raise InputError(
                    _("“{name}” has a value that is missing or past the limit of ±1e50.").format(
                        name=column_title(name)
                    )
                )
        ones = int(np.count_nonzero(self.labels))
        self.class_counts = (count - ones, ones)
        tested = self.labels[:0] if self.test is None else self.labels[self.test]
        self.test_count = len(tested)
        tested_ones = int(np.count_nonzero(tested))
        self.training_counts = (count - ones - (len(tested) - tested_ones), ones - tested_ones)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} points, features {self.feature_names}, classes {self.class_names}>"

    @property
    def points(self) -> Array:
        return self.columns.T

    @property
    def is_wide(self) -> bool:
        """Whether there are more features than a plane can show."""
        return len(self.columns) > 2

    @property
    def feature_titles(self) -> list[str]:
        """The names as they are shown, with the default ones typeset."""
        typeset = {f"x{place}": f"x{subscript(place)}" for place in range(1, max(len(self.columns), 2) + 1)}
        return [typeset.get(name) or column_title(name) for name in self.feature_names]

    @property
    def has_both_classes(self) -> bool:
        """Among the training points, so that a fit is possible."""
        return min(self.training_counts) > 0

    @property
    def constant(self) -> Mask:
        """For each feature, whether it has one value only."""
        return self.high - self.low < SMALLEST_SPREAD

    @cached_property
    def frame(self) -> Frame:
        """Coordinates that put every point within ±1."""
        if not len(self):
            return Frame.plain(len(self.columns))
        # A rough median, because one far outlier would drag the mean and cost the others their digits.
        few = np.sort(self.columns[:, :: len(self) // 32 + 1])
        centre = few[:, few.shape[1] // 2]
        return Frame(centre, np.where(self.constant, 1, np.maximum(self.high - centre, centre - self.low)))

    def equals(self, other: "Dataset") -> bool:
        return self is other or (
            (self.feature_names, self.class_names) == (other.feature_names, other.class_names)
            and np.array_equal(self.labels, other.labels)
            and np.array_equal(self.columns, other.columns)
            and np.array_equal(np.asarray(self.test), np.asarray(other.test))
        )

    def with_rows(self, points: ArrayLike, labels: ArrayLike, test: ArrayLike | None = None) -> "Dataset":
        """Other points under the same names. They may not be copied, so the caller must leave them as they are."""
        return Dataset(points, labels, self.feature_names, self.class_names, test, _copy=False)

    @property
    def names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self.feature_names, self.class_names

    def renamed(self, features: Sequence[str], classes: Sequence[str]) -> "Dataset":
        """The very same points under as many other names."""
        other = copy.copy(self)
        other.feature_names, other.class_names = tuple(features), tuple(classes)
        return other

    def is_renaming_of(self, other: "Dataset") -> bool:
        return self.columns is other.columns and self.labels is other.labels and self.test is other.test

    def take(self, rows: Indices) -> "Dataset":
        return self.with_rows(
            self.columns.take(rows, axis=1).T, self.labels[rows], None if self.test is None else self.test[rows]
        )

    def training_points(self) -> "Dataset":
        return self if self.test is None else self.take(np.flatnonzero(~self.test))

    def held_out(self, share: float, seed: int) -> Mask:
        """Which rows to keep back: `share` of each class, leaving it at least one training point."""
        if self.test is not None:  # a real test set takes the place of a share
            return self.test
        held = np.zeros(len(self), dtype=bool)
        if not share:
            return held
        # A row's lot depends on its position alone, so adding a point doesn't reshuffle the others.
        lots = np.random.default_rng([seed, 1]).random(len(self))
        for label, count in enumerate(self.class_counts):
            wanted = min(round(share * count), count - 1)
            if wanted > 0:
                rows = np.flatnonzero(self.labels == label)
                held[rows[np.argpartition(lots[rows], wanted)[:wanted]]] = True
        return held

    def require_points(self) -> None:
        if not len(self):
            raise InputError(_("There are no points to score."))

    def require_both_classes(self) -> None:
        if not len(self):
            message = _("A fit needs points of both classes, but there are none of class “{first}” and “{second}”.")
            raise InputError(message.format(first=self.class_names[0], second=self.class_names[1]))
        if self.test is not None and not self.has_both_classes:
            message = _("A fit needs training points of both classes, but there are none of class “{name}”.")
            raise InputError(message.format(name=self.class_names[self.training_counts.index(0)]))
        if not self.has_both_classes:
            message = _("A fit needs points of both classes, but there are none of class “{name}”.")
            raise InputError(message.format(name=self.class_names[self.class_counts.index(0)]))


def not_a_dataset() -> InputError:
    return InputError(_("Give the points and their labels together, as Dataset(X, y), or call lrviz.fit(X, y)."))


def _as_columns(points: ArrayLike, copies: bool) -> Array:
    try:
        given = np.asarray(points, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(_("The points must be numbers, one row for each point.")) from error
    if given.shape == (0,):
        given = given.reshape(0, 2)
    if given.ndim != 2 or not given.shape[1]:
        raise InputError(_("The points must be shaped (points, features), not {shape}.").format(shape=given.shape))
    if len(given) > MOST_POINTS:
        message = _("{count:,} points are past the limit of {limit:,}.")
        raise InputError(message.format(count=len(given), limit=MOST_POINTS))
    columns = given.T
    if copies or not columns.flags.c_contiguous:
        columns = np.empty(columns.shape)
        piece = 16_384 // len(columns) + 1  # turned a piece at a time, they stay in the cache
        over_blocks(lambda rows: np.copyto(columns[:, rows], given[rows].T), len(given), piece)
    columns.flags.writeable = False
    return columns


def _as_labels(labels: ArrayLike, count: int) -> Labels:
    given = np.asarray(labels)
    if given.shape != (count,):
        message = ngettext(
            "{count:,} point needs {count:,} label, not an array shaped {shape}.",
            "{count:,} points need {count:,} labels, not an array shaped {shape}.",
            count,
        )
        raise InputError(message.format(count=count, shape=given.shape))
    ones = given == 1
    if given.dtype.kind not in "biufO" or np.count_nonzero(ones) + np.count_nonzero(given == 0) != count:
        raise InputError(_("Every label must be 0 or 1."))
    result: Labels = ones.view(np.int8)
    result.flags.writeable = False
    return result
