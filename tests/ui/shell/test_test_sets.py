"""One feature, logarithms and test sets, through the window."""

import numpy as np
from PySide6.QtTest import QTest

from tests.ui.ticking import tick

TABLE = "Year,a,b,label\n2001,1,5,0\n2002,2,3,1\n2003,4,4,0\n2004,3,1,1\n2005,6,2,0\n2006,5,7,1\n"


def test_the_picker_takes_one_feature_its_logarithm_and_a_rule(user, answer):
    answer("years.csv").write_text(TABLE)
    user.press("Ctrl+O")
    tick(user, "Year")
    tick(user, "a", switch="log")
    QTest.keyClicks(user.control("picker_test_rows"), "Year>=2005")
    user.settle()
    user.push("ok")
    data = user.state.scene.data
    assert (data.feature_names, np.flatnonzero(data.test).tolist()) == (("ln(a)",), [4, 5])


def test_a_test_set_is_added_after_an_edit_and_removed_with_undo(user, answer):
    answer("train.csv").write_text("a,b,label\n1,5,0\n2,3,1\n4,4,0\n3,1,1\n")
    user.press("Ctrl+O")
    user.click((1.5, 1.5))
    edited, remove = user.state.scene.data, user.window.commands["remove_test_set"]
    assert (len(edited), remove.isEnabled()) == (5, False)
    answer("test.csv").write_text("b,label,a\n20,1,10\n2,0,1\n")
    for _again in range(2):
        user.menu("add_test_set")
    tested = user.state.scene.data
    assert (len(tested), tested.points[tested.test].tolist()) == (7, [[10, 20], [1, 2]])
    assert user.state.display.region.holds((10, 20))
    user.menu("remove_test_set")
    assert user.state.scene.data.equals(edited)
    user.press("Ctrl+Z")
    assert user.state.scene.data.equals(tested)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.state.scene.data.equals(edited)


def test_a_test_file_follows_a_change_of_columns(user, answer):
    answer("years.csv").write_text(TABLE)
    user.press("Ctrl+O")
    user.push("ok")
    answer("later.csv").write_text("Year,a,b,label\n2010,8,9,1\n")
    user.menu("add_test_set")
    user.menu("columns")
    user.push("picker_none")
    tick(user, "b", "a")
    user.push("ok")
    data = user.state.scene.data
    assert (len(data), data.points[data.test].tolist()) == (7, [[9, 8]])


def test_the_picker_ticks_all_marks_a_category_and_remembers(user, answer):
    rows = "".join(f"{n},{n * 7 % 11},{n * 5 % 13},{n % 3 + 1},{n % 2}\n" for n in range(1, 25))
    answer("wide.csv").write_text("id,a,b,rank,label\n" + rows)
    user.press("Ctrl+O")
    user.push("picker_all")
    assert "and the like: id." in user.window.opener.picker.message.text()
    tick(user, "rank", switch="categorical")
    user.push("ok")
    assert user.state.scene.data.feature_names == ("a", "b", "rank=2", "rank=3")
    user.menu("columns")
    features = user.control("picker_features")
    features.setCurrentCell(1, 0)
    QTest.keyClick(features, " ")
    user.settle()
    user.push("ok")
    assert user.state.scene.data.feature_names == ("b", "rank=2", "rank=3")
