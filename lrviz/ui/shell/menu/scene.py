"""The commands that change the points, the run or the canvas, and when each is on offer."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from lrviz.core.data.examples import EXAMPLES
from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.explain.captions import example_caption
from lrviz.explain.gestures import redo_text, undo_text
from lrviz.i18n import N_, _
from lrviz.ui.dialogs.rename import RenameDialog
from lrviz.ui.layers import LAYERS
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.player import Player
from lrviz.ui.shell.store import Store
from lrviz.workspace import editing, history, running
from lrviz.workspace.changes import Change
from lrviz.workspace.edits import Gesture
from lrviz.workspace.region import Region

_TOOLS = {
    "spray": (N_("Spray"), "S", N_("Drag to spray points of the active class.")),
    "erase": (N_("Erase"), "E", N_("Drag to erase points.")),
    "flip": (N_("Flip"), "F", N_("Click a point to flip its label.")),
}
_SPEEDS = {0.25: "¼×", 0.5: "½×", 1: "1×", 2: "2×", 4: "4×", 10: "10×"}
_WITH_ICONS = ("class0", "class1", *_TOOLS, "reset", "back", "step", "end", "fit", "side_by_side", "layers", "handles")
# These need a canvas whose axes are the features.
_OF_THE_PLANE = (
    *("class0", "class1", "spray", "handles", "side_by_side", "fit", "zoom_in", "zoom_out"),
    *("levels", "truth", "cut", "trail", "pull", "histograms", "resample"),
)


class SceneCommands(QObject):
    def __init__(self, actions: Actions, store: Store, player: Player) -> None:
        super().__init__(actions)
        self._actions, self._store, self._player = actions, store, player
        self._playing: bool | None = None
        self._add_editing()
        self._add_playing()
        self._add_viewing()
        self._store.changed.connect(self._on_change)
        self._on_change(Change.THEME)

    def _add_editing(self) -> None:
        add, do = self._actions.add, self._store.do
        add("undo", undo_text(None), partial(do, history.undo), QKeySequence.StandardKey.Undo)
        add("redo", redo_text(None), partial(do, history.redo), "Ctrl+Shift+Z Ctrl+Y")
        add("clear", _("C&lear all points"), partial(do, editing.clear), "Ctrl+N")
        add("one_feature", _("Start empty with &one feature"), partial(do, editing.start_empty, 1), "Ctrl+Shift+N")
        add("two_features", _("Start empty with t&wo features"), partial(do, editing.start_empty, 2))
        add("remove_test_set", _("Re&move the test set"), partial(do, editing.remove_test_set))
        add("rename", _("Ren&ame the axes and classes…"), self._rename)
        add("new_sample", _("&New sample"), self._new_sample, "N")
        for label in (0, 1):
            text = _("Class {label}").format(label=label)
            tip = _("A click adds a point of class {label}, and a right click one of the other.").format(label=label)
            add(f"class{label}", text, partial(self._choose_class, label), str(label), tip, switch=True)
        for tool, (text, key, tip) in _TOOLS.items():
            add(tool, _(text), partial(self._toggle_tool, tool), key, _(tip), switch=True)
        for name, example in EXAMPLES.items():
            add(
                name,
                _(example.title),
                partial(self._store.sample, Gesture.EXAMPLE, example.recipe, name),
                tip=example_caption(name),
            )
        self._actions.add_menu("examples", _("E&xamples"), *EXAMPLES).setToolTipsVisible(True)

    def _add_playing(self) -> None:
        add, do = self._actions.add, self._store.do
        add("play", _("Play or pause"), self._player.toggle, "Space")
        add("step", _("&Step forward"), partial(do, running.step_by, 1), "Right")
        add("back", _("Step &back"), partial(do, running.step_by, -1), "Left")
        add("end", _("Jump to the &end"), partial(do, running.jump_to_end), "End")
        add("reset", _("&Reset"), partial(do, running.restart), "R Home", _("Restart the run and keep the points."))
        speeds = QActionGroup(self._actions)
        for speed, text in _SPEEDS.items():
            choose = partial(setattr, self._player, "speed", speed)
            speeds.addAction(add(f"speed_{speed}", text, choose, switch=True)).setChecked(speed == self._player.speed)
        self._actions.add_menu("speeds", _("Spee&d"), *(f"speed_{speed}" for speed in _SPEEDS))
        add("pin", _("P&in this run"), partial(self._store.when_fitted, self._pin), "P")
        add("unpin", _("&Unpin all runs"), partial(do, editing.show, pinned=()))
        add("defaults", _("Restore the &default settings"), partial(do, running.configure, **vars(WINDOW_DEFAULTS)))

    def _add_viewing(self) -> None:
        add = self._actions.add
        for name, (title, tip, key) in LAYERS.items():
            add(name, _(title), partial(self._store.do, editing.toggle_layer, name), key, _(tip), switch=True)
        layers = self._actions.add_menu("layers", _("&Layers"), *LAYERS)
        layers.insertSeparator(self._actions["trail"])
        layers.setToolTipsVisible(True)
        self._actions["layers"].setToolTip(_("Choose what the canvas shows."))
        self._actions.add_menu("tools", _("&Tools"), *_TOOLS, "handles", "", "clear").setToolTipsVisible(True)
        tip = _("Show each model on its own shading.")
        add(
            "side_by_side",
            _("&Side by side"),
            partial(self._store.do, editing.toggle_layer, "side_by_side"),
            "D",
            tip,
            switch=True,
        )
        add("fit", _("&Fit the view to the points"), self._fit, "Ctrl+0")
        add("zoom_in", _("Zoom &in"), partial(self._zoom, 0.8), "Ctrl++ Ctrl+=")
        add("zoom_out", _("Zoom &out"), partial(self._zoom, 1.25), "Ctrl+-")
        add("equal_axes", _("E&qual scales on both axes"), self._toggle_equal_axes, switch=True)

    def _choose_class(self, label: int) -> None:
        self._store.choose_tool("spray" if self._store.pointer.tool == "spray" else "add", label)

    def _toggle_tool(self, tool: str) -> None:
        pointer = self._store.pointer
        self._store.choose_tool("add" if pointer.tool == tool else tool, pointer.active_class)

    def _rename(self) -> None:
        self._store.jobs.wait("sample")  # which may have another number of axes
        dialog = RenameDialog(cast(QWidget, self._actions.parent()), self._store)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _new_sample(self) -> None:
        origin = self._store.state.origin
        if recipe := origin.recipe:
            self._store.sample(Gesture.NEW_SAMPLE, replace(recipe, seed=(recipe.seed + 1) % 2**32), origin.example)

    def _pin(self) -> None:
        if run := self._store.state.run:
            self._store.do(running.pin, run)

    def _toggle_equal_axes(self) -> None:
        self._store.do(editing.show, equal_axes=not self._store.state.display.equal_axes)

    def _fit(self) -> None:
        self._store.do(editing.show, region=Region.around(self._store.state.scene.data))

    def _zoom(self, factor: float) -> None:
        self._store.do(editing.show, region=self._store.state.display.region.scaled(factor, factor))

    def _on_change(self, change: Change) -> None:
        if Change.THEME in change:
            for name in _WITH_ICONS:
                self._actions[name].setIcon(icon(name, self._store.theme))
            self._playing = None
        self._show_playing()
        if change & (Change.HISTORY | Change.POINTS | Change.DISPLAY | Change.TOOL | Change.THEME):
            self._show_switches()
            self._show_what_is_possible()

    def _show_switches(self) -> None:
        state, pointer = self._store.state, self._store.pointer
        checked = {layer: state.shows(layer) for layer in (*LAYERS, "side_by_side")}
        checked |= {tool: pointer.tool == tool for tool in _TOOLS} | {"equal_axes": state.display.equal_axes}
        adding = pointer.tool in ("add", "spray") and not state.scene.data.is_wide
        checked |= {f"class{label}": adding and pointer.active_class == label for label in (0, 1)}
        tools = self._actions["tools"]  # its button names the tool in use
        tools.setIcon(icon(pointer.tool if pointer.tool in _TOOLS else "spray", self._store.theme))
        tools.setText(_(_TOOLS[pointer.tool][0]) if pointer.tool in _TOOLS else _("&Tools"))
        tools.setIconText(self._actions[pointer.tool].iconText() if pointer.tool in _TOOLS else _("Tools"))
        for name, is_on in checked.items():
            self._actions[name].setChecked(is_on)

    def _show_what_is_possible(self) -> None:
        actions, state = self._actions, self._store.state
        for name, moments, text in (("undo", state.past, undo_text), ("redo", state.future, redo_text)):
            actions[name].setText(text(moments[-1].gesture if moments else None))
            actions[name].setEnabled(bool(moments))
        for name in ("play", "step", "back", "end", "reset", "pin"):
            actions[name].setEnabled(state.scene.data.has_both_classes)
        actions["new_sample"].setEnabled(state.origin.recipe is not None)
        for name in _OF_THE_PLANE:
            actions[name].setEnabled(not state.scene.data.is_wide)
        for name in ("equal_axes", "ellipses"):
            actions[name].setEnabled(len(state.scene.data.columns) == 2)
        actions["remove_test_set"].setEnabled(state.scene.data.test is not None)
        actions["unpin"].setEnabled(bool(state.display.pinned))

    def _show_playing(self) -> None:
        playing = self._player.playing or self._store.state.is_seeking
        if playing != self._playing:
            self._playing = playing
            self._actions["play"].setText(_("&Pause") if playing else _("&Play"))
            self._actions["play"].setIcon(icon("pause" if playing else "play", self._store.theme))
