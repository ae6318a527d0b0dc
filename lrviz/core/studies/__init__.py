"""Experiments on the two models."""
