import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from lrviz.ui import language
from lrviz.ui.shell.window import MainWindow
from lrviz.workspace import running
from lrviz.workspace.scene import Scene
from tests.samples import read_scene
from tests.ui.user import User


@pytest.fixture
def launch(qtbot, qapp, tmp_path):
    """Opens windows that share clean settings, and checks that closing them leaves nothing behind."""
    qapp.setStyle("Fusion")
    windows, threads, font = [], threading.active_count(), qapp.font()

    def open_window(paused=True, controls=True):
        memory = QSettings(str(tmp_path / "memory.ini"), QSettings.Format.IniFormat)
        if controls and not memory.contains("controls"):
            memory.setValue("controls", True)
        window = MainWindow(Scene.of_example("matched"), memory, tmp_path / "recovery")
        windows.append(window)
        if paused:
            window.store.do(running.pause)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
        user = User(window, qtbot)
        user.settle()
        return user

    yield open_window
    while windows:
        window = windows.pop()
        if window.isVisible():
            window.close_without_asking()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    language.speak("en")
    qapp.setFont(font)
    assert (threading.active_count(), gc.isenabled()) == (threads, True)
    assert not [widget for widget in qapp.topLevelWidgets() if widget.isVisible()]


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def answer(monkeypatch, tmp_path):
    """Makes the next file dialogs return a file of this name."""

    def choose(name):
        for dialog in ("getSaveFileName", "getOpenFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(tmp_path / name), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / name)], ""))
        return tmp_path / name

    return choose


@pytest.fixture
def reply(monkeypatch):
    """Answers every question so, and returns the list that collects the questions."""

    def with_button(name):
        asked = []
        monkeypatch.setattr(
            QMessageBox, "question", lambda *given: asked.append(given[2]) or QMessageBox.StandardButton[name]
        )
        return asked

    return with_button


@pytest.fixture
def copies(qtbot, tmp_path):
    """The sizes of the sets on disk, once the window has caught up."""

    def sizes(user):
        qtbot.waitUntil(lambda: user.window.recovery.work.in_sync and not user.store.jobs.active)
        return sorted(len(read_scene(path).data) for path in (tmp_path / "recovery").glob("*.lrviz"))

    return sizes
