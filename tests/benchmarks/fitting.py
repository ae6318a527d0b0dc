"""The core beside numpy, scikit-learn, statsmodels and pandas."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn import config_context, metrics
from sklearn._loss import HalfBinomialLoss
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

import lrviz
from lrviz.core import Dataset, Recipe, Run, cross_validate, fit_gnb, fit_logistic, generate, inference, roc_curve
from lrviz.core.studies.learning_curves import SIZES as CURVE_SIZES
from lrviz.core.studies.learning_curves import learning_curves
from lrviz.core.studies.resampling import resampled_pairs
from lrviz.files.columns import load
from lrviz.files.export.tables import write_points
from lrviz.files.reader import read_table
from tests.benchmarks.timing import SIZES, faster, heading, line, ordinary, timings

SOLVERS = ("newton-cholesky", "newton-cg", "lbfgs", "liblinear")
# Points, features, and how many times as fast the fit should be.
EXACT_FITS = (200, 2, 3), (10_000, 2, 3), (1_000_000, 2, 10), (100_000, 50, 3), (1_000_000, 10, 3)
SCRIPT = """
import sys
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB

table = pd.read_csv(sys.argv[1]).to_numpy()
x, y = table[:, :2], table[:, 2]
for model in LogisticRegression(C=float("inf"), solver="newton-cholesky"), GaussianNB():
    print(model.fit(x, y).score(x, y))
"""


def bests(*calls, seconds=0.6, least=4):
    """Each call's best time, with BLAS and OpenMP on one thread or on all, whichever suits it."""
    rounds = []
    for threads in (1, None):
        with threadpool_limits(threads):
            rounds.append([min(taken) for taken in timings(calls, seconds / 2, least)])
    return np.min(rounds, axis=0)


def step():
    heading("One ascent step: ℓ, the gradient and the update")
    for count in SIZES:
        points, labels = ordinary(count)
        standard = StandardScaler().fit_transform(points)
        design = np.asfortranarray(np.column_stack([np.ones(count), standard]))
        y, theta = labels.astype(float), np.array([-0.5, 1.5, 1.2])
        first, loss = Run(Dataset(points, labels)).first.following(), LinearModelLoss(HalfBinomialLoss(), True)

        def textbook(design=design, y=y, theta=theta):
            h = 1 / (1 + np.exp(-(design @ theta)))
            return np.sum(y * np.log(h) + (1 - y) * np.log(1 - h)), design.T @ (y - h)

        ours, plain, theirs = bests(
            lambda first=first: first.following().evaluation,
            textbook,
            lambda loss=loss, theta=theta, x=standard, y=y: loss.loss_gradient(theta, x, y),
        )
        large = count == SIZES[-1]
        faster(f"{count:,} points", ours, "textbook numpy", plain, 4 * large)
        faster("", ours, "scikit-learn", theirs, 5 * large)


def wide(count, features):
    """Overlapping, correlated classes in everyday units."""
    random = np.random.default_rng(7)
    labels = (random.random(count) < 0.4).astype(int)
    noise = random.standard_normal((count, features)) + random.normal(0, 0.5, (count, 1))
    shift = random.normal(0, 1.5 / features**0.5, features)
    return (noise + np.outer(labels, shift)) * random.uniform(1, 10, features) + 50, labels


def exact_fit(cases=EXACT_FITS):
    heading("Arrays to the exact fit, beside the fastest peer that reaches six digits")
    for count, features, target in cases:
        points, labels = ordinary(count) if features == 2 else wide(count, features)

        def ours(points=points, labels=labels):
            return fit_logistic(Dataset(points, labels)).logit.weights

        def scikit(solver, tolerance, points=points, labels=labels):
            model = LogisticRegression(
                C=1e15 if solver == "liblinear" else np.inf, solver=solver, tol=tolerance, max_iter=1000
            )
            return np.r_[model.fit(points, labels).intercept_, model.coef_[0]]

        def stats(tolerance, points=points, labels=labels):
            design = np.column_stack([np.ones(len(labels)), points])
            return sm.Logit(labels, design, check_rank=False, hasconst=True).fit(disp=0, tol=tolerance).params

        peers = {"statsmodels": stats} | {solver: partial(scikit, solver) for solver in SOLVERS}
        name, peer = _fastest_accurate(peers, partial(np.allclose, b=ours(), rtol=1e-6, atol=0))
        mine, theirs = bests(ours, peer)
        faster(f"{count:,} × {features}", mine, name, theirs, target)


