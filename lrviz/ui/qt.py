"""Starting Qt, or saying why it cannot start."""

import ctypes
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lrviz.core.basics import InputError
from lrviz.i18n import _

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGE_ARRAY = 6_000_000  # bytes; more than the pictures that a frame makes, which must stay quick to allocate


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
        os.environ.update(way_to_fcitx(os.environ))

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


def way_to_fcitx(environment: Mapping[str, str]) -> dict[str, str]:
    """PySide6 has no plugin for this input method, but fcitx also answers IBus's, through IBus's portal."""
    chosen = environment.get("QT_IM_MODULES") or environment.get("QT_IM_MODULE") or "wayland"
    if "fcitx" not in chosen + environment.get("XMODIFIERS", ""):
        return {}
    return {"QT_IM_MODULES": f"{chosen};ibus", "IBUS_USE_PORTAL": "1"}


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
