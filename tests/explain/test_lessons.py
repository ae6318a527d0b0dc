"""Every claim in a caption is true of its scene, and what it mentions is on screen."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from lrviz import i18n
from lrviz.cli import main
from lrviz.core import (
    Run,
    check_assumptions,
    fit_gnb,
    generate,
    learning_curves,
    line_gap,
    resample,
    sigmoid,
)
from lrviz.core.model.likelihood import residuals
from lrviz.explain.lessons import LESSONS
from lrviz.explain.slides import REVEALED, caption_of, derivation, in_own_language
from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.controls.kept import KEPT_CONTROLS
from lrviz.ui.layers import LAYERS
from lrviz.ui.views.registry import VIEWS
from lrviz.workspace.snapshot import Snapshot
from tests.pseudo import pseudo_language, unmarked

SLIDES = {f"{name}.{key}": slide for name, lesson in LESSONS.items() for key, slide in lesson.slides().items()}
LAYER_OF = {
    "ellipses": "ellipses",
    "dashed": "generative",
    "solid": "logistic",
    "dotted": "truth",
    "handles": "handles",
    "faint line": "resample",
    "probability lines": "levels",
    "drawn large": "pull",
    "red line": "least_squares",
}
VIEW_OF = {
    " bell": "bells",
    "the hills": "surface",
    "the map": "landscape",
    " arrow": "landscape",
    "curves": "curves",
    "weights settle": "weights",
    "weights keep growing": "weights",
}
CONTROL_OF = {
    r"Try another $\pi$": "prior",
    "settle with": "learning_rate",
    "another strength": "l2",
    "raise the sample size": "count",
    "Choose quadratic": "features",
    "Set the correlation": "correlation",
}
EXAM_WORDS = {
    "bayes": {"posterior": "后验", "conditionally independent": "条件独立", "Bernoulli": "伯努利"},
    "ascent": {
        "Bernoulli": "伯努利",
        "maximum likelihood": "极大似然",
        "partial derivative": "偏导",
        "gradient descent": "梯度下降",
        "cross-entropy": "交叉熵",
    },
}


class Slide:
    def __init__(self, name):
        self.scene, self.plays = SLIDES[name].scene, SLIDES[name].plays
        self.state = Snapshot.of(SLIDES[name])
        self.run, self.data, self.recipe = self.state.run, self.scene.data, self.scene.origin.recipe
        self.generative = self.run.problem.generative
        self.gnb, self.logistic, self.truth = self.generative.logit, self.run.solve().logit, self.recipe.source.bayes
        self.lines = next(iter(self.scene.display.view_settings.values()), None)

    def gap(self, first, second):
        return line_gap(first, second, self.generative.gaussians)

    def error(self, logit):
        return float(self.recipe.source.error(logit))

    def heights(self):
        self.run.finish()
        return self.run.track().heights

    def broken(self):
        return [finding.broken for finding in check_assumptions(self.data)[:3]]

    def samples(self):
        return zip(*resample(self.recipe, self.scene.settings), strict=True)

    def mean_errors(self, **changes):
        curves = learning_curves(replace(self.recipe, **changes), dimensions=20)
        return dict(
            zip(curves.sizes, zip(curves.generative.mean(0), curves.logistic.mean(0), strict=True), strict=True)
        )


def boundary(s):
    classes = s.generative.gaussians
    middle = classes.means.mean(0)
    heights = [multivariate_normal(*each).pdf(middle) for each in zip(classes.means, classes.covariances, strict=True)]
    yield np.isclose(*heights) and np.isclose(s.gnb.probability(middle), 0.5)
    yield list(s.gnb.predict(classes.means)) == [0, 1]


def hill(s):
    yield np.allclose(s.state.logistic.weights, s.logistic.weights, atol=1e-4) and s.run.optimum.status == "converged"


def prior(s):
    usual = fit_gnb(s.data).logit
    yield s.generative.gaussians.prior == 0.15
    yield np.allclose(s.gnb.coef, usual.coef)
    yield s.gnb.probability(s.generative.gaussians.means[1]) < usual.probability(s.generative.gaussians.means[1])


def closed_ring(s):
    *_, xx, xy, yy = s.gnb.weights
    narrow = s.generative.gaussians.means[0]
    yield xx * yy > xy**2 / 4
    yield s.gnb.probability(narrow) < 0.5 < min(s.gnb.probability(narrow + 3), s.gnb.probability(narrow - 3))


def leaves_the_range(s):
    scores = s.logistic.score(s.data.points)
    line = np.polyval(np.polyfit(scores, s.data.labels, 1), scores)
    yield line.min() < -0.2 and line.max() > 1.2
    yield np.allclose(s.logistic.probability(s.data.points), sigmoid(scores))


def climb(s):
    yield np.diff(s.heights()).min() > -1e-10 and s.run.ending == "converged"
    yield (np.diff(np.linalg.norm(np.diff(s.run.track(60).logits.weights, axis=0), axis=1)) < 0).all()


def slow(s):
    s.run.finish()
    yield s.scene.settings.learning_rate == 0.0001 and np.diff(s.heights()).min() > -1e-10
    yield round(s.run.head.index / s.scene.display.pinned[0].track.steps[-1]) == 10


def fast(s):
    misses = np.array([s.run.seek(index).logit.coef - s.logistic.coef for index in range(5)])
    yield ((misses[1:] * misses[:-1]).sum(1) < 0).all() and (np.diff(np.linalg.norm(misses, axis=1)) > 0).all()
    yield s.scene.settings.learning_rate == 0.15 and s.scene.settings.steps == 4
    for rate, ending in ((0.15, "diverged"), (0.05, "converged")):
        longer = Run(s.data, s.scene.settings, learning_rate=rate, steps=100_000)
        longer.finish()
        yield longer.ending == ending


def separable(s):
    lengths = [np.linalg.norm(s.run.seek(index).logit.coef) for index in (10, 100, 1000, 10_000)]
    yield s.run.ending == "separable" and (np.diff(lengths) > 0.3).all()


def bias(s):
    _, generative = s.samples()
    yield min(s.gap(line, s.truth).angle for line in generative) > 25
    yield max(s.gap(line, s.gnb).angle for line in generative) < 15
    yield s.gap(fit_gnb(generate(s.recipe, count=200_000)).logit, s.truth).angle > 35


def unequal(s):
    *_, xx, xy, yy = s.truth.weights
    yield np.allclose([xx, xy], [yy, 0])
    yield s.error(s.gnb) - s.recipe.source.bayes_error < 0.005 < 0.05 < s.error(s.logistic) - s.error(s.gnb)
    yield s.error(Run(s.data, s.scene.settings, features="quadratic").finish().logit) < s.error(s.gnb) + 0.01


def outliers(s):
    far = s.data.points[:, 0] > 8
    yield s.data.labels[far].all() and np.abs(residuals(s.logistic, s.data)[far]).max() < 1e-4
    yield s.generative.gaussians.deviations[0, 0] > 2 * s.generative.gaussians.deviations[0, 1]
    yield s.gap(s.gnb, s.logistic).angle > 30


def variance(s):
    logistic, generative = (np.std([s.gap(line, s.truth).angle for line in lines]) for lines in s.samples())
    yield len(s.data) == 20 and logistic > 1.3 * generative
    yield s.recipe.correlation == 0 and s.recipe.spreads[0] == s.recipe.spreads[1]


def wide(s):
    def off_the_diagonal(run):
        logistic, gnb = (logit.score(run.data.points) for logit in (run.finish().logit, run.problem.generative.logit))
        return np.std(gnb - logistic) / np.std(logistic)

    yield len(s.data.columns) == 20 and s.recipe.correlation == 0 and off_the_diagonal(s.run) < 0.25
    yield off_the_diagonal(Run(generate(s.recipe, correlation=0.5), s.scene.settings)) > 1


def curves(s):
    yield s.scene.display.view_settings == {"curves.dimensions": 20} and s.recipe.correlation == 0
    yield np.allclose(s.mean_errors()[30], (0.23, 0.26), atol=0.005)


def moral(s):
    errors = s.mean_errors()
    yield s.scene.display.view_settings == {"curves.dimensions": 20} and s.recipe.correlation > 0
    yield np.allclose([errors[100][0], *errors[1000]], (0.30, 0.30, 0.19), atol=0.005)
    yield all(gnb <= logistic for size, (gnb, logistic) in s.mean_errors(correlation=0).items() if size >= 10)


def mistake(s, finding):
    """The learner's ℓ and the right rule's, once the check has named that mistake."""
    assert s.state.check.findings == (finding,)
    assert (np.diff(s.heights()) > 0).all()
    return s.state.check.track.heights, s.heights()


def downhill(s):
    yield (np.diff(mistake(s, "wrong-sign")[0]) < 0).all()


def rises_and_falls(s, finding):
    theirs, right = mistake(s, finding)
    top = theirs.argmax()
    yield top > 0 and (np.diff(theirs[top:]) < 0).all()
    yield theirs[-1] < min(theirs[top], right[-1]) - 30  # far enough to see


def stale(s):
    yield from rises_and_falls(s, "stale-weights")
    yield np.allclose(np.diff(s.state.check.printed.rows, 2, axis=0), 0, atol=1e-6)


def labels(s):
    yield from rises_and_falls(s, "labels")
    yield s.state.check.logit_at(60).predict(s.data.points).mean() < s.logistic.predict(s.data.points).mean() - 0.05


def crawls(s):
    theirs, right = mistake(s, "extra-slope")
    yield (np.diff(theirs) > 0).all() and theirs[-1] < right[10] + 30 and (theirs[1:] < right[1:]).all()


CLAIMS = {
    "bayes.question": lambda s: [s.data.has_both_classes],
    "bayes.hills": lambda s: [s.scene.display.view_settings == {"surface.mode": "hills"}, not any(s.broken())],
    "bayes.bells": lambda s: [s.generative.gaussians.prior == 0.5],
    "bayes.share": lambda s: [abs(s.gnb.probability(s.scene.display.probe) - 2 / 3) < 0.02],
    "bayes.boundary": boundary,
    "bayes.prior": prior,
    "bayes.assumptions": lambda s: [s.lines == 1, s.generative.kind == "gnb"],
    "bayes.rule": lambda s: [s.lines == 2],
    "bayes.squares": lambda s: [s.lines == 5, np.array_equal(*s.generative.gaussians.covariances)],
    "bayes.weights": lambda s: [s.lines == 8, len(s.gnb.weights) == 3],
    "bayes.surface": lambda s: [not s.state.shows("logistic"), not s.scene.display.view_settings],
    "bayes.unequal": closed_ring,
    "ascent.sigmoid": leaves_the_range,
    "ascent.model": lambda s: [s.lines == 1],
    "ascent.guess": lambda s: [(s.state.logistic.predict(s.data.points) == s.data.labels).mean() < 0.5],
    "ascent.likelihood": lambda s: [s.lines == 2, s.state.step.log_likelihood < -100],
    "ascent.by-hand": lambda s: [s.state.step.log_likelihood < -60 < s.run.optimum.log_likelihood - 2],
    "ascent.hill": hill,
    "ascent.arrow": lambda s: [s.state.step.index == 0, s.state.step.gradient[1:].any()],
    "ascent.gradient": lambda s: [s.lines == 5],
    "ascent.pull": lambda s: [
        np.ptp(np.abs(residuals(s.state.logistic, s.data))) > 0.9,
        not s.run.is_last(s.state.step),
    ],
    "ascent.update": lambda s: [s.lines == 7, len(derivation("derivation-ascent", s.state)[-1].board.formulas) == 1],
    "ascent.climb": climb,
    "ascent.slow": slow,
    "ascent.fast": fast,
    "ascent.separable": separable,
    "ascent.penalty": lambda s: [s.scene.settings.l2 > 0, s.run.status(s.run.finish()) == "converged"],
    "compare.routes": lambda s: [s.plays, s.gnb.basis == s.logistic.basis, s.gap(s.state.logistic, s.gnb).angle > 90],
    "compare.agree": lambda s: [
        len(s.data) == 2000 and not any(s.broken()),
        max(s.gap(line, s.truth).angle for line in (s.gnb, s.logistic)) < 4,
    ],
    "compare.correlated": lambda s: [
        s.broken() == [True, False, False] and not s.generative.gaussians.covariances[:, 0, 1].any(),
        (round(s.error(s.gnb), 2), round(s.error(s.logistic), 2)) == (0.16, 0.05),
    ],
    "compare.bias": bias,
    "compare.lda": lambda s: [s.generative.gaussians.covariances[0, 0, 1] > 0.5, s.gap(s.gnb, s.logistic).angle < 3],
    "compare.unequal": unequal,
    "compare.outliers": outliers,
    "compare.variance": variance,
    "compare.wide": wide,
    "compare.curves": curves,
    "compare.moral": moral,
    "mistakes.sign": downhill,
    "mistakes.stale": stale,
    "mistakes.labels": labels,
    "mistakes.slope": crawls,
    "mistakes.check": lambda s: [s.state.check.verdict == "mistaken", "learner" in s.scene.display.views],
}


ANSWERS = {  # worked out by hand
    "bayes.ask-prior": [2 / 3],
    "bayes.ask-posterior": [sigmoid(np.log(2) - 1)],
    "bayes.ask-weights": [np.log(2) - 2, 1],
    "ascent.ask-sigmoid": [sigmoid(1)],
    "ascent.ask-gradient": [0, 0, 1],
    "ascent.ask-step": np.array([0, -1, 1])
    + 0.1 * sigmoid(np.array([-1, -3, 1, 1])) * [1, -1, -1, 1] @ [[1, 1, 2], [1, 3, 0], [1, 0, 1], [1, 2, 1]],
    "compare.ask-routes": [-4, 2],
    "compare.ask-outlier": [np.log(1.5) - 12 / 5.6, 4 / 5.6],
    "compare.ask-pull": [sigmoid(14)],
    "mistakes.ask-sign": [0.25, 1],
    "mistakes.ask-fresh": [0.5, 1 + 2 * sigmoid(-1)],
    "mistakes.ask-step": np.array([1, -1]) + 0.5 * np.array([-0.5, sigmoid(1), sigmoid(2)]) @ [[1, 1], [1, 2], [1, 3]],
}


@pytest.mark.parametrize(
    "name", [name for name, slide in SLIDES.items() if slide.question and slide.question.asks != "goal"]
)
def test_a_question_has_the_answer_that_a_pencil_gives(name):
    np.testing.assert_allclose(Snapshot.of(SLIDES[name]).exercise.answers()[""], ANSWERS[name], atol=1e-9)


@pytest.mark.parametrize("name", [name for name in SLIDES if name not in ANSWERS])
def test_the_caption_is_true(name):
    claims = list(map(bool, CLAIMS[name](Slide(name))))
    assert claims == [True] * max(len(claims), 1)


@pytest.mark.parametrize("name", SLIDES)
def test_what_the_caption_mentions_is_on_screen(name):
    caption, display = SLIDES[name].caption, SLIDES[name].scene.display
    assert set(display.views) <= set(VIEWS) and display.layers <= {*LAYERS, "side_by_side"}
    assert display.control in ("", *KEPT_CONTROLS) and display.figures is not None
    for words, layer in LAYER_OF.items():
        assert words not in caption or layer in display.layers, words
    for words, view in VIEW_OF.items():
        assert words not in caption or view in display.views, words
    for words, control in CONTROL_OF.items():
        assert words not in caption or display.control == control, words
    assert not re.search("on the (left|right)|PageDown|Press |menu", caption)
    assert ("the marked" not in caption) or display.region.holds(display.probe)
    assert ("kept in colour" in caption) == bool(display.pinned)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_an_ordinary_workspace_that_speaks_the_readers_language(name, tmp_path):
    with pseudo_language():
        assert main(["lesson", name, "--out", str(tmp_path / "lesson.lrviz")]) == 0
        slides = read_workspace(tmp_path / "lesson.lrviz").slides
        assert not any(unmarked(caption_of(slide)) for slide in slides)
    assert [caption_of(slide) for slide in slides] == [each.caption for each in LESSONS[name].slides().values()]
    assert (5 if name == "mistakes" else 8) <= sum(slide.question is None for slide in slides) <= 15


@pytest.mark.parametrize("name", SLIDES)
def test_a_slide_has_a_title_and_the_textbooks_rule_and_shows_a_finished_climb_as_finished(name):
    scene = SLIDES[name].scene
    assert bool(SLIDES[name].title) == (scene.display.second not in REVEALED)
    assert scene.settings.raw and scene.settings.sum and scene.settings.learning_rate
    if scene.step == scene.settings.steps and "logistic" in scene.display.layers:
        s = Slide(name)
        assert s.gap(s.state.logistic, s.logistic).angle < 1 or s.run.optimum.status == "separable"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("name", EXAM_WORDS)
def test_the_audience_hears_the_words_of_the_exam(name, language):
    slides = LESSONS[name].slides()
    with i18n.speaking(language):
        said = [in_own_language(slide.caption) for slide in slides.values()]
        said += [
            line.board.reason for line in derivation(f"derivation-{name}", Snapshot.of(next(iter(slides.values()))))
        ]
    words = EXAM_WORDS[name].values() if language == "zh" else EXAM_WORDS[name]
    assert [word for word in words if word not in " ".join(said)] == []
