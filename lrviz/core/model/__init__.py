"""The models, and how well they fit."""
