"""The example notebook, in a real kernel."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

DOCS = Path(__file__).parents[2] / "docs"
AFTERWARDS = """
import sys
try:
    lrviz.show(X, y)
except lrviz.InputError as error:
    print(error, "PySide6" in sys.modules)
"""


def test_the_example_goes_from_the_bug_to_the_right_steps(monkeypatch, tmp_path):
    if sys.platform == "linux":  # elsewhere there is always a display
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
            monkeypatch.delenv(name, raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # so that the kernel is this Python, without the user's set-up
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(DOCS / "find-the-bug.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(AFTERWARDS))
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": DOCS}}).execute()
    (picture,), (buggy,), (mended,), (fit,), (shown,) = (cell.outputs for cell in notebook.cells if "outputs" in cell)
    assert picture.data["image/png"].startswith("iVBOR")
    assert "Your steps go downhill" in buggy.data["text/html"]
    assert "data:image/png" in buggy.data["text/html"]
    assert mended.data["text/plain"].startswith("Right")
    assert "<td>x2 (exam)</td><td>0.2065118</td>" in fit.data["text/html"]
    assert shown.text == "There is no display to open a window on; lrviz.picture(X, y) works without one. False\n"
