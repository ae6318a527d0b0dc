"""How two boundaries differ."""

import pytest

from lrviz.core import Dataset, Logit, disagreement, fit_gnb, line_gap


def test_the_gap_between_lines_is_an_angle_an_offset_and_a_steepness():
    data = Dataset([[-1, -10], [1, 10], [-1, 10], [1, -10]], [0, 0, 1, 1])  # deviations of 1 and 10
    first, second = Logit.from_weights([-1, 2, 0]), Logit.from_weights([0, 1, 0.1])
    assert line_gap(first, second, fit_gnb(data).gaussians) == pytest.approx((45, 0.5, 2**0.5))
    assert line_gap(first, fit_gnb(data, "qda").logit, fit_gnb(data).gaussians) is None
    assert disagreement(first, Logit.from_weights([0, 0, 1]), data) == 0.5
