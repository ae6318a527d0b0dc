"""The toolbar: the drawing tools and the timeline."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider, QToolBar, QToolButton

from lrviz.core.options import Option
from lrviz.core.training.settings import OPTIONS
from lrviz.i18n import N_, _
from lrviz.ui.controls.fields import NumberField
from lrviz.ui.controls.widgets import described, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.shell.menu.actions import Actions
from lrviz.workspace import running
from lrviz.workspace.changes import NUMBERS, Change

_Style = Qt.ToolButtonStyle
_NOTCHES = 1000
_STEP = Option(
    N_("Step"), N_("The step on screen. Type a number to go there."), limits=OPTIONS["steps"].limits, whole=True
)


class ToolBar(QToolBar):
    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__(_("Tools"), movable=False)
        self._feed = feed
        self._last = 1
        self.toggleViewAction().setVisible(False)
        self.timeline = described(
            QSlider(Qt.Orientation.Horizontal), "timeline", _("Timeline"), _("Drag to any step of the run.")
        )
        self.timeline.setRange(0, _NOTCHES)
        self.timeline.setSingleStep(10)
        self.timeline.setPageStep(100)
        self.timeline.actionTriggered.connect(self._scrub)
        self.step = NumberField(feed, "step_number", _STEP, lambda index: feed.do(running.seek, int(index)))
        self.buttons: dict[str, QToolButton] = {}
        self._named: list[QToolButton] = []
        self._add(actions, "controls", "examples", with_text=True)
        self.addSeparator()
        self._add(actions, "class0", "class1", "tools", with_text=True)
        self.addSeparator()
        self._add(actions, "reset", "back", "play", "step", "end")
        timeline = row(self.timeline, label(_("step")), self.step, margin=3)
        timeline.setSizePolicy(self.timeline.sizePolicy())
        self.addWidget(timeline)
        self.addSeparator()
        self._add(actions, "layers", with_text=True)
        for name in ("examples", "tools", "layers"):
            self.buttons[name].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        Follower(self, feed, NUMBERS, self._refresh)
        Follower(self, feed, Change.THEME, lambda change: self._fit_buttons())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        """In a narrow window the names give way, so that every button stays."""
        self.setIconSize(QSize(18, 18) * self._feed.theme.scale)
        roomy = self.width() > 72 * self.fontInfo().pixelSize()
        for button in self._named:
            button.setToolButtonStyle(_Style.ToolButtonTextBesideIcon if roomy else _Style.ToolButtonIconOnly)

    def _add(self, actions: Actions, *names: str, with_text: bool = False) -> None:
        for name in names:
            button = self.buttons[name] = actions.button(name)
            if with_text:
                self._named.append(button)
            self.addWidget(button)

    def _scrub(self) -> None:
        self._feed.do(running.seek, self._pointed_step())

    def _pointed_step(self) -> int:
        """The timeline is logarithmic, as the curve's axis is."""
        return round(math.expm1(self.timeline.sliderPosition() / _NOTCHES * math.log1p(self._last)))

    def _refresh(self, change: Change) -> None:
        run, step = self._feed.state.run, self._feed.state.step
        self.step.show_value(step.index if step else None)
        for control in (self.step, self.timeline):
            control.setEnabled(step is not None)
        if self.timeline.isSliderDown():
            return
        self._last = max(1, (run.head.index if run.ending else run.settings.steps) if run else 1)
        here = step.index if step else 0
        if self._pointed_step() != here or not self.timeline.hasFocus():  # snapping back would trap the arrow keys
            self.timeline.setValue(round(_NOTCHES * math.log1p(here) / math.log1p(self._last)))
