"""Weights, equations and tables on their way out."""
