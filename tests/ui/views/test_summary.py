"""Figures at a glance, and the ways to every digit."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from lrviz.core import generate
from lrviz.core.model.gaussians import fit_gnb
from lrviz.core.model.logit import Logit
from lrviz.core.model.scores import accuracy
from lrviz.core.numerals import glance, number, percent
from lrviz.explain.comparisons import gap_at_a_glance
from lrviz.ui.feed import INSTANT
from lrviz.ui.views.summary import Summary
from lrviz.workspace import running


@pytest.mark.parametrize(
    ("value", "text"),
    [(-25.16133, "−25.16"), (0.2062317, "0.206"), (-34567.8, "−34568"), (9999.7, "10000"), (2.34567e8, "2.35e8")],
)
def test_a_figure_at_a_glance(value, text):
    assert glance(value) == text


def test_every_digit_is_a_setting_a_hover_or_a_copy_away(user):
    user.press("End")
    summary, weights = user.window.findChild(Summary), user.state.step.logit.weights.tolist()
    assert user.figures["theta1"][0] == number(weights[1], 4)
    user.menu("all_digits")
    assert user.figures["theta1"][0] == number(weights[1], 6)
    tips = set()
    for y in range(0, summary.height(), 6):
        QApplication.sendEvent(summary, QHelpEvent(QEvent.Type.ToolTip, QPoint(5, y), QPoint(5, y)))
        tips.add(QToolTip.text())
    QToolTip.hideText()
    user.qtbot.waitUntil(lambda: not QToolTip.isVisible())
    assert any(repr(weights[1]) in tip for tip in tips)
    summary.actions()[-1].trigger()
    table = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert table[0] == ["", "Logistic", "GNB"]
    assert [float(row[1]) for row in table[1:4]] == weights


@pytest.mark.parametrize(
    ("weights", "sentences"),
    [
        ((0, 1.26, 0), ["The lines nearly coincide.", "The logistic S is 26% steeper."]),
        ((1, 1, 0), ["The lines run side by side.", "Both S-curves are about as steep."]),
        ((0, 0, 3), ["The lines are 90° apart.", "The logistic S is 3 times as steep."]),
        ((0, -0.5, 0), ["The lines face opposite ways.", "The logistic S is 50% less steep."]),
    ],
)
def test_the_gap_in_plain_words(weights, sentences):
    data = generate(count=100_000)
    other, classes = Logit.from_weights((0, 1, 0)), fit_gnb(data).gaussians
    assert gap_at_a_glance(Logit.from_weights(weights), other, classes, data) == sentences


def test_scores_of_many_points_are_left_open_until_they_are_those_of_the_new_prior(user):
    data = generate(count=2 * INSTANT)
    user.given(data)
    user.configure(prior=0.9)
    logit = fit_gnb(data).with_prior(0.9).logit
    assert user.figures["theta0"][1] == glance(logit.intercept)
    assert user.figures["accuracy"] == user.figures["log_likelihood"] == ["…", "…"]
    user.settle()
    assert user.figures["accuracy"][1] == percent(np.mean((logit.score(data.points) >= 0) == data.labels))


def test_a_step_among_many_points_never_shows_the_figures_of_the_one_before(user):
    user.given(generate(count=2 * INSTANT))
    user.store.do(running.seek, 1)
    assert user.figures["theta1"][0] == glance(user.state.run.seek(1).logit.weights[1])
    assert user.figures["accuracy"] == ["…", "…"]


def test_the_true_error_is_that_of_the_threshold(user):
    user.show(figures=frozenset({"true_error"}))
    user.configure(threshold=0.95)
    user.menu("truth")
    user.press("End")
    many = generate(user.state.origin.recipe, count=200_000)
    counted = [1 - accuracy(model.logit, many, 0.95) for model in user.state.fits()]
    (shown,) = [row.cells[1:] for row in user.window.summary.rows if row.key == "true_error"]
    assert [float(cell.strip("%")) / 100 for cell in shown] == pytest.approx(counted, abs=0.004)
