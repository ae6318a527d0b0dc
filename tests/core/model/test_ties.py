"""A probability that equals the threshold predicts class 1, however the fit rounded it."""

from itertools import product

import pytest

from lrviz.core import Dataset, Run, accuracy, roc_curve, scores


@pytest.mark.parametrize("optimizer", ["newton", "gradient"])
@pytest.mark.parametrize(("threshold", "tied"), [(0.5, [0, 1]), (0.25, [0, 0, 0, 1])])
def test_a_group_at_the_threshold_is_of_class_one(optimizer, threshold, tied):
    for repeats, zeros, value in product([1, 2, 3], [4, 5, 7], [1, 0.3]):
        labels = [*tied * repeats, 1, *[0] * zeros]
        size = len(tied) * repeats
        data = Dataset([[value]] * size + [[0]] * (1 + zeros), labels)
        logit = Run(data, optimizer=optimizer).finish().logit
        confusion = [[zeros, size - repeats], [1, repeats]]
        assert logit.predict([value], threshold)
        assert scores(logit, data, threshold).confusion == confusion
        assert roc_curve(logit, data).scores_at(threshold).confusion == confusion
        assert accuracy(logit, data, threshold) == (zeros + repeats) / len(data)
