"""Every view opens and exports with one feature, high degrees, a test set and the textbook conventions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextTable
from PySide6.QtTest import QTest
from scipy.special import expit, log_expit

from lrviz.core import Dataset, Run
from lrviz.core.studies.landscape import Landscape
from lrviz.explain.derivations import Numbers, Prose, Worked, ascent_derivation, generative_derivation
from lrviz.ui.export.pictures import as_image, as_svg
from lrviz.ui.views.registry import PAGES, VIEWS
from lrviz.workspace import history, presenting, running
from lrviz.workspace.scene import FIGURES
from tests.samples import exam


def one_feature():
    return Dataset(exam().points[:, :1], exam().labels)


def with_test_set(data):
    return data.with_rows(data.points, data.labels, np.arange(len(data)) % 4 == 1)


CASES = {
    "one feature": (one_feature, {}),
    "one feature, cubic, QDA": (lambda: with_test_set(one_feature()), {"features": "3", "generative": "qda"}),
    "degree 6": (exam, {"features": "6", "l2": 1.0}),
    "degree 8": (exam, {"features": "8"}),
    "test set and threshold": (lambda: with_test_set(exam()), {"threshold": 0.8}),
    "conventions": (exam, {"unbiased": True, "in_order": True, "optimizer": "stochastic", "generative": "lda"}),
}


def opened(user, view):
    user.menu(f"view_{view}")
    return user.window.view(view)


@pytest.mark.parametrize("case", CASES)
def test_every_view_opens_and_exports(user, case):
    make, settings = CASES[case]
    user.given(make())
    user.configure(**settings)
    user.show(
        figures=frozenset(FIGURES), probe=(60.0, 0.5), view_settings={"curves.repeats": 10, "derivation-bayes.lines": 8}
    )
    user.store.do(running.seek, 3)
    user.settle()
    for name in sorted(VIEWS, key=lambda name: name == "question"):  # last, since it hides the others
        if name == "question":
            user.menu("question:step")
        view = opened(user, name) if name in PAGES else user.window.view(name)
        assert np.ptp(user.pixels(view)) > 80, name
        image = as_image(view, (640, 480))
        assert np.ptp(np.array(image.constBits())) > 80, name
        assert b"<text" in as_svg(view, name, (640, 480)), name
        assert not user.notice, name


def test_the_landscape_of_one_feature_is_intercept_against_slope():
    data = one_feature()
    run = Run(data)
    landscape = Landscape(run.problem, run.solve().logit, run.track())
    z = (data.columns[0] - data.columns[0].mean()) / data.columns[0].std()
    scores = landscape.up[:, None, None] + landscape.across[:, None] * z
    np.testing.assert_allclose(landscape.heights, log_expit((2 * data.labels - 1) * scores).sum(axis=-1))


def test_a_click_on_that_landscape_sets_both_weights(user):
    user.given(one_feature())
    user.click((0.8, -0.4), plot=opened(user, "landscape"))
    start = user.state.run.problem.standard_weights(user.state.settings.start)
    np.testing.assert_allclose(start, [-0.4, 0.8], atol=0.03)


def test_high_powers_that_separate_have_a_landscape_only_with_a_penalty(user):
    user.given(exam())
    view = opened(user, "landscape")
    for l2 in (0.0, 1.0):
        user.configure(features="8", l2=l2)
        user.settle()
        assert (view.landscape is not None) == (l2 > 0)


def test_the_bells_of_one_feature_stand_on_its_axis(user):
    data = one_feature()
    user.given(data)
    plot = opened(user, "bells").plot
    (ticks,) = plot.getAxis("bottom")._tickLevels
    place, text = ticks[2]
    user.hover((place, 0.5), plot)
    assert user.window.store.pointer.place[0] == pytest.approx(float(text), abs=0.3)
    assert len(user.points_in(user.window.store.theme.classes[1], plot)) > 300


def test_a_point_and_a_probe_of_one_feature_are_typed(user):
    user.given(one_feature())
    view = opened(user, "points")
    view.table.setFocus()
    view.table.setCurrentIndex(view.model.index(100, 0))
    for digit in "71":
        QTest.keyClicks(view.table, digit)
        QTest.keyClick(view.table.focusWidget(), Qt.Key.Key_Return)
        user.settle()
    assert (user.state.data.points[100].tolist(), user.state.data.labels[100]) == ([7], 1)
    user.type("probe", "60")
    assert f"{expit(user.state.generative.logit.weights @ [1, 60]):.6g}" in view.answer.text()


def test_the_table_says_which_rows_are_test_points(user):
    user.given(with_test_set(exam()))
    model = opened(user, "points").model
    assert [model.index(row, 3).data() for row in range(3)] == ["", "✓", ""]
    assert [bool(model.index(row, 6).data()) for row in range(3)] == [True, False, True]


def texts(line):
    return " ".join(block.text for block in line.blocks if isinstance(block, Prose | Worked))


def test_the_derivations_name_the_conventions():
    run = Run(exam(), unbiased=True, in_order=True, optimizer="stochastic", threshold=0.8)
    run.solve()
    lines = generative_derivation(run.problem)
    assert "m − 2" in texts(lines[0])
    assert "θᵀx = 1.386" in texts(lines[-1])  # ln 4
    assert "rows in order" in texts(ascent_derivation(run, run.first)[-1])


def test_45_weights_are_written_in_few_rows():
    run = Run(exam(), features="8", l2=1)
    run.solve()
    line = ascent_derivation(run, run.first)[-1]
    (rows,) = [block.rows for block in line.blocks if isinstance(block, Numbers)]
    assert [row[0] for row in rows[1:]] == ["w₀", "w₁", "w₂", "w₃", "⋮", "w₄₄"]


def test_the_page_has_the_update_and_its_heading_in_sight(user):
    user.show(second="derivation-ascent", filled="second", view_settings={"derivation-ascent.lines": 7})
    user.settle()
    page = user.window.view("derivation-ascent").page
    document, scrolled = page.document(), page.verticalScrollBar().value()
    table = [frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable)][-1]
    last_cell = table.cellAt(table.rows() - 1, 0).firstCursorPosition()
    assert page.isVisible()
    assert document.sections()[6][0] - scrolled >= -1
    assert page.cursorRect(last_cell).bottom() <= page.viewport().height()


def test_points_whose_powers_overflow_bring_the_degree_down_and_say_why(user):
    user.configure(features="8")
    user.given(Dataset([[0, 0], [1e45, 1], [3, 2]], [0, 1, 0]))
    for _way in ("the points came later", "the degree came later"):
        assert "too large or too small for degree 8" in user.notice
        assert (user.state.run.settings.degree, user.state.settings.degree, len(user.state.run.data)) == (2, 2, 3)
        user.press("Esc")
        user.configure(features="8")


@pytest.mark.parametrize("view", PAGES)
def test_a_view_stays_open_from_two_features_to_one_and_back(user, view):
    user.menu(f"view_{view}")
    user.press("A")
    user.given(Dataset(exam().points[:, :1], exam().labels))
    user.press("A")
    seen = []
    for move in ((presenting.go_to_slide, 0), (presenting.go_to_slide, 1), (history.undo,)):
        user.store.do(*move)
        user.settle()
        seen.append((len(user.state.data.columns), user.window.view(view).isVisible()))
    assert seen == [(2, True), (1, True), (2, True)]
