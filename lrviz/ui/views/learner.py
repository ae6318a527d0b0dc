"""Where a learner brings their own weights, and reads what is right or wrong with them."""

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QFontDatabase, QPainter
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from lrviz.core.basics import InputError
from lrviz.files.printed import offered_weights
from lrviz.i18n import N_, _
from lrviz.ui.controls.widgets import button, column, described, fill, label, row
from lrviz.ui.feed import Feed, Follower
from lrviz.ui.painting.prose import paint_paragraphs
from lrviz.ui.painting.sheet import plot_font
from lrviz.workspace import editing, running
from lrviz.workspace.changes import Change

_VERDICTS = {"right": N_("✓ Right"), "mistaken": N_("✗ There is a mistake"), "unexplained": N_("? Unexplained")}


def text_of(offered: QMimeData) -> str:
    return offered_weights([url.toLocalFile() for url in offered.urls() if url.isLocalFile()], offered.text())


class _Box(QPlainTextEdit):
    """Takes a dropped file's text in place of its name."""

    def __init__(self, feed: Feed) -> None:
        super().__init__(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self._feed = feed
        tip = _("Paste or drop what your program printed: its weights at each step, or only its answer.")
        described(self, "learner_weights", _("Your weights"), tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPlaceholderText(f"{tip}\n\n[0. 0. 0.]\n[0.1  0.28122914  0.25098615]\n…")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A new try takes the place of the last, and the keys then drive the run."""
        with self._feed.refusing():
            self.setPlainText(text_of(source))
            self.clearFocus()


class LearnerView(QFrame):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed, self.box = feed, _Box(feed)
        self.setProperty("role", "card")
        self.verdict, self.message = label(role="heading"), label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        tip = _("Give lrviz your start, rate, scaling and penalty, so that its run is what yours should be.")
        self._follow = button("use_conventions", _("Use my settings"), tip, self._use_conventions)
        tip = _("Show your steps beside the right ones.")
        self._steps = button(
            "compare_steps", _("Compare the steps"), tip, lambda: feed.do(editing.show, second="steps")
        )
        self._clear = button("clear_learner", _("Clear"), _("Take your weights away."), self.box.clear)
        buttons = row(self._follow, self._steps, None, self._clear)
        fill(self, column(self.verdict, self.message, buttons, self.box, margin=12, spacing=8))
        self.box.textChanged.connect(self._bring)
        Follower(self, feed, Change.CHECK | Change.RUN, self._refresh)

    def paint_onto(self, painter: QPainter, target: QRectF) -> None:
        theme, plain, bold = self._feed.theme, plot_font(1, 15), plot_font(1, 17, bold=True)
        paragraphs = [(self.verdict.text(), bold, theme.ink, 10), (self.message.text(), plain, theme.ink, 0)]
        paint_paragraphs(painter, target, paragraphs, theme.paper)

    def _bring(self) -> None:
        if self.box.toPlainText().strip() != self._feed.state.scene.learner:
            self._feed.do(running.bring_weights, self.box.toPlainText())

    def _use_conventions(self) -> None:
        if check := self._feed.state.check:
            self._feed.do(running.configure, **check.as_settings())

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        if self.box.toPlainText().strip() != state.scene.learner:
            self.box.setPlainText(state.scene.learner)
        if state.check:
            heading, message = _(_VERDICTS[state.check.verdict]), state.check.message
        elif isinstance(state.verdict, InputError):
            heading, message = _("These weights cannot be checked"), str(state.verdict)
        elif state.scene.learner:
            heading, message = _("Checking your weights"), "…"
        else:
            heading = _("Check my weights")
            message = _("Open the points that your program uses, and then bring its weights here. No code is run.")
        self.verdict.setText(heading)
        self.message.setText(message)
        self._follow.setEnabled(state.check is not None)
        self._steps.setEnabled(state.check is not None and len(state.check.steps) > 1)
        self._clear.setEnabled(bool(state.scene.learner))
