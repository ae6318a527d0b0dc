"""The runs that have been fitted, so that no scene is fitted twice."""

from dataclasses import replace

from lrviz.core.training.run import Run
from lrviz.core.training.settings import COMPARISON
from lrviz.workspace.running import fewer_terms
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Deck

_MOST_POINTS_OF_A_SLIDE = 30_000  # larger runs take too much memory to keep one for each slide


class Fits:
    def __init__(self) -> None:
        self._latest: tuple[Scene, Run] | None = None
        self._of_slides: list[tuple[Scene, Run]] = []

    def add(self, scene: Scene, run: Run) -> None:
        self._latest = scene, run

    def add_for_slide(self, scene: Scene, run: Run, deck: Deck) -> None:
        kept = [*self._of_slides, (scene, run)] if len(scene.data) <= _MOST_POINTS_OF_A_SLIDE else self._of_slides
        self._of_slides = [entry for entry in kept if any(entry[0] is slide.scene for slide in deck.slides)]

    def find(self, scene: Scene) -> Run | None:
        """The scene's run with its optimum, if that takes no fitting."""
        for known, run in filter(None, (self._latest, *self._of_slides)):
            if scene.has_the_run_of(known):
                self._latest = known, run
                return run
        adapted = _adapted(*self._latest, scene) if self._latest else None
        self._latest = (scene, adapted) if adapted else None
        return adapted


def _adapted(known: Scene, run: Run, scene: Scene) -> Run | None:
    """Neither names, the start nor the model beside the climb move the optimum."""
    if scene.data is not known.data:
        is_renamed = scene.data.is_renaming_of(known.data) and scene.has_the_run_of(replace(known, data=scene.data))
        return run.renamed(scene.data) if is_renamed else None
    if "generative" in fewer_terms(scene):  # fitting refuses it, and says why
        return None
    beside = {name: getattr(scene.settings, name) for name in COMPARISON}
    if scene.has_the_run_of(replace(known, settings=replace(known.settings, **beside))):
        return None if scene.settings.start == "gnb" else run.with_comparison(**beside)
    return scene.run(earlier=run) if replace(known.settings, start=scene.settings.start) == scene.settings else None
