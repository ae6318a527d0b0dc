"""The visible parts of the window, around the views."""
