import csv
import errno
import json
import os
import runpy

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, Logit, Recipe, Run
from lrviz.core.studies.learning_curves import learning_curves
from lrviz.files.columns import load
from lrviz.files.disk import write_text
from lrviz.files.export.equations import as_latex, as_text
from lrviz.files.export.tables import write_curves, write_points, write_trace
from lrviz.files.export.weights import read_start, weights_document, write_weights
from lrviz.files.reader import read_table
from tests.samples import exam

HOSTILE = ("=SUM(A1:A9)", 'age<b "years"\'); import os #')


def finished(data, **options):
    run = Run(data, optimizer="newton", **options)
    return run, run.finish()


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("options", [{}, {"features": "quadratic", "generative": "qda"}])
def test_the_python_function_gives_the_same_probabilities(tmp_path, options):
    data = Dataset(exam().points + np.array([1.7e9, 0]), exam().labels, HOSTILE, ('"""', "\\"))
    run, step = finished(data, **options)
    write_weights(tmp_path / "model.py", weights_document(run, step))
    module = runpy.run_path(str(tmp_path / "model.py"))
    assert (module["FEATURES"], module["NEGATIVE"]) == (HOSTILE, '"""')
    for name, logit in (("probability", step.logit), ("generative_probability", run.problem.generative.logit)):
        chances = [module[name](*point) for point in data.points.tolist()]
        np.testing.assert_allclose(chances, logit.probability(data.points), rtol=1e-10)


def test_exported_json_is_a_start_at_the_optimum(tmp_path):
    data = Dataset(exam().points + 1.7e9, exam().labels)
    write_weights(tmp_path / "w.json", weights_document(*finished(data, features="quadratic")))
    assert Run(data, features="quadratic", start=read_start(tmp_path / "w.json")).finish().index == 0


def test_weights_edited_by_hand_are_the_start(tmp_path):
    document = weights_document(*finished(exam()))
    document["logistic"] |= {"intercept": 1, "coef": [2, 3]}
    (tmp_path / "w.json").write_text(json.dumps(document))
    assert read_start(tmp_path / "w.json").weights.tolist() == [1, 2, 3]


def test_weights_as_csv_keep_every_digit_and_run_no_formula(tmp_path):
    run, step = finished(Dataset(exam().points, exam().labels, HOSTILE))
    write_weights(tmp_path / "w.csv", weights_document(run, step))
    header, logistic, _ = read_rows(tmp_path / "w.csv")
    assert list(map(float, logistic[1:4])) == step.logit.weights.tolist()
    assert logistic[header.index("x1_name")] == "'=SUM(A1:A9)"


@pytest.mark.parametrize("classes", [("0", "1"), ("是", "否"), ("=1+1", "NA"), ("not b", "b")])
@pytest.mark.parametrize("with_probabilities", [False, True])
def test_exported_points_open_again_to_the_same_data(tmp_path, classes, with_probabilities):
    data = Dataset(exam().points / 7, exam().labels, HOSTILE, classes)
    write_points(tmp_path / "p.csv", data, [Logit.from_weights([0, 0.1, -0.1])] * 2 * with_probabilities)
    again = load(read_table(tmp_path / "p.csv")).data
    np.testing.assert_allclose(again.points, data.points, rtol=1e-15)
    assert (again.labels.tolist(), again.feature_names) == (data.labels.tolist(), HOSTILE)
    assert not any(cell.startswith("=") for row in read_rows(tmp_path / "p.csv") for cell in row)


def test_the_trace_follows_the_rule_row_by_row(tmp_path):
    write_trace(tmp_path / "t.csv", Run(exam(), raw=True, sum=True, learning_rate=1e-6, steps=5))
    header, *rows = read_rows(tmp_path / "t.csv")
    table = np.array(rows, dtype=float)
    assert (header[:2], header[-2:], table[:, 0].tolist()) == (["step", "theta0"], ["log_likelihood", "J"], [*range(6)])
    np.testing.assert_allclose(table[1:, 1:4], table[:-1, 1:4] + 1e-6 * table[:-1, 4:7], rtol=1e-9)
    np.testing.assert_allclose(table[:, 8], -table[:, 7] / 100)


def test_learning_curves_as_csv(tmp_path):
    curves = learning_curves(Recipe(), sizes=(10, 50), repeats=20)
    write_curves(tmp_path / "c.csv", curves)
    header, _, last = read_rows(tmp_path / "c.csv")
    assert float(last[header.index("gnb_mean")]) == pytest.approx(curves.generative[:, 1].mean())


def test_equations():
    logit = Logit.from_weights([-25.16133, 0.2062317, -2e-7])
    assert as_text(logit) == "P(y = 1 | x) = 1 / (1 + exp(-(-25.1613 + 0.206232*x1 - 2e-07*x2)))"
    assert r"- 2 \times 10^{-7}\,x_2" in as_latex(logit)


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write_text(tmp_path / "w.json", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"Cannot write w\.json: no space left"):
        write_text(tmp_path / "w.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("w.json", "old")]


def test_a_cancelled_write_leaves_nothing(tmp_path):
    def cancel(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_points(tmp_path / "p.csv", exam(), progress=cancel)
    assert not list(tmp_path.iterdir())


def test_a_read_only_file_and_a_missing_folder_are_named(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="folder does not exist"):
        write_text(tmp_path / "nowhere" / "w.json", "new")
    write_text(tmp_path / "w.json", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions don't bind root
    with pytest.raises(InputError, match="read-only"):
        write_text(tmp_path / "w.json", "new")
