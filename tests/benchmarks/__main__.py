"""`make bench`, or for one part of it, `make bench ONLY=fitting`."""

import os
import sys
import tempfile
from importlib import import_module

PARTS = ("fitting", "drawing", "gestures", "playing", "surface", "lecture", "notebook", "features", "checking")

with tempfile.TemporaryDirectory() as home:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # without a display, Qt remarks on every window
    os.environ |= {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
    for part in sys.argv[1:] or PARTS:
        module, _, benchmark = part.partition(".")
        getattr(import_module(f"tests.benchmarks.{module}"), benchmark or "run")()
