"""When the two routes to the sigmoid agree, and which is better."""

from dataclasses import replace

from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe
from lrviz.explain.lessons.staging import sample, slide, trained
from lrviz.i18n import N_
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide


def slides() -> dict[str, Slide]:
    correlated = Scene.of_example("correlated")
    slightly_correlated = sample(Recipe(count=300, correlation=0.1).placed(2, 0))
    twenty = {"curves.dimensions": 20}
    return {
        "routes": slide(
            Scene.of_example("matched"),
            N_(
                "Two routes lead to the same kind of sigmoid. Gaussian Naive Bayes (GNB, dashed) writes its weights "
                "down at once, from assumptions. Logistic regression (solid) climbs to its own."
            ),
            "bells",
            "logistic generative shading",
            plays=True,
        ),
        "agree": slide(
            sample(replace(EXAMPLES["matched"].recipe, count=2000)),
            N_(
                "Here GNB's assumptions hold. With 2,000 points, both routes end close to the dotted true boundary, "
                "the best there is. We know it because we generated the points."
            ),
            "checks",
            "logistic generative shading truth",
        ),
        "correlated": slide(
            correlated,
            N_(
                "Now x₁ and x₂ are correlated: within a class, they rise together. GNB assumes independence, so its "
                "ellipses can't tilt. Its true error, on new points, is 16%, against logistic regression's 5%."
            ),
            "checks",
            "logistic generative shading truth ellipses",
        ),
        "bias": slide(
            correlated,
            N_(
                "Each faint line is fitted to a fresh sample of points. GNB's lines agree with each other, and all "
                "miss the dotted true boundary. That is bias: raise Sample size on the left, and it stays."
            ),
            "checks",
            "logistic generative truth resample",
        ),
        "lda": slide(
            trained(correlated, generative="lda"),
            N_(
                "Linear discriminant analysis (LDA) is GNB without the assumption of independence. Its ellipses tilt,"
                " and its dashed line joins the solid one."
            ),
            "checks",
            "logistic generative shading truth ellipses",
        ),
        "unequal": slide(
            trained(Scene.of_example("unequal-spread"), generative="gnb-per-class"),
            N_(
                "With unequal spreads the dotted true boundary is a circle. GNB with per-class variances follows it, "
                "and no straight line can. Set Features to Quadratic: given squares, the solid line bends too."
            ),
            "checks",
            "logistic generative shading truth",
        ),
        "outliers": slide(
            Scene.of_example("outliers"),
            N_(
                "The far triangles stretch GNB's ellipses and swing its dashed line. For logistic regression their "
                "error y − h is nearly 0, so they barely pull. Right-click near them to add more."
            ),
            "sigmoid",
            "logistic generative shading ellipses",
        ),
        "variance": slide(
            Scene.of_example("few-points"),
            N_(
                "With twelve points, the faint lines from other samples scatter widely. This scatter is called a "
                "method's variance. GNB (purple) has less of it here, because its assumptions hold and steady it."
            ),
            "checks",
            "logistic generative truth resample",
        ),
        "curves": slide(
            slightly_correlated,
            N_(
                "These curves give the error on new points, with 20 slightly correlated features instead of 2. After "
                "30 training points GNB errs less, 27% against 30%. After 1,000 it errs more, 23% against 20%."
            ),
            "curves",
            "logistic generative",
            view_settings=twenty,
            filled="second",
        ),
        "moral": slide(
            slightly_correlated,
            N_(
                "Assumptions stand in for data: they help while points are few, and wrong ones hurt once there are "
                "enough. Set Correlation to 0 so that GNB's hold, and it keeps its lead from 10 points on."
            ),
            "curves",
            "logistic generative shading",
            view_settings=twenty,
        ),
    }
