"""Small widgets. Their `show_…` methods only display; the callback is for what the user does."""

import html
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QWidget,
)

from lrviz.i18n import _

W = TypeVar("W", bound=QWidget)
_Key = Qt.Key
_MOVES = {_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End}


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and in which markup stays text."""
    return f"<p>{html.escape(text)}</p>"


class _OwnKeys(QObject):
    """Lets a control that has the focus keep its usual keys, which are otherwise the window's shortcuts."""

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(control, QSlider | QComboBox) and not control.hasFocus():
            event.ignore()  # a wheel that only passes over must not replace the data
            return True
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if isinstance(control, QLineEdit):  # at rest, a field leaves undo and what no number has to the window
            letter = event.text().isalpha() and event.key() != _Key.Key_E and not event.modifiers()
            return not control.isModified() and (letter or event.key() in (_Key.Key_Space, _Key.Key_Z, _Key.Key_Y))
        if isinstance(control, QAbstractItemView):
            own = event.key() in _MOVES or event.text().isalnum()
        else:
            own = event.key() in _MOVES if isinstance(control, QSlider) else event.key() == _Key.Key_Space
        event.setAccepted(own and not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        return event.isAccepted()


def described(control: W, key: str, name: str, tip: str) -> W:
    """Every control passes through here, which gives it its object name, its spoken name, its tooltip and its keys."""
    control.setObjectName(key)
    control.setAccessibleName(name)
    control.setToolTip(plain_tip(tip))
    control.installEventFilter(_OwnKeys(control))
    if not isinstance(control, QLineEdit | QSpinBox | QAbstractItemView):
        control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Space still plays
    return control


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    result = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    result.setProperty("role", role)
    if wrap:  # one long name must not widen its panel
        result.setMinimumWidth(60)
    return result


def rule(upright: bool = False) -> QFrame:
    line = QFrame()
    if upright:
        line.setFixedWidth(1)
    else:
        line.setFixedHeight(1)
    line.setProperty("role", "rule")
    return line


def button(key: str, text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    result = described(QPushButton(text, autoDefault=False), key, text, tip)
    result.clicked.connect(lambda: clicked())
    return result


def ok_and_cancel(dialog: QDialog, ok_tip: str, cancel_tip: str) -> QDialogButtonBox:
    buttons = QDialogButtonBox(dialog)
    for kind, key, text, tip in (
        (QDialogButtonBox.StandardButton.Ok, "ok", _("OK"), ok_tip),
        (QDialogButtonBox.StandardButton.Cancel, "cancel", _("Cancel"), cancel_tip),
    ):
        described(buttons.addButton(kind), key, text, tip).setText(text)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def check_box(key: str, text: str, tip: str, toggled: Callable[[bool], None]) -> QCheckBox:
    result = described(QCheckBox(text), key, text, tip)
    result.clicked.connect(lambda: toggled(result.isChecked()))
    return result


def row(*parts: QWidget | None, margin: int = 0, spacing: int = 6) -> QWidget:
    """The parts side by side. None takes up the slack."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: QWidget | None, margin: int = 0, spacing: int = 5) -> QWidget:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def grid(parent: QWidget, spacing: int, margin: int = 0) -> QGridLayout:
    layout = QGridLayout(parent)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    return layout


def scrolling(content: QWidget) -> QScrollArea:
    """The content must never get lower as it gets narrower, or Qt shows and hides the bar until the stack overflows."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def set_shown(part: QWidget, shown: bool) -> None:
    """Qt would pass a hidden part's focus to the next control, which would then take Space and the arrows."""
    focused = part.window().focusWidget()
    if not shown and focused and part.isAncestorOf(focused):
        focused.clearFocus()
    part.setVisible(shown)


def fill(widget: QWidget, content: QWidget) -> None:
    grid(widget, spacing=0).addWidget(content)


def _box(direction: QBoxLayout.Direction, parts: tuple[QWidget | None, ...], margin: int, spacing: int) -> QWidget:
    box = QWidget()
    layout = QBoxLayout(direction, box)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part)
    return box


class Choice(QComboBox):
    def __init__(
        self, key: str, name: str, tip: str, choices: Mapping[Any, str], chosen: Callable[[Any], object]
    ) -> None:
        super().__init__()
        described(self, key, name, tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.offer(choices)
        self.activated.connect(lambda index: chosen(self.value))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def index_of(self, value: Any) -> int:
        return self._values.index(value) if value in self._values else -1

    def offer(self, choices: Mapping[Any, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    def show_value(self, value: Any, otherwise: str = "") -> None:
        self.setPlaceholderText(otherwise)
        self.setCurrentIndex(self.index_of(value))
