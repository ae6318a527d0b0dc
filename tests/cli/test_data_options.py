import json
import math
from pathlib import Path

import pytest

from lrviz.cli import main

TEST = "label,a\n1,9\n1,1\n0,1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.csv").write_text("a,label\n1,0\n2,0\n3,1\n4,0\n5,1\n7,1\n")
    Path("test.csv").write_text(TEST)


def fitted(capsys, options):
    assert main(["fit", "train.csv", "--json", *options.split()]) == 0
    return json.loads(capsys.readouterr().out)


def test_both_models_are_scored_on_a_test_set_that_neither_sees(capsys):
    alone, tested = fitted(capsys, "--log a"), fitted(capsys, "--log a --test test.csv --predict 1")
    assert (tested["features"], tested["rows"]["held_out"], tested["predictions"][0]["at"]) == (["ln(a)"], 3, [1])
    for model in ("logistic", "gnb"):
        assert tested[model]["coef"] == pytest.approx(alone[model]["coef"])
        assert tested[model]["holdout"]["accuracy"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("options", "cause"), [("--test test.csv --trace test.csv", "test.csv"), ("--predict 1,2", "1 number, for a")]
)
def test_refusals(capsys, options, cause):
    assert main(["fit", "train.csv", *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert Path("test.csv").read_text() == TEST


def test_two_sources_of_test_points_are_refused_in_one_sentence(capsys):
    assert main(["fit", "train.csv", "--test", "test.csv", "--test-rows", "a>1"]) == 2
    assert capsys.readouterr().err == "lrviz: Give --test-rows or --test, not both; see “lrviz fit --help”.\n"


def test_a_column_of_counts_is_named(capsys):
    Path("train.csv").write_text("a,label,mice\n1,0,3\n1,1,1\n2,0,1\n2,1,3\n")
    assert fitted(capsys, "--count mice")["logistic"]["coef"] == pytest.approx([math.log(9)])


def test_a_refused_threshold_is_outside_the_range_that_is_stated(capsys):
    assert main(["fit", "train.csv", "--threshold", "1"]) == 2
    assert "from 1e-09 to 0.999999999," in capsys.readouterr().err


def test_a_category_is_predicted_by_its_columns_and_cross_validated(capsys):
    rows = "".join(f"{n * 7 % 11},{n % 3},{n % 2}\n" for n in range(24))
    Path("train.csv").write_text("a,rank,label\n" + rows)
    found = fitted(capsys, "--use rank,a --categorical rank --folds 3 --predict 0,1,5")
    assert (found["features"], found["predictions"][0]["at"]) == (["rank=1", "rank=2", "a"], [0, 1, 5])
    assert len(found["gnb"]["cross_validation"]["accuracies"]) == 3
