import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.linear_model import LogisticRegression

import lrviz
from lrviz import core
from lrviz.cli import main
from lrviz.files.export.markup import as_markdown

MARKS = Path(__file__).parents[2] / "assets" / "marks.csv"
FRAME = pd.read_csv(MARKS)
X, Y = FRAME[["homework", "exam"]].to_numpy(), (FRAME.result == "pass").to_numpy(int)
FORMS = {
    "lists": (X.tolist(), Y.tolist()),
    "a column of labels": (X, Y[:, None]),
    "a point to a column": (X.T, Y[None]),
    "a column of ones": (np.c_[np.ones(80), X], 2 * Y - 1),
    "truth values": (X.astype(np.float32), Y == 1),
    "nullable types": (FRAME[["homework", "exam"]].convert_dtypes(), FRAME.result.astype("category")),
    "a label's name": (FRAME.assign(id=range(80)), "result"),
    "matrices": (X.view(np.matrix), Y[:, None].view(np.matrix)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_weights(form):
    peer = LogisticRegression(C=0.5, solver="newton-cholesky", tol=1e-12).fit(X, Y)
    assert lrviz.fit(*FORMS[form], l2=2, raw=True).logistic.weights == pytest.approx([*peer.intercept_, *peer.coef_[0]])


def test_a_fit_is_what_the_command_prints(capsys, tmp_path):
    main(["fit", str(MARKS), "--predict", "45,85", "--folds", "4", "--positive", "fail", "--unbiased"])
    models = lrviz.fit(FRAME.iloc[:, :2], FRAME.result, predict=[45, 85], folds=4, positive="fail", unbiased=True)
    assert f"{models}\n" == capsys.readouterr().out
    models.save(tmp_path / "weights.json")
    assert json.loads((tmp_path / "weights.json").read_text())["gnb"]["coef"] == models.gnb.coef.tolist()


def test_missing_rows_are_skipped_and_counted():
    models = lrviz.fit([*X.tolist(), [None, 1], [np.nan, np.nan], [1, 1]], [*Y, 1, np.nan, None])
    assert models.document["rows"] == {"used": 80, "skipped": 3, "held_out": 0}
    assert repr(models).startswith("Skipped 3 rows")


def test_features_are_never_taken_for_ids_or_counts():
    frame = pd.DataFrame({"id": range(80), "count": X[:, 0], "Freq": X[:, 1]})
    assert lrviz.fit(frame, Y).document["features"] == ["id", "count", "Freq"]


def test_names_stay_text():
    html = lrviz.fit(pd.Series(X[:, 0], name="<img src=x>"), np.where(Y, "<b>", "a"))._repr_html_()
    assert "<td>x1 (&lt;img src=x&gt;)</td>" in html
    assert "<img" not in html and "<b>" not in html
    assert as_markdown([["a|b", "<i>"], ["1"]]) == "| a\\|b | \\<i> |\n| :-- | --: |\n| 1 |  |\n"


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: lrviz.fit(X, Y[:5]), "y has length 5"),
        (lambda: lrviz.fit([[1, 2], [3]], [0, 1]), "all of one length"),
        (lambda: lrviz.fit(X, np.c_[Y, Y]), "one column of labels"),
        (lambda: lrviz.fit(X, np.arange(80) % 3), "with positive="),
        (lambda: lrviz.fit(X, Y, learningrate=1), "try learning_rate"),
        (lambda: lrviz.picture(X, Y, "canvass"), "no view “canvass”"),
        (lambda: lrviz.picture(X, Y, weights=[1, 2, 3, 4, 5]), "3 weights"),
        (lambda: core.fit_logistic(X, Y), r"lrviz.fit\(X, y\)"),
        (lambda: core.fit_gnb(X, Y), r"lrviz.fit\(X, y\)"),
    ],
)
def test_a_mistake_gets_a_sentence(call, sentence):
    with pytest.raises(lrviz.InputError, match=sentence):
        call()


def test_an_answer_may_be_a_column():
    found = lrviz.check(X, Y, -lrviz.fit(X, Y).logistic.weights[:, None])
    assert (found.verdict, found.findings, repr(found)) == ("right", ["other-class"], found.message)


def test_reprs_are_in_the_units_of_the_data():
    data = core.Dataset(X, Y)
    run = core.Run(data, optimizer="newton")
    for value in core.fit_logistic(data), run.finish(), run:
        assert "-26.9557 + 0.231941 x1 + 0.206512 x2" in repr(value)


def test_pictures_show_and_save(tmp_path):
    picture = lrviz.picture(X, Y, size=(400, 300), theme="dark", out=tmp_path / "a.svg")
    image = Image.open(io.BytesIO(picture._repr_png_()))
    assert image.size == (400, 300) and max(image.getpixel((0, 0))) < 80
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()
    film = lrviz.animate(X, Y, size=(160, 120), steps=2)
    assert Image.open(io.BytesIO(film.data)).n_frames > 1
    assert film._repr_html_().startswith('<img src="data:image/gif;base64,')


def test_importing_loads_nothing_heavy():
    program = "import sys, lrviz; print(*{'numpy', 'pandas', 'PySide6'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
