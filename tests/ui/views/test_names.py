"""Names on the canvas: where they stand, and changing them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lrviz.ui.dialogs.rename import RenameDialog
from tests.samples import exam


def test_labels_name_both_classes_and_both_lines_and_cover_no_point(user):
    user.given(exam())
    user.menu("end")
    labelled, under = user.pixels(), [user.colour_at(point) for point in exam().points[::5]]
    user.menu("labels")
    added = labelled[np.abs(labelled - user.pixels()).sum(axis=2) > 60]
    theme = user.store.theme
    for colour in (*theme.classes, theme.logistic.colour, theme.generative.colour):
        assert np.count_nonzero(np.abs(added - list(bytes.fromhex(colour[1:]))).sum(axis=1) < 40) > 10
    assert np.array_equal(under, [user.colour_at(point) for point in exam().points[::5]])


def test_the_cut_is_drawn_only_with_its_layer_and_the_bells(user):
    user.menu("labels")  # they make way for the cut
    with_cut = user.pixels()
    user.menu("cut")
    assert not np.array_equal(with_cut, user.pixels())
    user.show(second="landscape")
    user.settle()
    without = user.pixels()
    user.menu("cut")
    assert np.array_equal(without, user.pixels())


def test_renaming_refuses_a_name_twice_and_keeps_the_run_where_it_is(user):
    user.menu("end")
    before = user.state
    user.menu("rename")
    dialog = user.window.findChild(RenameDialog)
    for field, name in zip((*dialog.features, *dialog.classes), ("hours", "<b>", "no", "no"), strict=True):
        field.selectAll()
        QTest.keyClicks(field, name)
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert (dialog.refusal.text(), dialog.isVisible()) == ("“no” is given twice; the names must differ.", True)
    QTest.keyClicks(field, "t")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert user.state.data.names == (("hours", "<b>"), ("no", "not"))
    assert user.state.step.theta is before.step.theta
    assert user.window.isWindowModified() or "•" in user.window.windowTitle()
    user.menu("undo")
    assert (user.state.data.names, user.state.step.index) == (before.data.names, before.step.index)
