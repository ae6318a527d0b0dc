"""The checks stay quiet on skewed and heavy-tailed data, and still find what is there."""

import numpy as np
import pytest

from lrviz.core import (
    EXAMPLES,
    Dataset,
    Settings,
    check_assumptions,
    fit_gnb,
    generate,
)
from lrviz.core.studies import assumptions

SHAPES = {
    "gaussian": lambda random, size: random.normal(size=size),
    "lognormal": lambda random, size: random.lognormal(size=size),
    "exponential": lambda random, size: random.exponential(size=size),
    "t3": lambda random, size: random.standard_t(3, size),
}


def shifted_classes(shape, counts, repeats):
    random, labels = np.random.default_rng(0), np.repeat([0, 1], counts)
    return [Dataset(SHAPES[shape](random, (len(labels), 2)) + labels[:, None], labels) for _ in range(repeats)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("counts", [(10, 10), (100, 100), (20, 380), (1900, 100)])
def test_false_alarms_stay_near_one_in_a_hundred(shape, counts):
    samples = [(data, fit_gnb(data, "qda").gaussians) for data in shifted_classes(shape, counts, 300)]
    for check in (assumptions._independence, assumptions._equal_spread):
        assert sum(check(*sample).broken for sample in samples) <= 5


@pytest.mark.parametrize("counts", [(20, 20), (100, 100), (20, 380)])
def test_gaussian_classes_are_seldom_called_otherwise(counts):
    assert sum(assumptions._gaussian(data).broken for data in shifted_classes("gaussian", counts, 200)) <= 4


@pytest.mark.parametrize("shape", SHAPES)
def test_real_faults_are_found_in_any_shape(shape):
    for data in shifted_classes(shape, (1000, 1000), 5):
        wider = data.points * np.where(data.labels, 4, 1)[:, None]
        assert check_assumptions(Dataset(wider, data.labels)).equal_spread.broken
        assert check_assumptions(Dataset(data.points @ [[1, 1], [0, 1]], data.labels)).independence.broken


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        ("matched", [False, False, False]),
        ("imbalanced", [False, False, False]),
        ("correlated", [True, False, False]),
        ("unequal-spread", [False, True, False]),
        ("outliers", [False, True, True]),
        ("xor", [True, False, True]),
        ("rings", [False, True, True]),
    ],
)
def test_each_example_breaks_its_own_assumptions(name, broken):
    assert [finding.broken for finding in check_assumptions(generate(EXAMPLES[name].recipe))[:3]] == broken


@pytest.mark.parametrize("unit", [1e-40, 1, 1e40])
def test_a_feature_that_varies_in_one_class_only_has_unequal_spreads(unit):
    data = generate(count=80)
    points = np.column_stack([data.points[:, 0], data.points[:, 1] * data.labels]) * unit
    found = check_assumptions(Dataset(points, data.labels))
    assert (found.independence.broken, found.equal_spread.broken) == (False, True)


@pytest.mark.parametrize("count", [12, 60, 2000])
def test_the_check_raises_no_false_alarm(count):
    findings = [check_assumptions(generate(count=count, seed=seed))[:3] for seed in range(25)]
    assert sum(bool(finding.broken) for three in findings for finding in three) <= 1
    assert all(finding.broken is None for finding in findings[0]) == (count == 12)


def test_the_check_copes_with_a_constant_feature():
    data = generate(count=80)
    assert "single value" in check_assumptions(Dataset(data.points * [1, 0], data.labels)).gaussian.evidence


@pytest.mark.parametrize(("example", "generative", "prior"), [("matched", "gnb", 0.02), ("correlated", "lda", 0.15)])
def test_a_prior_set_by_hand_is_named_as_the_cause(example, generative, prior):
    reason = check_assumptions(generate(EXAMPLES[example].recipe), Settings(generative=generative, prior=prior)).reason
    assert reason.endswith("The prior is not class 1's share of the points. That is probably the cause.")
