import json
from pathlib import Path

import pytest
from PIL import Image

from lrviz.cli import main
from lrviz.files.workspaces.archive import write_workspace
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Slide
from tests.pdf_text import pages


@pytest.fixture(autouse=True)
def talk(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    slides = [Slide(Scene.of_example(name), f"About {name}") for name in ("matched", "few-points")]
    write_workspace(Path("talk.lrviz"), Contents(slides[0], tuple(slides)))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", ["About matched", "About few-points"]),
        ("--slide 2", ["About few-points"]),
        ("--view canvas,checks", ["Equal spreads"]),
    ],
)
def test_a_pdf_is_the_handout_unless_a_slide_or_view_is_named(flags, expected):
    assert main(f"render talk.lrviz --out talk.pdf {flags}".split()) == 0
    assert all(words in page for words, page in zip(expected, pages("talk.pdf"), strict=True))


def test_a_slide_has_its_own_parts_and_a_bare_figure_no_words():
    assert main(["render", "talk.lrviz", "--slide", "1", "--out", "slide.pdf"]) == 0
    assert main(["render", "talk.lrviz", "--bare", "--out", "bare.pdf"]) == 0
    [slide], [bare] = pages("slide.pdf"), pages("bare.pdf")
    assert all(words in slide and words not in bare for words in ("About matched", "Bells", "step", "accuracy"))


def test_a_gif_of_two_views():
    assert (
        main(
            ["render", "talk.lrviz", "--view", "canvas,steps", "--steps", "3", "--size", "400x200", "--out", "run.gif"]
        )
        == 0
    )
    with Image.open("run.gif") as film:
        assert (film.size, film.n_frames > 3) == ((400, 200), True)


def test_fit_takes_a_slide(capsys):
    main(["fit", "talk.lrviz", "--slide", "2", "--json"])
    assert json.loads(capsys.readouterr().out)["rows"]["used"] == 12


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        ("--view hill", "no view “hill”; the views are canvas, "),
        ("--view canvas,steps,points", "one view or two, not 3"),
        ("--slide 0", "no slide 0; its number of slides is 2"),
        ("--slide 3", "no slide 3"),
        ("--theme dark", "A handout shows the slides as saved"),
    ],
)
def test_refusals(flags, refusal, capsys):
    assert main(f"render talk.lrviz --out talk.pdf {flags}".split()) == 2
    assert refusal in capsys.readouterr().err
    assert not Path("talk.pdf").exists()
