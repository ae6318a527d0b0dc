"""The left panel. Opening one section's “More” folds the other away, so that nothing needs scrolling."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from lrviz.core.model.gaussians import VARIANTS
from lrviz.core.training.settings import OPTIONS
from lrviz.explain.captions import data_remarks
from lrviz.i18n import _
from lrviz.ui.controls.data import DataControls, MoreDataControls
from lrviz.ui.controls.training import (
    BASIC_SETTINGS,
    SET_IN_VIEWS,
    MoreTrainingControls,
    describe_changes,
    training_controls,
)
from lrviz.ui.controls.widgets import column, described, fill, label, row, rule, scrolling
from lrviz.ui.feed import Feed, Follower
from lrviz.workspace.changes import Change
from lrviz.workspace.running import changed_settings


class Section(QWidget):
    def __init__(
        self, title: str, toggle: QToolButton, basics: QWidget, make_more: Callable[[], QWidget], *beside: QWidget
    ) -> None:
        super().__init__()
        self.basics, self._make_more = basics, make_more
        self.more: QWidget | None = None
        self.toggle = toggle
        self.toggle.setCheckable(True)
        self._holder = QWidget()
        fill(self, column(row(label(title, "heading"), None, *beside, self.toggle), basics, self._holder))

    def show_parts(self, basics: bool, more: bool) -> None:
        if more and self.more is None:
            self.more = self._make_more()
            fill(self._holder, self.more)
        self.toggle.setChecked(more)
        self.toggle.setText(_("Less") if more else _("More"))
        self.basics.setVisible(basics)
        self._holder.setVisible(more)


class Controls(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._feed = feed
        tip = _("Show or hide more options.")
        more_data = described(QToolButton(), "more_data", _("More data options"), tip)
        more_training = described(QToolButton(), "more_training", _("More training options"), tip)
        self.data = Section(_("Data"), more_data, DataControls(feed), lambda: MoreDataControls(feed))
        self.defaults = described(
            QToolButton(), "defaults_button", _("Defaults"), _("Restore the default training settings.")
        )
        self.defaults.setText(_("Defaults"))
        self.defaults.clicked.connect(lambda: feed.triggered.emit("defaults"))
        self.training = Section(
            _("Training"), more_training, training_controls(feed), lambda: MoreTrainingControls(feed), self.defaults
        )
        self.changes = label(role="changed", wrap=True)
        self.caption = label(wrap=True)
        self._footnote = column(rule(), self.caption, spacing=8)
        for section in (self.data, self.training):
            section.toggle.clicked.connect(lambda opened, section=section: self._open(section if opened else None))
        parts = self.data, rule(), self.training, self.changes, self._footnote
        self.scroller = scrolling(column(*parts, None, margin=10, spacing=7))
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        fill(self, self.scroller)
        self._open(None)
        Follower(self, feed, Change.DATA | Change.RUN | Change.SETTINGS, self._refresh)
        Follower(self, feed, Change.THEME, self._fit_type)

    def _fit_type(self, change: Change) -> None:
        width = self.fontMetrics().horizontalAdvance(VARIANTS["qda"].title)  # the same in every language
        self.setFixedWidth(width + round(46 * self._feed.theme.scale))

    def _open(self, opened: Section | None) -> None:
        for section in (self.data, self.training):
            section.show_parts(basics=opened in (None, section) or section.toggle.isHidden(), more=opened is section)
        self._footnote.setVisible(bool(self.caption.text()) and not opened)
        self._show_changes(opened)

    def _show_changes(self, opened: Section | None) -> None:
        """A setting that differs from its default stays in sight when its control is folded away."""
        settings, folded = self._feed.state.settings, set(OPTIONS)
        if opened is self.training:
            folded = SET_IN_VIEWS
        elif opened is None:
            folded -= BASIC_SETTINGS
        self.changes.setText(describe_changes(settings, folded))
        self.changes.setVisible(bool(self.changes.text()))
        self.defaults.setVisible(bool(changed_settings(settings)))

    def _refresh(self, change: Change) -> None:
        state = self._feed.state
        self.caption.setText(data_remarks(state.origin, state.run))
        keeps_more = self.data.toggle.isChecked() and state.origin.recipe is not None
        self.data.toggle.setVisible(state.origin.recipe is not None)
        self._open(self.training if self.training.toggle.isChecked() else self.data if keeps_more else None)
