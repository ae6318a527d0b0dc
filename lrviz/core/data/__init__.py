"""Labelled points, and where generated ones come from."""
