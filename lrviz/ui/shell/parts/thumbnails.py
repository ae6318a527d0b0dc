"""A small picture of each slide, drawn one at a time between other work."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from lrviz.i18n import _
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.feed import Feed
from lrviz.ui.shell.menu.slides import Slides
from lrviz.ui.views.canvas.picture import Canvas
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Scene
from lrviz.workspace.snapshot import Snapshot

_SIZE = (420, 240)
_TOO_FINE = {"legend", "levels", "resample", "histograms", "side_by_side", "misclassified"}


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, feed: Feed, slides: Slides) -> None:
        super().__init__(slides)
        self._feed, self._slides = feed, slides
        self._pictures: dict[int, tuple[Scene, QImage]] = {}  # with the scene, so that its identity stays its own
        self._paper = feed.theme.paper
        feed.changed.connect(self._on_change)

    def of(self, scene: Scene) -> QImage | None:
        return self._pictures[id(scene)][1] if id(scene) in self._pictures else None

    def _on_change(self, change: Change) -> None:
        if self._paper != self._feed.theme.paper:
            self._paper, self._pictures = self._feed.theme.paper, {}
        if change & (Change.SLIDES | Change.THEME) and not self._feed.jobs.is_active(self):
            self._prepare_next()

    def _prepare_next(self) -> None:
        scenes = self._slides.deck.scenes
        self._pictures = {id(scene): self._pictures[id(scene)] for scene in scenes if id(scene) in self._pictures}
        if missing := [scene for scene in scenes if id(scene) not in self._pictures]:
            self._feed.jobs.start(self, _("Preparing the slides"), partial(Snapshot.of, missing[0]), self._draw)

    def _draw(self, snapshot: Snapshot) -> None:
        self._slides.keep(snapshot)
        scene = snapshot.scene
        display = replace(scene.display, layers=scene.display.layers - _TOO_FINE, probe=None)
        offstage = Offstage(
            replace(snapshot, scene=replace(scene, display=display)), replace(self._feed.theme, scale=1)
        )
        picture = QImage(*_SIZE, QImage.Format.Format_RGB32)
        try:
            canvas = offstage.view.findChild(Canvas)
            assert canvas
            with QPainter(picture) as painter:  # too large, so that the axes fall outside
                canvas.paint_onto(painter, QRectF(-75, -12, _SIZE[0] + 95, _SIZE[1] + 62))
        finally:
            offstage.close()
        self._pictures[id(scene)] = scene, picture
        self.arrived.emit()
        self._prepare_next()
