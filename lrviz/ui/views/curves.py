"""Learning curves: test error against training size."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.numerals import number
from lrviz.core.studies.learning_curves import (
    DIMENSIONS,
    REPEATS,
    WEAKEST_PENALTY,
    LearningCurves,
    learning_curves,
    summarise,
)
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import _, ngettext, paragraph
from lrviz.ui.controls.fields import NumberField
from lrviz.ui.controls.widgets import button, column, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.curve import Curve
from lrviz.ui.painting.legend import Entry
from lrviz.ui.painting.plot import Plot
from lrviz.ui.painting.prose import paint_note
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.views.study import Study
from lrviz.workspace import editing
from lrviz.workspace.changes import Change
from lrviz.workspace.region import Region
from lrviz.workspace.scene import ViewSetting

_DIMENSIONS = ViewSetting("curves.dimensions", DIMENSIONS, 2)
_REPEATS = ViewSetting("curves.repeats", REPEATS, 300)
_SEED = ViewSetting("curves.seed", OPTIONS["seed"], 0)


class CurvesChart(Plot):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, _("Each model's mean test error against the number of training points."))
        self.curves: LearningCurves | None = None
        self._bands, self._means, self._best = (Curve(self), Curve(self)), (Curve(self), Curve(self)), Curve(self)

    def show_curves(self, curves: LearningCurves | None) -> None:
        self.curves = curves
        self.refresh(Change.DATA)

    def refresh(self, change: Change) -> None:
        curves, theme = self.curves, self.feed.theme
        for item in (*self._bands, *self._means, self._best):
            item.hide()
        if curves is None:
            self.set_axes(self.region, ticks=((), ()))
            return
        places = np.log10(curves.sizes)
        figures = 100 * np.array([summarise(curves.logistic), summarise(curves.generative)])
        for model, stroke in enumerate((theme.logistic, theme.generative)):
            mean, lower, upper = figures[model]
            outline = np.r_[places, places[::-1]], np.r_[lower, upper[::-1]]
            self._bands[model].show_line(*outline, stroke._replace(width=0), fill=0.12)
            self._means[model].show_line(places, mean, stroke)
        legend = [Entry(_("logistic"), theme.logistic), Entry(_(VARIANTS[curves.kind].title), theme.generative)]
        left, right, low = places[0] - 0.08, places[-1] + 0.12, figures.min()
        if curves.bayes_error is not None:
            low = min(low, 100 * curves.bayes_error)
            self._best.show_line([left, right], [100 * curves.bayes_error] * 2, theme.truth)
            legend.append(Entry(_("best possible"), theme.truth))
        margin = 0.06 * max(figures.max() - low, 1)
        ticks = [(place, f"{size:,}") for place, size in zip(places.tolist(), curves.sizes, strict=True)]
        region = Region(left, right, low - margin, figures.max() + margin)
        self.set_axes(region, (_("training points"), _("test error, %")), legend, (ticks, None))


class CurvesView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self.study: Study[LearningCurves] = Study(self, feed.jobs, _("Measuring learning curves"), self._show)
        self.plot = CurvesChart(feed)
        self.dimensions = NumberField(feed, "dimensions", DIMENSIONS, feed.adjuster(_DIMENSIONS))
        self.repeats = NumberField(feed, "repeats", REPEATS, feed.adjuster(_REPEATS))
        self.method = label(role="muted", wrap=True)
        again = button("measure_again", _("Measure again"), _("Repeat the measurement on other samples."), self._again)
        options = row(self.dimensions.labelled(), self.repeats.labelled(), None, again)
        fill(self, column(options, self.plot, self.method, margin=10))
        Follower(self, feed, Change.DATA | Change.SETTINGS | Change.VIEW_SETTING, self._refresh, self.study.forget)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        if self.study.result is None:
            target = paint_note(painter, target, self.method.text(), plot_font(1, 12), self._feed.theme.muted)
        self.plot.paint_onto(painter, target)

    def _again(self) -> None:
        self._feed.do(editing.adjust, _SEED, (_SEED.of(self._feed.state.display) + 1) % 2**32)

    def _refresh(self, change: Change) -> None:
        state, recipe = self._feed.state, self._feed.state.origin.true_recipe
        origin, settings = recipe or state.data, state.settings
        can_widen = recipe is not None and not state.data.is_wide
        options = {
            "dimensions": _DIMENSIONS.of(state.display) if can_widen else 2,
            "repeats": _REPEATS.of(state.display),
            "seed": _SEED.of(state.display),
            "l2": max(settings.l2, WEAKEST_PENALTY) if settings.l2 else 1.0,
            "features": settings.features,
            "generative": settings.generative,
            "unbiased": settings.unbiased,
        }
        self.dimensions.setEnabled(can_widen)
        self.dimensions.show_value(options["dimensions"] if can_widen else len(state.data.columns))
        self.repeats.show_value(options["repeats"])
        self.study.ask((origin, options), lambda progress: learning_curves(origin, progress=progress, **options))
        self._show()

    def _show(self) -> None:
        curves = self.study.result
        self.plot.show_curves(curves)
        if curves:
            self.method.setText(
                _method(curves, max(_DIMENSIONS.of(self._feed.state.display), len(self._feed.state.data.columns)))
            )
        elif self.study.running:
            self.method.setText(_("Measuring the learning curves…"))
        else:
            self.method.setText(str(self.study.refusal) if self.study.refusal else _("Not measured yet."))


def _method(curves: LearningCurves, dimensions: int) -> str:
    repeats, generated = len(curves.logistic), curves.bayes_error is not None
    if generated:
        mean = ngettext("The mean of {count:,} fresh sample.", "The mean of {count:,} fresh samples.", repeats)
    else:
        mean = ngettext("The mean of {count:,} random split.", "The mean of {count:,} random splits.", repeats)
    sentences = [
        mean.format(count=repeats),
        _("Each band holds the middle half."),
        _("Small samples are separable, so logistic regression has the penalty λ = {l2}.").format(l2=number(curves.l2)),
    ]
    if generated and dimensions > 2:
        sentences.append(_("Half of the features tell the classes apart, and the others don't."))
    elif generated:
        sentences.append(_("GNB's head start grows with the features: try 20."))
    return paragraph(sentences)
