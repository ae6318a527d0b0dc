"""The core, its sentences and its exports with more than two features."""

import numpy as np
import pytest
import statsmodels.api as sm

from lrviz.cli.report import report
from lrviz.core import (
    Dataset,
    InputError,
    Recipe,
    Run,
    Settings,
    accuracy,
    check_assumptions,
    fit_gnb,
    fit_logistic,
    generate,
)
from lrviz.core.model.likelihood import log_likelihood_of_scores
from lrviz.explain.captions import data_notices
from lrviz.explain.derivations import Numbers, Worked, ascent_derivation, generative_derivation, page_of
from lrviz.files.export.equations import python_source
from lrviz.files.export.weights import read_start, weights_document, write_weights


def test_a_large_wide_fit_and_its_deviances_are_statsmodels():
    data = generate(count=32_000, dimensions=20, correlation=0.5, balance=0.3)
    theirs = sm.Logit(data.labels, sm.add_constant(data.points)).fit(disp=0, tol=1e-12)
    run = Run(data)
    ours = weights_document(run, run.first)["logistic"]["inference"]
    assert ours["estimates"] == pytest.approx(theirs.params, rel=1e-6)
    null = 2 * 32_000 * -(0.3 * np.log(0.3) + 0.7 * np.log(0.7))
    assert [ours["deviance"], ours["null_deviance"], ours["aic"]] == pytest.approx([-2 * theirs.llf, null, theirs.aic])


@pytest.mark.parametrize("score", [-400, -30, 0, 40, 60])
def test_sharing_logarithms_loses_no_digits(score):
    z = score + np.linspace(-3, 3, 3200)
    ell = log_likelihood_of_scores(z, np.zeros(3200, dtype=np.int8))
    assert ell == pytest.approx(-np.logaddexp(0, z).sum(), rel=1e-13, abs=0)


@pytest.mark.parametrize(
    ("features", "options"), [(1000, {}), (900, {"features": 8}), (44, {"features": 2}), (44, {"generative": "qda"})]
)
def test_too_many_terms_are_refused(features, options):
    with pytest.raises(InputError, match="limit of 1,000"):
        fit_logistic(Dataset(np.eye(2, features), [0, 1]), **options)


def test_the_true_error_of_a_curved_boundary_is_that_of_a_large_sample():
    recipe = Recipe(count=60, dimensions=6, correlation=0.3)
    curved = fit_gnb(generate(recipe), "qda").logit
    sampled = 1 - accuracy(curved, generate(recipe, count=100_000, seed=1))
    assert recipe.source.error(curved) == pytest.approx(sampled, abs=0.007)


def test_the_wrong_line_is_wrong_whichever_features_tell():
    data = generate(count=2000, dimensions=20)
    data = Dataset(data.points[:, ::-1], data.labels)
    assert accuracy(Run(data, start="wrong").first.logit, data) < 0.42


def test_the_checks_find_the_one_pair_and_the_one_spread_among_fifty():
    data = generate(count=600, dimensions=50)
    assert [finding.broken for finding in check_assumptions(data)[:3]] == [False] * 3
    points = data.points.copy()
    points[:, 40] += points[:, 30]
    points[:, 45] *= 1 + data.labels
    found = check_assumptions(Dataset(points, data.labels))
    assert found.independence.broken
    assert "x₃₁ and x₄₁" in found.independence.evidence
    assert found.equal_spread.broken
    assert found.equal_spread.evidence.startswith("In x₄₆")


def test_independent_columns_of_rare_categories_raise_no_alarm():
    points = np.random.default_rng(0).random((50, 50)) < 0.1
    assert check_assumptions(Dataset(points, np.arange(50) % 2), Settings(l2=1)).independence.broken is False


@pytest.mark.parametrize(("mix", "named"), [([0, 2, 0, 0], "“b” and “e” are"), ([1, 0, 0, -3], ": “a”, “d”, “e”.")])
def test_only_the_collinear_columns_are_named(mix, named):
    data = generate(dimensions=4)
    points = np.c_[data.points, data.points @ mix + 5, np.ones(len(data))]
    constant, collinear = data_notices(Run(Dataset(points, data.labels, "abcdef")).problem)
    assert "“f” is constant" in constant
    assert named in collinear


@pytest.mark.parametrize("kind", ["gnb", "qda"])
def test_the_derivations_stay_short(kind):
    run = Run(generate(dimensions=30), generative=kind)
    blocks = page_of([*generative_derivation(run.problem), *ascent_derivation(run, run.seek(1))])
    assert max(len(line) for block in blocks if isinstance(block, Worked) for line in block.text.split("\n")) < 150
    assert max(max(np.shape(block.rows)) for block in blocks if isinstance(block, Numbers)) <= 7


def test_fifty_features_are_exported_and_printed(tmp_path):
    data = generate(count=400, dimensions=50, means=((0, 0), (1, 0)))
    run = Run(data, optimizer="newton")
    step = run.finish()
    document = weights_document(run, step, probes=[data.points[0].tolist()], folds=3)
    write_weights(tmp_path / "weights.json", document)
    assert read_start(tmp_path / "weights.json").weights.tolist() == step.logit.weights.tolist()
    module = {}
    exec(python_source(document), module)
    assert module["probability"](*data.points[0]) == pytest.approx(document["predictions"][0]["logistic"])
    table = report(document, run, step)
    assert max(map(len, table.splitlines())) <= 120
    assert table.count("x50 (x50)") == 3
    assert "accuracy over 3 folds" in table
    assert f"AIC {document['logistic']['inference']['aic']:.7g}" in table
