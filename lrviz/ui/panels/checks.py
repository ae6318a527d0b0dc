"""Which of GNB's assumptions the data breaks."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lrviz.core.assumptions import Assumptions, check_assumptions
from lrviz.core.captions import what_is_missing
from lrviz.ui.changes import Change
from lrviz.ui.following import Follower
from lrviz.ui.layers import LAYERS
from lrviz.ui.panels.widgets import check_box, column, fill, label, rule
from lrviz.ui.workspace import Workspace

_ASSUMPTIONS = ("Independent features", "Equal spreads", "Gaussian classes")
_VERDICTS = {False: "✓ {}: no clear sign against", True: "✗ {}: broken", None: "? {}: too few points to tell"}


class ChecksPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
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
        findings = (column(*pair, spacing=2) for pair in self.findings)
        switches = column(*self._switches.values())
        fill(self, column(self.reason, rule(), *findings, rule(), switches, None, margin=14, spacing=14))
        Follower(self, workspace, Change.DATA | Change.DISPLAY | Change.SETTINGS, self._refresh)

    def _refresh(self, change: Change) -> None:
        workspace, data = self._workspace, self._workspace.data
        for layer, switch in self._switches.items():
            switch.setChecked(workspace.shows(layer))
        self.reason.setVisible(workspace.shows("generative"))
        if change == Change.DISPLAY:
            return
        self.setEnabled(data.has_both_classes)
        if data.has_both_classes:
            title = "Checking the assumptions"
            workspace.jobs.start("checks", title, partial(check_assumptions, data, workspace.settings), self._show)
        else:
            workspace.jobs.cancel("checks")
            self.reason.setText(what_is_missing(data))
            for verdict, evidence in self.findings:
                verdict.clear()
                evidence.clear()

    def _show(self, assumptions: Assumptions) -> None:
        self.reason.setText(assumptions.reason)
        for name, finding, (verdict, evidence) in zip(_ASSUMPTIONS, assumptions[:3], self.findings, strict=True):
            verdict.setText(_VERDICTS[finding.broken].format(name))
            evidence.setText(f"{finding.evidence}.")
