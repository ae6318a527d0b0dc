"""Both models' weights and scores, and how their boundaries differ."""

from lrviz.core.model.comparison import disagreement, line_gap
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.scores import accuracy
from lrviz.core.numerals import number, percent, subscript
from lrviz.core.training.optimizers import Step
from lrviz.explain.derivations import TERMS
from lrviz.ui.controls.figures import Figures, Header
from lrviz.ui.feed import Follower
from lrviz.ui.shell.editor import Workspace
from lrviz.workspace.changes import NUMBERS, Change

_TIP = (
    "<p>Weights are in the data's own units. “As steep” is the logistic sigmoid's slope over the other's. "
    "The true error is over all the points that the source could give. The lines are compared after dividing "
    "each feature by its standard deviation σ within the classes.</p>"
)


class Summary(Figures):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Weights and scores", _TIP)
        Follower(self, workspace, NUMBERS, self._refresh)

    def _refresh(self, change: Change) -> None:
        workspace, step, generative = self._workspace, self._workspace.step, self._workspace.generative
        if step is None:
            names = ("θ₀", "θ₁", "θ₂", "log-likelihood", "accuracy")
            self.show_rows([Header(["", "Logistic", "GNB"]), *([name, "–", "–"] for name in names), [""], [""]])
            return
        problem = step.problem
        models = {"Logistic": (step.logit, step.log_likelihood, accuracy(step.logit, problem.train))}
        if generative:
            scores = problem.generative_scores
            models[generative.variant.name] = generative.logit, scores.log_likelihood, scores.accuracy
        logits, likelihoods, accuracies = zip(*models.values(), strict=True)
        rows: list[list[str]] = [Header(["", *models])]
        for term in range(max(len(logit.weights) for logit in logits)):
            weights = (number(logit.weights[term]) if term < len(logit.weights) else "" for logit in logits)
            rows.append([f"θ{subscript(term)}" + f" ({TERMS[term]})" * (term > 2), *weights])
        rows += [["log-likelihood", *map(number, likelihoods)], ["accuracy", *map(percent, accuracies)]]
        if (recipe := workspace.origin.true_recipe) and workspace.shows("truth"):
            rows.append(["true error", *(percent(float(recipe.source.error(logit))) for logit in logits)])
            rows.append([f"The best possible error is {percent(recipe.source.bayes_error)}."])
        self.show_rows(rows + ([[_difference(step, generative)]] if generative else []))


def _difference(step: Step, generative: GenerativeFit) -> str:
    gap = line_gap(step.logit, generative.logit, generative.gaussians)
    if gap is None:
        return (
            f"They differ on {percent(disagreement(step.logit, generative.logit, step.problem.train))} of the points."
        )
    offset = f"{gap.offset:.2f}" if gap.offset < 100 else number(gap.offset, 3)
    return f"{gap.angle:.1f}° apart, offset {offset} σ, {number(gap.steepness, 3)}× as steep."
