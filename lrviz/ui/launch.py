"""Starting Qt, for the window or for drawing without a display."""

import ctypes
import os
import re
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lrviz.core.basics import InputError, Progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.files.disk import cannot_open, exists
from lrviz.i18n import _
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from lrviz.ui.shell.window import MainWindow

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGE_ARRAY = 6_000_000  # bytes; more than the pictures that a frame makes, which must stay quick to allocate


def open_window(paths: Sequence[Path], chosen_language: str = "", command: str = "") -> int:
    """On these files, or on what the action of this name opens."""
    for path in paths:
        try:
            if not exists(path):
                refusal = _("Cannot open {name}: no such file, and no such command; see “lrviz --help”.")
                raise InputError(refusal.format(name=path.name))
        except OSError as error:
            raise cannot_open(path.name, error) from error
    application = start_qt(headless=False)
    from PySide6.QtCore import QSettings, QStandardPaths

    from lrviz.ui import language
    from lrviz.ui.shell.window import MainWindow

    memory = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "lrviz", "lrviz")
    language.speak(chosen_language or language.remembered(memory))
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    scene = Scene.of(Dataset([], []), Origin()) if paths or command else Scene.of_example("matched")
    window = MainWindow(scene, memory, folder / "recovery")
    sys.excepthook = lambda _kind, error, _trace: window.report_failure(error)
    if paths:
        window.opener.open(*paths)
    elif command:
        window.commands.trigger(command)
    window.show()
    with _closing_on_signals(application, window):
        return application.exec()


def render_headless(
    scene: Scene,
    views: Sequence[str],
    out: Path,
    size: tuple[int, int] | None,
    theme: str,
    as_saved: bool,
    progress: Progress,
) -> tuple[Run, Step] | None:
    """Draw the scene's step if it is to be `as_saved`, and otherwise the end of its run, which is returned."""
    start_qt(headless=True)
    from lrviz.ui.export import film, pictures
    from lrviz.ui.export.offstage import Offstage, check_views
    from lrviz.ui.export.still import write_still
    from lrviz.ui.theme import THEMES

    check_views(views)
    ending = out.suffix.lower()
    width, height = film.FILM_SIZE if ending == ".gif" else pictures.PICTURE_SIZE
    size = size or (round(width * pictures.PAIR_WIDENING) if len(views) > 1 else width, height)
    pictures.check_size(size, ending)
    if ending == ".gif":
        offstage, write = Offstage.from_the_start(scene, THEMES[theme], views), film.write_film
    else:
        shown = scene if as_saved else replace(scene, step=scene.settings.steps)
        offstage, write = Offstage(Snapshot.of(shown, progress), THEMES[theme], views), write_still
    with closing(offstage):
        write(offstage, out, size, progress, lambda call: call())
        run = offstage.feed.state.run
    return (run, run.head) if run and not as_saved else None


def render_handout(slides: Sequence[Scene], out: Path, progress: Progress) -> None:
    start_qt(headless=True)
    from lrviz.ui.export.handout import Handout

    with closing(Handout(out, slides)) as handout:
        handout.write(progress, lambda call: call())


def start_qt(headless: bool) -> "QApplication":
    """Qt aborts the process when it cannot start, so its last words are turned into advice."""
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        raise InputError(_missing_library(error)) from error
    if isinstance(running := QtWidgets.QApplication.instance(), QtWidgets.QApplication):
        return running
    on_linux = sys.platform.startswith("linux")
    if on_linux:
        _give_back_large_arrays()

    def last_words(kind: QtCore.QtMsgType, context: object, message: str) -> None:
        if kind == QtCore.QtMsgType.QtFatalMsg:
            plugins = Path(QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath))
            print(f"lrviz: {_why_no_window(plugins) if on_linux else message}", file=sys.stderr, flush=True)
            os._exit(2)

    QtCore.qInstallMessageHandler(last_words)
    # Elsewhere the native platform needs no display, and only it finds the system's fonts.
    application = QtWidgets.QApplication(["lrviz", *(["-platform", "offscreen"] if headless and on_linux else [])])
    QtCore.qInstallMessageHandler(None)
    application.setApplicationName("lrviz")
    application.setStyle("Fusion")  # the one style that takes a palette on every system
    from lrviz.ui.language import dress_qt

    dress_qt()
    return application


def _give_back_large_arrays() -> None:
    """Left to itself, Linux's C library keeps freed arrays of up to 32 MB for each thread, some 200 MB in all."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_ARRAY)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE_ARRAY)


def _why_no_window(plugins: Path) -> str:
    if os.environ.get("DISPLAY"):
        try:
            ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
        except OSError as error:
            return _missing_library(error)
    return _("There is no display to open a window on; “lrviz fit” and “lrviz render” work without one.")


def _missing_library(error: Exception) -> str:
    library = re.search(r"(lib[\w+.-]+?)\.so\.(\d+)", str(error))
    if library is None:
        return _("Qt cannot be loaded ({error}); reinstall lrviz.").format(error=error)
    name, version = library[1].lower(), library[2]
    package = f"{name}-{version}" if name[-1].isdigit() else name + version
    advice = _("Qt needs the system library {library}; on Debian or Ubuntu, run “sudo apt install {package}”.")
    return advice.format(library=library[0], package=package)


@contextmanager
def _closing_on_signals(application: "QApplication", window: "MainWindow") -> Iterator[None]:
    """Python handles a signal only while it runs, so the signal also wakes Qt's idle loop through a socket."""
    from PySide6.QtCore import QSocketNotifier

    def interrupted() -> None:
        reader.recv(64)
        window.close_without_asking()
        application.exit(130)

    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, frame: None)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(interrupted)
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)
