"""The commands that open the built-in lessons, and the bar that offers them to someone who has yet to try one."""

from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from lrviz.explain.lessons import LESSONS
from lrviz.explain.names import origin_name
from lrviz.i18n import _
from lrviz.ui.controls.widgets import column, fill, label, row, rule
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.storage.opening import Opener
from lrviz.workspace.changes import Change


def add_lessons(actions: Actions, opener: Opener, memory: QSettings) -> None:
    def begin(name: str) -> None:
        memory.setValue("has_seen_a_lesson", True)
        opener.open_workspace(LESSONS[name].contents, is_own=False)

    for name, lesson in LESSONS.items():
        tip = _("A lesson of a few minutes. PageDown goes through it, and F5 presents it.")
        actions.add(f"lesson_{name}", _(lesson.title), partial(begin, name), tip=tip)


class LessonBar(QWidget):
    def __init__(self, feed: Feed, actions: Actions, memory: QSettings) -> None:
        super().__init__()
        buttons = [actions.button(f"lesson_{name}") for name in LESSONS]
        for button in buttons:
            button.setProperty("role", "lesson")
        offer = row(label(_("Start with a lesson:"), "heading"), *buttons, None, margin=6, spacing=10)
        offer.setContentsMargins(10, 0, 0, 0)
        content = column(rule(), offer, spacing=0)
        fill(self, content)

        def refresh(change: Change) -> None:
            content.setVisible(
                not (feed.state.deck.slides or origin_name(feed.state.origin) or memory.contains("has_seen_a_lesson"))
            )

        Follower(self, feed, Change.SLIDES | Change.SOURCE, refresh)
