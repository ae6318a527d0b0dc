"""Data in and results out, through the window."""

import json
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from lrviz.core import fit_logistic
from lrviz.ui.feed import INSTANT
from tests.samples import as_csv, exam, read_scene
from tests.ui.ticking import tick
from tests.ui.user import LEFT

WIDE = "a,b,d,kind\n" + "".join(f"{x},{y},{x * y},{'uvw'[n % 3]}\n" for n, (x, y) in enumerate(exam(30).points))


def test_a_file_plays_to_its_optimum_and_the_export_says_so(user, answer):
    answer("marks.csv").write_text(as_csv(exam()) + "1,,0\n")
    user.press("Ctrl+O")
    assert ("Skipped 1 row" in user.notice, user.player.playing) == (True, True)
    user.type("step_number", "0")
    path = answer("weights.json")
    user.press("Right", "Ctrl+E")
    logistic = json.loads(path.read_text(encoding="utf-8"))["logistic"]
    assert (logistic["status"], logistic["steps"], logistic["coef"]) == (
        "stopped",
        1,
        user.state.playback.position.weights.coef.tolist(),
    )
    user.press("End", "Ctrl+E")
    document = json.loads(path.read_text(encoding="utf-8"))
    assert (document["logistic"]["status"], document["rows"]["skipped"]) == ("converged", 1)
    np.testing.assert_allclose(document["logistic"]["coef"], fit_logistic(exam()).logit.coef, rtol=1e-6)
    user.press("R")
    user.menu("import_weights")
    assert "already the optimum" in user.status


def test_a_bad_file_leaves_the_open_data(user, answer):
    before = user.state.scene.data
    answer("empty.csv").write_text("")
    user.press("Ctrl+O")
    assert (user.notice, user.state.scene.data) == ("empty.csv is empty.", before)


def test_paste_drop_and_recent_files(user, tmp_path):
    QApplication.clipboard().setText(as_csv(exam(20)).replace(",", "\t"))
    user.press("Ctrl+V")
    assert len(user.state.scene.data) == 20
    (tmp_path / "a&b.csv").write_text(as_csv(exam(30)))
    drop(user, tmp_path / "a&b.csv")
    assert (len(user.state.scene.data), user.window.opener.recent) == (30, [tmp_path / "a&b.csv"])


def test_the_picker_asks_and_columns_change_without_the_file(user, answer):
    path = answer("wide.csv")
    path.write_text(WIDE)
    user.press("Ctrl+O")
    assert len(user.state.scene.data) == 300
    assert "20 of class “not w”" in user.window.opener.picker.message.text()
    user.choose("picker_negative", "u")
    assert "Left out 10 rows of neither class: v." in user.window.opener.picker.message.text()
    user.choose("picker_negative", None)
    user.push("ok")
    assert (user.state.scene.data.feature_names, user.state.scene.data.class_counts) == (("a", "b"), (20, 10))
    path.unlink()
    user.push("columns_button")
    tick(user, "b", "d")
    user.push("ok")
    assert (user.state.scene.data.feature_names, user.state.scene.data.class_counts) == (("a", "d"), (20, 10))


def test_the_picker_settles_a_decimal_mark(user, answer):
    answer("prices.csv").write_text("a;b;c\n1.234;5;0\n2.500;6;1\n3.750;4;0\n")
    user.press("Ctrl+O")
    assert not user.window.opener.picker.ok.isEnabled()
    user.choose("picker_decimal", "comma")
    user.push("ok")
    assert user.state.scene.data.points[:, 0].tolist() == [1234, 2500, 3750]


def test_a_guessed_encoding_is_stated_and_can_be_changed(user, answer):
    answer("melons.csv").write_text("".join(f"{n}.5,{n * n},{'否是'[n % 2]}\n" for n in range(20)), encoding="gbk")
    user.press("Ctrl+O")
    assert "encoding" in user.notice
    user.push("columns_button")
    user.choose("picker_encoding", "gb18030")
    user.push("ok")
    assert user.state.scene.data.class_names == ("否", "是")


def export_picture(user, subject=None, width=None, command="export_picture"):
    def fill_in():
        dialog = QApplication.activeModalWidget()
        if subject:
            dialog.subject.show_value(subject)
            dialog.beside.show_value("")
        if width:
            dialog.sides[0].selectAll()
            QTest.keyClicks(dialog.sides[0], str(width))
        dialog.accept()

    QTimer.singleShot(0, fill_in)
    user.menu(command)


