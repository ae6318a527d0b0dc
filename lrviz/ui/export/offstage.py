"""A view that is never on screen, so that exporting leaves the window alone."""

from dataclasses import replace

from PySide6.QtCore import Qt

from lrviz.ui.feed import Feed, Requests
from lrviz.ui.theme import Theme
from lrviz.ui.views.canvas.pair import CanvasView
from lrviz.workspace.scene import Scene
from lrviz.workspace.snapshot import Snapshot


class Offstage:
    def __init__(self, state: Snapshot, theme: Theme) -> None:
        self.feed = Feed(state, theme, Requests())
        self.view = CanvasView(self.feed)
        self.feed.setParent(self.view)
        self.view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.view.setUpdatesEnabled(False)
        self.view.show()

    @classmethod
    def from_the_start(cls, scene: Scene, theme: Theme) -> "Offstage":
        """With a run of its own, which another thread may compute."""
        scene.data.require_both_classes()
        run = scene.run()
        return cls(Snapshot(replace(scene, step=0), run, run.first, run.first.logit), theme)

    def is_ready(self) -> bool:
        """Whether all that the view computes in the background has arrived."""
        return not self.feed.jobs.active

    def close(self) -> None:
        self.feed.jobs.close()
        self.view.close()
        self.view.deleteLater()
