"""Every command that changes the workspace or the player, with its name, its keys and its state."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from lrviz.core.data.examples import EXAMPLES
from lrviz.ui.controls.widgets import plain_tip
from lrviz.ui.layers import LAYERS
from lrviz.ui.painting.icons import icon
from lrviz.ui.shell.editor import Workspace
from lrviz.ui.shell.player import Player
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Region

Keys = str | QKeySequence.StandardKey
_TOOLS = {
    "spray": ("Spray", "S", "Drag to spray points of the active class"),
    "erase": ("Erase", "E", "Drag to erase points"),
    "flip": ("Flip", "F", "Click a point to flip its label"),
}
_WITH_ICONS = ("class0", "class1", *_TOOLS, "reset", "back", "step", "end", "fit", "side_by_side", "layers")


class Actions(QObject):
    """The actions by their object names. They belong to the window, so their keys work without a menu bar."""

    def __init__(self, window: QWidget, workspace: Workspace, player: Player) -> None:
        super().__init__(window)
        self._window, self._workspace, self._player = window, workspace, player
        self._by_name: dict[str, QAction] = {}
        self._playing: bool | None = None
        self._add_editing()
        self._add_playing()
        self._add_viewing()
        workspace.changed.connect(self._on_change)
        player.changed.connect(self._show_playing)
        self._on_change(Change.THEME)

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    def add(
        self, name: str, text: str, do: Callable[[], object], keys: Keys = "", tip: str = "", switch: bool = False
    ) -> QAction:
        def triggered() -> None:
            with self._workspace.refusing():
                do()

        action = self._by_name[name] = QAction(text, self._window, checkable=switch)
        action.setObjectName(name)
        action.setIconText(action.iconText())  # a lasting name, since some menu texts change
        if keys:
            action.setShortcuts(list(map(QKeySequence, keys.split(" "))) if isinstance(keys, str) else keys)
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((tip or action.iconText()) + (f" ({key})" if key else ""))
        action.setIconVisibleInMenu(False)
        action.triggered.connect(triggered)
        self._window.addAction(action)
        return action

    def _add_editing(self) -> None:
        workspace = self._workspace
        self.add("undo", "&Undo", workspace.undo, QKeySequence.StandardKey.Undo)
        self.add("redo", "&Redo", workspace.redo, "Ctrl+Shift+Z Ctrl+Y")
        self.add("clear", "C&lear all points", workspace.clear, "Ctrl+N")
        self.add("new_sample", "&New sample", workspace.new_sample, "N")
        for label in (0, 1):
            tip = f"A click adds a point of class {label}, and a right click one of the other"
            self.add(
                f"class{label}", f"Class {label}", partial(self._choose_class, label), str(label), tip, switch=True
            )
        for tool, (text, key, tip) in _TOOLS.items():
            self.add(tool, text, partial(self._toggle_tool, tool), key, tip, switch=True)
        for name, example in EXAMPLES.items():
            self.add(name, example.title, partial(workspace.show_example, name), tip=plain_tip(example.caption))

    def _add_playing(self) -> None:
        player = self._player
        self.add("play", "Play or pause", player.toggle, "Space")
        self.add("step", "&Step forward", partial(player.step_by, 1), "Right")
        self.add("back", "Step &back", partial(player.step_by, -1), "Left")
        self.add("end", "Jump to the &end", player.jump_to_end, "End")
        self.add("reset", "&Reset", player.reset, "R Home", "Restart the run and keep the points")
        self.add("pin", "P&in this run", self._workspace.pin, "P")
        self.add("unpin", "&Unpin all runs", lambda: self._workspace.show(pinned=()))

    def _add_viewing(self) -> None:
        workspace = self._workspace
        menu = QMenu("&Layers", self._window, toolTipsVisible=True)
        for name, (title, tip, key) in LAYERS.items():
            if name == "trail":
                menu.addSeparator()
            menu.addAction(self.add(name, title, partial(self._toggle_layer, name), key, tip.capitalize(), switch=True))
        self._by_name["layers"] = menu.menuAction()
        menu.menuAction().setToolTip("Choose what the canvas shows")
        menu.menuAction().setIconVisibleInMenu(False)
        tip = "Show each model on its own shading"
        self.add("side_by_side", "&Side by side", partial(self._toggle_layer, "side_by_side"), "D", tip, switch=True)
        self.add(
            "fit", "&Fit the view to the points", lambda: workspace.look_at(Region.around(workspace.data)), "Ctrl+0"
        )
        for name, text, keys, factor in (
            ("zoom_in", "Zoom &in", "Ctrl++ Ctrl+=", 0.8),
            ("zoom_out", "Zoom &out", "Ctrl+-", 1.25),
        ):
            self.add(name, text, partial(self._zoom, factor), keys)
        self.add("equal_axes", "E&qual scales on both axes", self._toggle_equal_axes, switch=True)

    def _choose_class(self, label: int) -> None:
        self._workspace.choose_tool("spray" if self._workspace.tool == "spray" else "add", label)

    def _toggle_tool(self, tool: str) -> None:
        self._workspace.choose_tool("add" if self._workspace.tool == tool else tool, self._workspace.active_class)

    def _toggle_layer(self, layer: str) -> None:
        self._workspace.show_layer(layer, not self._workspace.shows(layer))

    def _toggle_equal_axes(self) -> None:
        self._workspace.show(equal_axes=not self._workspace.display.equal_axes)

    def _zoom(self, factor: float) -> None:
        self._workspace.look_at(self._workspace.display.region.scaled(factor, factor))

    def _on_change(self, change: Change) -> None:
        workspace, history = self._workspace, self._workspace.history
        if Change.THEME in change:
            for name in _WITH_ICONS:
                self[name].setIcon(icon(name, workspace.theme))
            self._playing = None
            self._show_playing()
        if not change & (Change.DATA | Change.DISPLAY | Change.TOOL | Change.THEME):
            return
        for name, title, gesture in (("undo", "&Undo", history.undo_name), ("redo", "&Redo", history.redo_name)):
            self[name].setText(f"{title} {gesture.lower()}".strip())
            self[name].setEnabled(bool(gesture))
        checked = {layer: workspace.shows(layer) for layer in (*LAYERS, "side_by_side")}
        checked |= {tool: workspace.tool == tool for tool in _TOOLS} | {"equal_axes": workspace.display.equal_axes}
        adding = workspace.tool in ("add", "spray")
        checked |= {f"class{label}": adding and workspace.active_class == label for label in (0, 1)}
        for name, state in checked.items():
            self[name].setChecked(state)
        for name in ("play", "step", "back", "end", "reset", "pin"):
            self[name].setEnabled(workspace.run is not None)
        self["new_sample"].setEnabled(workspace.origin.recipe is not None)
        self["unpin"].setEnabled(bool(workspace.display.pinned))

    def _show_playing(self) -> None:
        playing = self._player.playing or self._player.seeking
        if playing != self._playing:
            self._playing = playing
            self["play"].setText("&Pause" if playing else "&Play")
            self["play"].setIcon(icon("pause" if playing else "play", self._workspace.theme))
