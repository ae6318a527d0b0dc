"""Generated data, against large samples."""

import numpy as np

from lrviz.core import (
    Recipe,
    fit_gnb,
    generate,
)


def test_generated_data_has_the_moments_asked_for():
    recipe = Recipe(200_000, ((170, 60), (180, 75)), ((6, 8), (9, 4)), correlation=-0.4, balance=0.3)
    classes = fit_gnb(generate(recipe), "qda").gaussians
    assert classes.prior == 0.3
    np.testing.assert_allclose(classes.means, recipe.means, atol=0.1)
    np.testing.assert_allclose(classes.deviations, recipe.spreads, rtol=0.01)
    np.testing.assert_allclose(classes.covariances[:, 0, 1] / classes.deviations.prod(axis=1), -0.4, atol=0.01)
