import json
from pathlib import Path

import pytest

from lrviz.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cats.csv").write_text("1.5,2\n3.5,1\n2.5,4\n")
    Path("dogs.csv").write_text("2.5,2\n4.5,5\n1.5,3\n5.5,1\n")


def test_two_files_are_fitted_together(capsys):
    assert main(["fit", "dogs.csv", "cats.csv", "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert (document["rows"]["used"], document["classes"]["positive"]) == (7, "dogs")


@pytest.mark.parametrize("rest", ["--out cats.csv", "--trace dogs.csv", "cats.csv"])
def test_neither_is_overwritten_and_a_third_is_refused(rest):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["fit", "cats.csv", "dogs.csv", *rest.split()]) == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
