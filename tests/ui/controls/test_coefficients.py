"""The coefficient table, and the figures and controls with many weights."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from lrviz.core import Dataset, generate
from lrviz.core.data.sources import Recipe
from lrviz.ui.export.handout import _TypeGauge
from lrviz.ui.painting.prose import LEGIBLE
from tests.samples import exam


@pytest.mark.parametrize("features", [1, 2])
def test_the_table_is_that_of_the_optimum_at_any_step(user, features):
    data = Dataset(exam().points[:, :features], exam().labels)
    user.given(data)
    user.menu("view_coefficients")
    view = user.window.view("coefficients")
    reference = LogisticRegression(C=1e20, solver="newton-cholesky", tol=1e-12).fit(data.points, data.labels)
    theta, terms = np.r_[reference.intercept_, reference.coef_[0]], np.c_[np.ones(len(data)), data.points]
    errors = np.sqrt(np.diag(np.linalg.inv(terms.T * reference.predict_proba(data.points).prod(axis=1) @ terms)))
    z, reach = theta / errors, norm.isf(0.025) * errors
    expected = np.c_[theta, errors, z, 2 * norm.sf(np.abs(z)), theta - reach, theta + reach, np.exp(theta)]
    view.weights.actions()[-1].trigger()
    copied = [line.split("\t")[1:] for line in QApplication.clipboard().text().splitlines()[1:]]
    assert np.array(copied, dtype=float) == pytest.approx(expected, rel=1e-6)
    user.choose("generative", "qda")
    for k, row in enumerate(view.classes.rows[1:]):
        own = data.points[data.labels == k]
        covariance = np.atleast_2d(np.cov(own.T, bias=True))[np.triu_indices(features)]
        assert row.exact == pytest.approx([*own.mean(axis=0), *own.std(axis=0), *covariance], rel=1e-6)


def test_a_penalty_replaces_the_table_with_its_reason(user):
    user.menu("view_coefficients")
    view = user.window.view("coefficients")
    user.push("more_training")
    user.type("l2", "1")
    assert (view.weights.rows, "L2 penalty" in view.about_weights.text()) == ([], True)
    user.type("l2", "0")
    assert len(view.weights.rows) == 4


def test_many_weights_are_summed_up_by_their_length(user):
    user.choose("features", "6")
    user.type("step_number", "20")
    exact = {row.key: row.exact for row in user.window.summary.rows}
    assert [key for key in exact if key.startswith("theta")] == ["theta0", "theta1", "theta2"]
    assert exact["length"][0] == pytest.approx(np.linalg.norm(user.state.step.logit.weights))


def test_textbook_conventions_are_switched_under_more(user):
    user.push("more_training")
    assert not user.control("in_order").isEnabled()
    user.choose("optimizer", "stochastic")
    user.push("in_order")
    user.push("unbiased")
    assert (user.state.settings.in_order, user.state.settings.unbiased) == (True, True)


@pytest.mark.parametrize(("features", "count", "degree"), [(1, 2, 1), (1, 4, 3), (2, 10, 3)])
def test_starting_weights_of_any_basis_can_be_typed(user, features, count, degree):
    user.given(Dataset(exam().points[:, :features] / 100, exam().labels))
    user.push("more_training")
    user.type("starting_weights", ", ".join(map(str, range(1, count + 1))))
    assert user.state.settings.degree == degree
    assert user.state.run.first.logit.weights == pytest.approx(range(1, count + 1))


def test_the_table_has_the_datas_names_and_wraps_rather_than_shrinks(user):
    user.given(Dataset(exam().points, exam().labels, ["密度", "含糖率"], ["否", "是"]))
    user.menu("view_coefficients")
    view = user.window.view("coefficients")
    assert [row.cells[0] for row in view.weights.rows[1:]] == ["θ₀", "θ₁ (密度)", "θ₂ (含糖率)"]
    assert view.classes.rows[2].cells[0] == "class 1 (是)"

    def headers():
        return [len(line.cells) - 1 for line in view.weights.lines(view.weights.width()) if line.header]

    assert headers() == [4, 3]
    user.press("F7")
    assert headers() == [7]


def test_a_long_table_in_bands_leaves_rows_out_rather_than_shrinks(user):
    user.given(generate(Recipe(count=400, dimensions=30).placed(1, 0)))
    user.menu("view_coefficients")
    user.settle()
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with (gauge := _TypeGauge(image)):
        user.window.view("coefficients").paint_onto(gauge, QRectF(0, 0, 480, 600))
    assert gauge.smallest == LEGIBLE - 1
