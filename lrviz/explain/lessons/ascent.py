"""The likelihood gives the update rule."""

from dataclasses import replace

from lrviz.core.data.sources import Recipe
from lrviz.core.questions import Question
from lrviz.explain.lessons.staging import asking, blackboard, by_hand, example, sample, slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import PinnedRun, RunLabel
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    matched = example("matched")
    separable = trained(example("separable"), learning_rate=0.005, start=(0, 1, 0.3), steps=10_000)
    usual = matched.run()
    top = tuple(usual.finish().logit.weights.tolist())
    few = by_hand([[1, 2], [3, 0], [0, 1], [2, 1]], [1, 0, 0, 1], learning_rate=0.1, start=(0.0, 0.0, 0.0))
    return {
        "sigmoid": slide(
            sample(Recipe(count=150).placed(1.5, 35)),
            N_("A straight line is no probability"),
            N_(
                "Fitted to labels of 0 and 1, the red line runs on below 0 and above 1. The S, called the sigmoid, "
                "always stays between them."
            ),
            "sigmoid",
            "logistic least_squares",
        ),
        "model": blackboard(matched, "derivation-ascent", 1),
        "ask-sigmoid": asking(
            trained(few, start=(-1.0, -1.0, 2.0)),
            "probability",
            N_("Your turn: from a score to a probability"),
            probe=(2, 2),
        ),
        "guess": slide(
            matched,
            N_("Which weights are best?"),
            N_(
                r"The solid line, where $h$ is ½, comes from a bad guess at $\theta$. To judge a guess, ask what "
                "probability it gives each point's own label."
            ),
            "canvas",
            "logistic shading",
            step=0,
        ),
        "likelihood": blackboard(matched, "derivation-ascent", 2),
        "by-hand": replace(
            slide(
                matched,
                N_("Raise the log-likelihood by hand"),
                N_(r"Turn, shift and steepen the solid line by its three handles."),
                "canvas",
                "logistic shading handles",
                step=0,
            ),
            question=Question("goal", -60),
        ),
        "hill": slide(
            trained(matched, start=top),
            N_("The best weights are the top of a hill"),
            N_(
                r"Each place on the map is a choice of the weights $\theta_1$ and $\theta_2$, and its height is "
                r"$\ell$. The hill has one top, whose solid line fits best."
            ),
            "canvas landscape",
            "logistic shading",
            step=0,
        ),
        "arrow": slide(
            matched,
            N_("The gradient points uphill"),
            N_(
                "Back at the bad guess, take the slope along each weight with the others held still: its partial "
                "derivative. Together they are the gradient, the red arrow."
            ),
            "canvas landscape",
            "logistic shading",
            step=0,
        ),
        "gradient": blackboard(matched, "derivation-ascent", 5),
        "ask-gradient": asking(
            few, "gradient", N_("Your turn: the gradient"), N_("With all weights at 0, every $h$ is ½.")
        ),
        "pull": slide(
            matched,
            N_("Each point pulls by its error"),
            N_(
                "Badly placed points, drawn large, have a large error $y - h$ and pull hard on the line. Well placed "
                "ones hardly pull at all."
            ),
            "canvas",
            "logistic shading pull",
            step=6,
        ),
        "update": blackboard(matched, "derivation-ascent", 7),
        "ask-step": asking(trained(few, start=(0.0, -1.0, 1.0)), "step", N_("Your turn: one step uphill")),
        "climb": slide(
            matched,
            N_("Repeat until the ground is flat"),
            N_(
                r"Every step raises $\ell$: this is gradient ascent. Going down the cost $-\ell$ takes the very same "
                "steps, and is called gradient descent."
            ),
            "canvas landscape",
            "logistic shading trail",
            plays=True,
        ),
        "slow": slide(
            trained(matched, learning_rate=0.0001),
            N_("A small learning rate is slow"),
            N_(
                r"With $\alpha = 0.0001$ the climb is safe, but it takes ten times as many steps as the last one, kept "
                "in colour."
            ),
            "likelihood",
            "logistic",
            control="learning_rate",
            pinned=(PinnedRun(RunLabel.of(usual), usual.track()),),
        ),
        "fast": slide(
            trained(matched, learning_rate=0.15, start=(-0.4, 2.3, 2.3), steps=4),
            N_("A large learning rate overshoots"),
            N_(
                r"With $\alpha = 0.15$, each step jumps further across the top than the last, and the climb never "
                "settles. Does it settle with 0.05?"
            ),
            "landscape",
            "logistic",
            plays=True,
            control="learning_rate",
        ),
        "separable": slide(
            separable,
            N_("Separable classes have no best weights"),
            N_(
                "If a line splits the classes perfectly, a steeper sigmoid always fits better. The weights keep "
                "growing, and the probability lines keep closing in."
            ),
            "canvas weights",
            "logistic shading levels",
            plays=True,
        ),
        "penalty": slide(
            trained(separable, l2=1),
            N_("A penalty gives the hill a top"),
            N_(
                r"Make large weights cost some $\ell$, and the weights settle. This is L2 regularisation; try another "
                r"strength $\lambda$."
            ),
            "canvas weights",
            "logistic shading levels",
            plays=True,
            control="l2",
        ),
    }
