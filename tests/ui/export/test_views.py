"""Every view exports, alone or beside another, with its words as real text."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from lrviz.core.basics import no_progress
from lrviz.ui.export.handout import Handout
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.export.pictures import as_image, for_pillow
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


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_has_its_title_step_and_caption(view, tmp_path):
    with closing(Offstage(Snapshot.of(slide("<b>Look</b> & see")), LIGHT, [view])) as offstage:
        write_still(offstage, tmp_path / "view.pdf", (800, 600), no_progress, at_once)
        pixels = np.array(for_pillow(as_image(offstage.page.views[0], (400, 300))))
    [text] = pages(tmp_path / "view.pdf")
    assert all(words in text for words in (VIEWS[view].title, "step 30", "<b>Look</b> & see"))
    assert (pixels != 255).any(axis=2).mean() > 0.01


def test_a_handout_has_a_page_for_each_slide_as_it_is_presented(tmp_path):
    slides = [slide("One", second="checks"), slide("Two", 0, plays=True, filled="canvas")]
    with closing(Handout(tmp_path / "talk.pdf", slides)) as handout:
        handout.write(no_progress, at_once)
    first, second = pages(tmp_path / "talk.pdf")
    assert all(words in first for words in ("One", "1 / 2", "Canvas", "Equal spreads", "accuracy"))
    assert all(words in second for words in ("Two", "2 / 2", f"step {slides[1].scene.run().finish().index}"))
    assert "accuracy" not in second


def test_an_exported_curve_is_named_for_what_it_climbs(tmp_path):
    penalised = slide().with_scene(settings=replace(slide().scene.settings, l2=1))
    slides = [slide(), penalised, slide(layers=frozenset({"points", "generative"}))]
    with closing(Handout(tmp_path / "talk.pdf", slides)) as handout:
        handout.write(no_progress, at_once)
    plain, with_penalty, without_logistic = pages(tmp_path / "talk.pdf")
    assert "Log-likelihood by step" in plain
    assert "Penalised" in with_penalty and "Log-likelihood by step" not in with_penalty
    assert "accuracy" in without_logistic and "by step" not in without_logistic
    with closing(Offstage(Snapshot.of(penalised), LIGHT, ["likelihood"])) as offstage:
        assert offstage.page.titles == ["Penalised ℓ by step"]
