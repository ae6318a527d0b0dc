"""A small picture of each slide, drawn one at a time between other work."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QImage, QPainter

from lrviz.core.basics import Progress
from lrviz.explain.slides import REVEALED, derivation, in_own_language
from lrviz.i18n import _
from lrviz.ui.export.offstage import Offstage
from lrviz.ui.painting.formulas import typeset
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.words import formulas_in
from lrviz.ui.shell.store import Store
from lrviz.workspace.changes import Change
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Deck, Slide
from lrviz.workspace.snapshot import Snapshot

_SIZE = (420, 240)
_TOO_FINE = {"legend", "labels", "cut", "levels", "resample", "histograms", "side_by_side", "misclassified"}
_Key = tuple[int, bool]


def _key(slide: Slide) -> _Key:
    return id(slide.scene), slide.question is None  # a question hides the lines


def _prepared(scene: Scene, deck: Deck, progress: Progress) -> Snapshot:
    """Its formulas are typeset here too, so that the slide appears at once."""
    snapshot = Snapshot.of(Slide(scene), progress)
    texts = [
        in_own_language(text) for slide in deck.slides if slide.scene is scene for text in (slide.title, slide.caption)
    ]
    for line in (line for view in scene.display.views if view in REVEALED for line in derivation(view, snapshot)):
        texts += [line.board.reason, line.board.numbers]
        for latex in line.board.formulas:
            progress(0)
            typeset(latex)
    for text in texts:
        formulas_in(text)
    return snapshot


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._pictures: dict[_Key, tuple[Scene, QImage]] = {}  # with the scene, so that its identity stays its own
        self._paper = store.theme.paper
        store.changed.connect(self._on_change)
        self._on_change(Change.SLIDES)

    def of(self, slide: Slide) -> QImage | None:
        return self._pictures[_key(slide)][1] if _key(slide) in self._pictures else None

    def _on_change(self, change: Change) -> None:
        if self._paper != self._store.theme.paper:
            self._paper, self._pictures = self._store.theme.paper, {}
        if change & (Change.SLIDES | Change.THEME) and not self._store.jobs.is_active(self):
            self._prepare_next()

    def _prepare_next(self) -> None:
        deck = self._store.state.deck
        self._pictures = {key: self._pictures[key] for key in map(_key, deck.slides) if key in self._pictures}
        if missing := [slide for slide in deck.slides if _key(slide) not in self._pictures]:
            work, done = partial(_prepared, missing[0].scene, deck), partial(self._draw, missing[0])
            self._store.jobs.start(self, _("Preparing the slides"), work, done)

    def _draw(self, slide: Slide, snapshot: Snapshot) -> None:
        scene = slide.scene
        if snapshot.run:
            self._store.fits.add_for_slide(scene, snapshot.run, self._store.state.deck)
        layers = frozenset({"points"}) if slide.question else scene.display.layers - _TOO_FINE
        display = replace(scene.display, layers=layers, probe=None)
        offstage = Offstage(snapshot.with_scene(display=display), self._store.theme)
        picture = QImage(*_SIZE, QImage.Format.Format_RGB32)
        try:
            canvas = offstage.view.findChild(Plot, "canvas")
            assert canvas
            with QPainter(picture) as painter:  # too large, so that the axes fall outside
                canvas.paint_onto(painter, QRectF(-75, -12, _SIZE[0] + 95, _SIZE[1] + 62))
        finally:
            offstage.close()
        self._pictures[_key(slide)] = scene, picture
        self.arrived.emit()
        self._prepare_next()
