"""The two derivations, typeset and revealed a line at a time."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.explain.captions import what_is_missing
from lrviz.explain.derivations import Block, Line, Prose, page_of
from lrviz.explain.slides import ON_A_BLACKBOARD, REVEALED, derivation
from lrviz.i18n import _
from lrviz.ui.controls.widgets import button, check_box, column, fill, label, row, rule, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.blackboard import Blackboard
from lrviz.ui.painting.typeset import TypesetPage
from lrviz.workspace import editing
from lrviz.workspace.changes import NUMBERS, Change


class _Board(QWidget):
    def __init__(self, view: "DerivationView") -> None:
        super().__init__()
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        if board := self._view.blackboard(QRectF(self.rect())):
            with QPainter(self) as painter:
                board.draw(painter)


class DerivationView(QWidget):
    def __init__(self, view: str, feed: Feed) -> None:
        super().__init__()
        self._feed, self._view, self._setting = feed, view, REVEALED[view]
        self._lines: list[Line] = []
        self._count = 0  # of the lines that show
        self._hovered: int | None = None
        self._lit: frozenset[str] = frozenset()
        self.page = TypesetPage(feed.jobs)
        self.page.hovered.connect(self._hover)
        self.page.clicked.connect(self._choose)
        self._back = button("line_back", _("Back"), _("Hide the last line."), lambda: self._reveal(self._count - 1))
        self._next = button(
            "line_next",
            _("Next line"),
            _("Show the next line. PageDown does too."),
            lambda: self._reveal(self._count + 1),
        )
        self._all = button("line_all", _("Show all"), _("Show every line."), lambda: self._reveal(len(self._lines)))
        self._place = label(role="muted")
        option = ON_A_BLACKBOARD.option
        self._switch = check_box("blackboard", _(option.label), _(option.help), feed.adjuster(ON_A_BLACKBOARD))
        buttons = row(self._place, self._switch, self._back, self._next, self._all, margin=4, spacing=4)
        self._place.setIndent(8)
        self._footer = column(rule(), buttons, spacing=0)
        self._place.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._place.setMinimumWidth(1)
        self._board = _Board(self)
        self._board.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        fill(self, column(self.page, self._board, self._footer, spacing=0))
        interest = NUMBERS & ~Change.STEP if view == "derivation-bayes" else NUMBERS
        Follower(self, feed, interest | Change.CAPTION | Change.VIEW_SETTING, self._refresh)

    def blackboard(self, box: QRectF) -> Blackboard | None:
        """If the derivation is shown as one."""
        state, theme = self._feed.state, self._feed.theme
        if not (self._count and (theme.for_audience or ON_A_BLACKBOARD.of(state.display))):
            return None
        return Blackboard(self._lines[: self._count], box, theme, with_reason=bool(state.screen.caption))

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """The revealed lines, or all of them if nobody has chosen how many."""
        if board := self.blackboard(target):
            board.draw(painter)
            return
        untouched = self._setting.key not in self._feed.state.display.view_settings
        self.page.paint_onto(painter, target, self._blocks(len(self._lines) if untouched else self._count))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._light()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._hovered = None
        if self._feed.pointer.spotlight is self._lit:  # the other derivation may have taken over already
            self._feed.light(frozenset())

    def _blocks(self, count: int) -> list[Block]:
        return page_of(self._lines[:count]) or [Prose(what_is_missing(self._feed.state.data))]

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        self._lines = derivation(self._view, state)
        total = len(self._lines)
        earlier, count = self._count, min(self._setting.of(state.display), total)
        self._count = count
        is_board = count > 0 and (self._feed.theme.for_audience or ON_A_BLACKBOARD.of(state.display))
        self._switch.setChecked(is_board)
        set_shown(self.page, not is_board)
        self._board.setVisible(is_board)
        self._board.update()
        if not is_board:
            self.page.show_blocks(self._blocks(count), self._feed.theme, coming=page_of(self._lines))
        if count != earlier:
            self._hovered = None
            self.page.mark(count - 1 if count else None)
        set_shown(self._footer, total > 0 and not self._feed.theme.for_audience)
        self._place.setText(f"{count} / {total}")
        self._back.setEnabled(count > 1)
        self._next.setEnabled(count < total)
        self._all.setEnabled(count < total)
        self._light()

    def _reveal(self, count: int) -> None:
        self._feed.do(editing.adjust, self._setting, count)

    def _hover(self, line: int | None) -> None:
        self._hovered = line
        self._light()

    def _choose(self, line: int) -> None:
        self.page.mark(line, follow=False)
        self._light()

    def _light(self) -> None:
        line = self.page.marked if self._hovered is None else self._hovered
        lights = frozenset(() if line is None else self._lines[line].lights)
        if self.isVisible():
            self._feed.light(lights)
            self._lit = self._feed.pointer.spotlight
