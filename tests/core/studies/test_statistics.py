import numpy as np
import pytest
from scipy import stats

from lrviz.core.studies.statistics import normality_p, ranks


def test_ranks_are_scipys():
    values = np.random.default_rng(1).integers(-5, 20, 60).astype(float)
    assert ranks(values).tolist() == stats.rankdata(values).tolist()


@pytest.mark.parametrize("count", [20, 57, 1000, 200_000])
@pytest.mark.parametrize("source", [stats.norm, stats.uniform, stats.expon, stats.t(5), stats.bernoulli(0.5)])
def test_the_normality_test_is_scipys(source, count):
    values = source.rvs(size=count, random_state=2)
    ours = normality_p(stats.skew(values), stats.kurtosis(values), count)
    assert ours == pytest.approx(stats.normaltest(values).pvalue, rel=1e-6, abs=1e-30)