def folds():
    heading("Cross-validation of both models, 768 × 8, beside cross_val_score of logistic regression alone")
    points, labels = wide(768, 8)
    standard = StandardScaler().fit_transform(points)  # outside the folds and the clock, which favours the peer

    def scikit(solver, tolerance, cv=10):
        model = LogisticRegression(C=1e15 if solver == "liblinear" else np.inf, solver=solver, tol=tolerance)
        return cross_val_score(model, standard, labels, cv=cv)

    expected = cross_validate(Dataset(points, labels), 10).logistic.accuracies
    name, peer = _fastest_accurate({s: partial(scikit, s) for s in SOLVERS}, partial(np.allclose, b=expected))
    for work, count, cv, target in ("ten folds", 10, 10, 5), ("leave one out", "all", LeaveOneOut(), 10):
        ours, theirs = bests(partial(cross_validate, Dataset(points, labels), count), partial(peer, cv=cv), least=3)
        faster(work, ours, name, theirs, target)


def _fastest_accurate(peers, is_accurate):
    """The name and the call of the fastest peer, each at the loosest tolerance that is accurate."""
    fastest, least_time = None, np.inf
    for name, fit in peers.items():
        for tolerance in (1e-2, 1e-4, 1e-6, 1e-8, 1e-10, 1e-12):
            call, began = partial(fit, tolerance), time.perf_counter()
            with threadpool_limits(1):  # on a busy machine, threads would rule a good peer out
                result = call()
            if time.perf_counter() - began > 2 * least_time + 0.1:
                break  # a tighter tolerance is only slower
            if is_accurate(result):
                if (taken := bests(call, seconds=0.1, least=1)[0] / 1000) < least_time:
                    fastest, least_time = (name, call), taken
                break
    return fastest


def degree_six():
    heading("Degree 6 with L2, beside the fastest scikit-learn pipeline that reaches six digits")
    for count in (118, 100_000):
        data = generate(Recipe(count=count, shape="rings", seed=5))
        points, labels = np.ascontiguousarray(data.points), data.labels

        def ours(points=points, labels=labels):
            return fit_logistic(Dataset(points, labels), features=6, l2=1).logit

        def scikit(solver, tolerance, points=points, labels=labels):
            powers = PolynomialFeatures(6, include_bias=False).fit_transform(StandardScaler().fit_transform(points))
            terms = StandardScaler().fit_transform(powers)
            return LogisticRegression(C=1, solver=solver, tol=tolerance, max_iter=300).fit(terms, labels), terms

        expected = ours().score(points)

        def is_accurate(result, expected=expected):
            model, terms = result
            return np.allclose(model.decision_function(terms), expected, rtol=1e-6, atol=1e-6)

        # liblinear penalises the intercept too, so it solves another problem.
        peers = {solver: partial(scikit, solver) for solver in SOLVERS if solver != "liblinear"}
        name, peer = _fastest_accurate(peers, is_accurate)
        mine, theirs = bests(ours, peer)
        faster(f"{count:,} points", mine, name, theirs, 3)


def coefficient_table():
    heading("Arrays to the fit with its coefficient table")
    points, labels = ordinary(SIZES[-1])

    def stats():
        design = np.column_stack([np.ones(len(labels)), points])
        fit = sm.Logit(labels, design, check_rank=False, hasconst=True).fit(disp=0, tol=1e-2)  # enough for six digits
        return fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()

    def ours():
        return inference(fit_logistic(Dataset(points, labels)))

    np.testing.assert_allclose(ours()[:2], stats()[:2], rtol=1e-6)
    mine, theirs = bests(ours, stats)
    faster(f"{len(labels):,} points", mine, "statsmodels", theirs, 6)


