"""Which of GNB's assumptions the data breaks."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import QWidget

from lrviz.core.studies.assumptions import Assumptions, check_assumptions
from lrviz.explain.captions import what_is_missing
from lrviz.i18n import N_, _
from lrviz.ui.controls.widgets import button, check_box, column, fill, label, row, rule, scrolling
from lrviz.ui.feed import Feed, Follower, brief_wait
from lrviz.ui.layers import LAYERS
from lrviz.ui.painting.prose import paint_paragraphs
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.views.study import Study
from lrviz.workspace.changes import Change

_ASSUMPTIONS = (N_("Independent features"), N_("Equal spreads"), N_("Gaussian classes"))
_VERDICTS = {
    False: N_("✓ {assumption}: no clear sign against"),
    True: N_("✗ {assumption}: broken"),
    None: N_("? {assumption}: too few points to tell"),
}


class ChecksView(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        self._study: Study[Assumptions] = Study(self, feed.jobs, _("Checking the assumptions"), self._show)
        self.reason = label(wrap=True)
        self.findings = [(label(role="heading", wrap=True), label(role="muted", wrap=True)) for name in _ASSUMPTIONS]
        self._switches = {
            layer: check_box(
                f"{layer}_switch", _(LAYERS[layer].title), _(LAYERS[layer].tip), partial(self._switch, layer)
            )
            for layer in ("histograms", "resample")
        }
        self._again = button("check_again", _("Check again"), _("Check the points on screen."), self._study.retry)
        findings = (column(*pair, spacing=2) for pair in self.findings)
        conclusion, switches = column(self.reason, row(self._again, None)), column(*self._switches.values())
        page = column(conclusion, rule(), *findings, rule(), switches, None, margin=12, spacing=9)
        page.setBackgroundRole(QPalette.ColorRole.Base)
        fill(self, scrolling(page))  # or a low window would cut its sentences
        Follower(self, feed, Change.DATA | Change.DISPLAY | Change.SETTINGS, self._refresh, self._study.forget)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        theme, plain, bold = self._feed.theme, plot_font(1, 14), plot_font(1, 14, bold=True)
        paragraphs = [(self.reason.text(), plain, theme.ink, 18)]
        for verdict, evidence in self.findings:
            paragraphs += [(verdict.text(), bold, theme.ink, 3), (evidence.text(), plain, theme.muted, 14)]
        paint_paragraphs(painter, target, paragraphs, theme.paper)

    def _switch(self, layer: str, shown: bool) -> None:
        self._feed.triggered.emit(layer)

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        for layer, switch in self._switches.items():
            switch.setChecked(state.shows(layer))
        self.setEnabled(state.data.has_both_classes)
        if state.data.has_both_classes:
            wait = brief_wait(len(state.data))
            inputs = state.data, state.settings
            self._study.ask(inputs, partial(check_assumptions, *inputs), wait=wait)
        else:
            self._study.forget()
        self._show()

    def _show(self) -> None:
        assumptions = self._study.result
        self.reason.setText(self._conclusion(assumptions))
        self._again.setVisible(self._study.cancelled)
        for place, (verdict, evidence) in enumerate(self.findings):
            finding = assumptions[:3][place] if assumptions else None
            verdict.setText(_(_VERDICTS[finding.broken]).format(assumption=_(_ASSUMPTIONS[place])) if finding else "")
            evidence.setText(finding.evidence if finding else "")

    def _conclusion(self, assumptions: Assumptions | None) -> str:
        state = self._feed.state
        if assumptions:
            return assumptions.reason if state.shows("generative") else ""
        if not state.data.has_both_classes:
            return what_is_missing(state.data)
        if self._study.running:
            return _("Checking the assumptions…")
        return _("The check was cancelled, so these points have not been checked.")
