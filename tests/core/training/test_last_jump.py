import numpy as np
import pytest
import statsmodels.api as sm

from lrviz.core import fit_logistic, generate


@pytest.mark.parametrize("count", [200, 40_000])
@pytest.mark.parametrize("shape", ["gaussian", "outliers"])
def test_newton_stops_no_sooner_than_seven_digits(shape, count):
    for seed in range(8):
        data = generate(count=count, shape=shape, seed=seed)
        expected = sm.Logit(data.labels, sm.add_constant(data.points)).fit(disp=0, tol=1e-12).params
        assert np.linalg.norm(fit_logistic(data).logit.weights - expected) < 1e-7 * np.linalg.norm(expected)
