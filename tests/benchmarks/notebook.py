"""The calls of a running notebook, beside what a student would write with scikit-learn."""

import io

import pandas as pd
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB

import lrviz
from tests.benchmarks.timing import faster, heading, medians, ordinary


def their_picture(points, labels):
    model, figure = LogisticRegression().fit(points, labels), Figure((8, 6), dpi=100)
    axes = figure.subplots()
    DecisionBoundaryDisplay.from_estimator(model, points, response_method="predict_proba", ax=axes)
    axes.scatter(*points.T, c=labels)
    figure.savefig(io.BytesIO(), format="png")


def their_fit(points, labels):
    for model in LogisticRegression(solver="newton-cholesky"), GaussianNB():
        roc_auc_score(labels, model.fit(points, labels).predict_proba(points)[:, 1])


def pictures(count):
    given = ordinary(count)
    ours, theirs = medians(lambda: lrviz.picture(*given), lambda: their_picture(*given), seconds=2)
    faster(f"a second picture, {count:,} points", ours, "DecisionBoundaryDisplay", theirs, 2)


def fits(kind, *given):
    answer = lrviz.fit(*given).logistic.weights
    fit, check, both, one = medians(
        lambda: lrviz.fit(*given),
        lambda: lrviz.check(*given, answer),
        lambda: their_fit(*given),
        lambda: LogisticRegression(solver="newton-cholesky").fit(*given),
        least=2,
    )
    faster(f"fit, {kind} of {len(given[1]):,}", fit, "both models and AUCs", both)
    faster(f"check, {kind} of {len(given[1]):,}", check, "newton-cholesky", one)


def run():
    heading("From a notebook")
    for count in (200, 10_000):
        pictures(count)
    for count in (200, 1_000_000):
        points, labels = ordinary(count)
        fits("arrays", points, labels)
        fits("a DataFrame", pd.DataFrame(points, columns=["a", "b"]), pd.Series(labels).map({0: "no", 1: "yes"}))
