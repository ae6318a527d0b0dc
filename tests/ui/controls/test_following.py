"""The line follows the data, and the controls reproduce the run."""

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from lrviz.core import Dataset, Run, fit_logistic
from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.ui.theme import LIGHT
from tests.samples import as_csv, exam


def says_paused(user):
    return len(user.points_in(LIGHT.accent)) > 20


@pytest.mark.parametrize(
    ("reopened", "change"), [(False, lambda user: user.click((4, 3))), (True, lambda user: user.type("count", "900"))]
)
def test_a_finished_run_follows_every_edit(user, answer, qtbot, reopened, change):
    user.menu("speed_10")
    user.press("End")
    if reopened:
        answer("scene.lrviz")
        user.press("Ctrl+S", "Ctrl+O")
    assert not says_paused(user)
    change(user)
    qtbot.waitUntil(lambda: user.status.startswith("Converged"), timeout=20_000)
    np.testing.assert_allclose(
        user.state.playback.position.weights.weights, fit_logistic(user.state.scene.data).logit.weights, rtol=1e-6
    )


def test_a_pause_in_mid_run_survives_an_edit_and_the_canvas_says_so(user):
    user.press("Right", "Right")
    assert not says_paused(user)  # stepping by hand needs no reminder over the points
    user.click((3, 2))
    assert (user.player.playing, says_paused(user)) == (False, True)
    user.press("Space")
    assert not says_paused(user)


def test_a_changed_setting_restarts_from_a_chosen_start(user):
    data = Dataset(exam().points / 20 - 3, exam().labels)
    user.given(data)
    user.push("more_training")
    user.push("raw")
    user.push("sum")
    for name, text in (
        ("steps", "500"),
        ("starting_weights", "1,1,1"),
        ("learning_rate", "0.01"),
        ("step_number", "9"),
    ):
        user.type(name, text)
    user.press("Space")
    user.type("learning_rate", "0.001")
    user.press("End")
    expected = Run(data, raw=True, sum=True, steps=500, start=[1, 1, 1], learning_rate=0.001).finish()
    assert np.array_equal(user.state.playback.position.weights.weights, expected.logit.weights)


def test_a_run_that_carried_on_says_so_in_start(user):
    user.push("more_training")
    user.choose("start", "zeros")
    user.click((3, 2))
    start = user.control("start", QComboBox)
    assert start.currentText() == "Zeros"
    user.press("Right")
    weights = user.state.playback.position.weights.weights
    user.click((3, 1))
    assert (start.currentText(), start.placeholderText()) == ("", "Carried on")
    shown = user.control("starting_weights", QLineEdit).text().replace("−", "-").split(",")
    np.testing.assert_allclose(list(map(float, shown)), weights, rtol=1e-9)
    user.press("R")
    assert start.currentText() == "Zeros"


def test_a_typed_rate_and_start_stay_with_their_data(user, answer):
    user.push("more_training")
    user.push("raw")
    user.type("learning_rate", "0.5")
    user.type("starting_weights", "1,1,1")
    user.push("more_training")
    answer("marks.csv").write_text(as_csv(exam()))
    user.press("Ctrl+O")
    assert (user.state.settings.learning_rate, user.state.settings.start) == (None, "wrong")
    user.push("earlier_settings")
    changes = user.window.controls.changes
    assert (changes.isVisible(), changes.text(), user.state.settings.start) == (True, "Raw features", "wrong")
    user.press("Ctrl+Z")
    assert (user.state.settings.learning_rate, user.state.settings.start.weights.tolist()) == (0.5, [1, 1, 1])
    user.push("defaults_button")
    assert (user.state.settings, changes.isVisible()) == (WINDOW_DEFAULTS, False)


def test_after_enter_in_a_field_the_keys_drive_the_run(user):
    user.control("learning_rate", QLineEdit).setFocus()
    user.type("learning_rate", "1")
    user.press("Right", "Right", "Left")
    assert user.state.step.index == 1
    user.press("End")
    assert user.status.startswith("Converged")


def test_a_table_starts_from_the_defaults_and_offers_the_settings_that_examples_keep(user, answer):
    user.push("more_training")
    user.choose("features", "6")
    user.type("l2", "1")
    user.push("raw")
    chosen = user.state.settings
    assert (chosen.degree, chosen.l2, chosen.raw) == (6, 1, True)
    user.menu("rings")
    assert user.state.settings == chosen
    answer("marks.csv").write_text(as_csv(exam()))
    user.press("Ctrl+O")
    assert user.state.run.settings == user.state.settings == WINDOW_DEFAULTS
    assert "default settings" in user.notice
    user.push("earlier_settings")
    assert (user.state.settings, user.state.run.settings.degree, user.notice) == (chosen, 6, "")
