"""Widgets, and the panel of controls."""
