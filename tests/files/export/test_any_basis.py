import csv
import json
import runpy

import numpy as np
import pytest
from sklearn import metrics

from lrviz.cli.report import report
from lrviz.core import Dataset, Run
from lrviz.files.export.weights import as_json, read_start, weights_document, write_weights
from tests.samples import exam


@pytest.mark.parametrize("features", [1, 2])
@pytest.mark.parametrize(("degree", "shift"), [(1, 0), (1, 1e9), (3, 0), (8, 0)])
def test_every_export_holds_the_model(tmp_path, features, degree, shift):
    data = Dataset(exam().points[:, :features] + shift, exam().labels)
    run = Run(data, optimizer="newton", features=degree, l2=1)
    step = run.finish()
    for ending in ("json", "csv", "py"):
        write_weights(tmp_path / f"w.{ending}", weights_document(run, step))
    module = runpy.run_path(str(tmp_path / "w.py"))
    assert list(module["THETA"]) == step.logit.weights.tolist()
    np.testing.assert_allclose(module["probability"](*data.columns), step.logit.probability(data.points), rtol=1e-9)
    np.testing.assert_array_equal(read_start(tmp_path / "w.json").centred, step.logit.centred)
    row = next(csv.DictReader((tmp_path / "w.csv").read_text(encoding="utf-8").splitlines()))
    assert [float(row[term]) for term in step.logit.basis.names[1:]] == step.logit.coef.tolist()
    assert float(row["auc"]) == pytest.approx(metrics.roc_auc_score(data.labels, step.logit.score(data.points)))
    assert len(report(weights_document(run, step), run, step).splitlines()) < 50


def test_a_test_set_is_scored_at_the_threshold():
    test = np.arange(len(exam())) % 4 == 0
    run = Run(Dataset(exam().points, exam().labels, test=test), optimizer="newton", threshold=0.2)
    step = run.finish()
    document = json.loads(as_json(weights_document(run, step)))
    assert document["rows"] == {"used": len(test), "skipped": 0, "held_out": test.sum()}
    for name, logit in (("logistic", step.logit), ("gnb", run.problem.generative.logit)):
        truth, chances = exam().labels[test], logit.probability(exam().points[test])
        assert document[name]["holdout"]["confusion"] == metrics.confusion_matrix(truth, chances >= 0.2).tolist()
        assert document[name]["holdout"]["auc"] == pytest.approx(metrics.roc_auc_score(truth, chances))


def test_an_odds_ratio_that_overflows_is_null_and_a_penalty_is_named():
    run = Run(Dataset(exam().points / 1e6, exam().labels), optimizer="newton")
    document = json.loads(as_json(weights_document(run, run.finish())))
    assert document["logistic"]["inference"]["odds_ratios"][1:] == [None, None]
    assert "std. error" in report(document, run, run.finish())
    run = Run(exam(), optimizer="newton", l2=1)
    document = weights_document(run, run.finish())
    assert (document["logistic"]["inference"], document["logistic"]["no_inference"]) == (None, "penalty")
    assert "because the L2 penalty" in report(document, run, run.finish())
