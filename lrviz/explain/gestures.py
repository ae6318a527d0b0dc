"""What undo and redo are called."""

from lrviz.i18n import N_, _
from lrviz.workspace.edits import Gesture

_TEXTS = {
    None: (N_("&Undo"), N_("&Redo")),
    Gesture.ADD: (N_("&Undo adding a point"), N_("&Redo adding a point")),
    Gesture.MOVE: (N_("&Undo moving a point"), N_("&Redo moving a point")),
    Gesture.FLIP: (N_("&Undo flipping a label"), N_("&Redo flipping a label")),
    Gesture.SPRAY: (N_("&Undo spraying"), N_("&Redo spraying")),
    Gesture.ERASE: (N_("&Undo erasing"), N_("&Redo erasing")),
    Gesture.TYPE: (N_("&Undo typing a point"), N_("&Redo typing a point")),
    Gesture.RENAME: (N_("&Undo renaming"), N_("&Redo renaming")),
    Gesture.CLEAR: (N_("&Undo clearing"), N_("&Redo clearing")),
    Gesture.OPEN: (N_("&Undo opening"), N_("&Redo opening")),
    Gesture.EXAMPLE: (N_("&Undo opening the example"), N_("&Redo opening the example")),
    Gesture.NEW_SAMPLE: (N_("&Undo the new sample"), N_("&Redo the new sample")),
    Gesture.RESHAPE: (N_("&Undo reshaping the sample"), N_("&Redo reshaping the sample")),
    Gesture.ADD_TEST_SET: (N_("&Undo adding the test set"), N_("&Redo adding the test set")),
    Gesture.REMOVE_TEST_SET: (N_("&Undo removing the test set"), N_("&Redo removing the test set")),
    Gesture.GO_TO_SLIDE: (N_("&Undo going to the slide"), N_("&Redo going to the slide")),
    Gesture.ADD_SLIDE: (N_("&Undo adding the slide"), N_("&Redo adding the slide")),
    Gesture.CHANGE_SLIDE: (N_("&Undo changing the slide"), N_("&Redo changing the slide")),
    Gesture.MOVE_SLIDE: (N_("&Undo moving the slide"), N_("&Redo moving the slide")),
    Gesture.DELETE_SLIDE: (N_("&Undo deleting the slide"), N_("&Redo deleting the slide")),
    Gesture.WRITE: (N_("&Undo writing"), N_("&Redo writing")),
}


def undo_text(gesture: Gesture | None) -> str:
    return _(_TEXTS[gesture][0])


def redo_text(gesture: Gesture | None) -> str:
    return _(_TEXTS[gesture][1])
