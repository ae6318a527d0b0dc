import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

import matplotlib
from hypothesis import settings

os.environ["LANGUAGE"] = "en"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # Offscreen, Qt finds none of Windows' fonts. Matplotlib carries the family that Linux draws with.
    fonts = os.environ["QT_QPA_FONTDIR"] = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, fonts, ignore_errors=True)
    for face in ("", "-Bold", "-Oblique", "-BoldOblique"):
        shutil.copy(Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{face}.ttf"), fonts)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
