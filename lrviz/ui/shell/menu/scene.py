"""The commands that change the points, the run or the canvas, and when each is on offer."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence

from lrviz.core.data.examples import EXAMPLES
from lrviz.core.training.settings import WINDOW_DEFAULTS
from lrviz.explain.captions import example_caption
from lrviz.explain.gestures import redo_text, undo_text
from lrviz.i18n import N_, _
from lrviz.ui.layers import LAYERS
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.editor import Editor
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.player import Player
from lrviz.workspace.changes import Change
from lrviz.workspace.region import Region

_TOOLS = {
    "spray": (N_("Spray"), "S", N_("Drag to spray points of the active class.")),
    "erase": (N_("Erase"), "E", N_("Drag to erase points.")),
    "flip": (N_("Flip"), "F", N_("Click a point to flip its label.")),
}
_WITH_ICONS = ("class0", "class1", *_TOOLS, "reset", "back", "step", "end", "fit", "side_by_side", "layers", "handles")


class SceneCommands(QObject):
    def __init__(self, actions: Actions, editor: Editor, player: Player) -> None:
        super().__init__(actions)
        self._actions, self._editor, self._player = actions, editor, player
        self._feed, self._workspace = editor.feed, editor.workspace
        self._playing: bool | None = None
        self._add_editing()
        self._add_playing()
        self._add_viewing()
        self._feed.changed.connect(self._on_change)
        player.changed.connect(self._show_playing)
        self._on_change(Change.THEME)

    def _add_editing(self) -> None:
        add, workspace = self._actions.add, self._workspace
        add("undo", undo_text(None), workspace.undo, QKeySequence.StandardKey.Undo)
        add("redo", redo_text(None), workspace.redo, "Ctrl+Shift+Z Ctrl+Y")
        add("clear", _("C&lear all points"), workspace.clear, "Ctrl+N")
        add("one_feature", _("Start empty with &one feature"), partial(workspace.start_empty, 1), "Ctrl+Shift+N")
        add("two_features", _("Start empty with t&wo features"), partial(workspace.start_empty, 2))
        add("new_sample", _("&New sample"), self._editor.new_sample, "N")
        for label in (0, 1):
            text = _("Class {label}").format(label=label)
            tip = _("A click adds a point of class {label}, and a right click one of the other.").format(label=label)
            add(f"class{label}", text, partial(self._choose_class, label), str(label), tip, switch=True)
        for tool, (text, key, tip) in _TOOLS.items():
            add(tool, _(text), partial(self._toggle_tool, tool), key, _(tip), switch=True)
        for name, example in EXAMPLES.items():
            add(name, _(example.title), partial(self._editor.show_example, name), tip=example_caption(name))

    def _add_playing(self) -> None:
        add, player, workspace = self._actions.add, self._player, self._workspace
        add("play", _("Play or pause"), player.toggle, "Space")
        add("step", _("&Step forward"), partial(player.step_by, 1), "Right")
        add("back", _("Step &back"), partial(player.step_by, -1), "Left")
        add("end", _("Jump to the &end"), player.jump_to_end, "End")
        add("reset", _("&Reset"), player.reset, "R Home", _("Restart the run and keep the points."))
        add("pin", _("P&in this run"), workspace.pin, "P")
        add("unpin", _("&Unpin all runs"), partial(workspace.show, pinned=()))
        add("defaults", _("Restore the &default settings"), partial(workspace.configure, **vars(WINDOW_DEFAULTS)))

    def _add_viewing(self) -> None:
        add = self._actions.add
        for name, (title, tip, key) in LAYERS.items():
            add(name, _(title), partial(self._toggle_layer, name), key, _(tip), switch=True)
        layers = self._actions.add_menu("layers", _("&Layers"), *LAYERS)
        layers.insertSeparator(self._actions["trail"])
        layers.setToolTipsVisible(True)
        self._actions["layers"].setToolTip(_("Choose what the canvas shows."))
        tip = _("Show each model on its own shading.")
        add("side_by_side", _("&Side by side"), partial(self._toggle_layer, "side_by_side"), "D", tip, switch=True)
        add("fit", _("&Fit the view to the points"), self._fit, "Ctrl+0")
        add("zoom_in", _("Zoom &in"), partial(self._zoom, 0.8), "Ctrl++ Ctrl+=")
        add("zoom_out", _("Zoom &out"), partial(self._zoom, 1.25), "Ctrl+-")
        add("equal_axes", _("E&qual scales on both axes"), self._toggle_equal_axes, switch=True)

    def _choose_class(self, label: int) -> None:
        self._feed.choose_tool("spray" if self._feed.pointer.tool == "spray" else "add", label)

    def _toggle_tool(self, tool: str) -> None:
        pointer = self._feed.pointer
        self._feed.choose_tool("add" if pointer.tool == tool else tool, pointer.active_class)

    def _toggle_layer(self, layer: str) -> None:
        self._workspace.show(layers=self._workspace.display.layers ^ {layer})

    def _toggle_equal_axes(self) -> None:
        self._workspace.show(equal_axes=not self._workspace.display.equal_axes)

    def _fit(self) -> None:
        self._workspace.show(region=Region.around(self._workspace.data))

    def _zoom(self, factor: float) -> None:
        self._workspace.show(region=self._workspace.display.region.scaled(factor, factor))

    def _on_change(self, change: Change) -> None:
        if Change.THEME in change:
            for name in _WITH_ICONS:
                self._actions[name].setIcon(icon(name, self._feed.theme))
            self._playing = None
            self._show_playing()
        if change & (Change.DATA | Change.SLIDES | Change.DISPLAY | Change.TOOL | Change.THEME):
            self._show_switches()
            self._show_what_is_possible()

    def _show_switches(self) -> None:
        state, pointer = self._feed.state, self._feed.pointer
        checked = {layer: state.shows(layer) for layer in (*LAYERS, "side_by_side")}
        checked |= {tool: pointer.tool == tool for tool in _TOOLS} | {"equal_axes": state.display.equal_axes}
        adding = pointer.tool in ("add", "spray")
        checked |= {f"class{label}": adding and pointer.active_class == label for label in (0, 1)}
        for name, is_on in checked.items():
            self._actions[name].setChecked(is_on)

    def _show_what_is_possible(self) -> None:
        actions, state, history = self._actions, self._feed.state, self._workspace.history
        actions["undo"].setText(undo_text(history.to_undo))
        actions["undo"].setEnabled(history.to_undo is not None)
        actions["redo"].setText(redo_text(history.to_redo))
        actions["redo"].setEnabled(history.to_redo is not None)
        for name in ("play", "step", "back", "end", "reset", "pin"):
            actions[name].setEnabled(state.run is not None)
        actions["new_sample"].setEnabled(state.origin.recipe is not None)
        for name in ("equal_axes", "ellipses"):
            actions[name].setEnabled(len(state.data.columns) > 1)
        actions["unpin"].setEnabled(bool(state.display.pinned))

    def _show_playing(self) -> None:
        playing = self._player.playing or self._player.seeking
        if playing != self._playing:
            self._playing = playing
            self._actions["play"].setText(_("&Pause") if playing else _("&Play"))
            self._actions["play"].setIcon(icon("pause" if playing else "play", self._feed.theme))
