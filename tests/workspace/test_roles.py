"""Each row stays a training point or a test point."""

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, fit_logistic
from lrviz.workspace.edits import Erase, Insert, Update

DATA = Dataset([[1], [2], [3], [4]], [0, 1, 0, 1], test=[0, 0, 1, 1])
POINT, LABEL = np.array([[9.0]]), np.array([1], dtype=np.int8)


@pytest.mark.parametrize(
    ("edit", "roles"),
    [
        (Insert(np.array([3]), POINT, LABEL), [0, 0, 1, 0, 1]),
        (Update(np.array([2]), POINT, LABEL), [0, 0, 1, 1]),
        (Erase(np.array([0, 2])), [0, 1]),
        (Erase(np.array([2, 3])), None),
    ],
)
def test_edits_and_their_undoing_keep_the_roles(edit, roles):
    changed, back = edit.apply(DATA)
    assert (None if changed.test is None else changed.test.tolist()) == roles
    assert back.apply(changed)[0].equals(DATA)


def test_other_roles_are_other_points():
    assert not DATA.equals(DATA.with_rows(DATA.points, DATA.labels))


def test_a_class_of_test_points_only_cannot_be_fitted():
    data = DATA.with_rows(DATA.points, DATA.labels, [0, 1, 0, 1])
    assert not data.has_both_classes
    with pytest.raises(InputError, match="training points of both classes"):
        fit_logistic(data)
