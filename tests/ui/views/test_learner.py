"""A learner pastes their own steps, and sees and reads what is wrong with them."""

import numpy as np
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from lrviz.core import generate
from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.feed import INSTANT
from lrviz.ui.theme import LIGHT
from tests.core.checking.programs import FORMS, run_program
from tests.samples import exam

GREEN = LIGHT.learner.colour


def paste(user, findings, form="print"):
    rows = run_program(exam(), findings, np.random.default_rng(3))[0]
    QApplication.clipboard().setText(FORMS[form](rows))
    user.press("Ctrl+V")
    return rows


def test_a_mistake_is_named_drawn_and_saved(user, answer):
    user.given(exam())
    user.press("Ctrl+K")
    rows = paste(user, {"standardised", "labels"}, "log")
    view = user.window.view("learner")
    assert (view.verdict.text(), "Recode y" in view.message.text()) == ("✗ There is a mistake", True)
    user.press("End")
    assert user.figures["models"] == ["Logistic", "GNB", "Yours"]
    assert len(user.points_in(GREEN, user.window.view("likelihood"))) > 20
    user.push("compare_steps")
    model = user.window.view("steps").model
    np.testing.assert_allclose([model.value(4, column) for column in (2, 4, 6)], rows[4], atol=1e-8)
    assert abs(model.value(4, 3) - rows[4, 0]) > 0.01
    user.menu("view_landscape")
    assert len(user.points_in(GREEN, user.window.view("landscape"))) > 20
    path = answer("mine.lrviz")
    user.press("Ctrl+S")
    assert read_workspace(path).screen.scene.checked().findings == ("labels", "standardised")


def test_one_click_makes_lrviz_take_a_right_programs_steps(user):
    user.given(exam())
    paste(user, {"other-class", "intercept-last", "l2"})  # pasted anywhere, printed weights are no table
    assert (len(user.state.data), user.state.check.verdict) == (100, "right")
    user.push("use_conventions")
    user.press("End")
    ours, _generative, theirs = (fit.logit.weights for fit in user.state.fits())
    np.testing.assert_allclose(ours, theirs, rtol=2e-3, atol=1e-6)
    user.push("clear_learner")
    assert len(user.state.fits()) == 2


def test_the_log_of_a_mended_program_takes_the_place_of_the_last(user):
    user.given(exam())
    user.press("Ctrl+K")
    paste(user, {"wrong-sign"}, "log")
    paste(user, set(), "log")
    assert (len(user.state.data), user.state.check.verdict) == (100, "right")
    QApplication.clipboard().setText("0 0 0\n0.1 0.2 0.3\n0.2 0.3 0.5")
    user.press("Ctrl+V")
    assert (len(user.state.data), len(user.state.check.steps)) == (100, 3)


def test_their_line_is_where_their_weights_put_it(user):
    user.given(exam())
    user.press("Ctrl+K")
    box = user.control("learner_weights", QPlainTextEdit)
    box.setPlainText("1 2 3 4 5 6 7")
    user.settle()
    assert "7 numbers" in user.window.view("learner").message.text()
    box.setPlainText("array([-50.,  1.,  0.])")
    user.menu("labels")
    assert np.abs(user.points_in(GREEN)[:, 0] - 50).max() < 0.5


def test_the_start_field_takes_printed_weights(user):
    user.push("more_training")
    user.type("starting_weights", "array([[ 4.14], [0.48], [-0.62]])")
    assert user.state.step.logit.weights.round(9).tolist() == [4.14, 0.48, -0.62]
    assert user.control("starting_weights", QLineEdit).text() == "4.14, 0.48, −0.62"


def test_the_likelihood_and_the_cost_are_in_sight_among_many_weights(user):
    user.configure(features="6")
    user.menu("view_steps")
    table = user.window.view("steps").table
    assert table.model()._header[:2] == ["ℓ", "J"]
    assert table.columnViewportPosition(2) < table.viewport().width()


def test_among_many_points_their_figures_come_and_go_too(user):
    user.given(generate(count=INSTANT + 1))
    user.press("Ctrl+K")
    QApplication.clipboard().setText("array([0., 2., 1.5])")
    user.press("Ctrl+V")
    assert user.figures["models"] == ["Logistic", "GNB", "Yours"]
    user.push("clear_learner")
    assert user.figures["models"] == ["Logistic", "GNB"]
