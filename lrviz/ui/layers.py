"""What can be shown or hidden."""

from typing import NamedTuple

from lrviz.i18n import N_


class Layer(NamedTuple):
    title: str
    tip: str
    key: str = ""


LAYERS = {
    "points": Layer(N_("Data points"), N_("The data.")),
    "shading": Layer(N_("Shading"), N_("The probability of class 1, as a colour.")),
    "levels": Layer(N_("Probability lines"), N_("Where the probability is 0.05, 0.25, 0.75 and 0.95.")),
    "logistic": Layer(N_("Logistic boundary"), N_("The boundary that the ascent moves."), "L"),
    "generative": Layer(N_("GNB"), N_("The closed-form model, in every view."), "G"),
    "ellipses": Layer(N_("Class ellipses"), N_("One and two standard deviations of GNB's Gaussians.")),
    "truth": Layer(N_("True boundary"), N_("What Bayes' rule gives for the source of generated data."), "Shift+B"),
    "cut": Layer(N_("Cut"), N_("The line from A to B that the bells stand on, while they show.")),
    "labels": Layer(N_("Labels"), N_("The names of the lines and the classes, where they are drawn.")),
    "legend": Layer(N_("Legend"), N_("The key above the canvas.")),
    "handles": Layer(N_("Move the line"), N_("Shift, turn and steepen the logistic boundary by hand."), "V"),
    "trail": Layer(N_("Trail of earlier boundaries"), N_("Where the boundary has been."), "T"),
    "misclassified": Layer(N_("Ring misclassified points"), N_("The points on the wrong side."), "M"),
    "pull": Layer(N_("Size points by their pull"), N_("Larger points have a larger |y − h|, so they pull harder.")),
    "histograms": Layer(N_("Histograms in the margins"), N_("Each feature by class, with GNB's bell curves."), "H"),
    "resample": Layer(N_("Boundaries from other samples"), N_("Both models on 30 fresh or bootstrap samples."), "O"),
    "least_squares": Layer(N_("Least-squares line (Sigmoid view)"), N_("What linear regression makes of the labels.")),
    "all_digits": Layer(N_("More digits"), N_("Figures and tables show six digits instead of four.")),
}
