"""The type of every field in a workspace file, checked before any of it is used.

A type is a Python type, None, a tuple of alternatives, a list that holds the type of every item, or a dict of fields.
"""

import math
from typing import Any

_CENTRED = {"centre": [float], "scale": [float], "weights": [float]}
_WORDS = {"text": str, "kind": str}
_RECIPE = {
    "count": int,
    "means": [[float]],
    "spreads": [[float]],
    "correlation": float,
    "balance": float,
    "seed": int,
    "shape": str,
    "dimensions": int,
}
_PINNED = {
    "label": (str, {"optimizer": str, "rate": (float, None), "l2": float, "raw": bool}),
    "steps": [float],
    "heights": [float],
    "path": _CENTRED | {"weights": [[float]]},
}
SCENE = {
    "data": int,
    "features": [str],
    "classes": [str],
    "origin": {"title": str, "recipe": (_RECIPE, None), "example": str, "skipped": int, "edited": bool, "pasted": bool},
    "settings": {"start": (str, [float], _CENTRED)},  # `Settings` checks the others
    "carried": (_CENTRED, None),
    "step": int,
    "region": [float],
    "equal_axes": bool,
    "layers": [str],
    "probe": ([float], None),
    "pinned": [_PINNED],
    "view_settings": dict,  # each `ViewSetting` checks its own
    "second": str,
    "filled": str,
    "cut": ([[float]], None),
    "first": str,
    "figures": ([str], None),
    "control": str,
    "title": _WORDS,
    "caption": _WORDS,
    "plays": bool,
    "is_from_lesson": bool,
    "learner": str,
    "question": ({"asks": str, "goal": float, "is_practice": bool}, None),
}
WORKSPACE = SCENE | {"slides": [SCENE]}


def matches(value: Any, expected: Any) -> bool:
    if isinstance(expected, tuple):
        return any(matches(value, alternative) for alternative in expected)
    if isinstance(expected, list):
        return isinstance(value, list) and all(matches(item, expected[0]) for item in value)
    if isinstance(expected, dict):
        return isinstance(value, dict) and all(key in value and matches(value[key], expected[key]) for key in expected)
    if expected is float:
        return type(value) in (int, float) and math.isfinite(value)
    return value is None if expected is None else type(value) is expected
