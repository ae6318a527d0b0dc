"""The built-in lessons. Each is a list of ordinary slides, by names that the tests check their captions under."""

from collections.abc import Callable
from typing import NamedTuple

from lrviz.explain.lessons import ascent, bayes, compare, mistakes
from lrviz.i18n import N_
from lrviz.workspace.slides import Contents, Slide


class Lesson(NamedTuple):
    title: str
    slides: Callable[[], dict[str, Slide]]

    def contents(self) -> Contents:
        slides = tuple(self.slides().values())
        return Contents(slides[0], slides)


LESSONS = {
    "bayes": Lesson(N_("&1. From Bayes' rule to the sigmoid"), bayes.slides),
    "ascent": Lesson(N_("&2. From the likelihood to the climb"), ascent.slides),
    "compare": Lesson(N_("&3. When the two routes agree"), compare.slides),
    "mistakes": Lesson(N_("&4. Common mistakes"), mistakes.slides),
}
