"""The two derivations, typeset and revealed a line at a time."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrviz.core.options import Option
from lrviz.explain.captions import what_is_missing
from lrviz.explain.derivations import Block, Line, Prose, ascent_derivation, generative_derivation, page_of
from lrviz.i18n import N_, _
from lrviz.ui.controls.widgets import button, column, fill, label, row, rule, set_shown
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.typeset import TypesetPage
from lrviz.workspace import editing
from lrviz.workspace.changes import NUMBERS, Change
from lrviz.workspace.scene import ViewSetting
from lrviz.workspace.snapshot import Snapshot


def _revealed(view: str, lines: int) -> ViewSetting:
    option = Option(N_("Lines"), N_("How many lines of the derivation show."), limits=(1, lines), whole=True)
    return ViewSetting(f"{view}.lines", option, 1)


REVEALED = {view: _revealed(view, lines) for view, lines in (("derivation-bayes", 8), ("derivation-ascent", 7))}


class _Derivation(QWidget):
    def __init__(self, feed: Feed, view: str, derive: Callable[[Snapshot], list[Line]], interest: Change) -> None:
        super().__init__()
        self._feed, self._setting, self._derive = feed, REVEALED[view], derive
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
        buttons = row(self._place, self._back, self._next, self._all, margin=4, spacing=4)
        self._place.setIndent(8)
        self._footer = column(rule(), buttons, spacing=0)
        self._place.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._place.setMinimumWidth(1)
        fill(self, column(self.page, self._footer, spacing=0))
        Follower(self, feed, interest | Change.VIEW_SETTING, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        """The revealed lines, or all of them if nobody has chosen how many."""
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
        self._lines = self._derive(state)
        total = len(self._lines)
        earlier, count = self._count, min(self._setting.of(state.display), total)
        self._count = count
        self.page.show_blocks(self._blocks(count), self._feed.theme, coming=page_of(self._lines))
        if count != earlier:
            self._hovered = None
            self.page.mark(count - 1 if count else None)
        set_shown(self._footer, total > 0)
        place = _("Line {line} of {lines}. PageDown goes on.") if count < total else _("Line {line} of {lines}.")
        self._place.setText(place.format(line=count, lines=total))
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


class BayesDerivationView(_Derivation):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, "derivation-bayes", _bayes_lines, NUMBERS & ~Change.STEP)


class AscentDerivationView(_Derivation):
    def __init__(self, feed: Feed) -> None:
        super().__init__(feed, "derivation-ascent", _ascent_lines, NUMBERS)


def _bayes_lines(state: Snapshot) -> list[Line]:
    return generative_derivation(state.run.problem, state.display.probe) if state.run else []


def _ascent_lines(state: Snapshot) -> list[Line]:
    return ascent_derivation(state.run, state.step) if state.run and state.step else []
