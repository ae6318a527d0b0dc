"""The launcher without a console loses nothing that it has to say."""

import sys

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox

from lrviz import __version__
from lrviz.cli import windowed


@pytest.fixture
def boxes(qapp, qtbot):
    """The texts of the message boxes, each of which is answered with Enter."""
    texts = []

    def answer():
        if isinstance(box := qapp.activeModalWidget(), QMessageBox):
            texts.append(box.text() if box.textFormat() == Qt.TextFormat.PlainText else None)
            qtbot.keyClick(box, Qt.Key.Key_Return)

    timer = QTimer(interval=10, timeout=answer)
    timer.start()
    yield texts
    timer.stop()


def test_a_refusal_is_shown_where_there_are_no_streams(boxes, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert windowed.main([str(tmp_path / "西瓜.csv")]) == 2
    (text,) = boxes
    assert text.startswith("Cannot open 西瓜.csv: no such file")


def test_a_terminal_gets_the_refusal_too(boxes, tmp_path, capsys):
    assert windowed.main([str(tmp_path / "gone.csv")]) == 2
    assert capsys.readouterr().err == f"lrviz: {boxes[0]}\n"


def test_the_version_is_shown(boxes):
    assert windowed.main(["--version"]) == 0
    assert boxes == [f"lrviz {__version__}"]


def test_success_shows_no_box(boxes, tmp_path):
    assert windowed.main(["generate", "matched", "--out", str(tmp_path / "points.csv")]) == 0
    assert boxes == []
