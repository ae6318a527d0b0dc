"""Nothing on the canvas hides anything else, and the legend explains it all."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from lrviz.ui.painting.sheet import Sheet
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.canvas.key import legend_entries


def show(user, *layers):
    user.show(layers=frozenset(layers))
    user.settle()


def test_ellipses_have_the_colour_of_their_class(user):
    show(user, "generative", "ellipses")
    for label, mean in enumerate(user.state.generative.gaussians.means):
        colour = np.array(QColor(LIGHT.classes[label]).getRgb()[:3])
        rows, columns = np.nonzero(np.abs(user.pixels() - (0.85 * colour + 0.15 * 255)).sum(axis=2) < 12)
        centre = user.canvas.point_at(QPointF(np.median(columns), np.median(rows)))
        assert np.abs(centre - mean).max() < 0.4


def test_histograms_stay_out_of_the_picture(user):
    show(user, "histograms")
    pixels = user.pixels()
    rows, columns = np.nonzero(np.ptp(pixels, axis=2) > 45)
    assert len(rows) > 2000
    assert not any(user.canvas.contains(QPointF(x, y)) for x, y in zip(columns.tolist(), rows.tolist(), strict=True))


def test_no_boundary_crosses_the_label_of_a_probability_line(user, monkeypatch):
    show(user, "logistic", "generative", "levels")
    places, label = [], Sheet.label

    def record(sheet, pixel, text, *others, **named):
        if text.startswith("0."):
            places.append(np.array([sheet.region.left, sheet.region.top]) + pixel * user.canvas.pixel_size() * (1, -1))
        return label(sheet, pixel, text, *others, **named)

    monkeypatch.setattr(Sheet, "label", record)
    corners = np.array([[-13, -6], [-13, 6], [13, -6], [13, 6]]) * user.canvas.pixel_size()
    for key in ("Right", "Right", "Right", "End"):
        user.press(key)
        places.clear()
        user.pixels()
        assert places
        for logit in (user.state.logistic, user.state.generative.logit):
            assert all(len(set(logit.predict(place + corners))) == 1 for place in places)


@pytest.mark.parametrize(
    "layer", ["shading", "levels", "ellipses", "truth", "trail", "misclassified", "histograms", "resample"]
)
def test_each_layer_is_in_the_legend(user, layer):
    counts = []
    for extra in ((), (layer,)):
        show(user, "legend", "logistic", "generative", *extra)
        counts.append(sum(map(len, legend_entries(user.state, LIGHT))))
    assert counts[1] == counts[0] + 1
