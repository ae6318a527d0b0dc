"""A model that is moved by hand keeps its shape."""

import numpy as np
import pytest

from lrviz.core.model.basis import Basis
from lrviz.core.model.logit import Frame, Logit
from lrviz.core.model.moving import Pose, moved, pose_at


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_every_point_takes_its_score_along(degree):
    random = np.random.default_rng(degree)
    frame = Frame(np.array([40.0, -3.0]), np.array([2.0, 0.5]))
    logit = Logit(random.normal(size=len(Basis(2, degree))), frame)
    before, quarter_turn = pose_at(logit, frame, np.array([0.2, -0.1])), np.array([[0, -1], [1, 0]])
    after = Pose(np.array([-0.3, 0.4]), 3 * quarter_turn @ before.slope)
    result, arms = moved(logit, frame, before, after), random.normal(size=(20, 2))
    sources, targets = before.pivot + arms, after.pivot + arms @ quarter_turn.T
    np.testing.assert_allclose(
        result.score(frame.centre + targets * frame.scale), 3 * logit.score(frame.centre + sources * frame.scale)
    )
    np.testing.assert_allclose(pose_at(result, frame, after.pivot).slope, after.slope)
