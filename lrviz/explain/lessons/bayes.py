"""Two Gaussians and Bayes' rule give the sigmoid."""

from lrviz.explain.lessons.staging import asking, blackboard, by_hand, example, slide, trained
from lrviz.i18n import N_
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    matched = example("matched")
    few = by_hand([[0], [2], [1], [2], [4], [5]], [0, 0, 1, 1, 1, 1])  # means 1 and 3, and a variance of 2
    return {
        "question": slide(
            matched,
            N_("Which class is a new point from?"),
            N_(
                "Each point $x$ has two features and a class $y$, which is 0 or 1. For a new point we want the "
                r"probability of class 1, written $P(y = 1 \mid x)$."
            ),
            "canvas",
        ),
        "hills": slide(
            matched,
            N_("Describe each class by a hill"),
            N_(
                r"Gaussian Naive Bayes (GNB) gives each class a Gaussian hill $p(x \mid y)$, high where its points are "
                "dense. The purple boundary is where the hills meet."
            ),
            "surface",
            "generative",
            view_settings={"surface.mode": "hills"},
        ),
        "bells": slide(
            matched,
            N_("A cut through the hills shows two bells"),
            N_(
                "Each bell is scaled by how common its class is. The class falls like a coin, a Bernoulli variable, "
                r"and the chance $\pi$ of a 1 is called the prior."
            ),
            "canvas bells",
            "generative cut",
        ),
        "share": slide(
            matched,
            N_("The probability is a share of two heights"),
            N_(
                r"At the marked $x$, orange has about two thirds of the total. This share is $P(y = 1 \mid x)$, the "
                "posterior, and along the cut it traces an S."
            ),
            "bells",
            "generative",
            probe=(0.3, 0.2),
        ),
        "prior": slide(
            trained(matched, prior=0.15),
            N_("A rare class needs more evidence"),
            N_(
                r"With the prior $\pi = 0.15$, the orange bell shrinks and the S slides towards it without changing "
                r"shape. Try another $\pi$."
            ),
            "bells",
            "generative",
            control="prior",
        ),
        "ask-prior": asking(
            few,
            "posterior",
            N_("Your turn: midway between the classes"),
            N_("Midway between the means, both classes have the same density. What is left to decide?"),
            probe=(2, 0.5),
        ),
        "boundary": slide(
            matched,
            N_("The boundary is where the bells are equal"),
            N_("On the dashed line the posterior is ½. GNB guesses orange on one side of it and blue on the other."),
            "canvas bells",
            "generative shading cut",
        ),
        "surface": slide(
            matched,
            N_("Over the plane, the S is a smooth step"),
            N_("The posterior rises from 0 to 1, and the dashed boundary is where it is half-way up."),
            "surface",
            "generative shading",
        ),
        "unequal": slide(
            trained(example("unequal-spread"), generative="gnb-per-class"),
            N_("Unequal spreads bend the boundary"),
            N_(
                "Give each class its own variances, and the dashed boundary closes into a ring. So why do shared "
                "variances make it straight?"
            ),
            "canvas bells",
            "generative shading cut",
        ),
        "assumptions": blackboard(matched, "derivation-bayes", 1),
        "rule": blackboard(matched, "derivation-bayes", 2),
        "ask-posterior": asking(few, "posterior", N_("Your turn: Bayes' rule at a point"), probe=(1, 0.5)),
        "squares": blackboard(matched, "derivation-bayes", 5),
        "weights": blackboard(matched, "derivation-bayes", 8),
        "ask-weights": asking(few, "gnb", N_("Your turn: write the weights down")),
    }
