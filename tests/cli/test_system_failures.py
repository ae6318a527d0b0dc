import os
import subprocess
import sys
from pathlib import Path

import pytest

from lrviz.cli import main

ROOT = Path(__file__).parents[2]
LINES = [
    ("{}", ".csv"),
    ("fit {}", ".csv"),
    ("fit {} --out w.json", ".lrviz"),
    ("fit marks.csv --start {} --out w.json", ".json"),
    ("fit marks.csv --out {}", ".json"),
    ("fit marks.csv --out w.json --trace {}", ".csv"),
    ("generate matched --out {}", ".csv"),
    ("render {} --out p.png", ".csv"),
    ("render marks.csv --optimizer newton --size 200x200 --out {}", ".svg"),
    ("render marks.csv --steps 1 --size 200x200 --out {}", ".gif"),
]
needs_a_full_disk = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["generate", "matched", "--out", "marks.csv"]) == 0


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(("line", "ending"), LINES)
@pytest.mark.parametrize("stem", ["n" * 300, "n" * 300 + "/file"], ids=["file", "folder"])
def test_a_name_that_is_too_long_gets_one_sentence(line, ending, stem, capsys):
    assert main(line.format(stem + ending).split()) == 2
    err = capsys.readouterr().err
    assert (err.startswith("lrviz: Cannot "), err.count("\n")) == (True, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs special rights on Windows")
@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(("line", "ending"), LINES)
@pytest.mark.parametrize("inside", [False, True])
def test_a_loop_of_links_gets_one_sentence(line, ending, inside, capsys):
    loop = Path(f"loop{ending}")
    loop.symlink_to(loop)
    assert main(line.format(loop / loop if inside else loop).split()) == 2
    err = capsys.readouterr().err
    assert ("symbolic links" in err, err.count("\n"), loop.is_symlink()) == (True, 1, True)


def run(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
    command = [sys.executable, ROOT / "main.py", *line.split()]
    return subprocess.run(command, stdout=stdout, stderr=stderr, text=True, timeout=60)


@needs_a_full_disk
@pytest.mark.parametrize("line", ["fit marks.csv", "--version", "fit --help"])
def test_a_full_disk_on_standard_output_gets_one_sentence(line):
    with Path("/dev/full").open("w") as full:
        result = run(line, stdout=full)
    assert result.returncode == 2
    assert result.stderr == "lrviz: Cannot write to standard output: no space left on device.\n"


@needs_a_full_disk
@pytest.mark.parametrize(("line", "status"), [("fit marks.csv --learning-rate 0.1", 0), ("fit nothing.csv", 2)])
def test_a_full_disk_on_standard_error_leaves_the_status_alone(line, status):
    with Path("/dev/full").open("w") as full:
        assert run(line, stderr=full).returncode == status


def test_a_closed_pipe_is_quiet_and_has_its_own_status():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        result = run("fit marks.csv", stdout=pipe)
    assert (result.returncode, result.stderr) == (141, "")
