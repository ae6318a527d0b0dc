"""A question hides its answer, marks what is typed, and then shows the working."""

import json

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog

from lrviz.cli import main
from lrviz.files.workspaces.archive import read_workspace
from lrviz.ui.theme import LIGHT
from tests.pdf_text import pages
from tests.workspace.test_practice import typed, worked


def test_practice_hides_marks_explains_and_goes_on(user):
    user.menu("practice_gnb")
    view, scene = user.window.view("question"), user.state.scene
    user.press("Ctrl+4")  # no other view can be made to give it away
    assert (set(user.window.views_on_screen()), user.window.summary.isVisible()) == ({"canvas", "question"}, False)
    assert len(user.points_in(LIGHT.generative.colour)) == 0
    user.type("answer", typed(worked(scene, "gnb", prior=False)))
    assert ("left out the prior" in view.remark.text(), user.window.focusWidget()) == (True, view.field)
    user.type("answer", typed(worked(scene, "gnb")))
    assert (view.remark.text().startswith("✓"), len(user.points_in(LIGHT.generative.colour)) > 50) == (True, True)
    user.push("reveal")
    assert "derivation-bayes" in user.window.views_on_screen()
    user.menu("another_exercise")
    assert (user.state.hides_the_answer, user.state.data.equals(scene.data)) == (True, False)


def test_a_lecturer_adds_a_question_to_a_slide_and_a_key_skips_it(user, answer):
    user.press("A")
    user.menu("question:step")
    path = answer("talk.lrviz")
    user.menu("save")
    assert read_workspace(path).slides[0].question.asks == "step"
    user.push("reveal")
    assert "The answer is" in user.window.view("question").remark.text()


def test_the_window_and_the_command_write_the_same_class(user, tmp_path, monkeypatch):
    names = "姓名\n张三\n=SUM(A1) <b>\n"
    (tmp_path / "names.txt").write_text(names, encoding="utf-16")
    files = [str(tmp_path / name) for name in ("names.txt", "sheets.pdf", "key.json")]
    assert main(["practice", "step,gnb,posterior", "--students", files[0], "--out", files[1], "--key", files[2]]) == 0
    key = json.loads((tmp_path / "key.json").read_text(encoding="utf-8"))
    assert [entry["student"] for entry in key] == ["张三"] * 3 + ["=SUM(A1) <b>"] * 3
    assert ["=SUM(A1)" in page for page in pages(tmp_path / "sheets.pdf")] == [False, True]

    def fill_in(button):
        dialog = QApplication.activeModalWidget()
        dialog.names.setPlainText(names)
        dialog.findChild(QAbstractButton, button).click()

    wanted = iter(["again.pdf", "again.json"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / next(wanted)), ""))
    for button in ("ok", "open_sheet"):
        QTimer.singleShot(0, lambda button=button: fill_in(button))
        user.menu("class_sheets")
    assert json.loads((tmp_path / "again.json").read_text(encoding="utf-8")) == key
    assert [slide.scene.data.points.tolist() for slide in user.state.deck.slides] == [
        entry["points"] for entry in key[:3]
    ]


def test_enter_leads_an_audience_to_the_answer_and_then_to_the_working(user):
    user.menu("practice_gnb")
    user.press("F5")
    for _press in range(2):
        user.settle()
        user.press("Return")
    assert "derivation-bayes" in user.window.views_on_screen()
