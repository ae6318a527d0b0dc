"""The surface stands at the model's heights, hides what is behind it, and turns under the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from scipy.special import expit
from scipy.stats import multivariate_normal

from lrviz.core import Dataset, fit_gnb, generate
from lrviz.core.model.gaussians import VARIANTS
from lrviz.ui.painting.camera import Camera
from lrviz.ui.painting.relief import Relief
from lrviz.ui.painting.terrain import hill
from lrviz.ui.views.surface import TILT, TURN, turn_of
from lrviz.workspace.region import Region

ROUNDING = 8  # between a part that is drawn directly and one that is kept as an image


@pytest.fixture
def view(user):
    user.menu("view_surface")
    return user.window.view("surface")


def places_of(user, view, colour):
    """The rows and columns of the pixels in this colour, under the legend."""
    return np.argwhere(np.abs(user.pixels(view)[40:] - list(bytes.fromhex(colour[1:]))).max(2) < 12)


@pytest.mark.parametrize("kind", VARIANTS)
def test_the_hills_are_the_densities_times_the_priors(kind):
    data = generate()
    classes, region = fit_gnb(data, kind, prior=0.3).gaussians, Region.around(data)
    normals = [multivariate_normal(classes.means[label], classes.covariances[label]) for label in (0, 1)]
    summit = max(0.7 * normals[0].pdf(classes.means[0]), 0.3 * normals[1].pdf(classes.means[1]))
    for label, prior in enumerate((0.7, 0.3)):
        relief = hill(classes, label, region)
        xs, ys = np.interp(relief.xs, (-1, 1), region[:2]), np.interp(relief.ys, (-1, 1), region[2:])
        expected = prior * normals[label].pdf(np.dstack(np.meshgrid(xs, ys))) / summit
        assert relief.lift(relief.values) == pytest.approx(expected)


@pytest.mark.parametrize("steepness", [1, 8, 1000])
def test_each_point_of_a_sigmoid_is_in_the_band_of_its_height(steepness):
    grid, levels = np.linspace(-1, 1, 49), np.array([-1e300, *np.linspace(-8, 8, 65), 1e300])
    relief = Relief(grid, grid, steepness * np.tile(grid, (49, 1)), levels, expit)
    camera = Camera(-60, 40, QRectF(0, 0, 500, 300))
    bands = relief.bands(camera.project)
    for score in (-0.9, -0.4, 0.1, 0.6):
        pixel = camera.project(np.array([[score / steepness, 0.2, expit(score)]]))[0]
        holding = [index for index, band in enumerate(bands) if band.contains(QPointF(*pixel))]
        assert holding == [np.searchsorted(levels, score) - 1]


def test_it_moves_with_the_run_while_the_camera_holds_still(user, view):
    user.press("R")
    before, turn = user.pixels(view).copy(), turn_of(user.state)
    user.press("End")
    assert (user.pixels(view) != before).mean() > 0.03
    assert turn_of(user.state) == turn


def test_a_drag_turns_and_tilts_it(user, view):
    user.press("End")
    blue, orange = user.store.theme.classes
    assert places_of(user, view, blue)[:, 1].mean() < places_of(user, view, orange)[:, 1].mean()
    turn = turn_of(user.state)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(10, 100))
    QTest.mouseMove(view, QPoint(460, 125))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(460, 125))
    assert TURN.of(user.state.display) == pytest.approx((turn - 180) % 360, abs=0.1)
    assert TILT.of(user.state.display) == 30
    assert places_of(user, view, blue)[:, 1].mean() > places_of(user, view, orange)[:, 1].mean()


def test_the_hills_meet_in_the_generative_boundary_unless_it_is_hidden(user, view):
    colour = user.store.theme.generative.colour
    assert len(places_of(user, view, colour)) == 0
    user.push("surface_hills")
    assert len(places_of(user, view, colour)) > 20
    user.show(layers=user.state.display.layers - {"generative"})
    assert len(places_of(user, view, colour)) == 0


def test_without_logistic_regression_the_sigmoid_is_the_generative_one(user, view):
    user.show(layers=user.state.display.layers - {"logistic"})
    assert len(places_of(user, view, user.store.theme.generative.colour)) > 20


@pytest.mark.parametrize("mode", ["sigmoid", "hills"])
@pytest.mark.parametrize(
    ("points", "labels"),
    [
        (np.empty((0, 2)), []),
        ([[0, 0], [1, 1]], [1, 1]),
        ([[0, 0], [1, 1]], [0, 1]),
        (1e12 + np.array([[0, 0], [1, 2], [5, 4], [6, 7]]), [0, 0, 1, 1]),
    ],
)
def test_awkward_data_is_drawn(user, view, mode, points, labels):
    user.given(Dataset(np.array(points, dtype=float), np.array(labels, dtype=int)))
    user.configure(generative="qda", features="quadratic")
    user.push(f"surface_{mode}")
    user.press("Right", "Right")
    assert user.pixels(view).std() > 5


def test_a_double_click_turns_it_back(user, view):
    user.press("End")
    before = user.pixels(view)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(10, 100))
    QTest.mouseMove(view, QPoint(200, 125))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(200, 125))
    assert np.abs(user.pixels(view) - before).max() > 100
    QTest.mouseDClick(view, Qt.MouseButton.LeftButton, pos=QPoint(200, 125))
    assert np.abs(user.pixels(view) - before).max() < ROUNDING


@pytest.mark.parametrize("change", [lambda user: user.click((3, -3)), lambda user: user.window.resize(1400, 800)])
def test_what_is_kept_between_steps_looks_as_if_drawn_afresh(user, view, change):
    user.press("Right")
    change(user)
    user.press("Right", "Right")
    kept = user.pixels(view)
    user.show(layers=user.state.display.layers)
    assert np.abs(user.pixels(view) - kept).max() < ROUNDING


def test_it_paints_the_partial_pixels_at_its_edge(view):
    view.resize(403, 303)
    for sharpness in (1.25, 1.5):
        image = QImage(view.size() * sharpness, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(sharpness)
        image.fill(Qt.GlobalColor.black)
        view.render(image)
        assert image.pixelColor(image.rect().bottomRight()).name() == view.feed.theme.paper
