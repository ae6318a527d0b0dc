"""Every colour and line style, for the plots and the controls alike."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette

USUAL_TYPE = 13  # pixels at a scale of 1; a projector blurs anything smaller


class Stroke(NamedTuple):
    colour: str
    width: float = 1.0
    dashes: tuple[float, ...] = ()  # lengths of dash and gap, in widths
    opacity: float = 1.0

    def faded(self, opacity: float, width: float = 1.0) -> "Stroke":
        return Stroke(self.colour, width, (), opacity)


@dataclass(frozen=True)
class Theme:
    paper: str  # behind plots and in fields
    panel: str
    rule: str
    ink: str
    muted: str
    accent: str
    danger: str
    classes: tuple[str, str]  # blue and orange stay apart under every common colour blindness
    logistic: Stroke
    generative: Stroke
    learner: Stroke
    truth: Stroke
    pins: tuple[str, ...]
    scale: float = 1.0  # of type and lines
    for_audience: bool = False  # in a presentation, where no hint or control shows

    def stroke(self, fit: str) -> Stroke:
        """The line of the fit with this key."""
        return {"logistic": self.logistic, "generative": self.generative, "learner": self.learner}[fit]

    def palette(self) -> QPalette:
        role, palette = QPalette.ColorRole, QPalette(QColor(self.panel), QColor(self.panel))
        texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
        for colour, roles in (
            (self.ink, texts),
            (self.paper, (role.Base, role.Button, role.ToolTipBase, role.HighlightedText)),
            (self.panel, (role.AlternateBase,)),
            (self.accent, (role.Highlight, role.Accent)),
            (self.muted, (role.PlaceholderText,)),
            (self.rule, (role.Mid,)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in texts:
            palette.setColor(QPalette.ColorGroup.Disabled, each, mix(self.muted, self.panel, 0.4))
        return palette

    def style_sheet(self) -> str:
        chosen, edge = mix(self.panel, self.accent, 0.2).name(), mix(self.rule, self.muted, 0.25).name()
        box, gap = round(12 * self.scale), round(9 * self.scale)
        handle = 4 + 2 * round(5 * self.scale)
        return f"""
            QMainWindow {{ background: {self.panel}; }}
            QToolBar {{ background: {self.panel}; border: 0; border-bottom: 1px solid {self.rule}; padding: 2px 6px; }}
            QToolBar::separator {{ background: {self.rule}; width: 1px; margin: 6px; }}
            QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 2px; }}
            QToolButton:hover {{ background: {self.rule}; }}
            QToolButton:checked {{ background: {chosen}; }}
            QToolButton:focus {{ border-color: {self.accent}; }}
            QToolButton[role="topic"] {{
                color: {self.muted}; background: transparent; padding: 5px {gap // 2}px 4px;
                border: 0; border-bottom: 2px solid transparent; border-radius: 0;
            }}
            QToolButton[role="topic"]:hover, QToolButton[role="topic"]:checked {{ color: {self.ink}; }}
            QToolButton[role="topic"]:checked {{ border-color: {self.accent}; }}
            QToolButton[role="topic"]:focus {{ background: {self.rule}; }}
            QToolButton[role="view"] {{ padding: 1px {gap // 2}px; border-radius: {gap}px; }}
            QToolButton::menu-indicator {{ image: none; }}
            QSlider {{ min-height: {handle + 2}px; }}
            QSlider::groove {{ height: 4px; border-radius: 2px; background: {self.rule}; }}
            QSlider::sub-page {{ border-radius: 2px; background: {self.accent}; }}
            QSlider::handle {{
                width: {handle}px; margin: {2 - handle // 2}px 0;
                border-radius: {handle // 2}px; background: {self.accent};
            }}
            QSlider::handle:focus {{ background: {self.ink}; }}
            QSlider::sub-page:disabled, QSlider::handle:disabled {{ background: {self.rule}; }}
            QSplitter::handle {{ background: {self.rule}; }}
            QLineEdit {{ background: {self.paper}; border: 1px solid {edge}; border-radius: 3px; padding: 2px 1px; }}
            QLineEdit:focus {{ border-color: {self.accent}; }}
            QLineEdit:disabled {{ background: transparent; border-color: {self.rule}; }}
            QCheckBox::indicator:unchecked {{
                width: {box}px; height: {box}px;
                background: {self.paper}; border: 1px solid {self.muted}; border-radius: 2px;
            }}
            QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
            QStatusBar {{ background: {self.panel}; border-top: 1px solid {self.rule}; }}
            QStatusBar::item {{ border: 0; }}
            QToolButton[role="lesson"] {{
                color: {self.classes[0]}; background: {self.paper}; border-color: {edge}; padding: 3px {gap}px;
            }}
            QToolButton[role="lesson"]:hover {{ border-color: {self.classes[0]}; }}
            QLabel[role="heading"] {{ font-weight: bold; }}
            QLabel[role="muted"] {{ color: {self.muted}; }}
            QLabel[role="problem"] {{ color: {self.danger}; }}
            QWidget[role="changed"] {{ background: {chosen}; border-radius: 4px; padding: 3px 5px; }}
            QFrame[role="rule"] {{ background: {self.rule}; }}
            QFrame[role="card"] {{ background: {self.paper}; }}
            QFrame[role="notice"], QFrame[role="refusal"] {{
                background: {self.paper}; border: 2px solid {self.accent}; border-radius: 8px;
            }}
            QFrame[role="refusal"] {{ border-color: {self.danger}; }}
        """


def mix(colour: str, other: str, share: float) -> QColor:
    """`colour` with a share of the other."""
    a, b = QColor(colour), QColor(other)
    channels = ((a.redF(), b.redF()), (a.greenF(), b.greenF()), (a.blueF(), b.blueF()))
    red, green, blue = (start + share * (end - start) for start, end in channels)
    return QColor.fromRgbF(red, green, blue)


_DASHED, _DOTTED = (3.0, 1.6), (0.9, 1.3)

LIGHT = Theme(
    paper="#ffffff",
    panel="#f4f5f8",
    rule="#d9dde5",
    ink="#171c28",
    muted="#5d6679",
    accent="#46587f",
    danger="#c42b3a",
    classes=("#1668c9", "#e86f00"),
    logistic=Stroke("#171c28", 3.4),
    generative=Stroke("#a21cc0", 3.0, _DASHED),
    learner=Stroke("#089166", 3.2),
    truth=Stroke("#00875a", 2.8, _DOTTED),
    pins=("#0e93a6", "#b5870a", "#d1477a", "#7a8499"),
)
DARK = Theme(
    paper="#14171f",
    panel="#1e222d",
    rule="#373e4f",
    ink="#eef1f7",
    muted="#a0a9bc",
    accent="#9db1dd",
    danger="#ff7b86",
    classes=("#4fa3ff", "#ff9d3b"),
    logistic=Stroke("#ffffff", 3.4),
    generative=Stroke("#d654ff", 3.0, _DASHED),
    learner=Stroke("#2fe0a8", 3.2),
    truth=Stroke("#3fdca0", 2.8, _DOTTED),
    pins=("#45cbdc", "#e6c14d", "#ff86b0", "#a0a9bc"),
)
THEMES = {"light": LIGHT, "dark": DARK}
