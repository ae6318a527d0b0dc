"""The timeline, the settings and the pages."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from lrviz.core import Recipe, Run, fit_gnb, fit_logistic, generate
from lrviz.core.numerals import number, parse_number
from lrviz.explain.derivations import Formula
from lrviz.ui.theme import DARK, LIGHT
from lrviz.workspace import editing, running
from lrviz.workspace.edits import Gesture
from lrviz.workspace.origin import Origin
from tests.samples import exam
from tests.ui.user import LEFT


def shown_weights(user):
    return [parse_number(user.figures[name][0]) for name in ("theta0", "theta1", "theta2")]


def test_the_timeline_reaches_any_step(user):
    reference = Run(user.state.scene.data, start="wrong", warm_up=True)
    user.menu("all_digits")
    for move, index in (
        (lambda: user.press("Right", "Right"), 2),
        (lambda: user.type("step_number", "137"), 137),
        (lambda: user.push("back_button"), 136),
        (lambda: user.press("End"), reference.finish().index),
        (lambda: user.press("R"), 0),
    ):
        move()
        assert user.state.step.index == index
        np.testing.assert_allclose(shown_weights(user), reference.seek(index).logit.weights, rtol=1e-5)


def test_a_step_typed_during_play_replaces_the_running_number(user, qtbot):
    field = user.window.toolbar.step
    user.menu("speed_4")
    user.press("Space")
    QTest.mouseClick(field, LEFT)
    qtbot.waitUntil(lambda: field.text() != "0")
    QTest.keyClicks(field, "5\r")
    assert user.state.step.index == 5


def test_scrubbing_pauses_and_space_plays_on(user, qtbot):
    user.press("Space", "End")
    slider = user.control("timeline", QSlider)
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() - 7, slider.height() // 2))
    QTest.mouseMove(slider, slider.rect().center())
    QTest.mouseRelease(slider, LEFT, pos=slider.rect().center())
    scrubbed = user.state.step.index
    assert 15 < scrubbed < 35
    assert user.status.startswith(f"Paused at step {scrubbed}")
    user.press("Space")
    qtbot.waitUntil(lambda: user.state.step.index > scrubbed)


@pytest.mark.parametrize(("text", "rate"), [("0.5", 0.5), ("0,5", 0.5), ("1e-3", 0.001), ("", None)])
def test_number_fields_take_any_locale(user, text, rate):
    user.type("learning_rate", "7")
    user.type("learning_rate", text)
    assert user.state.settings.learning_rate == rate


def test_a_bad_number_is_refused_and_changes_nothing(user):
    user.type("count", "1e9")
    assert "10,000,000" in user.notice
    assert (len(user.state.scene.data), user.window.controls.data.basics.count.field.text()) == (300, "300")


def test_a_rate_of_1000_says_that_it_diverges_and_a_better_one_recovers(user):
    user.type("learning_rate", "1000")
    user.press("End")
    assert user.status.startswith("Diverged")
    assert np.isfinite(shown_weights(user)).all()
    user.type("learning_rate", "")
    user.press("End")
    assert user.status.startswith("Converged")


def test_another_generative_model_keeps_the_timeline(user):
    user.type("step_number", "9")
    user.choose("generative", "lda")
    assert (user.state.step.index, user.figures["models"]) == (9, ["Logistic", "LDA"])
    assert user.figures["theta1"][1] == number(fit_gnb(user.state.scene.data, "lda").logit.coef[0], 4)


def test_a_click_on_the_landscape_starts_from_those_slopes(user, qtbot):
    user.menu("view_landscape")
    plot = user.window.view("landscape")
    qtbot.waitUntil(lambda: plot.landscape is not None)
    user.click((1, -1), plot=plot)
    slopes = user.state.playback.position.weights.coef * user.state.scene.data.points.std(axis=0)
    np.testing.assert_allclose(slopes, (1, -1), atol=0.05)
    marker = user.points_in(LIGHT.generative.colour, plot)
    assert np.hypot(*(marker - plot.landscape.project(user.state.generative.logit)).T).min() < 0.4


def test_a_pinned_run_stays_while_another_is_tried(user):
    start = shown_weights(user)
    user.type("step_number", "50")
    user.press("Ctrl+2", "P")
    user.choose("optimizer", "adam")
    assert shown_weights(user) == start
    assert len(user.points_in(LIGHT.pins[0], user.window.view("likelihood"))) > 30
    user.menu("unpin")
    assert len(user.points_in(LIGHT.pins[0], user.window.view("likelihood"))) == 0


def test_hovering_marks_a_point_in_both_views(user):
    user.given(exam(12))
    user.menu("view_sigmoid")
    plot, data = user.window.view("sigmoid"), user.state.scene.data
    row = int(user.state.playback.position.weights.score(data.points).argmax())
    canvas, sigmoid = user.pixels(), user.pixels(plot.viewport())
    user.hover(data.points[row])
    assert user.store.pointer.row == row
    assert (user.pixels(plot.viewport()) != sigmoid).any()
    assert "Logistic" in user.window.status.line.aside
    user.hover((float(user.state.playback.position.weights.score(data.points[row])), data.labels[row]), plot)
    assert user.store.pointer.row == row
    assert (user.pixels() != canvas).any()


def type_cells(user, row, column, keys):
    table = user.window.view("points").table
    table.setFocus()
    table.setCurrentIndex(table.model().index(row, column))
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key))
        user.settle()


def test_homework_typed_into_the_table_gives_the_hand_calculation(user):
    user.press("Ctrl+N")
    user.menu("view_points")
    type_cells(user, 0, 0, "1\t2\t1\t2\t0\t0\n0\n1\n1\n1\t3\t0\n")
    user.push("more_training")
    user.choose("start", "zeros")
    user.press("Right", "Left")
    user.push("raw")
    user.push("sum")
    user.type("learning_rate", "0.1")
    assert user.state.run.settings.start == "zeros"
    model = user.window.view("points").model
    assert [model.value(0, column) for column in range(8)] == pytest.approx([1, 2, 1, 0.5, 0.5, 0.5, 0.5, 1])
    user.push("step_button")
    user.menu("view_steps")
    steps = user.window.view("steps").model
    assert [steps.value(0, column) for column in range(8)] == pytest.approx(
        [-4 * np.log(2), np.log(2), 0, 0, 0, 0, -1, 0]
    )
    assert [steps.value(1, column) for column in range(2, 5)] == pytest.approx([0, -0.1, 0])


def test_a_bad_cell_is_refused(user):
    user.menu("view_points")
    type_cells(user, 0, 2, "7\n")
    assert ("0 or 1" in user.notice, user.state.origin.edited) == (True, False)


def test_the_probe_gives_both_probabilities(user):
    user.given(exam())
    user.press("End")
    user.menu("view_points")
    user.type("probe", "45, 85")
    logistic, gnb = (number(float(fit(exam()).logit.probability([45, 85]))) for fit in (fit_logistic, fit_gnb))
    assert user.window.view("points").answer.text() == f"P(1): Logistic {logistic}, GNB {gnb}"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("view", ["derivation-ascent", "derivation-bayes"])
def test_the_formulas_are_typeset_in_the_themes_ink(user, theme, view):
    user.menu(f"theme_{theme}")
    user.menu(f"view_{view}")
    user.push("line_all")
    page = user.window.view(view)
    assert sum(isinstance(block, Formula) for block in page.page.blocks) >= 3
    ink = QColor((DARK if theme == "dark" else LIGHT).ink).getRgb()[:3]
    assert (np.abs(user.pixels(page.page.viewport()) - ink).sum(axis=2) < 30).sum() > 500
    assert user.store.theme == (DARK if theme == "dark" else LIGHT)


def cancel_everything(user):
    for job in user.store.jobs.active:
        user.store.jobs.cancel(job.key)


def test_a_cancelled_check_or_map_shows_nothing_of_the_data_before(user, qtbot):
    user.menu("view_landscape")
    landscape = user.window.view("landscape")
    qtbot.waitUntil(lambda: landscape.landscape is not None)
    user.store.sample(Gesture.RESHAPE, Recipe(count=400_000))
    user.store.jobs.wait("sample")
    cancel_everything(user)
    qtbot.waitUntil(lambda: landscape.landscape is None)
    user.choose("example", "correlated")
    user.menu("view_checks")
    page = user.window.view("checks")
    assert "broken" in page.findings[0][0].text()
    user.store.do(editing.open_table, generate(count=400_000), Origin("large.csv"))
    cancel_everything(user)
    qtbot.waitUntil(lambda: "cancelled" in page.reason.text())
    assert ("cancelled" in page.reason.text(), page.findings[0][0].text()) == (True, "")
    user.store.do(running.pause)
    user.push("check_again")
    assert "no clear sign" in page.findings[0][0].text()


def test_the_check_names_the_broken_assumption(user):
    user.choose("example", "correlated")
    user.menu("view_checks")
    reason = user.window.view("checks").reason
    assert "ignores the correlation" in reason.text()
    user.choose("generative", "lda")
    assert "correlat" not in reason.text()


def test_learning_curves_run_in_the_background_and_can_be_cancelled(user, qtbot):
    user.menu("view_curves")
    page = user.window.view("curves")
    assert len(user.points_in(LIGHT.generative.colour, page.plot)) > 100
    assert "λ = 1" in page.method.text()
    page.repeats.selectAll()
    QTest.keyClicks(page.repeats, "100000\r")
    qtbot.waitUntil(user.window.status.progress.isVisible)
    user.push("cancel")
    assert (page.plot.curves, user.window.status.progress.isVisible()) == (None, False)


def test_hidden_views_cost_nothing(user, monkeypatch):
    user.menu("view_sigmoid")
    user.menu("view_landscape")
    monkeypatch.setattr("lrviz.ui.views.sigmoid.along_score", lambda *_: pytest.fail("a hidden view computed"))
    user.press("Right", "N")
    assert user.state.origin.recipe.seed == 1
