"""The mathematics of lrviz. It knows no Qt and no files."""

from lrviz.core.assumptions import check_assumptions
from lrviz.core.basics import InputError
from lrviz.core.comparison import disagreement, line_gap
from lrviz.core.dataset import Dataset
from lrviz.core.examples import EXAMPLES
from lrviz.core.gaussians import Gaussians, GenerativeFit, fit_gnb
from lrviz.core.learning_curves import LearningCurves, learning_curves
from lrviz.core.logit import Logit, sigmoid
from lrviz.core.optimizers import Step
from lrviz.core.optimum import LogisticFit, Status
from lrviz.core.problem import fit_logistic, log_likelihood_gradient
from lrviz.core.resampling import resample
from lrviz.core.run import Run, ascend
from lrviz.core.scores import Scores, accuracy, log_likelihood, scores
from lrviz.core.settings import Settings
from lrviz.core.sources import Recipe, generate

__all__ = [
    "EXAMPLES",
    "Dataset",
    "Gaussians",
    "GenerativeFit",
    "InputError",
    "LearningCurves",
    "LogisticFit",
    "Logit",
    "Recipe",
    "Run",
    "Scores",
    "Settings",
    "Status",
    "Step",
    "accuracy",
    "ascend",
    "check_assumptions",
    "disagreement",
    "fit_gnb",
    "fit_logistic",
    "generate",
    "learning_curves",
    "line_gap",
    "log_likelihood",
    "log_likelihood_gradient",
    "resample",
    "scores",
    "sigmoid",
]
