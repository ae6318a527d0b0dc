import json

import numpy as np
import pytest

from lrviz.cli import main
from lrviz.core import fit_logistic
from tests.core.checking.programs import FORMS, run_program
from tests.samples import as_csv, exam


@pytest.fixture(autouse=True)
def marks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marks.csv").write_text(as_csv(exam()))


def test_a_file_of_steps_gives_the_document_and_status_3(tmp_path, capsys):
    rows, rate = run_program(exam(), {"wrong-sign", "standardised"}, np.random.default_rng(0))
    (tmp_path / "steps.txt").write_text(FORMS["chinese"](rows), encoding="utf-16")
    assert main(["check", "marks.csv", "--weights", "steps.txt", "--json"]) == 3
    document = json.loads(capsys.readouterr().out)
    assert "downhill" in document.pop("message")
    expected = {"verdict": "mistaken", "findings": ["wrong-sign", "standardised"], "l2": 0, "first_wrong_step": 1}
    assert document == expected | {"learning_rate": pytest.approx(rate)}


def test_a_typed_answer_that_begins_with_a_minus_sign_is_right(capsys):
    typed = ",".join(f"{weight:.4f}" for weight in fit_logistic(exam()).logit.weights)
    assert main(["check", "marks.csv", "--weights", typed]) == 0
    assert capsys.readouterr().out.startswith("Right")


@pytest.mark.parametrize(("weights", "cause"), [("missing.txt", "missing.txt"), ("1 2 3 4", "4 numbers")])
def test_bad_weights_get_a_sentence(capsys, weights, cause):
    assert main(["check", "marks.csv", "--weights", weights]) == 2
    assert cause in capsys.readouterr().err
