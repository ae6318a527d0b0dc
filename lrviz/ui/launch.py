"""Opening the window. Qt is imported only once it is known to start."""

import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lrviz.core.basics import InputError
from lrviz.core.data.dataset import Dataset
from lrviz.files.disk import cannot_open, exists
from lrviz.i18n import _
from lrviz.ui.qt import start_qt
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from lrviz.ui.shell.window import MainWindow


def open_window(
    paths: Sequence[Path],
    chosen_language: str = "",
    command: str = "",
    scene: Scene | None = None,
    contents: Contents | None = None,
) -> int:
    """On these files, this scene or these slides, or on what the action of this name opens."""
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
    if scene is None:
        scene = Scene.of(Dataset([], []), Origin()) if paths or command or contents else Scene.of_example("matched")
    window = MainWindow(scene, memory, folder / "recovery")
    sys.excepthook = lambda _kind, error, _trace: window.report_failure(error)
    if paths:
        window.opener.open(*paths)
    elif contents:
        window.opener.open_workspace(lambda: contents, is_own=False)
    elif command:
        window.commands.trigger(command)
    window.show()
    with _closing_on_signals(application, window):
        return application.exec()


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
