import os
from pathlib import Path

import pytest

from lrviz.cli import main
from lrviz.core.basics import InputError
from lrviz.files.disk import refuse_overwriting


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["generate", "matched", "--out", "marks.csv"]) == 0
    assert main(["fit", "marks.csv", "--out", "w.json"]) == 0
    os.link("marks.csv", "linked.csv")
    os.link("marks.csv", "linked.svg")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "fit marks.csv --out marks.csv",
        "fit marks.csv --trace linked.csv",
        "fit marks.csv --start w.json --trace w.json",
        "fit marks.csv --start w.json --out w.json",
        "fit marks.csv --out new.csv --trace ./new.csv",
        "render marks.csv --out linked.svg",
    ],
)
def test_no_output_replaces_an_input_or_another_output(line, capsys):
    before = contents()
    assert main(line.split()) == 2
    assert "would overwrite" in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize(("output", "other"), [("Marks.csv", "marks.csv"), ("New.csv", "new.csv")])
def test_case_makes_no_difference_where_names_ignore_it(output, other, monkeypatch):
    stat = Path.stat
    monkeypatch.setattr(Path, "stat", lambda path, **_: stat(path if path.suffix != ".csv" else lowered(path)))
    monkeypatch.setattr(Path, "exists", lambda path: os.path.exists(lowered(path)))  # noqa: PTH110
    with pytest.raises(InputError, match="would overwrite"):
        refuse_overwriting(Path(output), [Path(other)])


def lowered(path):
    """The file that a system which ignores case would find."""
    return next((found for found in path.parent.iterdir() if found.name.lower() == path.name.lower()), path)


def test_names_that_differ_in_case_are_refused_only_where_they_are_one_file():
    before = contents()
    status = main(["fit", "marks.csv", "--out", "New.csv", "--trace", "new.csv"])
    expected = (2, set()) if Path("MARKS.csv").exists() else (0, {"New.csv", "new.csv"})
    assert (status, contents().keys() - before.keys()) == expected
