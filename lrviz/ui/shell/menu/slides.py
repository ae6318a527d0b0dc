"""Making slides and going through them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from lrviz.i18n import _
from lrviz.ui.feed import INSTANT
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.player import Player
from lrviz.ui.views.derivation import REVEALED
from lrviz.workspace.changes import Change
from lrviz.workspace.history import Gesture
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Deck, Slide
from lrviz.workspace.snapshot import Snapshot


class Slides(QObject):
    def __init__(self, actions: Actions, editor: Editor, player: Player) -> None:
        super().__init__(actions)
        self._actions, self._editor, self._workspace, self._player = actions, editor, editor.workspace, player
        self._replayed: dict[int, Snapshot] = {}  # by the identity of the scene, which each holds on to
        add = actions.add
        add("next_slide", _("&Next slide"), partial(self._turn, 1), "PgDown")
        add("previous_slide", _("&Previous slide"), partial(self._turn, -1), "PgUp")
        add("first_slide", _("&First slide"), partial(self.go, 0), "Ctrl+Home")
        add("add_slide", _("&Add this scene as a slide"), self._add, "A")
        add("replace_slide", _("&Replace the slide with this scene"), self._replace, "Shift+A")
        add("delete_slide", _("&Delete the slide"), self._delete)
        add("slide_plays", _("Autopla&y"), self._toggle_plays, tip=_("Play this slide on arrival."), switch=True)
        add("slide_earlier", _("Move the slide &earlier"), partial(self._shift, -1), "Ctrl+Shift+PgUp")
        add("slide_later", _("Move the slide &later"), partial(self._shift, 1), "Ctrl+Shift+PgDown")
        editor.feed.changed.connect(self._on_change)
        self._on_change(Change.SLIDES)

    @property
    def deck(self) -> Deck:
        return self._workspace.deck

    def go(self, place: int) -> None:
        """At once: a run that isn't ready is replayed on screen."""
        scene = self.deck.slides[place].scene
        ready = self._replayed.get(id(scene))
        if ready and ready.run and scene.plays:
            ready = ready.at(ready.run.first)
        self._workspace.open_slide(place, ready or Snapshot.at_start(scene))
        self._player.arrive(scene.on_arrival().step, scene.plays)

    def keep(self, snapshot: Snapshot) -> None:
        """A slide's replayed run, unless it is too large to keep one for each slide."""
        if len(snapshot.data) <= INSTANT and any(snapshot.scene is scene for scene in self.deck.scenes):
            self._replayed[id(snapshot.scene)] = snapshot

    def choose(self, place: int) -> None:
        self._workspace.choose_slide(place)

    def move(self, place: int, to: int) -> None:
        if place != to:
            self._workspace.arrange(Gesture.MOVE_SLIDE, self.deck.with_moved(place, to))

    def _turn(self, direction: int) -> None:
        if self._reveal(direction):
            return
        place = self.deck.neighbour(direction)
        if place is not None:
            self.go(place)
        elif not self.deck.slides:
            self._editor.tell(_("There are no slides yet; A adds this scene as one."))
        elif direction > 0:
            self._editor.tell(_("That was the last slide."))
        else:
            self.go(0)  # as it was prepared

    def _reveal(self, direction: int) -> bool:
        """Go a line on or back in the derivation on screen, unless that line is another slide's."""
        display, current = self._workspace.display, self.deck.current
        lines = REVEALED.get(display.second)
        if lines is None or lines.option.limits is None or display.filled == "canvas":
            return False
        first, last = lines.option.limits
        if current is not None:
            here, *later = (scene.display for scene in self.deck.scenes[current:])
            if here.second == display.second:
                first = lines.of(here)
                taken_up = (lines.of(each) for each in later if each.second == display.second)
                last = next(taken_up, last + 1) - 1
        wanted = lines.of(display) + direction
        if (direction > 0 and wanted > last) or (direction < 0 and wanted < first):
            return False
        self._editor.adjust(lines, wanted)
        return True

    def _slide(self) -> Slide:
        """A scene that is playing will play on arrival, from its start."""
        scene: Scene = self._workspace.scene()
        if self._player.playing:
            scene = replace(scene, step=0, plays=True)
        return Slide(scene, self._workspace.history.version)

    def _add(self) -> None:
        self._workspace.arrange(Gesture.ADD_SLIDE, self.deck.with_added(self._slide()))

    def _replace(self) -> None:
        if (place := self.deck.current) is not None:
            self._workspace.arrange(Gesture.CHANGE_SLIDE, self.deck.with_replaced(place, self._slide()))

    def _delete(self) -> None:
        if (place := self.deck.current) is not None:
            self._workspace.arrange(Gesture.DELETE_SLIDE, self.deck.without(place))

    def _toggle_plays(self) -> None:
        if (place := self.deck.current) is not None:
            plays = not self.deck.slides[place].scene.plays
            self._workspace.arrange(Gesture.CHANGE_SLIDE, self.deck.with_changed(place, plays=plays))

    def _shift(self, direction: int) -> None:
        place, to = self.deck.current, self.deck.neighbour(direction)
        if place is not None and to is not None:
            self.move(place, to)

    def _on_change(self, change: Change) -> None:
        if Change.SLIDES not in change:
            return
        deck, actions = self.deck, self._actions
        in_use = set(map(id, deck.scenes))
        self._replayed = {key: snapshot for key, snapshot in self._replayed.items() if key in in_use}
        for name in ("replace_slide", "delete_slide", "slide_plays", "slide_earlier", "slide_later"):
            actions[name].setEnabled(deck.current is not None)
        actions["first_slide"].setEnabled(bool(deck.slides))
        actions["slide_plays"].setChecked(deck.current is not None and deck.slides[deck.current].scene.plays)
