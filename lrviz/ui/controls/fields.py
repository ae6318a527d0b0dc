"""Typed numbers, alone or with a slider."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QSlider, QWidget

from lrviz.core.numerals import number
from lrviz.core.options import Option
from lrviz.i18n import _
from lrviz.ui.controls.widgets import button, column, described, fill, label, row
from lrviz.ui.feed import Feed
from lrviz.ui.theme import USUAL_TYPE
from lrviz.workspace import history

_NOTCHES = 200


def command_button(feed: Feed, command: str, text: str, tip: str) -> QPushButton:
    return button(f"{command}_button", text, tip, partial(feed.triggered.emit, command))


class Field(QLineEdit):
    """Text that is handed over on Enter or on leaving. Qt's spin boxes misread 0,5 or 0.5, depending on the locale."""

    def __init__(self, feed: Feed, key: str, name: str, tip: str, typed: Callable[[str], object], width: int = 70):
        super().__init__()
        described(self, key, name, tip)
        self._feed, self._typed, self._shown = feed, typed, ""
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._width = width  # at the usual text size; 0 takes what room there is
        if width:
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._hand_over)

    def sizeHint(self) -> QSize:
        usual = super().sizeHint()
        return QSize(round(self._width * self.fontInfo().pixelSize() / USUAL_TYPE) or usual.width(), usual.height())

    def show_text(self, text: str) -> None:
        self._shown = text
        if not self.isModified() and text != self.text():  # what the user is typing stays
            self.setText(text)
            self.setCursorPosition(0)
            if self.hasFocus():  # so that the next digit replaces it
                self.selectAll()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # after the click has placed the cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._shown)
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.clearFocus()  # so that End and the arrows drive the run again

    def _hand_over(self) -> None:
        if self.isModified():
            self.setModified(False)
            with self._feed.refusing():
                self._typed(self.text())
            self.show_text(self._shown)


class NumberField(Field):
    """With `cleared`, the field may also be left empty."""

    def __init__(
        self,
        feed: Feed,
        key: str,
        option: Option,
        changed: Callable[[float], object],
        cleared: Callable[[], object] | None = None,
    ) -> None:
        def typed(text: str) -> None:
            if cleared and not text.strip():
                cleared()
            else:
                value = option.parse(text)
                option.check(value)
                changed(value)

        super().__init__(feed, key, _(option.label), _(option.help), typed)
        self._whole = option.whole

    def show_value(self, value: float | None) -> None:
        self.show_text("" if value is None else str(value) if self._whole else number(value))

    def labelled(self) -> QWidget:
        return row(label(self.accessibleName()), None, self)


class Scale(NamedTuple):
    """A slider's travel. Typing can go beyond it."""

    low: float
    high: float
    logarithmic: bool = False

    def value(self, notch: int) -> float:
        """Rounded, so that the field shows exactly the value that is used."""
        share = notch / _NOTCHES
        if self.logarithmic:
            return float(f"{self.low * (self.high / self.low) ** share:.2g}")
        return round(self.low + (self.high - self.low) * share, 2 if self.high - self.low < 100 else 0)

    def notch(self, value: float) -> int:
        low, high, value = self.low, self.high, min(max(value, self.low), self.high)
        share = math.log(value / low) / math.log(high / low) if self.logarithmic else (value - low) / (high - low)
        return round(share * _NOTCHES)


class SliderField(QWidget):
    """A name, a field and a slider beneath them, or between them if `in_line`. One drag is one gesture."""

    def __init__(
        self,
        feed: Feed,
        key: str,
        option: Option,
        scale: Scale,
        changed: Callable[[float], object],
        cleared: Callable[[], object] | None = None,
        in_line: bool = False,
    ) -> None:
        super().__init__()
        self._feed, self._option, self._scale, self._changed = feed, option, scale, changed
        self._sliding = False
        self.field = NumberField(feed, key, option, changed, cleared)
        self.slider = described(QSlider(Qt.Orientation.Horizontal), f"{key}_slider", _(option.label), _(option.help))
        self.slider.setRange(0, _NOTCHES)
        self.slider.setSingleStep(2)
        self.slider.setPageStep(20)
        self.slider.sliderPressed.connect(lambda: feed.do(history.begin_drag))
        self.slider.sliderReleased.connect(lambda: feed.do(history.end_drag))
        self.slider.actionTriggered.connect(self._slid)
        if in_line:
            fill(self, row(label(_(option.label)), self.slider, self.field))
        else:
            fill(self, column(self.field.labelled(), self.slider, spacing=0))

    def show_value(self, value: float | None, automatic: float | None = None) -> None:
        self.field.show_value(value)
        self.field.setPlaceholderText("" if automatic is None else number(automatic, 3))
        if not self._sliding and not self.slider.isSliderDown():
            self.slider.setValue(self._scale.notch((automatic or 0) if value is None else value))

    def _slid(self) -> None:
        value = self._scale.value(self.slider.sliderPosition())
        self._sliding = True  # rounding must not pull the handle back, or the arrow keys would get stuck
        with self._feed.refusing():
            self._changed(round(value) if self._option.whole else value)
        self._sliding = False
