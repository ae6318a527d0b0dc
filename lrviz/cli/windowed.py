"""The launcher without a console, which shows in a message box what nobody would otherwise see."""

import ctypes
import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import TextIO

from lrviz import cli

_REFUSED = 2


class _Transcript(io.StringIO):
    """Keeps what is written, and passes it on where there is a stream; Windows gives this launcher none."""

    def __init__(self, stream: TextIO | None) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        if self._stream is not None:
            print(text, end="", file=self._stream, flush=True)
        return super().write(text)


def main(argv: Sequence[str] | None = None) -> int:
    with redirect_stdout(io.StringIO()) as result, redirect_stderr(_Transcript(sys.stderr)) as notices:
        try:
            status = cli.main(argv)
        except SystemExit:  # argparse has written the help or the version
            status = 0
    if status == _REFUSED:
        _show(notices.getvalue().strip().removeprefix("lrviz: "), is_refusal=True)
    elif result.getvalue():
        _show(result.getvalue().strip(), is_refusal=False)
    return status


def _show(text: str, is_refusal: bool) -> None:
    try:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox
    except ImportError:  # which is then what the text says
        if sys.platform == "win32":
            ctypes.windll.user32.MessageBoxW(None, text, "lrviz", 0)
        return
    from lrviz.ui.painting.icons import icon
    from lrviz.ui.qt import start_qt
    from lrviz.ui.theme import LIGHT

    start_qt(headless=False)
    box = QMessageBox(QMessageBox.Icon.Warning if is_refusal else QMessageBox.Icon.NoIcon, "lrviz", text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowIcon(icon("app", LIGHT))
    box.exec()
