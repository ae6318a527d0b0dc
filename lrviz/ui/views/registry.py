"""Every view, by its id. A line here gives it its tab, its shortcut and its export."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from lrviz.i18n import N_
from lrviz.ui.feed import Feed
from lrviz.ui.views.canvas.pair import CanvasView
from lrviz.ui.views.checks import ChecksView
from lrviz.ui.views.curves import CurvesView
from lrviz.ui.views.derivation import DerivationView
from lrviz.ui.views.landscape import LandscapeView
from lrviz.ui.views.likelihood import LikelihoodView
from lrviz.ui.views.points import PointsView
from lrviz.ui.views.scores import ScoresView
from lrviz.ui.views.sigmoid import SigmoidView
from lrviz.ui.views.steps import StepsView


class ViewKind(NamedTuple):
    build: Callable[[Feed], QWidget]
    title: str
    tip: str
    roomy: bool = True  # it needs the whole panel


VIEWS = {
    "canvas": ViewKind(CanvasView, N_("Canvas"), N_("The points and both boundaries.")),
    "likelihood": ViewKind(LikelihoodView, N_("Log-likelihood by step"), N_("How the climb rises.")),
    "landscape": ViewKind(LandscapeView, N_("Landscape"), N_("The hill that the ascent climbs."), roomy=False),
    "sigmoid": ViewKind(SigmoidView, N_("Sigmoid"), N_("Every point on the S-curve."), roomy=False),
    "derivation": ViewKind(DerivationView, N_("Maths"), N_("Both derivations, with the current numbers.")),
    "roc": ViewKind(ScoresView, N_("Scores"), N_("Log-loss, accuracy and the confusion matrix.")),
    "points": ViewKind(PointsView, N_("Points"), N_("Type points, see their shares of the gradient, pin a probe.")),
    "steps": ViewKind(StepsView, N_("Steps"), N_("The run as a table.")),
    "checks": ViewKind(ChecksView, N_("Checks"), N_("Which of GNB's assumptions the data breaks.")),
    "curves": ViewKind(CurvesView, N_("Curves"), N_("Learning curves: test error against training size.")),
}
ALWAYS_IN_SIGHT = ("canvas", "likelihood")
PAGES = [view for view in VIEWS if view not in ALWAYS_IN_SIGHT]
