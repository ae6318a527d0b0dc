"""The commands as Python calls, on arrays in place of files."""

import os
from importlib import import_module

# The command line keeps BLAS to one thread, which is not ours to decide for somebody else's program.
_is_chosen = "OPENBLAS_NUM_THREADS" in os.environ
import_module("numpy")
import_module("lrviz.cli")
if not _is_chosen:
    os.environ.pop("OPENBLAS_NUM_THREADS", None)
