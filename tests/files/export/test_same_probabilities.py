"""Every export gives the probabilities that lrviz gives."""

import csv
import json
import re
import runpy

import numpy as np
import pytest
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core import Dataset, Run
from lrviz.files.export.equations import as_latex, as_text
from lrviz.files.export.weights import weights_document, write_weights


def awkward_run(seed):
    random = np.random.default_rng(seed)
    features, count = int(random.integers(1, 3)), int(random.choice([30, 100]))
    labels = np.arange(count) % 2
    points = random.normal(size=(count, features)) + labels[:, None] * random.uniform(0.3, 3)
    points = np.exp(points) if random.random() < 0.3 else points
    points = (points + random.choice([0, 10, -50, 1e6])) * 10.0 ** random.integers(-3, 4, features)
    return Run(Dataset(points, labels), optimizer="newton", features=int(random.integers(1, 9)))


def worked_out(equation, columns):
    """An equation in plain text, as a reader would type it in."""
    probability, *definitions = equation.removeprefix("P(y = 1 | x) = ").replace("^", "**").split(", ")
    names = {"exp": np.exp} | {f"x{j}": column for j, column in enumerate(columns, start=1)}
    for definition in definitions:
        exec(definition, names)
    with np.errstate(over="ignore"):
        return eval(probability, names)


def latex_as_text(latex):
    text = re.sub(r" \\times 10\^\{(.*?)\}", r"e\1", latex)
    text = re.sub(r"_\{?(\d)\}?", r"\1", text)
    text = re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1) / (\2)", text)
    text = re.sub(r"(?<=\d) (?=[xu])", "*", text)
    for old, new in {r"\,": "*", r"\quad": "", r"\mid": "|", r"\left": "", r"\right": "", r"\exp": "exp"}.items():
        text = text.replace(old, new)
    return text


def from_centred(centre, scale, weights, run):
    terms = PolynomialFeatures(run.settings.degree).fit_transform((run.data.points - centre) / scale)
    return expit(terms @ weights[: terms.shape[1]])


@pytest.mark.parametrize("seed", range(60))
def test_every_export_reproduces_the_probabilities(tmp_path, seed):
    run = awkward_run(seed)
    step, data = run.finish(), run.data
    expected = step.logit.probability(data.points)
    for ending in ("json", "csv", "py"):
        write_weights(tmp_path / f"w.{ending}", weights_document(run, step))

    module = runpy.run_path(str(tmp_path / "w.py"))
    np.testing.assert_allclose(module["probability"](*data.columns), expected, atol=1e-10)
    assert module["probability"](*data.points[0].tolist()) == pytest.approx(step.logit.probability(data.points[0]))
    assert module["predict"](*data.columns).tolist() == step.logit.predict(data.points).tolist()
    generative = run.problem.generative.logit.probability(data.points)
    np.testing.assert_allclose(module["generative_probability"](*data.columns), generative, atol=1e-10)

    centred = json.loads((tmp_path / "w.json").read_text(encoding="utf-8"))["logistic"]["centred"]
    np.testing.assert_allclose(from_centred(**centred, run=run), expected, atol=1e-6)
    row = next(csv.DictReader((tmp_path / "w.csv").read_text(encoding="utf-8").splitlines()))
    parts = ([float(row[key]) for key in row if re.match(start, key)] for start in (r"centre\d", "scale", "centred_"))
    np.testing.assert_allclose(from_centred(*parts, run), expected, atol=1e-6)

    for equation in (as_text(step.logit), latex_as_text(as_latex(step.logit).strip("$"))):
        np.testing.assert_allclose(worked_out(equation, data.columns), expected, atol=1e-4)


def test_the_module_counts_a_tie_as_positive(tmp_path):
    for zeros in range(2, 9):
        run = Run(Dataset([[0.3]] * 2 + [[0]] * (1 + zeros), [0, 1, 1] + [0] * zeros), optimizer="newton")
        write_weights(tmp_path / "w.py", weights_document(run, run.finish()))
        predict = runpy.run_path(str(tmp_path / "w.py"))["predict"]
        assert (predict(0.3), predict(0)) == (True, False)
