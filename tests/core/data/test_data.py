"""Data sets, their shapes in the plane, and typed numbers."""

import subprocess
import sys

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, Logit, fit_gnb, generate
from lrviz.core.model.densities import ellipse
from lrviz.core.numerals import chance, number, parse_number, parse_numbers, parse_whole, percent
from lrviz.ui.painting.geometry import Grid, density, marginals, rows_near
from lrviz.workspace.region import Region
from tests.samples import exam


def test_the_core_imports_nothing_heavy():
    code = "import sys, lrviz.core; print({'PySide6', 'pandas', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        ([[0, np.nan]], [0], "missing"),
        ([[0, 1e51]], [0], "1e50"),
        ([[0, 1]], [2], "0 or 1"),
        ([[0, 1]], [0, 1], "1 point needs 1 label"),
        ([["a", 1]], [0], "numbers"),
    ],
)
def test_bad_data_is_refused_with_its_cause(points, labels, cause):
    with pytest.raises(InputError, match=cause):
        Dataset(points, labels)


def test_a_data_set_is_a_copy():
    points = np.zeros((2, 2))
    data = Dataset(points, [0, 1])
    points += 1
    assert not data.points.any()


@pytest.mark.parametrize("weights", [[-1, 1, 0], [-1, 0, 1], [0, 1, -1], [-4, 0, 0, 1, 0, 1], [-1, 0, 0, 0, 1, 0]])
def test_level_lines_lie_on_their_level(weights):
    logit = Logit.from_weights(weights)
    for level, lines in zip((0, 1), Grid(Region(-3, 3, -3, 3), 150, 150).level_lines(logit, (0, 1)), strict=True):
        assert np.ptp(np.vstack(lines), axis=0).max() > 3.9
        np.testing.assert_allclose(logit.score(np.vstack(lines)), level, atol=2e-3)


def test_no_boundary_is_drawn_where_there_is_none():
    grid = Grid(Region(0, 1, 0, 1), 5, 5)
    assert [grid.level_lines(Logit.from_weights(weights)) for weights in ([0, 0, 0], [5, 1, 1])] == [[[]], [[]]]


def test_an_ellipse_has_one_mahalanobis_distance():
    classes = fit_gnb(exam(), "qda").gaussians
    offsets = ellipse(classes, 1, 2) - classes.means[1]
    np.testing.assert_allclose(np.vecdot(offsets @ np.linalg.inv(classes.covariances[1]), offsets), 4)


def test_density_equals_a_histogram():
    data = generate(count=30_000)
    counts = density(data, Region(-2, 1, -1, 3), 12, 9)
    for label in (0, 1):
        expected = np.histogram2d(*data.points[data.labels == label].T, (12, 9), [(-2, 1), (-1, 3)])[0]
        assert np.array_equal(counts[label], expected.T)


def test_histograms_and_bell_curves_share_a_scale():
    data, places = generate(count=20_000, balance=0.25), np.linspace(-8, 8, 400)
    edges, bars, bells = marginals(data, fit_gnb(data).gaussians, 1, places)
    np.testing.assert_allclose([bars @ np.diff(edges), np.trapezoid(bells, places)], [[0.75, 0.25]] * 2)


def test_rows_near_a_point_come_nearest_first():
    data = Dataset([[0.9, 90], [0.5, 0], [0, 10], [3, 0]], [0, 0, 1, 1])
    assert rows_near(data, np.zeros(2), np.array([1, 100])).tolist() == [2, 1]


def test_numbers_are_read_in_any_locale():
    assert [parse_number(text) for text in ("0.5", "0,5", "5e-1", " ０．５ ", "−.5")] == [0.5, 0.5, 0.5, 0.5, -0.5]
    assert {parse_whole(text) for text in ("1000", "1,000", "1.000", "1 000", "1e3")} == {1000}
    assert {parse_numbers(text) for text in ("4.5,85", "(4.5, 85)", "4,5; 85", "4.5，85", "4,5 85")} == {(4.5, 85)}
    for text in ("", "nan", "inf", "1e99", "1.2.3"):
        with pytest.raises(InputError):
            parse_number(text)


def test_numbers_are_never_rounded_into_a_falsehood():
    assert (number(-0.0), number(-1.5e-7), percent(0.99999), chance(1e-9)) == ("0", "−1.5e−7", ">99.9%", "<0.001")
