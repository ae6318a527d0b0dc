"""One set of weights, and the forms in which weights are printed."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from lrviz.core import Dataset, InputError, check_weights
from lrviz.core.checking.printed import read_printed
from tests.core.checking.programs import FORMS, some_data

ROWS = np.array([[0, 0, 0], [0.125, -1.5e-5, 20.25], [-0.5, 3.75, 1]])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_its_numbers(form):
    for rows in (ROWS, ROWS[1:2], ROWS[:, 1:]):
        if form != "csv" or len(rows) > 1:
            np.testing.assert_allclose(read_printed(FORMS[form](rows), 3).rows, rows)


@pytest.mark.parametrize(
    "text",
    [
        "[4.1] [[0.5 -0.6]]",
        "intercept_: [4.1]\ncoef_: [[ 0.5 -0.6]]",
        "(Intercept)          x1          x2 \n   4.1   0.5  -0.6",
        "            [,1]\n[1,]  4.1\n[2,]  0.5\n[3,] -0.6",
        "theta = 3×1\n\n   1.0e+01 *\n\n    0.4100\n    0.0500\n   -0.0600",
        "theta[0] = 4.1, theta[1] = .5, theta[2] = −0.6, cost = 0.2",
        "const    4.1\nx1       0.5\nx2      -0.6\ndtype: float64",
        "tensor([ 4.1000,  0.5000, -0.6000], requires_grad=True)",
        "matrix([[ 4.1],\n        [ 0.5],\n        [-0.6]])",
        "θ₀ = ４.１，θ₁ = 0.5，θ₂ = -0.6",
    ],
)
def test_an_answer_as_it_was_printed(text):
    np.testing.assert_allclose(read_printed(text, 3).rows, [[4.1, 0.5, -0.6]])


@pytest.mark.parametrize(
    "text",
    [
        "iter,w0,w1,w2,loss\n0,1.5,2,3,0.7\n10,4.5,5,6,0.6",
        "   w0  w1  w2\n0  1.5  2  3\n10  4.5  5  6",
        "step 0 w=[1.5 2. ] b=3 grad=[9. 9. 9.]\nstep 10 w=[4.5 5. ] b=6 grad=[8. 8. 8.]",
        "Iteration 0\n  w: [1.5 2.]\n  b: 3\nIteration 10\n  w: [4.5 5.]\n  b: 6\n"
        "Iteration 20\n  w: [nan inf]\n  b: nan",
    ],
)
def test_a_log_keeps_its_step_numbers_and_loses_the_rest(text):
    printed = read_printed(text, 3)
    assert (printed.rows.tolist(), printed.steps.tolist()) == ([[1.5, 2, 3], [4.5, 5, 6]], [0, 10])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3 4 5 6 7", "7 numbers"),
        ("1.5 2 3 0.7\n4.5 5 6 0.6", "4 numbers"),
        ("no numbers", "no weights"),
        ("[nan nan nan]", "not finite"),
        ("[[1. 2. 3.]\n ...\n [4. 5. 6.]]", "left out"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_printed(text, 3)


@pytest.mark.parametrize("seed", range(8))
def test_other_programs_answers_are_recognised(seed):
    data = some_data(np.random.default_rng(seed), count=60, features=2)
    x, y = data.points, data.labels
    plain = sm.Logit(y, sm.add_constant(x)).fit(disp=0).params

    def printed(model, x=x):
        return f"{model.fit(x, y).intercept_} {model.coef_}"

    for weights, findings, l2 in [
        (plain.round(3), (), 0),
        (-np.roll(plain, -1), ("intercept-last", "other-class"), 0),
        (printed(LogisticRegression()), ("l2",), 1),
        (printed(LogisticRegression(C=0.05), StandardScaler().fit_transform(x)), ("standardised", "l2"), 20),
        (printed(LinearDiscriminantAnalysis(solver="lsqr")), ("generative",), 0),
        (sm.Logit(y, x).fit(disp=0).params, ("no-intercept",), 0),
    ]:
        check = check_weights(data, weights)
        assert (check.findings, check.l2) == (findings, l2)
        assert check.verdict == ("mistaken" if "no-intercept" in findings else "right")
        assert ("scikit-learn" in check.message) == (l2 == 1)
    assert check_weights(data, (plain + np.array([0, 0.02, 0])).round(3)).verdict == "unexplained"


def test_a_feature_of_zeros_does_not_hide_a_penalised_answer():
    points, labels = np.column_stack([[1.0, 2, 3, 4, 5, 6], np.zeros(6)]), [0, 0, 1, 0, 1, 1]
    model = LogisticRegression(tol=1e-10).fit(points, labels)
    found = check_weights(Dataset(points, labels), np.r_[model.intercept_, model.coef_[0]].round(6))
    assert (found.verdict, found.findings) == ("right", ("l2",))
