"""The canvas for more than two features: each point at its log-odds under both models."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QFrame

from lrviz.core.basics import Array, Indices, sample_indices
from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.model.logit import threshold_score
from lrviz.explain.captions import what_is_missing
from lrviz.i18n import _, paragraph
from lrviz.ui.controls.widgets import column, fill, label
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.callout import draw_callout
from lrviz.ui.painting.legend import Entry, Rings
from lrviz.ui.painting.lettering import Lettering, size_of, write
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.prose import paint_note
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.theme import Stroke
from lrviz.ui.views.canvas.key import class_title
from lrviz.ui.views.versus import diagonal, diagonal_stroke, kept_inside, region_for, span_of
from lrviz.workspace import editing, history
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.edits import Erase, Gesture, Update
from lrviz.workspace.region import Region

MOST_DRAWN = 800
_CERTAIN = 30  # separable points have no finite optimum, so their axis ends at these log-odds
_GRAB = 10  # pixels
_MOVING = Change.STEP | Change.GLIDE | Change.HOVER


class LogOddsCanvas(Plot):
    """The generative model runs across and the logistic one up. A hidden model's axis has the row numbers instead."""

    interest = NUMBERS | _MOVING | Change.POINTS | Change.SOURCE | Change.PENDING

    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each point at its log-odds under both models, with both boundaries."))
        self.rows, self._count = np.arange(0), 0  # those that are drawn, and of how many
        self._sample = feed.state.scene.data.take(self.rows)
        self._hollow = np.zeros(0, dtype=bool)
        self._across: Array = np.zeros(0)
        self._is_erasing = False

    def refresh(self, change: Change) -> None:
        if change & ~_MOVING:
            self._take_sample()
            self._lay_out()
        self.redraw(still=bool(change & ~_MOVING))

    def places(self) -> Array:
        """Those of the `rows`, at the weights that are drawn."""
        logistic = self.feed.state.logistic
        up = np.nan_to_num(logistic.score(self._sample.points)) if logistic else self.rows + 1
        return np.column_stack([self._across, up])

    def draw_still(self, sheet: Sheet) -> None:
        state, theme = self.feed.state, sheet.theme
        if not (state.generative and state.logistic):
            return
        x, y = sheet.pixels([threshold_score(state.settings.threshold)] * 2)
        both, only = _("both say {label}"), _("only {model} says 1")
        for right, top, colour, text in (
            (0, 0, theme.classes[0], both.format(label=0)),
            (1, 1, theme.classes[1], both.format(label=1)),
            (0, 1, theme.muted, only.format(model=_("logistic"))),
            (1, 0, theme.muted, only.format(model=_(state.generative.variant.name))),
        ):
            far_x, far_y = right * sheet.width, (1 - top) * sheet.height
            if state.shows("shading"):
                corners = np.array([[x, y], [far_x, y], [far_x, far_y], [x, far_y]])
                sheet.fill(corners, colour, 0.05 if right == top else 0.14)
            size, gap = size_of(sheet, [(text, colour)], bold=right == top), 8 * sheet.scale
            if state.shows("labels") and size.width() + 2 * gap < abs(far_x - x):
                # Beside the upright boundary, since the diagonal leads the points into the corners.
                corner = QPointF(x + gap if right else x - gap - size.width(), gap / 2)
                corner.setY(corner.y() if top else sheet.height - size.height() - gap / 2)
                write(sheet, corner, [(text, colour)], bold=right == top)
        sheet.trace(diagonal(sheet), diagonal_stroke(theme))

    def draw_in_front(self, sheet: Sheet) -> None:
        state, theme, labels = self.feed.state, sheet.theme, self._sample.labels
        if not state.fits():
            reason = _("Both models are hidden.") if state.run else what_is_missing(state.data)
            sheet.label((sheet.width / 2, sheet.height / 2), reason, theme.muted)
            return
        pixels = sheet.pixels(kept_inside(sheet.region, self.places()))
        radius = float(np.interp(np.log(len(labels)), np.log([30, 200, MOST_DRAWN]), [7, 5, 3.5]))
        if state.shows("points"):
            for hollow in (True, False):
                sheet.markers(pixels[self._hollow == hollow], labels[self._hollow == hollow], radius, hollow)
            if state.shows("misclassified"):
                wrong = state.fits()[0].drawn.predict(self._sample.points, state.settings.threshold) != labels
                sheet.rings(pixels[wrong], radius + 4, Stroke(theme.danger, 1.8))
        boundary = threshold_score(state.settings.threshold)
        if state.logistic:
            sheet.level(boundary, theme.logistic)
        if state.generative:
            sheet.line([[boundary, sheet.region.bottom], [boundary, sheet.region.top]], theme.generative)
        if (row := self.feed.pointer.row) is not None and not sheet.exact:
            for place in np.flatnonzero(self.rows == row):
                sheet.rings(pixels[place], radius + 4, Stroke(theme.ink, 1.8))
                draw_callout(sheet, state, pixels[place], self._sample.points[place], Lettering(sheet), row)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.contains(event.position()):
            return
        tool, rows, data = self.feed.pointer.tool, self._rows_near(event.position())[:1], self.feed.state.scene.data
        if tool == "erase":
            self._is_erasing = True
            self.feed.do(history.begin_drag)
            self._erase(rows)
        elif tool == "flip" and len(rows):
            self.feed.do(editing.edit, Gesture.FLIP, Update(rows, data.points[rows], data.labels[rows] ^ np.int8(1)))
        elif tool in ("add", "spray"):
            self.feed.tell(_("A place here gives two log-odds, not every feature, so type new points into Points."))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        rows = self._rows_near(event.position())
        if self._is_erasing and event.buttons():
            self._erase(rows)
            return
        self._stop_erasing()
        self.feed.hover(int(rows[0]) if len(rows) and self.feed.pointer.tool != "point" else None)
        is_aimed = len(rows) and self.feed.pointer.tool in ("erase", "flip")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_aimed else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._stop_erasing()

    def leaveEvent(self, event: QEvent) -> None:
        self.feed.hover(None)

    def hideEvent(self, event: QEvent) -> None:
        self._stop_erasing()

    def _take_sample(self) -> None:
        state, data = self.feed.state, self.feed.state.scene.data
        if len(data) != self._count:
            self.rows, self._count = sample_indices(len(data), MOST_DRAWN), len(data)
        self._sample = data.take(self.rows)
        held_out = state.run.problem.held_out if state.run and state.run.data is data else data.test
        self._hollow = np.zeros(len(self.rows), dtype=bool) if held_out is None else held_out[self.rows]
        self._across = (
            state.generative.logit.score(self._sample.points) if state.generative else self.rows.astype(float) + 1
        )

    def _lay_out(self) -> None:
        """The axes hold the points at the optimum, so that they stand still for the whole run."""
        state, theme = self.feed.state, self.feed.theme
        if not (state.run and state.fits() and len(self.rows)):
            self.set_axes(self.region, ticks=((), ()))
            return
        boundary, name = threshold_score(state.settings.threshold), _(VARIANTS[state.settings.generative].name)
        across, up = (
            np.append(np.quantile(logit.score(self._sample.points), (0.003, 0.997)), (boundary - 1, boundary + 1))
            for logit in (state.run.problem.generative.logit, state.run.solve().logit)
        )
        farthest = max(_CERTAIN, np.abs(across).max())
        up = np.clip(up, -farthest, farthest)
        region, titles = region_for(across, up), [_("{model}'s log-odds").format(model=name), _("logistic log-odds")]
        numbers = -0.03 * self._count, 1.03 * self._count + 1
        if not state.generative:
            region, titles[0] = Region(*numbers, *span_of(up)), _("row")
        if not state.logistic:
            region, titles[1] = Region(*(span_of(across) if state.generative else numbers), *numbers), _("row")
        legend = [Entry(class_title(k, each), k) for k, each in enumerate(state.data.class_names)]
        legend += [Entry(_("test points"), Rings((theme.muted,)))] if self._hollow.any() else []
        legend += [Entry(fit.name, theme.stroke(fit.key)) for fit in state.fits() if fit.key != "learner"]
        legend = legend if state.shows("labels") or state.shows("legend") else []
        self.set_axes(self.region if self._is_erasing else region, (titles[0], titles[1]), legend)

    def _rows_near(self, position: QPointF) -> Indices:
        """The nearest first."""
        if not (self.feed.state.fits() and self.feed.state.shows("points")):
            return self.rows[:0]
        apart = np.hypot(*((kept_inside(self.region, self.places()) - self.point_at(position)) / self.pixel_size()).T)
        return self.rows[np.argsort(apart)[: np.count_nonzero(apart < _GRAB * self.theme.scale)]]

    def _erase(self, rows: Indices) -> None:
        if len(rows):  # the rest of a sample stays the same points
            rows, kept = np.sort(rows), np.setdiff1d(self.rows, rows)
            self.rows, self._count = kept - np.searchsorted(rows, kept), self._count - len(rows)
            self.feed.do(editing.edit, Gesture.ERASE, Erase(rows))

    def _stop_erasing(self) -> None:
        if self._is_erasing:
            self._is_erasing = False
            self.feed.do(history.end_drag)


