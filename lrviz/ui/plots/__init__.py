"""The canvas and the other plots."""
