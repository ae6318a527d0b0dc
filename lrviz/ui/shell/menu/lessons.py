"""The commands that open the built-in lessons, and the pointer to them for someone who has yet to try one."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QStatusBar, QToolButton

from lrviz.explain.lessons import LESSONS
from lrviz.i18n import _
from lrviz.ui.controls.widgets import described
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.storage.opening import Opener


def add_lessons(actions: Actions, opener: Opener, status: QStatusBar, memory: QSettings) -> None:
    text = _("New here? Start with a lesson")
    pointer = described(QToolButton(), "first_lesson", text, _("The Lessons menu has three, of a few minutes each."))
    pointer.setText(f"{text} ▸")
    pointer.setProperty("role", "link")
    status.addPermanentWidget(pointer)
    pointer.setVisible(not memory.contains("has_seen_a_lesson"))

    def begin(name: str) -> None:
        memory.setValue("has_seen_a_lesson", True)
        pointer.hide()
        opener.open_workspace(LESSONS[name].contents, is_own=False)

    for name, lesson in LESSONS.items():
        actions.add(f"lesson_{name}", _(lesson.title), partial(begin, name))
    pointer.clicked.connect(actions["lesson_bayes"].trigger)
    actions["present"].triggered.connect(pointer.hide)
