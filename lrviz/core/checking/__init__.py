"""Checking a learner's own weights or steps, and naming the mistake. No code of theirs is run."""
