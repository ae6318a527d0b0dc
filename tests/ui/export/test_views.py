"""Every view exports, alone or beside another, with its words as real text."""

import re
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from lrviz.core.basics import no_progress
from lrviz.core.questions import Question
from lrviz.ui.export.handout import Handout
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.export.pictures import as_image, as_pdf, for_pillow
from lrviz.ui.export.still import write_still
from lrviz.ui.theme import LIGHT
from lrviz.ui.views.registry import VIEWS
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot
from tests.pdf_text import pages

pytestmark = pytest.mark.usefixtures("qapp")


def slide(caption="", step=30, plays=False, **display):
    scene = Scene.of_example("matched")
    return Slide(replace(scene, step=step, display=replace(scene.display, **display)), caption, plays)


def at_once(call):
    return call()


def test_a_question_is_exported_without_its_answer(tmp_path):
    shown = Snapshot.of(replace(slide(), question=Question("gnb")))
    with closing(Offstage(shown, LIGHT, ["canvas", "question"])) as offstage:
        write_still(offstage, tmp_path / "view.pdf", (1200, 600), no_progress, at_once)
    [text] = pages(tmp_path / "view.pdf")
    assert ("Find the weights" in text, "GNB" in text) == (True, False)


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "question"])
def test_a_view_has_its_title_step_and_caption(view, tmp_path):
    with closing(Offstage(Snapshot.of(slide("<b>Look</b> & see")), LIGHT, [view])) as offstage:
        write_still(offstage, tmp_path / "view.pdf", (800, 600), no_progress, at_once)
        pixels = np.array(for_pillow(as_image(offstage.page.views[0], (400, 300))))
    [text] = pages(tmp_path / "view.pdf")
    assert all(words in text for words in (VIEWS[view].title, "step 30", "<b>Look</b> & see"))
    assert (pixels != 255).any(axis=2).mean() > 0.01


def test_a_bare_figure_has_the_views_alone(tmp_path):
    state = Snapshot.of(replace(slide("Look"), title="Two lines"))
    with closing(Offstage(state, LIGHT, ["canvas"], with_figures=True, bare=True)) as offstage:
        write_still(offstage, tmp_path / "bare.pdf", (800, 600), no_progress, at_once)
    [text] = pages(tmp_path / "bare.pdf")
    assert "class 1" in text
    assert not any(words in text for words in ("Look", "Two lines", "Canvas", "step", "accuracy"))


def test_shading_in_a_pdf_is_lossless_and_at_print_resolution():
    with closing(Offstage(Snapshot.of(slide()), LIGHT)) as offstage:
        pdf = as_pdf(offstage.page, "", (960, 720))  # ten inches wide
    assert b"/DCTDecode" not in pdf
    assert max(map(int, re.findall(rb"/Width (\d+)", pdf))) > 1600
    assert len(pdf) < 600_000


def test_an_exported_curve_is_named_for_what_it_climbs(tmp_path):
    penalised = slide().with_scene(settings=replace(slide().scene.settings, l2=1))
    curve = {"figures": frozenset({"accuracy", "curve"})}
    slides = [slide(**curve), slide(**curve).with_scene(settings=penalised.scene.settings)]
    slides.append(slide(layers=frozenset({"points", "generative"}), **curve))
    with closing(Handout("talk", slides)) as handout:
        handout.write(tmp_path / "talk.pdf", no_progress, at_once)
    plain, with_penalty, without_logistic = pages(tmp_path / "talk.pdf")
    assert "Log-likelihood by step" in plain
    assert "Penalised" in with_penalty and "Log-likelihood by step" not in with_penalty
    assert "accuracy" in without_logistic and "by step" not in without_logistic
    with closing(Offstage(Snapshot.of(penalised), LIGHT, ["likelihood"])) as offstage:
        assert offstage.page.titles == ["Penalised ℓ by step"]
