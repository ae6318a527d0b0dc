"""Every view, by its id. A line here gives it its tab, its shortcut and its export."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lrviz.i18n import N_
from lrviz.ui.views.bells.view import BellsView
from lrviz.ui.views.by_width import Builder, ByWidth, NeedsTwoFeatures
from lrviz.ui.views.canvas.pair import CanvasView
from lrviz.ui.views.checks import ChecksView
from lrviz.ui.views.coefficients import CoefficientsView
from lrviz.ui.views.curves import CurvesView
from lrviz.ui.views.derivation import DerivationView
from lrviz.ui.views.landscape import LandscapeView
from lrviz.ui.views.learner import LearnerView
from lrviz.ui.views.likelihood import LikelihoodView
from lrviz.ui.views.points import PointsView
from lrviz.ui.views.question import QuestionView
from lrviz.ui.views.roc import RocView
from lrviz.ui.views.sigmoid import SigmoidView
from lrviz.ui.views.steps import StepsView
from lrviz.ui.views.surface import SurfaceView
from lrviz.ui.views.weight_pairs import WeightPairs
from lrviz.ui.views.weights import WeightsView
from lrviz.workspace.scene import Display


class ViewKind(NamedTuple):
    build: Builder
    title: str
    tip: str
    topic: str = ""  # none, if it is always in sight
    is_a_form: bool = False  # it has fields, buttons or a scroll bar, so an audience sees its exported picture


def _unless_wide(build: Builder, otherwise: Builder | str) -> Builder:
    """With more than two features it gives way to another view, or to a sentence that says why."""
    return partial(ByWidth, build, partial(NeedsTwoFeatures, otherwise) if isinstance(otherwise, str) else otherwise)


TOPICS = {"why": N_("Why a sigmoid"), "climb": N_("The climb"), "compare": N_("Compare"), "numbers": N_("Numbers")}
VIEWS = {
    "canvas": ViewKind(CanvasView, N_("Canvas"), N_("The points and both boundaries.")),
    "likelihood": ViewKind(LikelihoodView, N_("Log-likelihood by step"), N_("How the climb rises.")),
    "question": ViewKind(QuestionView, N_("Question"), N_("The slide's question.")),
    "bells": ViewKind(BellsView, N_("Bells"), N_("Two bells, and the S that their shares make."), "why"),
    "surface": ViewKind(
        _unless_wide(SurfaceView, N_("A surface stands on a plane, which has room for only two features.")),
        N_("Surface"),
        N_("The sigmoid over the plane, or the two hills."),
        "why",
    ),
    "derivation-bayes": ViewKind(
        partial(DerivationView, "derivation-bayes"),
        N_("From Bayes' rule"),
        N_("How the generative model gets its weights."),
        "why",
    ),
    "landscape": ViewKind(
        _unless_wide(
            LandscapeView,
            N_("The landscape is a map of two slopes, and this model has one for each of its many features."),
        ),
        N_("Landscape"),
        N_("The hill that the ascent climbs."),
        "climb",
    ),
    "sigmoid": ViewKind(SigmoidView, N_("Sigmoid"), N_("Every point on the S-curve."), "climb"),
    "weights": ViewKind(
        _unless_wide(WeightsView, WeightPairs), N_("Weights"), N_("Each weight and the length of θ, by step."), "climb"
    ),
    "derivation-ascent": ViewKind(
        partial(DerivationView, "derivation-ascent"),
        N_("The gradient"),
        N_("The ascent derived, with this step's numbers."),
        "climb",
    ),
    "roc": ViewKind(
        RocView,
        N_("ROC and scores"),
        N_("The threshold, the ROC curves and the confusion matrices."),
        "compare",
        is_a_form=True,
    ),
    "checks": ViewKind(
        ChecksView, N_("Checks"), N_("Which of GNB's assumptions the data breaks."), "compare", is_a_form=True
    ),
    "curves": ViewKind(
        CurvesView, N_("Learning curves"), N_("Test error against training size."), "compare", is_a_form=True
    ),
    "points": ViewKind(
        PointsView,
        N_("Points"),
        N_("Type points, see their shares of the gradient, pin a probe."),
        "numbers",
        is_a_form=True,
    ),
    "steps": ViewKind(StepsView, N_("Steps"), N_("The run as a table."), "numbers", is_a_form=True),
    "learner": ViewKind(
        LearnerView,
        N_("Your weights"),
        N_("Check the weights or the steps of your own program."),
        "numbers",
        is_a_form=True,
    ),
    "coefficients": ViewKind(
        CoefficientsView,
        N_("Coefficients"),
        N_("Standard errors, p-values, and each class's μ, σ and Σ."),
        "numbers",
        is_a_form=True,
    ),
}
PAGES = [view for view, kind in VIEWS.items() if kind.topic]


def views_of(topic: str) -> list[str]:
    return [view for view in PAGES if VIEWS[view].topic == topic]


def second_view(display: Display) -> str:
    """A file may name a view that this version doesn't have."""
    return display.second if display.second in VIEWS else PAGES[0]


def shown_views(display: Display) -> tuple[str, ...]:
    """`display.views`, with a stand-in for any that this version doesn't have."""
    first = display.first if display.first in VIEWS else "canvas"
    return replace(display, first=first, second=second_view(display)).views
