"""Making slides and going through them."""

from functools import partial

from PySide6.QtCore import QObject

from lrviz.explain.slides import REVEALED
from lrviz.i18n import _
from lrviz.ui.feed import Feed
from lrviz.ui.shell.menu.actions import Actions
from lrviz.workspace import editing, presenting
from lrviz.workspace.changes import Change


class SlideCommands(QObject):
    def __init__(self, actions: Actions, feed: Feed) -> None:
        super().__init__(actions)
        self._actions, self._feed = actions, feed
        add, do = actions.add, feed.do
        add("next_slide", _("&Next slide"), partial(self._turn, 1), "PgDown")
        add("previous_slide", _("&Previous slide"), partial(self._turn, -1), "PgUp")
        add("first_slide", _("&First slide"), partial(do, presenting.go_to_slide, 0), "Ctrl+Home")
        add("add_slide", _("&Add this scene as a slide"), partial(do, presenting.add_slide), "A")
        add("replace_slide", _("&Replace the slide with this scene"), partial(do, presenting.replace_slide), "Shift+A")
        add("delete_slide", _("&Delete the slide"), partial(do, presenting.delete_slide))
        tip = _("Play this slide on arrival.")
        add("slide_plays", _("Autopla&y"), partial(do, presenting.toggle_autoplay), tip=tip, switch=True)
        add("slide_earlier", _("Move the slide &earlier"), partial(self._shift, -1), "Ctrl+Shift+PgUp")
        add("slide_later", _("Move the slide &later"), partial(self._shift, 1), "Ctrl+Shift+PgDown")
        feed.changed.connect(self._on_change)
        self._on_change(Change.SLIDES)

    def _turn(self, direction: int) -> None:
        if self._reveal(direction):
            return
        place = self._feed.state.deck.neighbour(direction)
        if place is not None:
            self._feed.do(presenting.go_to_slide, place)
        elif not self._feed.state.deck.slides:
            self._feed.tell(_("There are no slides yet; A adds this scene as one."))
        elif direction > 0:
            self._feed.tell(_("That was the last slide."))
        else:
            self._feed.do(presenting.go_to_slide, 0)  # as it was prepared

    def _reveal(self, direction: int) -> bool:
        """Go a line on or back in the derivation on screen, unless that line is another slide's."""
        display, current = self._feed.state.display, self._feed.state.deck.current
        lines = REVEALED.get(display.second)
        if (
            lines is None
            or self._feed.state.screen.question
            or lines.option.limits is None
            or display.second not in display.views
        ):
            return False
        first, last = lines.option.limits
        if current is not None:
            here, *later = (slide.scene.display for slide in self._feed.state.deck.slides[current:])
            if here.second == display.second:
                first = lines.of(here)
                taken_up = (lines.of(each) for each in later if each.second == display.second)
                last = next(taken_up, last + 1) - 1
        wanted = lines.of(display) + direction
        if (direction > 0 and wanted > last) or (direction < 0 and wanted < first):
            return False
        self._feed.do(editing.adjust, lines, wanted)
        return True

    def _shift(self, direction: int) -> None:
        deck = self._feed.state.deck
        self._feed.do(presenting.move_slide, deck.current, deck.neighbour(direction))

    def _on_change(self, change: Change) -> None:
        if Change.SLIDES not in change:
            return
        deck, actions = self._feed.state.deck, self._actions
        for name in ("replace_slide", "delete_slide", "slide_plays", "slide_earlier", "slide_later"):
            actions[name].setEnabled(deck.current is not None)
        actions["first_slide"].setEnabled(bool(deck.slides))
        actions["slide_plays"].setChecked(deck.current is not None and deck.slides[deck.current].plays)
