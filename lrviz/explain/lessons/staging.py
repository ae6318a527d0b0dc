"""What a lesson's slides are written with."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lrviz.core.data.sources import Recipe, generate
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import BuiltInText, Slide


def sample(recipe: Recipe) -> Scene:
    return Scene.of(generate(recipe), Origin(recipe=recipe))


def trained(scene: Scene, **settings: Any) -> Scene:
    return replace(scene, settings=replace(scene.settings, **settings))


def slide(
    scene: Scene,
    caption: str,
    view: str,
    layers: str,
    step: int | None = None,
    plays: bool = False,
    view_settings: Mapping[str, Any] | None = None,
    **display: Any,
) -> Slide:
    """`layers` are those beside the points and the legend. Without a `step`, it shows the end of the run."""
    shown = frozenset({"points", "legend", *layers.split()})
    if step is None:
        step = 0 if plays else scene.settings.steps
    laid_out = replace(scene.display, second=view, layers=shown, view_settings=view_settings or {}, **display)
    return Slide(replace(scene, display=laid_out, step=step, is_from_lesson=True), BuiltInText(caption), plays)
