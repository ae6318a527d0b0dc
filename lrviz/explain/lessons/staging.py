"""What a lesson's slides are written with."""

from dataclasses import replace
from typing import Any

from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.questions import Question
from lrviz.core.training.settings import Settings
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import BuiltInText, Slide

RATE = 0.001  # small enough that a few hundred points turn the line by some degrees a step


def trained(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, settings=replace(scene.settings, **settings))


def sample(recipe: Recipe, example: str = "") -> Scene:
    """Trained on raw features with the summed gradient, so that the numbers do just what the textbooks' rule says."""
    scene = Scene.of(generate(recipe), Origin(recipe=recipe, example=example))
    return trained(scene, raw=True, sum=True, learning_rate=RATE)


def example(name: str) -> Scene:
    return sample(EXAMPLES[name].recipe, name)


def slide(
    scene: Scene,
    title: str,
    caption: str,
    views: str,
    layers: str = "",
    figures: str = "",
    step: int | None = None,
    plays: bool = False,
    **display: Any,
) -> Slide:
    """`views` are one or two, and `layers` those beside the points and labels. It ends the run, unless at a `step`."""
    *first, last = views.split()
    if first:
        display |= {"first": first[0], "second": last}
    else:
        display |= {"filled": "canvas"} if last == "canvas" else {"second": last, "filled": "second"}
    if step is None:
        step = 0 if plays else scene.settings.steps
    shown = frozenset({"points", "labels", *layers.split()})
    laid_out = replace(scene.display, layers=shown, figures=frozenset(figures.split()), **display)
    staged = replace(scene, display=laid_out, step=step, is_from_lesson=True)
    return Slide(staged, BuiltInText(caption), plays, BuiltInText(title))


def blackboard(scene: Scene, view: str, line: int, title: str = "", caption: str = "") -> Slide:
    """From this line to the next slide's. Without words of its own, it takes each line's."""
    settings = {f"{view}.lines": line, "derivation.blackboard": True}
    return slide(scene, title, caption, view, "logistic generative", step=0, view_settings=settings)


def asking(scene: Scene, asks: str, title: str, caption: str = "", **display: Any) -> Slide:
    """A question on the scene's start."""
    layers = "generative shading" if asks in ("gnb", "posterior") else "logistic shading"
    return replace(slide(scene, title, caption, "canvas", layers, step=0, **display), question=Question(asks))


def by_hand(points: list[list[float]], labels: list[int], **settings: Any) -> Scene:
    scene = trained(
        Scene.of(Dataset(points, labels), Origin(), Settings(raw=True, sum=True, learning_rate=0.1)), **settings
    )
    return replace(scene, display=replace(scene.display, region=scene.display.region.scaled(1.4, 1.4)))
