"""Qt runs in processes of its own, never in the caller's.

A process has one Qt application and one platform for good, and the caller's may be matplotlib's or Spyder's. Qt also
aborts when it cannot start, and a window's event loop would hold up a kernel.
"""

import atexit
import gc
import io
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from pathlib import Path
from typing import Any

from lrviz import i18n
from lrviz.cli import commands
from lrviz.cli.streams import tell
from lrviz.core.basics import InputError
from lrviz.i18n import _
from lrviz.ui.qt import start_qt
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
Reply = Callable[[object], None]


class _Process:
    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as the process)
        self.child = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,  # interrupting a kernel signals its whole group
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, work: Callable[..., None], *arguments: object) -> Any:
        """What `work(reply, *arguments)` replies over there."""
        assert self.child.stdin and self.child.stdout
        try:
            pickle.dump((i18n.current_language(), work, arguments), self.child.stdin, protocol=5)
            self.child.stdin.flush()
            answer = pickle.load(self.child.stdout)
        except BaseException as error:  # also an interruption, after which the next answer would be this one's
            self._log.seek(0)
            last_words = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
            self.end()
            if not isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                raise
            if last_words.startswith("lrviz: "):
                raise InputError(last_words.removeprefix("lrviz: ")) from None
            raise RuntimeError(last_words or self.child.returncode) from None
        if isinstance(answer, InputError):
            raise answer
        return answer

    def end(self) -> None:
        self.child.kill()
        self.wait()

    def wait(self) -> None:
        with suppress(OSError), self._log, self.child:  # leaving closes the pipes, and waits
            pass


_painter: _Process | None = None  # it stays, so that only the first picture waits for Qt
_painting = threading.Lock()


def draw(arguments: Namespace, slide: Slide, ending: str) -> bytes:
    global _painter
    with _painting:
        if _painter is None or _painter.child.poll() is not None:
            _painter = _Process()
            atexit.register(_painter.end)
        picture, notices = _painter.ask(_draw, arguments, slide, ending)
    tell(notices, end="")
    return picture


def open_window(scene: Scene, language: str) -> None:
    """Returns once it is open. It stays until it is closed, also after a script has ended."""
    process = _Process()
    try:
        process.ask(_open_window, scene, language)
    except InputError as error:
        if "lrviz render" not in str(error):  # which is the command line's advice where there is no display
            raise
        raise _no_display() from None
    finally:
        threading.Thread(target=process.wait, daemon=True).start()


def _no_display() -> InputError:
    return InputError(_("There is no display to open a window on; lrviz.picture(X, y) works without one."))


def serve() -> None:
    """The other process: one request after another, until the caller has gone."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that a library prints is taken for an answer

    def reply(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    with suppress(EOFError):
        while True:
            language, work, arguments = pickle.load(sys.stdin.buffer)
            i18n.choose(language)
            try:
                work(reply, *arguments)
            except InputError as error:
                reply(InputError(str(error)))


def _draw(reply: Reply, arguments: Namespace, slide: Slide, ending: str) -> None:
    application = start_qt(headless=True)
    from PySide6.QtCore import QEvent

    from lrviz.ui.language import dress_qt

    dress_qt()
    with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()) as notices:
        arguments.out = Path(folder, f"lrviz{ending}")
        commands.draw(arguments, [slide])
        reply((arguments.out.read_bytes(), notices.getvalue()))
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # no event loop is there to do it
    if not gc.get_freeze_count():  # what is imported by now stays, so later collections needn't go through it
        gc.collect()
        gc.freeze()


def _open_window(reply: Reply, scene: Scene, language: str) -> None:
    if start_qt(headless=False).platformName() in ("offscreen", "minimal"):
        raise _no_display()
    from PySide6.QtCore import QTimer

    from lrviz.ui import launch

    QTimer.singleShot(0, lambda: reply(None))
    sys.exit(launch.open_window([], language, scene=scene))
