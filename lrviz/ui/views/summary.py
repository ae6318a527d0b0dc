"""Both models' weights and scores, and how their boundaries differ."""

from lrviz.core.model.comparison import disagreement, line_gap
from lrviz.core.model.gaussians import GenerativeFit
from lrviz.core.model.logit import Logit
from lrviz.core.model.scores import accuracy
from lrviz.core.numerals import number, percent, subscript
from lrviz.core.training.optimizers import Step
from lrviz.i18n import _
from lrviz.ui.controls.figures import GAP, Figures, Row, name_of
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import NUMBERS, Change


class Summary(Figures):
    def __init__(self, feed: Feed) -> None:
        tip = _(
            "Weights are in the data's own units. “As steep” is the logistic sigmoid's slope over the other's. "
            "The true error is over all the points that the source could give. The lines are compared after dividing "
            "each feature by its standard deviation σ within the classes."
        )
        super().__init__(feed, _("Weights and scores"), tip)
        Follower(self, feed, NUMBERS, self._refresh)

    def _refresh(self, change: Change) -> None:
        state, step, generative = self.feed.state, self.feed.state.step, self.feed.state.generative
        if step is None:
            self.show_rows(_blank_rows())
            return
        models, problem = state.models(), step.problem
        logits = [model.logit for model in models]
        likelihoods, accuracies = [step.log_likelihood], [accuracy(step.logit, problem.train)]
        if generative:
            likelihoods.append(problem.generative_scores.log_likelihood)
            accuracies.append(problem.generative_scores.accuracy)
        rows = [
            Row("models", ["", *map(name_of, models)], header=True),
            *_weight_rows(logits),
            Row("log_likelihood", [_("log-likelihood"), *map(number, likelihoods)]),
            Row("accuracy", [_("accuracy"), *map(percent, accuracies)]),
        ]
        if (recipe := state.origin.true_recipe) and state.shows("truth"):
            errors = (percent(float(recipe.source.error(logit))) for logit in logits)
            best = _("The best possible error is {error}.").format(error=percent(recipe.source.bayes_error))
            rows += [Row("true_error", [_("true error"), *errors]), Row("best_error", [best])]
        if generative:
            rows.append(Row("difference", [_difference(step, generative)]))
        self.show_rows(rows)


def _blank_rows() -> list[Row]:
    names = {"theta0": "θ₀", "theta1": "θ₁", "theta2": "θ₂"}
    names |= {"log_likelihood": _("log-likelihood"), "accuracy": _("accuracy")}
    header = Row("models", ["", _("Logistic"), _("GNB")], header=True)
    return [header, *(Row(key, [name, "–", "–"]) for key, name in names.items()), GAP, GAP]


def _weight_rows(logits: list[Logit]) -> list[Row]:
    basis, rows = max((logit.basis for logit in logits), key=len), []
    for term, title in enumerate(basis.titles):
        name = f"θ{subscript(term)} ({title})" if term > basis.features else f"θ{subscript(term)}"
        weights = (number(logit.weights[term]) if term < len(logit.weights) else "" for logit in logits)
        rows.append(Row(f"theta{term}", [name, *weights]))
    return rows


def _difference(step: Step, generative: GenerativeFit) -> str:
    gap = line_gap(step.logit, generative.logit, generative.gaussians)
    if gap is None:
        share = disagreement(step.logit, generative.logit, step.problem.train)
        return _("They differ on {share} of the points.").format(share=percent(share))
    offset = f"{gap.offset:.2f}" if gap.offset < 100 else number(gap.offset, 3)
    return _("{angle:.1f}° apart, offset {offset} σ, {steepness}× as steep.").format(
        angle=gap.angle, offset=offset, steepness=number(gap.steepness, 3)
    )
