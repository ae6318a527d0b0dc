"""The landscape, against a search for each intercept."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from lrviz.core import (
    Dataset,
    Logit,
    Recipe,
    Run,
    generate,
    log_likelihood,
)
from lrviz.core.studies.landscape import Landscape
from tests.samples import exam


def test_the_landscape_has_the_best_intercept_for_each_pair_of_slopes():
    data = exam()
    run = Run(data, start="wrong")
    landscape = Landscape(run.problem, run.solve().logit, run.track())
    for row, column in ((0, 0), (20, 9), (36, 30)):
        slopes = np.array([landscape.across[column], landscape.up[row]]) / data.points.std(axis=0)
        best = minimize_scalar(lambda b, slopes=slopes: -log_likelihood(Logit.from_weights([b, *slopes]), data))
        assert landscape.heights[row, column] == pytest.approx(-best.fun, rel=1e-6)
    peak = landscape.logit_at(*landscape.project(run.optimum.logit))
    np.testing.assert_allclose(peak.weights, run.optimum.logit.weights, rtol=1e-4)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", [{}, {"l2": 5.0}, {"features": "quadratic", "l2": 0.5}, {"optimizer": "momentum"}])
def test_the_path_is_as_high_on_the_map_as_the_run_is(seed, options):
    random = np.random.default_rng(seed)
    data = generate(Recipe(seed=seed))
    rare = data.take(np.flatnonzero((data.labels == 0) | (random.random(len(data)) < 0.25)))
    start = Run(data, **options).solve().logit  # the best weights from before the class share changed
    run = Run(rare, start=start, steps=60, **options)
    run.finish()
    track = run.track()
    landscape = Landscape(run.problem, run.optimum.logit, track)
    places = landscape.place(track.logits, track.heights)
    drawn, tolerance = landscape.height_at(places), 1e-3 * np.ptp(track.heights)
    np.testing.assert_allclose(drawn, track.heights, atol=tolerance)
    assert (np.diff(drawn)[np.diff(track.heights) > 0] > -tolerance).all()
    exact = [run.problem.objective.at(landscape.logit_at(*place).centred).value for place in places[::10]]
    np.testing.assert_allclose(exact, track.heights[::10], rtol=0.01)


def test_a_step_with_the_best_intercept_is_drawn_at_its_slopes():
    run = Run(exam())
    landscape = Landscape(run.problem, run.solve().logit, run.track())
    track = Run(exam(), start=landscape.logit_at(1.0, 2.0)).track()
    np.testing.assert_allclose(landscape.place(track.logits, track.heights), [[1, 2]], atol=0.02)


def test_a_sampled_map_peaks_at_the_optimum_of_all_the_points():
    run = Run(generate(Recipe(count=20_000)))
    landscape = Landscape(run.problem, run.solve().logit, run.track())
    assert landscape.heights.max() == pytest.approx(run.optimum.ceiling)
    assert landscape.height_at(landscape.project(run.optimum.logit)[None]) == pytest.approx(run.optimum.ceiling)


def test_on_separable_data_the_path_keeps_climbing_outwards():
    data = generate(Recipe())
    run = Run(Dataset(data.points + 6 * data.labels[:, None], data.labels), steps=500)
    run.finish()
    track = run.track()
    landscape = Landscape(run.problem, run.optimum.logit, track)
    places = landscape.place(track.logits, track.heights)
    np.testing.assert_allclose(landscape.height_at(places), track.heights, rtol=1e-3)
    np.testing.assert_allclose(places[-1], landscape.project(track.logits)[-1], atol=0.3)
