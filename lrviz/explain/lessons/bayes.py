"""Two Gaussians and Bayes' rule give the sigmoid."""

from lrviz.explain.lessons.staging import slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    matched, cross = Scene.of_example("matched"), (0.3, 0.2)
    return {
        "question": slide(
            matched,
            N_(
                "Each point x has two features, x₁ and x₂, and a class y, which is 0 or 1. For a new point we want "
                "P(1 | x), the probability that it is an orange triangle, class 1. Press PageDown to go on."
            ),
            "surface",
            "",
            filled="canvas",
        ),
        "hills": slide(
            matched,
            N_(
                "Gaussian Naive Bayes (GNB) describes each class y by a smooth hill p(x | y), a Gaussian, high where "
                "its points are dense. The ellipses are the hills seen from above. Drag the hills to turn them."
            ),
            "surface",
            "generative ellipses",
            view_settings={"surface.mode": "hills"},
        ),
        "bells": slide(
            matched,
            N_(
                "Along the cut from A to B, each hill is a bell. Each bell is scaled by its class's share of the "
                "points, the prior: π = ½ for class 1, and 1 − π for class 0. Drag A or B."
            ),
            "bells",
            "generative ellipses",
        ),
        "share": slide(
            matched,
            N_(
                "By Bayes' rule, P(1 | x) is orange's share of the two heights. At the black cross it is about two "
                "thirds. Point anywhere along the bells: the shares trace the S below them."
            ),
            "bells",
            "generative shading",
            probe=cross,
        ),
        "boundary": slide(
            matched,
            N_(
                "Where the two bells are equally high, P(1 | x) = ½. All such places make up the dashed line, the "
                "boundary. GNB guesses orange on one side of it and blue on the other."
            ),
            "bells",
            "generative shading",
        ),
        "prior": slide(
            trained(matched, prior=0.15),
            N_(
                "Suppose class 1 were rare, with π = 0.15. Its bell shrinks, and the S slides towards the orange "
                "points without changing shape. Drag the π slider yourself."
            ),
            "bells",
            "generative shading",
        ),
        "assumptions": slide(
            matched,
            N_(
                "Why exactly this S? GNB makes four assumptions. From the points it measures π, each hill's centre "
                "(the mean μ) and its width σ, whose square is the variance σ²."
            ),
            "derivation-bayes",
            "generative ellipses",
            view_settings={"derivation-bayes.lines": 1},
        ),
        "rule": slide(
            matched,
            N_(
                "This is Bayes' rule, worked at the cross. PageDown adds a line at a time: two small steps turn it "
                "into the formula of an S, called the sigmoid."
            ),
            "derivation-bayes",
            "generative shading",
            probe=cross,
            view_settings={"derivation-bayes.lines": 2},
        ),
        "squares": slide(
            matched,
            N_(
                "What is inside the sigmoid? Split it by feature and put in the Gaussian's formula, which holds a "
                "square. Both classes have the same variances, so the squares will cancel."
            ),
            "derivation-bayes",
            "generative ellipses",
            probe=cross,
            view_settings={"derivation-bayes.lines": 5},
        ),
        "weights": slide(
            matched,
            N_(
                "So P(1 | x) is the sigmoid of a weighted sum θ₀ + θ₁x₁ + θ₂x₂, written θᵀx for short. On the dashed "
                "boundary P(1 | x) = ½ and the sum is 0, which is the equation of a straight line."
            ),
            "derivation-bayes",
            "generative shading",
            probe=cross,
            view_settings={"derivation-bayes.lines": 8},
        ),
        "surface": slide(
            matched,
            N_(
                "Over the whole plane, the S is a smooth step from 0 up to 1, and the dashed boundary is where it is "
                "half-way up. Drag the surface to turn it."
            ),
            "surface",
            "generative shading",
        ),
        "unequal": slide(
            trained(Scene.of_example("unequal-spread"), generative="gnb-per-class"),
            N_(
                "Here orange is more spread out, and each class gets its own variances. The squares no longer cancel, "
                "and the dashed boundary closes into a ring: the narrow blue bell wins only near its middle."
            ),
            "bells",
            "generative shading ellipses",
        ),
        "logistic": slide(
            matched,
            N_(
                "Logistic regression keeps the sigmoid of θᵀx, skips the bells and improves a guess at θ step by "
                "step. Watch its solid S close in on GNB's dashed one. Lesson 2, in the Lessons menu, shows how."
            ),
            "bells",
            "logistic generative shading",
            plays=True,
        ),
    }
