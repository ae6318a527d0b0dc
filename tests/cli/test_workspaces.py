from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrviz.cli import main
from lrviz.core.model.logit import Logit
from lrviz.core.training.settings import Settings
from lrviz.workspace.scene import Scene
from tests.samples import write_scene

CARRIED = [0.5, -2, 3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(start):
    settings = Settings(start=start, steps=5, learning_rate=0.01)
    scene = replace(Scene.of_example("matched"), settings=settings, warm_start=Logit.from_weights(CARRIED))
    write_scene(Path("scene.lrviz"), scene)


@pytest.mark.parametrize("command", ["fit scene.lrviz --out w.json", "render scene.lrviz --out p.png"])
@pytest.mark.parametrize(
    "flag",
    [
        *(f"--{name} 1" for name in ("x", "y", "label", "positive", "negative", "sheet")),
        *("--separator tab", "--decimal comma", "--encoding gbk"),
    ],
)
def test_a_workspace_refuses_data_flags(command, flag, capsys):
    save("wrong")
    assert main(f"{command} {flag}".split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), list(Path().iterdir())) == ("", 1, [Path("scene.lrviz")])
    assert f"leave out {flag.split()[0]}," in err


@pytest.mark.parametrize(
    ("start", "flags", "first"),
    [
        ([1, 1, 1], "", CARRIED),
        ([1, 1, 1], "--learning-rate 0.01", CARRIED),
        ([1, 1, 1], "--learning-rate 0.001", [1, 1, 1]),
        ("zeros", "--learning-rate 0.001", [0, 0, 0]),
        ("wrong", "--learning-rate 0.001", CARRIED),
        ("wrong", "--start 1,2,3", [1, 2, 3]),
    ],
)
def test_a_changed_run_begins_at_a_chosen_start(start, flags, first):
    save(start)
    assert main(f"fit scene.lrviz --trace steps.csv {flags}".split()) == 0
    steps = np.genfromtxt("steps.csv", delimiter=",", names=True, encoding="utf-8-sig")
    weights = [steps[name][0] for name in steps.dtype.names if name.startswith("theta")]
    assert weights == pytest.approx(first, abs=1e-12)
