"""The bells along a cut, against SciPy's densities."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import multivariate_normal

from lrviz.core import Dataset, fit_gnb
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.studies.cut import Cut


def sample(seed, offset=0.0):
    random = np.random.default_rng(seed)
    labels = np.arange(90) % 3 == 0
    points = random.normal(size=(90, 2)) @ random.normal(size=(2, 2)) * (1 + labels[:, None]) + 2 * labels[:, None]
    return Dataset(points + offset, labels)


@pytest.mark.parametrize("kind", VARIANTS)
@pytest.mark.parametrize("seed", range(4))
def test_the_heights_are_the_weighted_densities_and_their_share_is_the_posterior(kind, seed):
    fit = fit_gnb(sample(seed), kind, prior=0.2)
    cut, places = Cut(*np.random.default_rng(seed).normal(0, 3, (2, 2))), np.linspace(0, 1, 9)
    bells, points = cut.bells(fit.gaussians), cut.points(places)
    logs = bells.log_heights(places, 0.2)
    for label, weight in enumerate((0.8, 0.2)):
        density = multivariate_normal(fit.gaussians.means[label], fit.gaussians.covariances[label])
        np.testing.assert_allclose(logs[:, label], np.log(weight) + density.logpdf(points), rtol=1e-8)
    np.testing.assert_allclose(expit(logs[:, 1] - logs[:, 0]), fit.logit.probability(points), atol=1e-9)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_the_default_cut_passes_class_0s_mean_and_then_class_1s(offset):
    data = sample(1, offset)
    classes = fit_gnb(data).gaussians
    cut = Cut.through_means(classes, data)
    centres = cut.bells(classes).centres
    assert 0 < centres[0] < centres[1] < 1
    np.testing.assert_allclose(cut.points(centres) - classes.means, 0, atol=1e-5)


@pytest.mark.parametrize("kind", VARIANTS)
@pytest.mark.parametrize(
    "points", [[[0, 0], [1, 1]], [[3, 3], [3, 3]], [[0, 5], [1, 5]], [[0, 0], [0, 1], [1, 1], [1, 0]]]
)
def test_degenerate_data_still_has_a_cut(points, kind):
    data = Dataset(points, np.arange(len(points)) % 2)
    classes = fit_gnb(data, kind).gaussians
    cut = Cut.through_means(classes, data)
    bells = cut.bells(classes)
    assert (cut.start != cut.end).any()
    assert np.isfinite(bells.log_heights(bells.places(), 0.5)).all()


def test_the_nearest_place_stays_between_the_ends():
    cut = Cut(np.array([0.0, 0.0]), np.array([4.0, 0.0]))
    assert [cut.nearest(point, np.ones(2)) for point in ([1, 7], [-3, 0], [9, 1])] == [0.25, 0, 1]
