"""Each caption is true across seeds, and the true errors are true."""

from dataclasses import replace

import numpy as np
import pytest

from lrviz.core import (
    EXAMPLES,
    Settings,
    check_assumptions,
    fit_gnb,
    fit_logistic,
    generate,
    line_gap,
    resample,
    scores,
)
from lrviz.core.model.likelihood import residuals


class Sample:
    def __init__(self, name, seed):
        self.recipe = replace(EXAMPLES[name].recipe, seed=seed)
        self.data, self.source = generate(self.recipe), self.recipe.source
        self.logistic, self.gnb = fit_logistic(self.data).logit, fit_gnb(self.data).logit

    def gap(self, first, second):
        return line_gap(first, second, fit_gnb(self.data).gaussians)

    def error(self, kind):
        if kind in ("linear", "quadratic"):
            return self.source.error(fit_logistic(self.data, features=kind).logit)
        return self.source.error(fit_gnb(self.data, kind).logit)

    def excess(self, kind):
        return self.error(kind) - self.source.bayes_error


every_seed = pytest.mark.parametrize("seed", range(8))


@every_seed
def test_matched(seed):
    sample = Sample("matched", seed)
    gap = sample.gap(sample.logistic, sample.gnb)
    assert gap.angle < 10
    assert gap.offset < 0.2


@every_seed
def test_correlated(seed):
    sample = Sample("correlated", seed)
    assert sample.gap(sample.gnb, sample.source.bayes).angle == pytest.approx(39, abs=8)
    assert max(sample.excess("linear"), sample.excess("lda")) < 0.005
    assert "correlation" in check_assumptions(sample.data).reason


def test_correlated_has_the_textbook_errors():
    recipe = EXAMPLES["correlated"].recipe
    assert recipe.source.bayes_error == pytest.approx(0.048, abs=5e-4)
    assert recipe.source.error(fit_gnb(generate(recipe, count=400_000)).logit) == pytest.approx(0.159, abs=2e-3)


@every_seed
def test_unequal_spread(seed):
    sample = Sample("unequal-spread", seed)
    *_, xx, xy, yy = sample.source.bayes.weights
    assert (xx, xy) == pytest.approx((yy, 0))
    assert sample.excess("gnb-per-class") < 0.005 < 0.04 < sample.excess("linear")
    assert check_assumptions(sample.data).equal_spread.broken


@every_seed
def test_imbalanced(seed):
    sample = Sample("imbalanced", seed)
    assert sample.data.class_counts == (550, 50)
    for logit in (sample.logistic, sample.gnb):
        result = scores(logit, sample.data)
        assert logit.probability([0, 0]) < 0.2
        assert result.accuracy > 0.92
        assert result.confusion[1][0] >= 15


@every_seed
def test_outliers(seed):
    sample = Sample("outliers", seed)
    far = sample.data.points[:, 0] > 8
    assert sample.data.labels[far].all()
    assert np.abs(residuals(sample.logistic, sample.data)[far]).max() < 1e-4
    assert (
        sample.gap(sample.gnb, sample.source.bayes).angle > 2 * sample.gap(sample.logistic, sample.source.bayes).angle
    )
    assert sample.error("gnb") > sample.error("linear") + 0.01
    assert check_assumptions(sample.data).gaussian.broken


@every_seed
def test_separable(seed):
    sample = Sample("separable", seed)
    assert fit_logistic(sample.data).status == "separable"
    assert np.abs(sample.gnb.weights).max() < 30


def test_few_points():
    recipe = EXAMPLES["few-points"].recipe
    errors = np.array([[recipe.source.error(fit) for fit in pair] for pair in resample(recipe, repeats=300)])
    assert errors[:, 1].mean() < errors[:, 0].mean() - 0.005
    assert errors.std(axis=0).min() > 0.02


@every_seed
@pytest.mark.parametrize(("name", "mender"), [("xor", "qda"), ("rings", "gnb-per-class")])
def test_xor_and_rings(name, mender, seed):
    sample = Sample(name, seed)
    assert min(sample.error("linear"), sample.error("gnb")) > 0.35
    assert max(sample.excess("quadratic"), sample.excess(mender)) < 0.04
    assert check_assumptions(sample.data).reason.startswith("No line")
    assert "No line" not in check_assumptions(sample.data, Settings(features="quadratic", generative=mender)).reason


@pytest.mark.parametrize("name", EXAMPLES)
def test_true_errors_agree_with_a_large_simulation(name):
    sample = Sample(name, 1)
    large = generate(sample.recipe, count=400_000, seed=99)
    for logit in (sample.logistic, fit_gnb(sample.data, "qda").logit, sample.source.bayes):
        simulated = np.mean(logit.predict(large.points) != large.labels)
        assert sample.source.error(logit) == pytest.approx(simulated, abs=0.002)
        assert sample.source.error(logit) >= sample.source.bayes_error - 1e-4