def test_pictures_keep_names_as_text_and_leave_the_window_as_it_was(user, answer):
    answer("odd.csv").write_text(as_csv(exam(), "age<b years,<img src=x>&密度,y"), encoding="utf-8")
    user.press("Ctrl+O", "Left")
    before = user.pixels()
    path = answer("canvas.svg")
    export_picture(user)
    text = "".join(ElementTree.parse(path).getroot().itertext())
    assert ("age<b years" in text, "<img src=x>&" in text, "密度" in text) == (True, True, True)
    assert np.array_equal(user.pixels(), before)
    path = answer("curve.png")
    export_picture(user, "likelihood", 900)
    with Image.open(path) as picture:
        assert picture.size == (900, 1200)


def test_the_picture_dialog_previews_the_views_on_screen_and_copies_them_bare(user):
    seen = {}

    def use():
        dialog = QApplication.activeModalWidget()
        seen["views"], seen["whole"] = dialog.views, dialog.preview.grab().toImage()
        QTest.keyClick(dialog.bare, Qt.Key.Key_Space)
        seen["bare"], seen["caption"] = dialog.preview.grab().toImage(), dialog.offstage.page.caption
        QTest.mouseClick(dialog.copy, Qt.MouseButton.LeftButton)
        dialog.reject()

    QTimer.singleShot(0, use)
    user.menu("export_picture")
    assert (seen["views"], seen["caption"]) == (["canvas", "bells"], "")
    assert seen["whole"] != seen["bare"]
    assert QApplication.clipboard().image().size().toTuple() == (2400, 1200)


def test_a_typed_ending_decides_the_format_or_is_refused(user, answer, tmp_path):
    path = answer("handout.pdf")
    export_picture(user, "checks")
    assert path.read_bytes().startswith(b"%PDF")
    answer("photo.jpg")
    export_picture(user)
    assert user.notice == "photo.jpg must end in .png, .svg or .pdf."
    answer("rate 0.5")
    user.window.commands["export_handout"].trigger()
    user.settle()
    assert (tmp_path / "rate 0.5.pdf").read_bytes().startswith(b"%PDF")
    assert not [*tmp_path.glob("*.png"), *tmp_path.glob("photo*")]


def test_the_run_as_a_gif(user, answer):
    user.choose("optimizer", "newton")
    path = answer("run")
    export_picture(user, "canvas", 500, "export_film")
    with Image.open(path.with_suffix(".gif")) as film:
        assert (film.size, film.n_frames > 20) == ((500, 720), True)
    assert user.state.step.index == 0


def test_tables_and_equations(user, answer):
    user.press("Right", "Right")
    user.menu("view_curves")
    for command, rows in (("export_probabilities", 301), ("export_steps", 4), ("export_curves", 12)):
        path = answer(f"{command}.csv")
        user.menu(command)
        assert len(path.read_text().splitlines()) == rows
    user.menu("copy_gnb_latex")
    assert f"{user.state.generative.logit.coef[0]:.6g}" in QApplication.clipboard().text()


def test_a_workspace_comes_back_exactly_and_paused(launch, answer):
    lecturer = launch()
    lecturer.choose("optimizer", "stochastic")
    lecturer.type("step_number", "5")
    lecturer.click((3, -3))
    lecturer.type("step_number", "2345")
    lecturer.press("T", "P")
    lecturer.wheel((1, 1), 2)
    answer("scene.lrviz")
    lecturer.press("Ctrl+S")
    student = launch(paused=False)
    student.press("Ctrl+O")
    assert (student.player.playing, student.figures) == (False, lecturer.figures)
    lecturer.window.store.do(lambda state: state.with_playback(ghost=None))  # no file keeps the lines before an edit
    assert np.array_equal(student.pixels(), lecturer.pixels())


def test_saving_other_data_never_overwrites_a_workspace_unasked(user, answer):
    first = answer("first.lrviz")
    user.press("Ctrl+S")
    second = answer("second.lrviz")
    user.click((3, -3))
    user.press("Ctrl+S")
    user.given(exam(10))
    user.press("Ctrl+S")
    assert [len(read_scene(path).data) for path in (first, second)] == [301, 10]


def drop(user, *paths):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    user.settle()


def test_two_dropped_files_are_one_class_each(user, tmp_path):
    paths = [tmp_path / "cats.csv", tmp_path / "dogs.csv"]
    paths[0].write_text("1.5,2\n3.5,1\n2.5,4\n")
    paths[1].write_text("2.5,2\n4.5,5\n1.5,3\n5.5,1\n")
    drop(user, *paths)
    assert (user.state.scene.data.class_counts, user.window.opener.inputs) == ((3, 4), set(paths))
    assert "one class each" in user.notice
    user.push("columns_button")
    user.choose("picker_positive", "cats")
    user.push("ok")
    assert user.state.scene.data.class_names == ("dogs", "cats")


