"""Which of GNB's assumptions the data breaks."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrviz.core.studies.assumptions import Assumptions, check_assumptions
from lrviz.explain.captions import what_is_missing
from lrviz.ui.controls.widgets import button, check_box, column, fill, label, row, rule
from lrviz.ui.feed import Follower
from lrviz.ui.layers import LAYERS
from lrviz.ui.shell.editor import INSTANT, Workspace
from lrviz.workspace.changes import Change

_ASSUMPTIONS = ("Independent features", "Equal spreads", "Gaussian classes")
_VERDICTS = {False: "✓ {}: no clear sign against", True: "✗ {}: broken", None: "? {}: too few points to tell"}


class ChecksPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._assumptions: Assumptions | None = None
        self.reason = label(wrap=True)
        self.findings = [(label(role="heading", wrap=True), label(role="muted", wrap=True)) for _ in _ASSUMPTIONS]
        self._switches = {
            layer: check_box(LAYERS[layer].title, LAYERS[layer].tip, partial(workspace.show_layer, layer))
            for layer in ("histograms", "resample")
        }
        font = self.font()
        font.setPixelSize(self.fontInfo().pixelSize() + 2)
        for text in (self.reason, *(each for pair in self.findings for each in pair)):
            text.setFont(font)
        self._again = button("Check again", "check the assumptions on the points that are on screen", self._check)
        findings = (column(*pair, spacing=2) for pair in self.findings)
        switches = column(*self._switches.values())
        fill(
            self,
            column(
                self.reason, row(self._again, None), rule(), *findings, rule(), switches, None, margin=14, spacing=14
            ),
        )
        workspace.jobs.changed.connect(self._show_state)
        Follower(self, workspace, Change.DATA | Change.DISPLAY | Change.SETTINGS, self._refresh)

    def _refresh(self, change: Change) -> None:
        workspace = self._workspace
        for layer, switch in self._switches.items():
            switch.setChecked(workspace.shows(layer))
        if change != Change.DISPLAY:
            self._check()
        self._show_state()

    def _check(self) -> None:
        workspace, data = self._workspace, self._workspace.data
        self._assumptions = None
        for verdict, evidence in self.findings:
            verdict.clear()
            evidence.clear()
        self.setEnabled(data.has_both_classes)
        workspace.jobs.cancel("checks")
        if data.has_both_classes:
            title = "Checking the assumptions"
            workspace.jobs.start("checks", title, partial(check_assumptions, data, workspace.settings), self._show)
            if len(data) <= INSTANT:
                workspace.jobs.wait("checks", 0.02)  # so that the page doesn't blink during a drag

    def _show_state(self) -> None:
        workspace, cancelled = self._workspace, False
        if self._assumptions:
            self.reason.setText(self._assumptions.reason if workspace.shows("generative") else "")
        elif not workspace.data.has_both_classes:
            self.reason.setText(what_is_missing(workspace.data))
        elif workspace.jobs.is_active("checks"):
            self.reason.setText("Checking the assumptions…")
        else:
            self.reason.setText("The check was cancelled, so these points have not been checked.")
            cancelled = True
        self._again.setVisible(cancelled)

    def _show(self, assumptions: Assumptions) -> None:
        self._assumptions = assumptions
        self._show_state()
        for name, finding, (verdict, evidence) in zip(_ASSUMPTIONS, assumptions[:3], self.findings, strict=True):
            verdict.setText(_VERDICTS[finding.broken].format(name))
            evidence.setText(f"{finding.evidence}.")
