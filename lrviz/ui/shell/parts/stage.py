"""What the audience looks at: the title, the views, the key figures and the caption, with notices floating above."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QSplitter, QWidget

from lrviz.ui.controls.kept import KeptControl
from lrviz.ui.controls.widgets import column, fill, row, rule, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.plot import Plot
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.shell.parts.banner import Banner
from lrviz.ui.shell.parts.caption import WordsBar
from lrviz.ui.shell.parts.panes import KeyFigures, Pane, Tabs
from lrviz.ui.views.by_width import ByWidth
from lrviz.ui.views.canvas.pair import CanvasView
from lrviz.ui.views.registry import shown_views
from lrviz.workspace.changes import Change

CANVAS_SHARE = 0.52  # of the width
_ON_A_SLIDE = 0.46  # the second view of a slide is the one that is being explained
_EXPANDING = QSizePolicy.Policy.Expanding


class Stage(QFrame):
    def __init__(self, feed: Feed, actions: Actions) -> None:
        super().__init__()
        self._feed = feed
        self.setProperty("role", "card")
        self.canvas_share = CANVAS_SHARE
        self.first, self.second, self.figures = Pane(feed), Pane(feed), KeyFigures(feed)
        view = self.first.view("canvas")
        assert isinstance(view, CanvasView)
        self.view = view
        self.tabs, self._rules = Tabs(feed, actions), (rule(), rule())
        self._right = column(self.tabs, self.second, self._rules[0], self.figures, spacing=0)
        self._right.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._right.setMinimumWidth(300)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.splitter.setSizePolicy(_EXPANDING, _EXPANDING)
        self.first.setMinimumWidth(160)
        self.splitter.addWidget(self.first)
        self.splitter.addWidget(self._right)
        self.splitter.splitterMoved.connect(self._note_share)
        self.title, self.caption = WordsBar(feed, "title"), WordsBar(feed, "caption")
        self._heading = row(self.title, KeptControl(feed), spacing=0)
        self._heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        fill(self, column(self._heading, self.splitter, self._rules[1], self.caption, spacing=0))
        self.banner = Banner(feed, self, self.first, self.caption)
        self.title.changed.connect(self._show_heading)
        interest = Change.QUESTION | Change.LAYOUT | Change.THEME | Change.SLIDES | Change.SETTINGS | Change.DISPLAY
        Follower(self, feed, interest, self._refresh)

    @property
    def canvas(self) -> Plot:
        return self.view.canvases[0]

    def view_named(self, name: str) -> QWidget:
        """Whether or not it shows."""
        display = self._feed.state.display
        if name == "likelihood" and name not in display.views:
            return self.figures.likelihood
        view = (self.first if name in ("canvas", display.first) else self.second).view(name)
        return view.current() if isinstance(view, ByWidth) and name != "canvas" else view

    def divide(self, canvas_share: float) -> None:
        self.canvas_share = canvas_share
        width = self.width() - self.splitter.handleWidth()
        first = round((_ON_A_SLIDE if self._feed.theme.for_audience else canvas_share) * width)
        self.splitter.setSizes([first, width - first])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.divide(self.canvas_share)
        self._arrange_figures()
        self.banner.place()

    def _note_share(self) -> None:
        self.canvas_share = self.first.width() / sum(self.splitter.sizes())

    def _show_heading(self) -> None:
        """Among slides it always has its row, so that a plot stays in place from one to the next."""
        state = self._feed.state
        has_titles = state.screen.question or state.screen.title or any(slide.title for slide in state.deck.slides)
        set_shown(self._heading, bool(has_titles or state.display.control or self.title.is_wanted))

    def _arrange_figures(self) -> None:
        room = self.height() - self.caption.sizeHint().height() - 2
        room -= 0 if self._heading.isHidden() else self._heading.sizeHint().height()
        self.figures.arrange(room, is_alone=self.second.isHidden())

    def _refresh(self, change: Change) -> None:
        display, for_audience = self._feed.state.display, self._feed.theme.for_audience
        self._show_heading()
        if change & (Change.LAYOUT | Change.THEME):
            views = list(shown_views(display))
            has_first, has_second = display.filled in ("", "canvas"), display.filled in ("", "second")
            for pane, is_shown, place in ((self.first, has_first, 0), (self.second, has_second, -1)):
                if is_shown:
                    pane.show_view(views[place])
                set_shown(pane, is_shown)
            set_shown(self.tabs, has_second and not for_audience and display.second != "question")
            self.figures.setVisible(bool(display.key_figures))
            self._rules[0].setVisible(has_second and bool(display.key_figures) and not for_audience)
            self._rules[1].setVisible(not for_audience)
            self.splitter.setHandleWidth(0 if for_audience else 1)
            set_shown(self._right, has_second or bool(display.key_figures))
            set_shown(self.splitter, bool(views or display.key_figures))
            self.caption.take_all_the_room(self.splitter.isHidden())
            self.divide(self.canvas_share)
        self._arrange_figures()
