"""A small picture of each slide, drawn one at a time between other work."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from lrviz.i18n import _
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.shell.store import Store
from lrviz.ui.views.canvas.picture import Canvas
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot

_SIZE = (420, 240)
_TOO_FINE = {"legend", "levels", "resample", "histograms", "side_by_side", "misclassified"}


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._pictures: dict[int, tuple[Scene, QImage]] = {}  # with the scene, so that its identity stays its own
        self._paper = store.theme.paper
        store.changed.connect(self._on_change)
        self._on_change(Change.SLIDES)

    def of(self, slide: Slide) -> QImage | None:
        return self._pictures[id(slide.scene)][1] if id(slide.scene) in self._pictures else None

    def _on_change(self, change: Change) -> None:
        if self._paper != self._store.theme.paper:
            self._paper, self._pictures = self._store.theme.paper, {}
        if change & (Change.SLIDES | Change.THEME) and not self._store.jobs.is_active(self):
            self._prepare_next()

    def _prepare_next(self) -> None:
        scenes = [slide.scene for slide in self._store.state.deck.slides]
        self._pictures = {id(scene): self._pictures[id(scene)] for scene in scenes if id(scene) in self._pictures}
        if missing := [scene for scene in scenes if id(scene) not in self._pictures]:
            work, done = partial(Snapshot.of, Slide(missing[0])), partial(self._draw, missing[0])
            self._store.jobs.start(self, _("Preparing the slides"), work, done)

    def _draw(self, scene: Scene, snapshot: Snapshot) -> None:
        if snapshot.run:
            self._store.fits.add_for_slide(scene, snapshot.run, self._store.state.deck)
        display = replace(scene.display, layers=scene.display.layers - _TOO_FINE, probe=None)
        offstage = Offstage(snapshot.with_scene(display=display), self._store.theme)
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
