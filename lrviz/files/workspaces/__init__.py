"""The .lrviz files that hold slides and the scene on screen."""
