"""The likelihood gives the update rule."""

from lrviz.explain.lessons.staging import slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import PinnedRun, RunLabel, Scene
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    matched = Scene.of_example("matched")
    separable = trained(Scene.of_example("separable"), steps=10_000)
    usual = matched.run()
    usual.finish()
    pinned = (PinnedRun(RunLabel.of(usual), usual.track()),)
    return {
        "sigmoid": slide(
            matched,
            N_(
                "We want h, the probability that a point x is of class 1, from its score s = θᵀx = θ₀ + θ₁x₁ + θ₂x₂. "
                "A straight line would run below 0 and above 1, as the red one does. The sigmoid's S never does."
            ),
            "sigmoid",
            "logistic shading least_squares",
        ),
        "guess": slide(
            matched,
            N_(
                "Which weights θ are best? The solid boundary, where h = ½, is a bad first guess. To judge it, ask "
                "what probability it gives each point's own class, its label y. PageDown adds a line at a time."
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
                "its logarithm, the log-likelihood ℓ. The nearer ℓ is to 0, the better the fit."
            ),
            "derivation-ascent",
            "logistic shading",
            step=0,
            view_settings={"derivation-ascent.lines": 3},
        ),
        "by-hand": slide(
            matched,
            N_(
                "Raise ℓ by hand with the three ringed handles. Turn and shift the solid line until each class is on "
                "its own colour, then steepen the S. Can you get ℓ above −60?"
            ),
            "sigmoid",
            "logistic shading handles",
            step=0,
        ),
        "hill": slide(
            matched,
            N_(
                "This map shows ℓ as a hill over the weights, with one top, the optimum. The dot is our bad guess. "
                "The axes w₁ and w₂ are θ₁ and θ₂ for standardised features: rescaled to mean 0 and spread 1."
            ),
            "landscape",
            "logistic shading",
            step=0,
        ),
        "arrow": slide(
            matched,
            N_(
                "Which way is up? Take the derivative of ℓ by each weight in turn, holding the others still. Together "
                "these slopes are the gradient ∇ℓ, the red arrow, which points the steepest way up the hill."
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
                "So each point pulls on the line by its error y − h, also called its residual. Badly placed points, "
                "drawn large, pull hard, and well placed ones hardly at all. Press the → key to take a step."
            ),
            "sigmoid",
            "logistic shading pull",
            step=0,
        ),
        "update": slide(
            matched,
            N_(
                "Gradient ascent adds some of the gradient to the weights, and the learning rate α says how much. "
                "Press → and follow the numbers: each new w is w + α g."
            ),
            "derivation-ascent",
            "logistic shading trail",
            step=0,
            view_settings={"derivation-ascent.lines": 7},
        ),
        "climb": slide(
            matched,
            N_(
                "Repeat until the gradient is zero: the climb has then converged. Every step raises ℓ, and the steps "
                "shrink as the hill flattens. Press R to see it again, or click the hill to start from there."
            ),
            "landscape",
            "logistic shading trail",
            plays=True,
        ),
        "slow": slide(
            trained(matched, learning_rate=0.1),
            N_(
                "With a small learning rate, 0.1, the steps are safe but short, and it takes over 17,000 of them. The "
                "previous slide's climb, kept in colour, took about 600."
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
                "another Learning rate on the left: does 30 converge?"
            ),
            "landscape",
            "logistic shading",
            plays=True,
        ),
        "separable": slide(
            separable,
            N_(
                "If a line splits the classes perfectly, a steeper sigmoid always fits better, so ℓ has no top. The "
                "weights keep growing, as their size ‖θ‖ shows, and the grey probability lines keep closing in."
            ),
            "weights",
            "logistic shading levels",
            plays=True,
        ),
        "penalty": slide(
            trained(separable, l2=1),
            N_(
                "An L2 penalty subtracts a multiple of the squared weights from ℓ, so that steepness has a price. Now "
                "there is a top, and the weights settle. Lesson 3, in the Lessons menu, compares this with GNB."
            ),
            "weights",
            "logistic shading levels",
            plays=True,
        ),
    }
