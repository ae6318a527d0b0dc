"""What the commonest mistakes in one's own gradient ascent look like."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lrviz.core.basics import Array
from lrviz.core.model.logit import sigmoid
from lrviz.explain.lessons.staging import RATE, asking, by_hand, example, slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide

_START, _STEPS = (1.0, 1.5, -1.0), 60


def _with_learner(error: Callable[[Array, Array, Array], Array], rate: float = RATE) -> Scene:
    """The scene with the steps of a program whose y − h is `error`, of the labels, the scores and the first scores."""
    scene = trained(example("matched"), start=_START, steps=_STEPS)
    x, y, rows = (
        np.column_stack([np.ones(len(scene.data)), scene.data.points]),
        scene.data.labels.astype(float),
        [np.array(_START)],
    )
    for _step in range(_STEPS):
        rows.append(rows[-1] + rate * error(y, x @ rows[-1], x @ rows[0]) @ x)
    return replace(scene, learner="\n".join(map(str, rows)))


def slides() -> dict[str, Slide]:
    def mistake(scene: Scene, title: str, caption: str) -> Slide:
        return slide(scene, title, caption, "canvas likelihood", "logistic", plays=True)

    downhill = _with_learner(lambda y, z, first: sigmoid(z) - y, RATE / 5)
    few = by_hand([[1], [2], [3]], [0, 1, 1], learning_rate=0.5, start=(0.0, 0.0))
    return {
        "sign": mistake(
            downhill,
            N_("The wrong sign goes downhill"),
            N_(
                r"The green program subtracts $\alpha \sum (y - h) \, x$. Its $\ell$ falls at every step, "
                "while the right rule's rises."
            ),
        ),
        "ask-sign": asking(few, "step", N_("Your turn: which way is up?")),
        "stale": mistake(
            _with_learner(lambda y, z, first: y - sigmoid(first)),
            N_("A stale $h$ never turns"),
            N_(r"With $h$ worked out before the loop, every step is the same: $\ell$ rises, and then falls for good."),
        ),
        "ask-fresh": asking(trained(few, start=(-2.0, 1.0)), "gradient", N_("Your turn: a fresh $h$ for new weights")),
        "labels": mistake(
            _with_learner(lambda y, z, first: 2 * y - 1 - sigmoid(z)),
            N_("Labels of −1 and 1 never settle"),
            N_(
                r"No $h$ can reach −1, so class 0 never stops pushing. "
                r"The line is driven away from it, and $\ell$ falls again."
            ),
        ),
        "slope": mistake(
            _with_learner(lambda y, z, first: (y - sigmoid(z)) * sigmoid(z) * sigmoid(-z)),
            N_(r"An extra $h \, (1 - h)$ crawls"),
            N_("That factor belongs to squared error. It mutes the points that are most wrong, so the climb is slow."),
        ),
        "ask-step": asking(trained(few, start=(1.0, -1.0)), "step", N_("Your turn: a step with no slip")),
        "check": slide(
            downhill,
            N_("Your own steps can be checked"),
            N_("Print the weights at each step, in any language, and bring them to File ▸ Check my weights."),
            "canvas learner",
            "logistic",
            step=15,
        ),
    }
