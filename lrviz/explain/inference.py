"""Why there is no coefficient table."""

from lrviz.core.studies.inference import NoInference
from lrviz.i18n import N_, _

_REASONS = {
    NoInference.PENALTY: N_(
        "There are no standard errors, because the L2 penalty pulls the weights towards 0. Set λ to 0 to see them."
    ),
    NoInference.SEPARATION: N_(
        "There are no standard errors, because the classes can be separated, so no finite weights are the best."
    ),
    NoInference.COLLINEARITY: N_(
        "There are no standard errors, because some terms are constant or collinear, so many weights fit equally well."
    ),
    NoInference.NO_CONVERGENCE: N_("There are no standard errors, because the search for the optimum didn't converge."),
}


def why_no_inference(reason: NoInference) -> str:
    return _(_REASONS[reason])
