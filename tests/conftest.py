import atexit
import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path

from hypothesis import settings

os.environ["LANGUAGE"] = "en"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the program. It counts only before numpy is imported.
if sys.platform == "win32":
    import matplotlib

    # Offscreen, Qt finds none of Windows' fonts. Matplotlib carries the family that Linux draws with.
    fonts = os.environ["QT_QPA_FONTDIR"] = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, fonts, ignore_errors=True)
    for face in ("", "-Bold", "-Oblique", "-BoldOblique"):
        shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{face}.ttf"), fonts)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest test goes first, or one process would still be at it when the other has finished."""
    items.sort(key=lambda item: item.path.name != "test_endurance.py")


def pytest_collection_finish():
    """What is imported by now stays, so the garbage collector needn't go through it again and again."""
    gc.freeze()
