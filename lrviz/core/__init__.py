"""The mathematics of lrviz. It knows no Qt and no files."""

from lrviz.core.basics import InputError
from lrviz.core.checking.check import Check, check_weights
from lrviz.core.data.dataset import Dataset
from lrviz.core.data.examples import EXAMPLES
from lrviz.core.data.sources import Recipe, generate
from lrviz.core.model.comparison import disagreement, line_gap
from lrviz.core.model.gaussians import Gaussians, GenerativeFit, fit_gnb
from lrviz.core.model.likelihood import log_likelihood, log_likelihood_gradient
from lrviz.core.model.logit import Logit, sigmoid, threshold_score
from lrviz.core.model.roc import Roc, roc_curve
from lrviz.core.model.scores import Scores, accuracy, scores
from lrviz.core.studies.assumptions import check_assumptions
from lrviz.core.studies.cross_validation import CrossValidation, cross_validate
from lrviz.core.studies.inference import Inference, NoInference, deviances, inference
from lrviz.core.studies.learning_curves import LearningCurves, learning_curves
from lrviz.core.studies.resampling import resample
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import LogisticFit, Status
from lrviz.core.training.problem import fit_logistic
from lrviz.core.training.run import Run, ascend
from lrviz.core.training.settings import Settings

__all__ = [
    "EXAMPLES",
    "Check",
    "CrossValidation",
    "Dataset",
    "Gaussians",
    "GenerativeFit",
    "Inference",
    "InputError",
    "LearningCurves",
    "LogisticFit",
    "Logit",
    "NoInference",
    "Recipe",
    "Roc",
    "Run",
    "Scores",
    "Settings",
    "Status",
    "Step",
    "accuracy",
    "ascend",
    "check_assumptions",
    "check_weights",
    "cross_validate",
    "deviances",
    "disagreement",
    "fit_gnb",
    "fit_logistic",
    "generate",
    "inference",
    "learning_curves",
    "line_gap",
    "log_likelihood",
    "log_likelihood_gradient",
    "resample",
    "roc_curve",
    "scores",
    "sigmoid",
    "threshold_score",
]