def roc():
    heading("A model's ROC curve and its area")
    points, labels = ordinary(SIZES[-1])
    data = Dataset(points, labels)
    logit = fit_logistic(data).logit

    def ours():
        curve = roc_curve(logit, data)
        return curve.false_positive_rates, curve.true_positive_rates, curve.auc

    def scikit():
        score = points @ logit.coef + logit.intercept
        false_rates, true_rates, _cuts = metrics.roc_curve(labels, score, drop_intermediate=False)
        return metrics.auc(false_rates, true_rates)  # roc_auc_score would sort again

    mine, theirs = bests(ours, scikit)
    faster(f"{len(labels):,} points", mine, "scikit-learn", theirs, 3)


def first_resample():
    heading(f"The first pair of resampled fits, {SIZES[-1]:,} points")
    for name, origin in ("a recipe", Recipe(count=SIZES[-1])), ("a data set", Dataset(*ordinary(SIZES[-1]))):
        (ours,) = bests(lambda origin=origin: next(resampled_pairs(origin)))
        line(f"from {name}", f"{ours:9.3f} ms", target="150 ms", met=ours < 150)


def gnb():
    heading("Arrays to GNB")
    for count in SIZES:
        x, y = ordinary(count)
        ours, theirs = bests(lambda x=x, y=y: fit_gnb(Dataset(x, y)), lambda x=x, y=y: GaussianNB().fit(x, y))
        faster(f"{count:,} points", ours, "GaussianNB", theirs, 5 * (count == SIZES[-1]))


def curves():
    heading("Learning curves: 100 repeats of 11 sizes, both models")
    recipe = Recipe(count=CURVE_SIZES[-1])

    def loop():
        for seed in range(100):
            data = generate(recipe, seed=seed)
            for size in CURVE_SIZES:
                x, y = data.points[:size], data.labels[:size]
                LogisticRegression().fit(StandardScaler().fit_transform(x), y)
                GaussianNB().fit(x, y)

    ours, theirs = bests(lambda: learning_curves(recipe, repeats=100), loop, least=2)
    faster("2 features", ours, "scikit-learn loop", theirs, 10)


def reading():
    heading("Reading a clean CSV into a Dataset")
    with tempfile.TemporaryDirectory() as folder:
        for count in SIZES:
            path = Path(folder, "points.csv")
            write_points(path, Dataset(*ordinary(count)))
            ours, theirs = bests(lambda path=path: load(read_table(path)), lambda path=path: pd.read_csv(path))
            target = "within 2×" if count == SIZES[-1] else None
            beside = f"pandas.read_csv {theirs:.3f} ms"
            line(
                f"{count:,} rows",
                f"{ours:9.3f} ms",
                beside,
                f"{ours / theirs:.2f}× the time",
                target,
                ours < 2 * theirs,
            )


def command():
    heading("From a CSV to both fits, start-up included")
    compileall.compile_dir(Path(lrviz.__file__).parent, quiet=1)  # as pip has done for the peers

    def python(*arguments, **environment):
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=os.environ | environment)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        write_points(path, Dataset(*ordinary(SIZES[-1])))
        script = partial(python, "-c", SCRIPT, path)
        calls = partial(python, "-m", "lrviz", "fit", path), script, partial(script, OMP_NUM_THREADS="1")
        ours, *theirs = map(min, timings(calls, seconds=0, least=4))
        faster(f"lrviz fit, {SIZES[-1]:,} rows", ours, "pandas and scikit-learn", min(theirs), 2)


def run():
    # The peers warn of loose tolerances, and scikit-learn is faster without its checks.
    with warnings.catch_warnings(action="ignore"), config_context(assume_finite=True, skip_parameter_validation=True):
        for benchmark in (
            step,
            exact_fit,
            folds,
            degree_six,
            coefficient_table,
            roc,
            first_resample,
            gnb,
            curves,
            reading,
            command,
        ):
            benchmark()
