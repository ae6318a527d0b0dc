"""What the audience looks at: the two views and their caption, with notices floating above."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from lrviz.ui.controls.widgets import column, fill, rule, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.parts.banner import Banner
from lrviz.ui.shell.parts.caption import CaptionBar
from lrviz.ui.shell.parts.second import SecondPanel
from lrviz.ui.views.canvas.pair import CanvasView
from lrviz.workspace.changes import Change

CANVAS_SHARE = 0.52  # of the width


class Stage(QWidget):
    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__()
        self._feed = feed
        self.canvas_share = CANVAS_SHARE
        self.view = CanvasView(feed)
        self.canvas = self.view.canvas
        self.second, self.caption = SecondPanel(feed, actions), CaptionBar(feed)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.splitter.addWidget(self.view)
        self.splitter.addWidget(self.second)
        self.splitter.splitterMoved.connect(self._note_share)
        fill(self, column(self.splitter, rule(), self.caption, spacing=0))
        self.banner = Banner(feed, self, self.view, self.caption)
        Follower(self, feed, Change.LAYOUT, self._refresh)

    def divide(self, canvas_share: float) -> None:
        self.canvas_share = canvas_share
        width = self.width() - self.splitter.handleWidth()
        canvas = round(canvas_share * width)
        self.splitter.setSizes([canvas, width - canvas])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.divide(self.canvas_share)
        self.banner.place()

    def _note_share(self) -> None:
        self.canvas_share = self.view.width() / sum(self.splitter.sizes())

    def _refresh(self, change: Change) -> None:
        filled = self._feed.state.display.filled
        set_shown(self.view, filled != "second")
        set_shown(self.second, filled != "canvas")
        self.divide(self.canvas_share)
