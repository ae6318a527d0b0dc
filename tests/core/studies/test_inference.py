from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.preprocessing import PolynomialFeatures

from lrviz.core import Dataset, NoInference, Status, fit_logistic, inference, sigmoid
from lrviz.explain.inference import why_no_inference


def sample(features=2, count=3000):
    random = np.random.default_rng(1)
    points = random.normal(size=(count, features))
    return Dataset(points * 3 + 2, random.random(count) < sigmoid(1.5 * points.sum(axis=1) - 1))


@pytest.mark.parametrize(("features", "choice", "degree"), [(1, "linear", 1), (2, "linear", 1), (2, "4", 4)])
def test_the_table_is_statsmodels(features, choice, degree):
    data = sample(features)
    expected = sm.Logit(data.labels, PolynomialFeatures(degree).fit_transform(data.points)).fit(disp=0, tol=1e-12)
    table = inference(fit_logistic(data, features=choice))
    columns = [expected.params, expected.bse, expected.tvalues, expected.pvalues, *expected.conf_int().T]
    np.testing.assert_allclose(table, [*columns, np.exp(expected.params)], rtol=1e-6)


def test_each_lack_of_meaning_is_named():
    data = sample(count=100)
    x = data.columns[0]
    fits = [
        (fit_logistic(data, l2=1), NoInference.PENALTY),
        (fit_logistic(Dataset(data.points, x > 2)), NoInference.SEPARATION),
        (fit_logistic(Dataset(np.c_[x, 2 * x + 1], data.labels)), NoInference.COLLINEARITY),
        (fit_logistic(Dataset(np.c_[x, np.ones(100)], data.labels)), NoInference.COLLINEARITY),
        (replace(fit_logistic(data), status=Status.STOPPED), NoInference.NO_CONVERGENCE),
    ]
    assert [inference(fit) for fit, _reason in fits] == [reason for _fit, reason in fits]
    assert len({why_no_inference(reason) for reason in NoInference}) == len(NoInference)
