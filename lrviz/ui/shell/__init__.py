"""The window's frame, and what connects it to the workspace."""
