"""The sigmoid over the plane, or the two Gaussian hills, turning under the mouse."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from lrviz.core.basics import sample_indices
from lrviz.core.options import Option
from lrviz.i18n import N_, _
from lrviz.ui.controls.widgets import column, described, fill, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.camera import Camera, draw_box, label_box, on_floor
from lrviz.ui.painting.legend import Entry, Legend, Swatch
from lrviz.ui.painting.sheet import Sheet, Stills
from lrviz.ui.painting.terrain import draw_hills, draw_points, draw_sigmoid
from lrviz.workspace import editing
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.scene import ViewSetting
from lrviz.workspace.snapshot import Snapshot

_MODES = {"sigmoid": N_("Sigmoid"), "hills": N_("Hills")}
_TIPS = {
    "sigmoid": N_("The probability of class 1 over the plane. The boundary is its level at the threshold."),
    "hills": N_("Each class's density times its prior. The hills meet in the generative boundary."),
}
_TILTS = (5, 85)
MODE = ViewSetting("surface.mode", Option(N_("Surface"), N_("What stands over the plane."), _MODES), "sigmoid")
TURN = ViewSetting("surface.turn", Option(N_("Turn"), N_("Degrees around the upright axis."), limits=(-360, 360)), None)
TILT = ViewSetting("surface.tilt", Option(N_("Tilt"), N_("Degrees above the floor."), limits=_TILTS), 20)

_MOST_POINTS = 300
_OFF_PROFILE = 15  # degrees; exactly in profile, the surface would be a mere line
_DEGREES_PER_PIXEL = 0.4


def _has_plane(state: Snapshot) -> bool:
    return len(state.data.columns) == 2


def turn_of(state: Snapshot) -> float:
    """Unless a turn is set, class 1 is on the right. The generative model says where, as it holds still in a run."""
    if (turn := TURN.of(state.display)) is not None:
        return float(turn)
    if state.run is None:
        return -_OFF_PROFILE
    fit, region = state.run.problem.generative, state.display.region
    middle, steps = fit.gaussians.means.mean(axis=0), np.diag([region.width, region.height]) / 10
    across, up = fit.logit.score(middle + steps) - fit.logit.score(middle - steps)
    return math.degrees(math.atan2(up, across)) - _OFF_PROFILE


class SurfaceView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self._sample = self._points = feed.state.data
        self._grip: tuple[QPointF, float, float] | None = None  # where a drag began, with the turn and tilt then
        self._stills: Stills | None = None  # kept only while the run alone moves, since a turn would outdate them all
        self._buttons = {mode: self._button(mode) for mode in _MODES}
        fill(self, column(None, row(*self._buttons.values(), None, margin=4, spacing=2)))
        self.setAccessibleName(_("The model as a surface over the plane. Drag to turn it."))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(160, 110)
        interest = NUMBERS | Change.DATA | Change.GLIDE | Change.REGION | Change.VIEW_SETTING
        Follower(self, feed, interest, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        painter.save()
        painter.fillRect(target, QColor(self.feed.theme.paper))
        painter.translate(target.topLeft())
        self._draw(painter, QRectF(QPointF(), target.size()), exact=True)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            # At 125% or 150% the edge runs through a pixel, which must be painted whole.
            painter.fillRect(self.rect().adjusted(-1, -1, 1, 1), QColor(self.feed.theme.paper))
            self._draw(painter, QRectF(self.rect()), exact=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._stills = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and _has_plane(self.feed.state):
            self._grip = event.position(), turn_of(self.feed.state), TILT.of(self.feed.state.display)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            start, turn, tilt = self._grip
            moved = (event.position() - start) * _DEGREES_PER_PIXEL
            self._look_from(round((turn - moved.x()) % 360, 1), round(float(np.clip(tilt + moved.y(), *_TILTS)), 1))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._look_from(TURN.default, TILT.default)

    def _look_from(self, turn: float | None, tilt: float) -> None:
        self.feed.do(
            editing.show, view_settings={**self.feed.state.display.view_settings, TURN.key: turn, TILT.key: tilt}
        )

    def _button(self, mode: str) -> QToolButton:
        button = described(QToolButton(), f"surface_{mode}", _(_MODES[mode]), _(_TIPS[mode]))
        button.setText(_(_MODES[mode]))
        button.setProperty("role", "view")
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.setCursor(Qt.CursorShape.ArrowCursor)
        button.clicked.connect(lambda: self.feed.do(editing.adjust, MODE, mode))
        return button

    def _refresh(self, change: Change) -> None:
        state, only_the_run = self.feed.state, not change & ~(Change.STEP | Change.GLIDE)
        self._stills = (self._stills or {}) if only_the_run else None
        for button in self._buttons.values():
            button.setVisible(_has_plane(state) and not self.feed.theme.for_audience)
        self.setCursor(Qt.CursorShape.OpenHandCursor if _has_plane(state) else Qt.CursorShape.ArrowCursor)
        if not _has_plane(state):
            self.update()
            return
        training = state.run.problem.train if state.run else state.data
        if change & (Change.DATA | Change.RUN | Change.REGION | Change.DISPLAY):
            self._sample = training.take(sample_indices(len(training), _MOST_POINTS))
            inside = (np.abs(on_floor(self._sample.points, state.display.region)) <= 1).all(axis=1)
            self._points = self._sample.take(np.flatnonzero(inside) if state.shows("points") else np.arange(0))
        mode = MODE.of(state.display)
        self._buttons[mode].setChecked(True)
        if (mode == "sigmoid" and state.shows("logistic")) or not only_the_run:
            self.update()

    def _draw(self, painter: QPainter, box: QRectF, exact: bool) -> None:
        state, theme = self.feed.state, self.feed.theme
        scale = float(np.clip(min(box.width() / 700, box.height() / 500), theme.scale, 1.5 * theme.scale))
        sheet = Sheet(painter, state.display.region, box, replace(theme, scale=round(scale, 1)), exact, self._stills)
        if not _has_plane(state):
            reason = _("A surface needs two features.\nWith one, the canvas shows the whole S-curve.")
            sheet.label((box.center().x(), box.center().y()), reason, theme.muted)
            return
        hills = MODE.of(state.display) == "hills"
        legend = Legend(self._entries(hills), box.width() - 20, sheet.scale)
        room = box.adjusted(34 * scale, legend.height + 8, -24 * scale, -34 * scale)
        camera = Camera(turn_of(state), TILT.of(state.display), room)
        sheet.still("box", lambda sheet: draw_box(sheet, camera, (0.5, 1)))
        if missing := self._draw_model(sheet, camera, hills):
            sheet.label((room.center().x(), room.center().y()), missing, theme.muted, boxed=True)
        sheet.still("words", lambda sheet: self._write(sheet, camera, legend, hills))

    def _write(self, sheet: Sheet, camera: Camera, legend: Legend, hills: bool) -> None:
        state, heights = self.feed.state, [(0.0, "0")] if hills else [(0.0, "0"), (1.0, "1"), (0.5, "½")]
        label_box(sheet, camera, state.data.feature_titles, heights)
        if len(self._points) and state.run and state.run.problem.test:
            sheet.note(_("{count:,} of the training points").format(count=len(self._points)))
        elif len(self._points) and len(self._sample) < len(state.data):
            sheet.note(_("{count:,} of the points").format(count=len(self._points)))
        elif sheet.shows_hints and TURN.of(state.display) is None:
            sheet.note(_("Drag to turn."))
        sheet.painter.translate(12, 4)
        legend.draw(sheet)

    def _draw_model(self, sheet: Sheet, camera: Camera, hills: bool) -> str:
        """Returns the reason if there is no model to draw."""
        state, fit = self.feed.state, self.feed.state.generative
        if hills and fit:
            draw_hills(sheet, camera, fit, self._points)
        elif not hills and state.logistic:
            draw_sigmoid(sheet, camera, state.logistic, sheet.theme.logistic, self._points, state.settings.threshold)
        elif fit:
            draw_sigmoid(sheet, camera, fit.logit, sheet.theme.generative, self._points, state.settings.threshold)
        else:
            for label in (0, 1):
                draw_points(sheet, camera, self._points, label, 0 if hills else label)
            if state.run is None:
                return _("Add points of both classes.")
            return _("The generative model is hidden.") if hills else _("Both models are hidden.")
        return ""

    def _entries(self, hills: bool) -> list[Entry]:
        state, theme, fit = self.feed.state, self.feed.theme, self.feed.state.generative
        if hills:
            entries = [
                Entry("(1 − π) p(x | y = 0)", Swatch(theme.classes[:1])),
                Entry("π p(x | y = 1)", Swatch(theme.classes[1:])),
            ]
        else:
            entries = [Entry(_("height: P(class 1)"), Swatch(theme.classes))]
        if not hills and state.logistic:
            entries.append(Entry(_("logistic boundary"), theme.logistic))
        elif fit and hills and state.settings.threshold != 0.5:
            entries.append(Entry(_("equal heights, P = ½"), theme.generative))
        elif fit:
            entries.append(Entry(_("{model} boundary").format(model=_(fit.variant.name)), theme.generative))
        return entries
