"""The window with more than two features."""

from dataclasses import replace

import numpy as np
import pytest

from lrviz.core import Dataset, cross_validate, fit_gnb, generate
from lrviz.core.data.sources import Recipe
from lrviz.core.model.logit import threshold_score
from lrviz.files.export.tables import write_points
from lrviz.files.workspaces.archive import read_workspace, write_workspace
from lrviz.ui.views.by_width import NeedsTwoFeatures
from lrviz.ui.views.canvas.log_odds import MOST_DRAWN
from lrviz.ui.views.registry import PAGES
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Slide

RECIPE = Recipe(count=90, dimensions=6, correlation=0.4).placed(1.5, 0)
DATA = Dataset(generate(RECIPE).points * [1, 10, 100, 1, 1, 0.1], generate(RECIPE).labels, list("abcdef"))


def loneliest(canvas):
    places = canvas.places() / canvas.pixel_size()
    place = np.sort(np.linalg.norm(places - places[:, None], axis=2))[:, 1].argmax()
    return int(canvas.rows[place]), canvas.places()[place]


def test_points_climb_between_steady_axes_and_exact_boundaries(user):
    user.given(DATA)
    user.configure(threshold=0.8)
    canvas, theme = user.control("canvas"), user.store.theme
    region, first = canvas.region, canvas.places()
    user.press("End")
    logits = user.state.generative.logit, user.state.step.logit
    assert np.allclose(canvas.places().T, [logit.score(DATA.points) for logit in logits])
    assert canvas.region == region and not np.allclose(first, canvas.places())
    for axis, stroke in enumerate((theme.generative, theme.logistic)):
        drawn = np.median(user.points_in(stroke.colour)[:, axis])
        assert drawn == pytest.approx(threshold_score(0.8), abs=1.5 * canvas.pixel_size()[axis])

    row, place = loneliest(canvas)
    user.hover(place)
    assert user.store.pointer.row == row
    user.click(place)
    assert "type new points" in user.notice and len(user.state.data) == len(DATA)
    assert not user.window.commands["spray"].isEnabled()
    user.press("F")
    user.click(place)
    assert np.flatnonzero(user.state.data.labels != DATA.labels).tolist() == [row]


def test_erasing_from_a_sample_leaves_the_rest_of_it(user):
    data = generate(RECIPE, count=2 * MOST_DRAWN)
    user.given(data)
    user.press("End", "E")
    before, (row, place) = user.canvas.rows, loneliest(user.canvas)
    user.click(place)
    assert np.array_equal(user.state.data.points[user.canvas.rows], data.points[before[before != row]])
    assert "800 of the 1,599" in user.window.stage.view.current().note.text()


def test_every_view_works_or_says_why_not_and_undo_crosses_widths(user):
    user.given(Dataset(DATA.points[:, :1], DATA.labels))
    user.given(DATA)
    user.show(probe=tuple(DATA.points[0]), view_settings={"curves.repeats": 10})
    refusing = []
    for view in PAGES:
        user.show(second=view)
        user.settle()
        assert user.pixels(user.window).std() > 0
        if isinstance(user.window.view(view), NeedsTwoFeatures):
            refusing.append(view)
            assert user.control("two_columns_button").isEnabled()
    assert refusing == ["surface", "landscape"]
    for key, features in (("Ctrl+Z", 1), ("Ctrl+Z", 2), ("Ctrl+Y", 1), ("Ctrl+Y", 6)):
        user.show(second="weights")
        user.press(key)
        user.show(second="surface")
        assert len(user.state.data.columns) == features and user.control("canvas") is user.canvas


def test_the_weights_that_differ_most_are_named_whatever_their_units(user):
    user.given(DATA)
    user.show(second="weights")
    gaps = (user.state.run.optimum.logit.coef - user.state.generative.logit.coef) * DATA.points.std(axis=0)
    assert user.window.view("weights").named == np.argsort(-np.abs(gaps))[:5].tolist()


def test_cross_validation_joins_the_scores(user):
    user.show(second="roc")
    user.choose("folds", "5")
    found = cross_validate(user.state.data, 5, user.state.settings)
    (row,) = (row for row in user.window.view("roc").figures.rows if row.key == "folds")
    assert list(row.exact) == [found.logistic.accuracy, found.generative.accuracy]


def test_a_setting_with_too_many_terms_falls_back(user):
    user.given(generate(RECIPE, dimensions=50, count=300))
    for change in ({"features": "quadratic"}, {"generative": "qda"}):
        user.configure(**change)
        user.settle()
        assert (user.state.settings.features, user.state.settings.generative) == ("linear", "gnb")
        assert "1,000" in user.notice and user.state.run


def test_a_workspace_holds_wide_data(tmp_path):
    scene = Scene.of(generate(RECIPE), Origin(recipe=RECIPE))
    scene = replace(scene, display=replace(scene.display, probe=(1.0,) * 6))
    write_workspace(tmp_path / "wide.lrviz", Contents(Slide(scene), ()))
    read = read_workspace(tmp_path / "wide.lrviz").screen.scene
    assert read.looks_like(scene) and read.origin.recipe == RECIPE


def test_choosing_two_features_offers_two(user, tmp_path):
    write_points(tmp_path / "wide.csv", DATA, [fit_gnb(DATA).logit] * 2)
    user.window.opener.open(tmp_path / "wide.csv")
    user.settle()
    user.show(second="surface")
    user.push("two_columns_button")
    user.settle()
    user.window.opener.picker.ok.click()
    user.settle()
    assert user.state.data.feature_names == ("a", "b")


def test_the_bells_can_be_drawn_while_a_point_is_pointed_at(user):
    user.given(DATA)
    user.menu("view_bells")
    row, place = loneliest(user.control("canvas"))
    user.hover(place)
    assert (user.store.pointer.row, user.pixels(user.window.view("bells")).std() > 5) == (row, True)
