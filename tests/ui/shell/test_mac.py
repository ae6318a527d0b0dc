"""What a Mac sends, imitated."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
)
from PySide6.QtWidgets import QApplication

from tests.samples import as_csv, exam
from tests.ui.user import LEFT, position_of


def test_backspace_deletes_a_row(user):
    user.menu("view_points")
    table = user.window.view("points").table
    table.setFocus()
    table.setCurrentIndex(table.model().index(2, 0))
    user.press("Backspace")
    assert len(user.state.data) == 299


def test_a_pinch_zooms_about_the_fingers(user):
    place, width = position_of(user.canvas, (1, 1)), user.canvas.region.width
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(
        user.canvas.viewport(), QNativeGestureEvent(kind, device, 2, place, place, place, 0.25, QPointF())
    )
    user.settle()
    assert user.canvas.region.width == pytest.approx(width / 1.25)
    assert user.canvas.point_at(place) == pytest.approx((1, 1), abs=0.05)


def test_the_full_screen_key_presents_and_the_green_button_brings_the_panels_back(user):
    assert set(QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)) <= set(
        user.window.commands["present"].shortcuts()
    )
    scale = user.window.store.theme.scale
    user.menu("present")
    user.window.showNormal()
    user.settle()
    assert (user.window.controls.isVisible(), user.window.toolbar.isVisible()) == (True, True)
    assert (user.window.store.theme.for_audience, user.window.store.theme.scale) == (False, scale)


@pytest.mark.filterwarnings("ignore:.*QDrag.*deprecated")  # older Qt has no other way to make these events
@pytest.mark.parametrize("across", [100, 500, 1000])
def test_a_drop_anywhere_is_accepted_as_a_copy(user, tmp_path, across):
    (tmp_path / "marks.csv").write_text(as_csv(exam(30)))
    offered, actions = QMimeData(), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    offered.setUrls([QUrl.fromLocalFile(tmp_path / "marks.csv")])
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(QPoint(across, 300), actions, offered, LEFT, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(user.window.windowHandle(), event)
        assert (event.isAccepted(), event.dropAction()) == (True, Qt.DropAction.CopyAction)
    user.settle()
    assert len(user.state.data) == 30
