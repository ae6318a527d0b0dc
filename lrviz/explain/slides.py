"""The words that a slide shows, and the derivation that it is at."""

from lrviz.core.options import Option
from lrviz.explain.captions import example_caption
from lrviz.explain.derivations import Line, ascent_derivation, generative_derivation
from lrviz.explain.questions import TITLES
from lrviz.i18n import N_, _
from lrviz.workspace.scene import ViewSetting
from lrviz.workspace.slides import BuiltInText, Slide
from lrviz.workspace.snapshot import Snapshot


def _revealed(view: str, lines: int) -> ViewSetting:
    option = Option(N_("Lines"), N_("How many lines of the derivation show."), limits=(1, lines), whole=True)
    return ViewSetting(f"{view}.lines", option, 1)


REVEALED = {view: _revealed(view, lines) for view, lines in (("derivation-bayes", 8), ("derivation-ascent", 7))}
ON_A_BLACKBOARD = ViewSetting(
    "derivation.blackboard",
    Option(N_("Blackboard"), N_("Show one line at a time, large, as a presentation does.")),
    False,
)


def derivation(view: str, state: Snapshot) -> list[Line]:
    """Every line of that view, with the state's numbers."""
    if not (state.run and state.step):
        return []
    if view == "derivation-bayes":
        return generative_derivation(state.run.problem, state.display.probe)
    return ascent_derivation(state.run, state.step)


def in_own_language(text: str) -> str:
    return _(text) if isinstance(text, BuiltInText) else text


def caption_of(slide: Slide) -> str:
    """Its own caption, or else what to look at in its example."""
    scene = slide.scene
    is_plain_example = not (slide.title or scene.is_from_lesson or scene.origin.edited)
    return in_own_language(slide.caption) or (example_caption(scene.origin.example) if is_plain_example else "")


def words_of(state: Snapshot, on_a_blackboard: bool) -> tuple[str, str]:
    """The title and the caption. A blackboard's line has a heading and a reason for a slide that has none."""
    title, caption = in_own_language(state.screen.title), in_own_language(state.screen.caption)
    if state.screen.question:
        return title or _(TITLES[state.screen.question.asks]), caption
    for view in state.display.views:
        if view in REVEALED and (on_a_blackboard or ON_A_BLACKBOARD.of(state.display)):
            for line in derivation(view, state)[: REVEALED[view].of(state.display)][-1:]:
                return title or line.heading, caption or line.board.reason
    return title, caption_of(state.screen)
