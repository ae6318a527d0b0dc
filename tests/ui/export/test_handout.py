"""A handout can be read on paper and searched."""

import sys
from contextlib import closing
from dataclasses import replace

import pytest

from lrviz.core.basics import no_progress
from lrviz.explain.lessons import LESSONS
from lrviz.explain.slides import derivation
from lrviz.i18n import speaking
from lrviz.ui.export.handout import Handout
from lrviz.workspace.scene import FIGURES, Scene
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot
from tests.pdf_text import pages, smallest_type

pytestmark = pytest.mark.usefixtures("qapp")


def slide(title="", caption="", degree=1, **display):
    scene = Scene.of_example("matched")
    settings = replace(scene.settings, features=degree) if degree > 1 else scene.settings
    scene = replace(scene, step=3, settings=settings, display=replace(scene.display, **display))
    return Slide(scene, caption, title=title)


@pytest.fixture
def printed(tmp_path):
    def print_out(*slides):
        with closing(Handout("talk", slides)) as handout:
            handout.write(tmp_path / "talk.pdf", no_progress, lambda call: call())
        smallest = smallest_type(tmp_path / "talk.pdf")
        assert 8 <= smallest[0] < 12, smallest
        return pages(tmp_path / "talk.pdf")

    return print_out


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("lesson", LESSONS)
def test_no_lesson_has_words_under_8_points(lesson, language, tmp_path):
    with speaking(language), closing(Handout("lesson", LESSONS[lesson].contents().slides)) as handout:
        handout.write(tmp_path / "lesson.pdf", no_progress, lambda call: call())
    smallest = smallest_type(tmp_path / "lesson.pdf")
    assert smallest[0] >= 8, smallest


def test_a_page_has_the_slides_words_and_only_its_parts(printed):
    pair, words, figures, played = printed(
        slide("One", r"So $\alpha^2$ costs $5 and $6", second="checks"),
        slide("Two", "Words alone", filled="words"),
        slide("Three", filled="words", figures=frozenset({"accuracy"})),
        replace(slide(filled="canvas"), plays=True),
    )
    assert all(text in pair for text in ("One", "So costs $5 and $6", "Equal spreads", "accuracy"))
    assert words == "Two Words alone 2"
    assert "accuracy" in figures and "class 1" not in figures and "likelihood" not in figures
    assert f"step {slide().scene.run().finish().index}" in played and "accuracy" not in played


@pytest.mark.parametrize("view", ["coefficients", "points", "steps", "checks", "roc", "derivation-ascent"])
def test_large_tables_stay_legible(printed, view):
    text = " ".join(printed(slide("Tables", "A long caption. " * 40, 4, second=view, figures=frozenset(FIGURES))))
    assert text.count("caption.") == 40
    assert "accuracy" in text


def test_a_table_that_would_be_too_small_beside_the_canvas_gets_a_whole_page(printed):
    canvas, table, figures = printed(slide("Table", degree=5, second="coefficients"))
    assert "class 1" in canvas and "accuracy" in figures
    assert "odds ratio" in table and "not fit" not in table


def test_a_caption_too_long_for_its_page_flows_on(printed):
    first, *rest = printed(slide("Long", " ".join(f"word{count}" for count in range(900))))
    assert "class 1" in first and len(rest) > 1
    assert [word for word in " ".join(rest).split() if "word" in word] == [f"word{count}" for count in range(900)]


def test_a_derivation_is_printed_once_and_whole_with_its_slides_own_words(printed):
    def at(line, *words):
        settings = {"derivation-bayes.lines": line}
        return slide(*words, second="derivation-bayes", filled="second", view_settings=settings)

    texts = printed(at(1), at(2, "My title", "My caption"), at(3), slide("Afterwards"))
    whole = " ".join(texts[:-1])
    lines = derivation("derivation-bayes", Snapshot.of(at(1)))
    assert [whole.count(f"{place}. {line.heading}") for place, line in enumerate(lines, 1)] == [1] * len(lines)
    assert (
        whole.index(f"2. {lines[1].heading}")
        < whole.index("My title My caption")
        < whole.index(f"3. {lines[2].heading}")
    )
    assert "Afterwards" in texts[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="offscreen, Qt has no Chinese font on Windows")
def test_every_common_chinese_character_can_be_found(printed):
    codes = (bytes([row, cell]) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))
    characters = "".join(code.decode("gb2312", "ignore") for code in codes if code[0] != 0xD7 or code[1] < 0xFA)
    found = set("".join(printed(slide(caption=characters, filled="words"))))
    assert set(characters) - found == set()
