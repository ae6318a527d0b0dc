"""Cross-validation beside scikit-learn's."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lrviz.core import Dataset, InputError, accuracy, cross_validate, fit_gnb, fit_logistic, generate
from lrviz.core.studies.cross_validation import assign_folds


def sample(count=103):
    data = generate(count=count, dimensions=5, balance=0.35, correlation=0.4, means=((0, 0), (1, 1)))
    return Dataset(data.points * [1, 10, 0.1, 3, 50] + 7, data.labels)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("folds", [2, 7, 10])
def test_the_folds_are_scikit_learns(folds, first):
    labels = np.r_[first, sample().labels].astype(np.int8)
    fold_of = assign_folds(labels, folds)
    for fold, (_kept, scored) in enumerate(StratifiedKFold(folds).split(labels, labels)):
        assert np.flatnonzero(fold_of == fold).tolist() == scored.tolist()


@pytest.mark.parametrize(
    ("folds", "options", "other"),
    [
        (10, {"generative": "gnb-per-class"}, GaussianNB(var_smoothing=0)),
        (3, {"generative": "gnb-per-class", "prior": 0.7, "l2": 30}, GaussianNB(priors=[0.3, 0.7], var_smoothing=0)),
        ("all", {"generative": "lda", "l2": 5, "raw": True}, LinearDiscriminantAnalysis(solver="lsqr")),
    ],
)
def test_the_accuracies_are_scikit_learns(folds, options, other):
    data = sample(40 if folds == "all" else 103)
    logistic = LogisticRegression(C=1 / options.get("l2", 1e-12), solver="newton-cholesky", tol=1e-10)
    result = cross_validate(data, folds, **options)
    pipeline = logistic if options.get("raw") else make_pipeline(StandardScaler(), logistic)
    for ours, model in (result.logistic, pipeline), (result.generative, other):
        theirs = cross_val_score(model, data.points, data.labels, cv=LeaveOneOut() if folds == "all" else folds)
        assert ours.accuracies == pytest.approx(theirs)
        assert ours.accuracy == pytest.approx(theirs.mean())
    assert result.notices == []


@pytest.mark.parametrize("options", [{}, {"l2": 2}, {"features": "quadratic", "l2": 1, "generative": "qda"}])
def test_a_fold_learns_nothing_from_its_own_points(options):
    """Only the first fold has the last feature, and there it gives the label away."""
    data = sample()
    fold_of = assign_folds(data.labels, 4)
    hint = (fold_of == 0) * np.where(np.arange(len(data)) == 3, -1, 1) * (2.0 * data.labels - 1)
    data = Dataset(np.c_[data.points, hint], data.labels)
    result = cross_validate(data, 4, threshold=0.3, **options)
    for fold in range(4):
        kept, scored = (data.take(np.flatnonzero(rows)) for rows in (fold_of != fold, fold_of == fold))
        assert result.logistic.accuracies[fold] == accuracy(fit_logistic(kept, **options).logit, scored, 0.3)
        other = fit_gnb(kept, options.get("generative", "gnb"))
        assert result.generative.accuracies[fold] == accuracy(other.logit, scored, 0.3)


def test_test_points_take_no_part():
    data = sample()
    marked = Dataset(data.points, data.labels, test=np.arange(len(data)) % 3 == 0)
    assert cross_validate(marked, 5) == cross_validate(marked.training_points(), 5) != cross_validate(data, 5)


def test_a_separable_fold_is_named():
    data = Dataset(np.arange(8.0)[:, None], [0, 0, 0, 1, 0, 1, 1, 1])
    (notice,) = cross_validate(data, "all").notices
    assert "separable in 2 of 8 folds (4, 5)" in notice


def test_a_fold_that_lacks_a_class_is_named_and_left_out():
    result = cross_validate(Dataset(np.arange(6.0)[:, None], [0, 0, 1, 0, 0, 0]), 3, l2=1)
    assert result.logistic == ([0, 1, None],)
    assert result.logistic.accuracy == 0.5
    assert "training points lack a class in 1 of 3 folds (3)" in result.notices[0]
    assert "scored points lack a class in 2 of 3 folds (1, 2)" in result.notices[1]


@pytest.mark.parametrize("folds", [1, -2, 2.5, "ten", True, 104])
def test_a_bad_number_of_folds_is_refused(folds):
    with pytest.raises(InputError, match=str(folds)):
        cross_validate(sample(), folds)