def test_two_files_with_both_classes_are_offered_as_training_and_test_set(user, tmp_path):
    paths = [tmp_path / "later.csv", tmp_path / "earlier.csv"]
    paths[0].write_text("a,b,passed\n10,20,1\n1,2,0\n")
    paths[1].write_text("a,b,passed\n1,5,0\n2,3,1\n4,4,0\n3,1,1\n")
    drop(user, *paths)
    assert not user.window.opener.picker.ok.isEnabled()
    user.push("picker_split_1")
    data = user.state.scene.data
    assert (len(data), data.points[data.test].tolist()) == (6, [[10, 20], [1, 2]])
    assert "2 test points from later.csv" in user.notice


def test_the_picker_names_a_column_of_counts_or_none(user, answer):
    answer("tally.csv").write_text("dose,outcome,Freq\n1,no,8\n1,yes,2\n2,no,3\n2,yes,7\n")
    user.press("Ctrl+O")
    assert (user.state.scene.data.class_counts, "Freq" in user.notice) == ((11, 9), True)
    for count, shape in (("none", (4, 1)), (3, (20, 1))):
        user.push("columns_button")
        user.choose("picker_count", count)
        user.push("ok")
        assert user.state.scene.data.points.shape == shape
    user.push("columns_button")
    tick(user, "Freq")
    user.push("ok")
    assert user.state.scene.data.points.shape == (4, 2)


def test_the_open_dialog_takes_features_and_labels_apart(user, tmp_path, monkeypatch):
    (tmp_path / "x.dat").write_text("1.5 2\n3.5 1\n2.5 4\n4.5 3\n")
    (tmp_path / "y.dat").write_text("0\n1\n1\n1\n")
    chosen = [str(tmp_path / "y.dat"), str(tmp_path / "x.dat")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))
    user.press("Ctrl+O")
    assert user.state.scene.data.class_counts == (1, 3)


def test_a_refusal_about_columns_opens_the_picker(user, answer):
    answer("one.csv").write_text("a,b,label\n0,1.5,1\n1,2.5,1\n0,3.5,1\n")
    user.press("Ctrl+O")
    assert "only the class" in user.window.opener.picker.message.text()
    user.choose("picker_label", 1)
    user.push("ok")
    assert user.state.scene.data.class_counts == (2, 1)


def test_a_json_file_is_weights_only_if_it_says_so(user, answer):
    answer("weights.json")
    user.press("End", "Ctrl+E", "R", "Ctrl+O")
    assert "already the optimum" in user.status
    answer("records.json").write_text(json.dumps([{"a": n / 2, "b": n * n, "label": n % 2} for n in range(9)]))
    user.press("Ctrl+O")
    assert user.state.scene.data.class_counts == (5, 4)


def test_percentages_are_named_and_can_be_typed_into_the_probe(user, answer):
    answer("attendance.csv").write_text("hours,there,passed\n1,50%,0\n2,90%,1\n4,60%,0\n3,55%,1\n5,87%,1\n")
    user.press("Ctrl+O")
    assert user.notice == "In “there”, 50% is read as 0.5."
    user.menu("view_points")
    user.type("probe", "5, eighty")
    assert "not a number" in user.notice
    user.type("probe", "5, 80%")
    assert (user.state.display.probe, user.notice) == ((5, 0.8), "")


def test_weights_exported_in_mid_run_say_so(user, answer):
    answer("w.json")
    user.press("Right", "Right", "Ctrl+E")
    assert user.notice == "Saved w.json. They are the weights of step 2, before the run's end."
    user.press("End", "Ctrl+E")
    assert user.notice == "Saved w.json."


def test_a_dialog_stops_the_line_at_the_step_whose_numbers_show(user, qtbot):
    def is_gliding():
        return not np.array_equal(user.state.logistic.weights, user.state.step.logit.weights)

    user.press("Right", "Space")
    qtbot.waitUntil(is_gliding)
    with user.player.held():
        assert (is_gliding(), user.player.busy) == (False, False)
    assert user.player.busy


def test_a_large_table_that_other_data_overtakes_says_nothing(user, answer):
    path = answer("many.csv")
    path.write_text(as_csv(exam(INSTANT + 1)) + "1,,0\n")
    user.window.opener.open(path)
    user.store.jobs.wait("open")
    assert user.state.is_pending
    user.menu("xor")
    assert (user.state.origin.example, user.notice) == ("xor", "")
