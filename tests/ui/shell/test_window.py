"""The window's habits: layout, keys, names, errors and closing."""

import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QWidget,
)

from lrviz.core import EXAMPLES, generate
from lrviz.ui.dialogs.picture import PictureDialog
from lrviz.ui.views.registry import PAGES
from tests.samples import read_scene


def every_screen(user):
    for name in EXAMPLES:
        user.menu(name)
        yield name
    for name in ("more_data", "more_training"):
        user.push(name)
        yield name
    for page in PAGES:
        user.menu(f"view_{page}")
        yield page


def test_the_public_object_names(user):
    assert user.window.findChild(QWidget, "canvas") is user.canvas
    for name in ("play", "step", "reset", "undo", "redo", "export_weights"):
        assert user.window.findChild(QAction, name).shortcuts()


def test_nothing_scrolls_at_1280_by_720_and_every_control_is_described(user):
    for screen in every_screen(user):
        assert user.window.size().toTuple() == (1280, 720)
        for area in user.window.findChildren(QScrollArea):
            assert not area.isVisible() or area.widget().size() == area.viewport().size(), screen
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
            for control in filter(QWidget.isVisible, user.window.findChildren(kind)):
                if not isinstance(control.parent(), QAbstractScrollArea):  # a table's own corner
                    assert control.accessibleName()
                    assert control.toolTip()
                    assert control.focusPolicy() & Qt.FocusPolicy.TabFocus


def test_no_two_commands_share_a_key_and_help_lists_them(user):
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    user.press("F1")
    assert "Ctrl+E" in user.window.findChild(QDialog).findChild(QLabel).text()


def test_a_focused_control_keeps_its_own_keys(user):
    user.control("distance_slider", QSlider).setFocus()
    user.press("Right", "Right")
    assert (user.state.origin.recipe.distance > 2.6, user.state.step.index) == (True, 0)
    user.control("new_sample_button").setFocus()
    user.press("Space")
    assert (user.state.origin.recipe.seed, user.player.playing) == (1, False)
    user.control("count", QLineEdit).setFocus()
    user.press("Ctrl+Z", "Space")
    assert (user.state.origin.recipe.seed, user.player.playing) == (0, True)


def test_an_unexpected_error_pauses_once_and_keeps_the_points(user, capsys):
    user.click((3, -3))
    user.press("Space")
    for expected in ("your points are kept", ""):
        try:
            raise ZeroDivisionError
        except ZeroDivisionError as error:
            user.window.report_failure(error)
        assert expected in user.notice if expected else not user.notice
        user.press("Esc")
    assert (user.player.busy, len(user.state.scene.data)) == (False, 301)
    assert capsys.readouterr().err.count("Traceback") == 1


@pytest.mark.parametrize("command", ["resample", "view_curves", "view_checks", "export_film", "export_points"])
def test_closing_in_the_middle_of_a_job(user, answer, tmp_path, monkeypatch, command):
    user.given(generate(count=400_000))
    answer("out")
    monkeypatch.setattr(PictureDialog, "exec", lambda dialog: True)
    user.window.commands[command].trigger()
    assert user.store.jobs.active
    QTest.qWait(20)
    user.window.close_without_asking()
    assert (user.store.jobs.active, list(tmp_path.glob(".lrviz*"))) == ([], [])


CLICKS_ONCE = """
import sys
from PySide6 import QtCore, QtTest, QtWidgets
from lrviz.cli import main
from lrviz.workspace import running

def click():
    (window,) = [w for w in application.topLevelWidgets() if isinstance(w, QtWidgets.QMainWindow)]
    QtTest.QTest.mouseClick(window.stage.canvas.viewport(), QtCore.Qt.LeftButton)
    window.store.do(running.pause)
    print(flush=True)

application = QtWidgets.QApplication([])
QtCore.QTimer.singleShot(0, lambda: QtCore.QTimer.singleShot(50, click))
sys.exit(main([]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the settings be moved by the environment")
def test_ctrl_c_quits_an_idle_window_and_keeps_the_points(tmp_path):
    homes = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command, pipe = [sys.executable, "-c", CLICKS_ONCE], subprocess.PIPE
    with subprocess.Popen(command, env=os.environ | homes, stdout=pipe, stderr=pipe, text=True) as process:
        process.stdout.readline()
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=20)[1]
    (copy,) = tmp_path.rglob("*.lrviz")
    assert (process.returncode, len(read_scene(copy).data)) == (130, 301)


@pytest.mark.parametrize(("width", "height", "maximised"), [(1280, 720, True), (1366, 728, True), (1920, 1080, False)])
def test_a_low_screen_is_filled_so_that_the_status_line_shows(launch, monkeypatch, width, height, maximised):
    screen = SimpleNamespace(availableGeometry=lambda: QRect(0, 0, width, height), size=lambda: QSize(width, height))
    monkeypatch.setattr("lrviz.ui.shell.window.MainWindow.screen", lambda window: screen)
    assert launch().window.isMaximized() == maximised


def test_a_long_notice_leaves_the_key_figures_in_sight(user):
    user.store.tell("The file seems to be in GBK; if the names look wrong, choose another encoding. " * 2)
    banner = user.window.stage.banner
    assert user.window.stage.view.geometry().contains(banner.geometry())
    assert banner.message.height() >= banner.message.heightForWidth(banner.message.width())


def test_a_notice_takes_a_blank_captions_place_until_one_is_written(user):
    user.given(user.state.data)
    user.store.tell("Skipped 3 rows with missing values.")
    stage = user.window.stage
    assert stage.caption.geometry().contains(stage.banner.geometry())
    user.press("C")
    assert not stage.caption.geometry().intersects(stage.banner.geometry())


def test_the_list_of_keys_speaks_of_slides(user):
    user.press("F1")
    keys = user.window.findChild(QDialog)
    assert "Add this scene as a slide" in keys.findChild(QLabel).text()
    keys.close()
