import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from lrviz import __version__
from lrviz.cli import main
from lrviz.core import EXAMPLES, fit_gnb, fit_logistic, generate
from lrviz.files.columns import load
from lrviz.files.reader import read_table
from tests.samples import as_csv, exam

ROOT = Path(__file__).parents[2]


@pytest.fixture
def lrviz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("marks.csv").write_text(as_csv(exam(), "age<b years,密度,passed"), encoding="utf-8")

    def call(line):
        return main(line.split()), *capsys.readouterr()

    return call


def test_fit_prints_the_weights_document(lrviz):
    code, out, err = lrviz("fit marks.csv --json --predict 45,85 --predict -1,2 --out w.json")
    document, logistic, gnb = json.loads(out), fit_logistic(exam()).logit, fit_gnb(exam()).logit
    assert (code, err, document) == (0, "", json.loads(Path("w.json").read_text(encoding="utf-8")))
    assert (document["format"], document["version"], document["features"]) == (
        "lrviz-weights",
        1,
        ["age<b years", "密度"],
    )
    assert (document["classes"], document["logistic"]["status"]) == ({"negative": "0", "positive": "1"}, "converged")
    for key, logit in (("logistic", logistic), ("gnb", gnb)):
        np.testing.assert_allclose([document[key]["intercept"], *document[key]["coef"]], logit.weights, rtol=1e-7)
        assert document["predictions"][0][key] == pytest.approx(logit.probability([45, 85]))


def test_fit_prints_a_table(lrviz):
    _, out, _ = lrviz("fit marks.csv --optimizer gradient --features quadratic --generative lda --holdout 0,2")
    for expected in ("20 of them held out", "Gradient ascent: converged", "x1*x2", "LDA", "held-out accuracy"):
        assert expected in out


def test_typed_starting_weights_follow_the_number_of_features(lrviz):
    out = lrviz("fit marks.csv --x 1 --y none --label 3 --features 2 --start 1,2,3 --steps 0 --json")[1]
    logistic = json.loads(out)["logistic"]
    assert [logistic["intercept"], *logistic["coef"]] == pytest.approx([1, 2, 3])


def test_an_option_that_has_no_effect_is_pointed_out(lrviz):
    assert "--optimizer gradient" in lrviz("fit marks.csv --learning-rate 0.1")[2]
    assert "none is held out" in lrviz("fit marks.csv --holdout 0.001")[2]


def test_a_diverged_run_prints_its_result_and_exits_1(lrviz):
    code, out, err = lrviz("fit marks.csv --json --optimizer gradient --learning-rate 1000")
    assert (code, json.loads(out)["logistic"]["status"]) == (1, "diverged")
    assert "learning rate" in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit nothing.csv", "Cannot open nothing.csv"),
        ("fit marks.csv --x weight", "no column “weight”"),
        ("fit marks.csv --l2 -1", "L2 penalty must be"),
        ("fit marks.csv --steps many", "not a number"),
        ("fit marks.csv --start 1,2", "Give 3 weights"),
        ("fit marks.csv --out marks.csv", "would overwrite"),
        ("fit marks.csv --out w.xml", "must end in"),
        ("generate matched -n 20000000 --out p.csv", "10,000,000"),
        ("generate spiral --out p.csv", "spiral"),
        ("render marks.csv --out p.png --size 90000x90000", "20,000"),
        ("nothing.csv", "no such file"),
    ],
)
@pytest.mark.usefixtures("qapp")
def test_bad_input_gets_one_sentence(lrviz, line, cause):
    code, out, err = lrviz(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("preset", EXAMPLES)
def test_generate_writes_the_example(lrviz, preset):
    assert lrviz(f"generate {preset} -n 50 --seed 4 --out p.csv")[0] == 0
    expected = generate(EXAMPLES[preset].recipe, count=50, seed=4)
    np.testing.assert_allclose(load(read_table(Path("p.csv"))).data.points, expected.points, rtol=1e-15)


@pytest.mark.usefixtures("qapp")
def test_render_draws_each_format(lrviz):
    for ending in ("png", "svg", "gif"):
        assert lrviz(f"render marks.csv --out p.{ending} --size 400x300 --optimizer newton") == (0, "", "")
    with Image.open("p.png") as picture:
        assert picture.size == (400, 300)
        blue, orange = picture.getpixel((55, 245)), picture.getpixel((375, 48))
        assert (blue[2] - blue[0] > 25, orange[0] - orange[2] > 25) == (True, True)
    with Image.open("p.gif") as film:
        first = np.array(film.convert("RGB"))
        film.seek(film.n_frames - 1)
        assert film.n_frames > 20
        assert first[0, 0].tolist() == [255, 255, 255]
        assert (np.array(film.convert("RGB")) != first).mean() > 0.3
    assert "age<b years" in "".join(ElementTree.parse("p.svg").getroot().itertext())


def run_alone(*arguments, **environment):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    return subprocess.run(
        [sys.executable, *arguments], env=bare | environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize("entry", [[str(ROOT / "main.py")], ["-m", "lrviz"]])
def test_entry_points(entry):
    assert run_alone(*entry, "--version").stdout == f"lrviz {__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_render_works_and_the_window_says_why_not(lrviz):
    rendered = run_alone("-m", "lrviz", "render", "marks.csv", "--out", "p.png")
    assert (rendered.returncode, rendered.stderr, Path("p.png").exists()) == (0, "", True)
    window = run_alone("-m", "lrviz")
    assert (window.returncode, window.stderr.count("\n")) == (2, 1)
    assert "no display" in window.stderr


def test_a_missing_system_library_is_named_with_its_package(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file')")
    result = run_alone("-m", "lrviz", PYTHONPATH=str(tmp_path))
    assert (result.returncode, "sudo apt install libegl1" in result.stderr) == (2, True)
