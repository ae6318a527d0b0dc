"""Logistic regression's boundary, live, beside Gaussian Naive Bayes."""

__version__ = "0.3.0"
