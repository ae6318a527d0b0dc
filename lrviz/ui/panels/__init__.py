"""The controls and the figures beside the canvas."""
