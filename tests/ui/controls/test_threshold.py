"""The threshold, the ROC curves and the scores."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from sklearn import metrics

from lrviz.core import Dataset, Recipe, generate
from lrviz.ui.theme import LIGHT
from tests.samples import exam
from tests.ui.user import LEFT, position_of


def open_roc(user):
    user.menu("end")
    user.menu("view_roc")
    return user.window.view("roc")


def assert_true_scores(user, view, data):
    exact = {row.key: row.exact for row in view.figures.rows}
    matrices = [
        [int(cell.replace(",", "")) for cell in row.cells[1:]] for row in view.figures.rows if "truly" in row.key
    ]
    assert len(view.plot.lines) == 2
    for place, (model, line) in enumerate(zip(user.state.fits(), view.plot.lines, strict=True)):
        chances = model.logit.probability(data.points)
        predicted = chances >= user.state.settings.threshold
        recall, specificity = (metrics.recall_score(data.labels, predicted, pos_label=k) for k in (1, 0))
        assert matrices[2 * place : 2 * place + 2] == metrics.confusion_matrix(data.labels, predicted).tolist()
        assert exact["precision"][place] == pytest.approx(metrics.precision_score(data.labels, predicted))
        assert (exact["recall"][place], exact["specificity"][place]) == pytest.approx((recall, specificity))
        assert exact["log_loss"][place] == pytest.approx(metrics.log_loss(data.labels, chances))
        assert line.dot == pytest.approx([1 - specificity, recall])
        assert line.outline.roc.auc == pytest.approx(metrics.roc_auc_score(data.labels, chances))


def test_a_threshold_moves_every_score_restarts_nothing_and_stays_in_sight(user):
    view = open_roc(user)
    before = user.state.step.index, user.figures["theta1"]
    user.type("threshold", "0.8")
    assert_true_scores(user, view, user.state.data)
    assert (user.state.step.index, user.figures["theta1"]) == before
    assert user.figures["accuracy"] == next(row.cells[1:] for row in view.figures.rows if row.key == "accuracy")
    user.push("more_training")
    assert user.window.controls.changes.text() == "Threshold: 0.8"
    user.type("threshold", "1")
    assert (user.state.settings.threshold, "Threshold" in user.notice) == (0.8, True)


def test_a_dot_follows_the_mouse_along_its_curve(user):
    view = open_roc(user)
    plot, line = view.plot, view.plot.lines[0]
    goal = line.outline.corners[np.searchsorted(line.outline.corners[:, 0], 0.6)]
    start, end = (position_of(plot, place).toPoint() for place in (line.dot, goal))
    QTest.mousePress(plot.viewport(), LEFT, pos=start)
    QTest.mouseMove(plot.viewport(), end)
    QTest.mouseRelease(plot.viewport(), LEFT, pos=end)
    user.settle()
    assert plot.lines[0].dot == pytest.approx(goal, abs=0.015)
    assert_true_scores(user, view, user.state.data)
    beside = user.points_in(LIGHT.logistic.colour, plot) - goal
    assert ((np.abs(beside[:, 0]) < 0.02) & (beside[:, 1] < -0.015) & (beside[:, 1] > -0.04)).any()


def test_the_test_points_are_scored_unless_the_others_are_chosen(user):
    user.push("more_training")
    user.type("holdout", "0.2")
    view, problem = open_roc(user), user.state.run.problem
    assert view.figures.rows[0].cells == ["60 test points"]
    assert_true_scores(user, view, problem.test)
    assert user.figures["test_accuracy"] == next(row.cells[1:] for row in view.figures.rows if row.key == "accuracy")
    user.choose("scored", "train")
    assert view.figures.rows[0].cells == ["240 training points"]
    assert_true_scores(user, view, problem.train)


def test_test_points_of_one_class_have_scores_but_no_curve(user):
    data = exam()
    user.given(Dataset(data.points, data.labels, test=(data.labels == 1) & (np.arange(len(data)) < 20)))
    view = open_roc(user)
    assert (view.plot.lines, "all of one class" in view.note.text()) == ([], True)
    assert next(row.cells[1:] for row in view.figures.rows if row.key == "specificity") == ["–", "–"]


def test_many_points_are_ranked_once_for_all_thresholds(user):
    user.given(generate(Recipe(count=50_000)))
    view = open_roc(user)
    outlines = [line.outline for line in view.plot.lines]
    user.type("threshold", "0.3")
    assert_true_scores(user, view, user.state.data)
    assert all(line.outline is outline for line, outline in zip(view.plot.lines, outlines, strict=True))
    assert len(outlines[0].corners) <= 600
