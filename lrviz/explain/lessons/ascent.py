"""The likelihood gives the update rule."""

from lrviz.explain.lessons.staging import slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import PinnedRun, RunLabel, Scene


def slides() -> dict[str, Scene]:
    matched = Scene.of_example("matched")
    separable = trained(Scene.of_example("separable"), steps=10_000)
    usual = matched.run()
    usual.finish()
    pinned = (PinnedRun(RunLabel.of(usual), usual.track()),)
    return {
        "sigmoid": slide(
            matched,
            N_(
                "We want h(x), the probability that a point x is of class 1. Give x a score θᵀx = θ₀ + θ₁x₁ + θ₂x₂. A"
                " straight line would leave the range from 0 to 1, so h bends it into an S."
            ),
            "sigmoid",
            "logistic shading least_squares",
        ),
        "guess": slide(
            matched,
            N_(
                "Which weights θ are best? The solid line, where h = ½, is a bad first guess. To judge it, ask what "
                "probability it gives each point's own label. PageDown adds a line at a time."
            ),
            "derivation-ascent",
            "logistic shading",
            step=0,
            view_settings={"derivation-ascent.lines": 1},
        ),
        "likelihood": slide(
            matched,
            N_(
                "Multiplied over all the points, those probabilities are the likelihood L(θ). It is tiny, so we use "
                "its logarithm ℓ, which is highest at the same θ."
            ),
            "derivation-ascent",
            "logistic shading",
            step=0,
            view_settings={"derivation-ascent.lines": 3},
        ),
        "by-hand": slide(
            matched,
            N_(
                "Raise ℓ by hand: drag the handles to shift, turn and steepen the solid line. Can you get it above −60?"
            ),
            "sigmoid",
            "logistic shading handles",
            step=0,
        ),
        "hill": slide(
            matched,
            N_(
                "Each choice of weights has a height ℓ, which makes a hill with one top. The dot is our bad guess, "
                "and the arrow is the gradient ∇ℓ: the steepest way up from there."
            ),
            "landscape",
            "logistic shading",
            step=0,
        ),
        "gradient": slide(
            matched,
            N_(
                "To find the gradient, differentiate ℓ. The sigmoid's slope is h(1 − h), and the chain rule cancels "
                "it, which leaves something very simple."
            ),
            "derivation-ascent",
            "logistic shading",
            step=0,
            view_settings={"derivation-ascent.lines": 5},
        ),
        "pull": slide(
            matched,
            N_(
                "So each point pulls on the line by its error y − h. Badly placed points, drawn large, pull hard, and"
                " well placed ones hardly at all. Press → to take a step."
            ),
            "sigmoid",
            "logistic shading pull",
            step=0,
        ),
        "update": slide(
            matched,
            N_(
                "Gradient ascent adds some of the gradient to the weights, and the learning rate α says how much. "
                "Press → and follow the numbers."
            ),
            "derivation-ascent",
            "logistic shading trail",
            step=0,
            view_settings={"derivation-ascent.lines": 7},
        ),
        "climb": slide(
            matched,
            N_(
                "Repeat until the gradient is zero. Every step raises ℓ, and the steps shrink as the hill flattens. R"
                " restarts, and a click on the hill starts from there."
            ),
            "landscape",
            "logistic shading trail",
            plays=True,
        ),
        "slow": slide(
            trained(matched, learning_rate=0.1),
            N_(
                "With a small learning rate, 0.1, the steps are safe but short. The climb takes over 17,000 of them; "
                "the last one, kept in colour, took about 600."
            ),
            "landscape",
            "logistic shading",
            plays=True,
            pinned=pinned,
        ),
        "fast": slide(
            trained(matched, learning_rate=60),
            N_(
                "With a learning rate of 60, the steps overshoot the top, and ℓ swings instead of settling. Type "
                "other rates under Training: does 30 converge?"
            ),
            "landscape",
            "logistic shading",
            plays=True,
        ),
        "separable": slide(
            separable,
            N_(
                "If a line splits the classes perfectly, a steeper sigmoid always fits better. The weights keep "
                "growing and the probability lines keep closing in: this hill has no top."
            ),
            "weights",
            "logistic shading levels",
            plays=True,
        ),
        "penalty": slide(
            trained(separable, l2=1),
            N_(
                "An L2 penalty takes a multiple of the squared weights off ℓ, so that steepness has a price. Now "
                "there is a top, and the weights settle. Lesson 3 compares this route with GNB's."
            ),
            "weights",
            "logistic shading levels",
            plays=True,
        ),
    }