class LogOddsView(QFrame):
    """The picture over the line that explains it."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.setProperty("role", "card")
        self.canvas, self.note = LogOddsCanvas(feed), label(role="muted", wrap=True)
        self.note.setContentsMargins(12, 0, 12, 6)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        fill(self, column(self.canvas, self.note, spacing=0))
        Follower(self, feed, Change.POINTS | Change.DISPLAY | Change.RUN | Change.THEME | Change.CAPTION, self._refresh)

    @property
    def canvases(self) -> list[Plot]:
        return [self.canvas]

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        font, colour = plot_font(1, 12), self._feed.theme.muted
        painter.fillRect(target, QColor(self._feed.theme.paper))
        room = paint_note(painter, target, self.note.text(), font, colour, Qt.AlignmentFlag.AlignHCenter)
        self.canvas.paint_onto(painter, room)

    def _refresh(self, change: Change) -> None:
        state, data = self._feed.state, self._feed.state.scene.data
        sentences = [_("Each point's {features} features give it one score in each model.")]
        if state.generative and state.logistic:
            sentences.append(_("On the diagonal they are equal."))
        if len(data) > MOST_DRAWN:
            sentences.append(_("A sample of {drawn:,} of the {count:,} points is drawn."))
        text = paragraph(sentences).format(features=len(data.columns), drawn=MOST_DRAWN, count=len(data))
        is_explained = self._feed.theme.for_audience and state.screen.caption and len(data) <= MOST_DRAWN
        self.note.setText(text if state.run and state.shows("labels") and not is_explained else "")
        self.note.setVisible(bool(self.note.text()))
