"""When the two routes to the sigmoid agree, and which is better."""

from dataclasses import replace

from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe
from lrviz.explain.lessons.staging import asking, by_hand, example, sample, slide, trained
from lrviz.i18n import N_
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    correlated, twenty = example("correlated"), {"curves.dimensions": 20}
    few = by_hand([[0], [2], [2], [4]], [0, 0, 1, 1], start=(-4.0, 2.0))
    stretched = by_hand([[0], [2], [2], [4], [9]], [0, 0, 1, 1, 1])
    return {
        "routes": slide(
            example("matched"),
            N_("Two routes lead to a sigmoid"),
            N_(
                "Gaussian Naive Bayes (GNB, dashed) writes its weights down at once, from assumptions. Logistic "
                "regression (solid) climbs to its own."
            ),
            "canvas",
            "logistic generative shading",
            plays=True,
        ),
        "ask-routes": asking(few, "gnb", N_("Your turn: the route that takes no steps")),
        "agree": slide(
            sample(replace(EXAMPLES["matched"].recipe, count=2000)),
            N_("When GNB's assumptions hold, they agree"),
            N_(
                "With 2,000 points, both end close to the dotted true boundary, the best there is. We know it because "
                "we generated the points."
            ),
            "canvas",
            "logistic generative truth",
        ),
        "correlated": slide(
            correlated,
            N_("Correlated features mislead GNB"),
            N_(
                "GNB assumes independent features, so its ellipses can't tilt. It errs on 16% of new points, and "
                "logistic regression on 5%."
            ),
            "canvas",
            "logistic generative truth ellipses",
        ),
        "bias": slide(
            trained(correlated, optimizer="newton"),  # which needs no other rate for another sample size
            N_("More points don't cure bias"),
            N_(
                "Each faint line is fitted to a fresh sample, and all of GNB's miss the dotted true boundary. That is "
                "bias: raise the sample size, and it stays."
            ),
            "canvas",
            "generative truth resample",
            control="count",
        ),
        "lda": slide(
            trained(correlated, generative="lda"),
            N_("Drop the assumption, and they agree again"),
            N_(
                "Linear discriminant analysis (LDA) is GNB without independence. Its ellipses tilt, and its dashed "
                "line joins the solid one."
            ),
            "canvas",
            "logistic generative ellipses",
        ),
        "unequal": slide(
            trained(example("unequal-spread"), generative="gnb-per-class"),
            N_("No straight line follows a circle"),
            N_(
                "With unequal spreads the dotted true boundary is a circle, which GNB with per-class variances "
                "follows. Choose quadratic features, and the solid line bends too."
            ),
            "canvas",
            "logistic generative truth",
            control="features",
        ),
        "outliers": slide(
            example("outliers"),
            N_("Far points swing GNB alone"),
            N_(
                "The far triangles stretch GNB's ellipses and swing its dashed line. For logistic regression their "
                "error $y - h$ is nearly 0, so they barely pull."
            ),
            "canvas",
            "logistic generative ellipses",
        ),
        "ask-outlier": asking(
            stretched, "gnb", N_("Your turn: one far point"), N_(r"Without the point at 9, $\theta$ was (−4, 2).")
        ),
        "ask-pull": asking(
            trained(stretched, start=(-4.0, 2.0)),
            "probability",
            N_("Your turn: how hard does it pull?"),
            N_("The far point pulls on logistic regression by $1 - h$."),
            probe=(9, 0.5),
        ),
        "variance": slide(
            trained(sample(Recipe(count=20).placed(4, 35)), learning_rate=0.05, steps=1000),
            N_("With few points, GNB is steadier"),
            N_(
                "Each faint line is fitted to another 20 points. Their scatter is a method's variance, and GNB has "
                "less, because its assumptions hold."
            ),
            "canvas",
            "logistic generative resample side_by_side",
        ),
        "wide": slide(
            trained(sample(Recipe(count=800, dimensions=20, seed=4).placed(2, 0)), optimizer="newton"),
            N_("With 20 features, they still agree"),
            N_(
                "The features are independent, so both models give each point much the same log-odds. Set the "
                "correlation to 0.5, and the points leave the diagonal."
            ),
            "canvas weights",
            "logistic generative shading",
            control="correlation",
        ),
        "curves": slide(
            sample(Recipe(count=300).placed(2, 0)),
            N_("Right assumptions stand in for data"),
            N_(
                "The curves give the error on new points, with 20 independent features. After 30 training points GNB "
                "errs on 23%, and logistic regression on 26%."
            ),
            "curves",
            "logistic generative",
            view_settings=twenty,
        ),
        "moral": slide(
            sample(Recipe(count=300, correlation=0.3).placed(2, 0)),
            N_("Wrong assumptions hurt in the end"),
            N_(
                "With correlated features, GNB's error sticks at 30% while logistic regression's falls to 19%. Set "
                "the correlation to 0, and GNB's lead returns."
            ),
            "curves",
            "logistic generative",
            view_settings=twenty,
            control="correlation",
        ),
    }
