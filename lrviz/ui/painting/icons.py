"""The icons, drawn on a grid of 24 in the theme's colours."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from lrviz.ui.theme import Theme

_SHAPES = {
    "class0": '<circle cx="12" cy="12" r="7.5" fill="{zero}" stroke="none"/>',
    "class1": '<path d="M12 3.5 21 19.5H3z" fill="{one}" stroke="none"/>',
    "spray": '<path d="M5 11h7v10H5zM7 11V7h3v4M15 6h.1M19 3.5h.1M19 8.5h.1M21.5 6h.1"/>',
    "erase": '<path d="M9 20 3.5 14.5 14 4l6.5 6.5L11 20zM8 10l6.5 6.5M11 20h9"/>',
    "handles": '<path d="M4 20 20 4"/><circle cx="12" cy="12" r="3" fill="{ink}"/><circle cx="19" cy="5" r="2"/>',
    "flip": '<path d="M4 8h15l-4-4M20 16H5l4 4"/>',
    "reset": '<path d="M5 5v14"/><path d="M19 6v12l-10-6z" fill="{ink}"/>',
    "back": '<path d="m15 6-6 6 6 6"/>',
    "play": '<path d="M7 4.5v15L19.5 12z" fill="{ink}"/>',
    "pause": '<path d="M7 5h2.5v14H7zM14.5 5H17v14h-2.5z" fill="{ink}"/>',
    "step": '<path d="m9 6 6 6-6 6"/>',
    "end": '<path d="M19 5v14"/><path d="M5 6v12l10-6z" fill="{ink}"/>',
    "layers": '<path d="m12 4 9 5-9 5-9-5zM3 14l9 5 9-5"/>',
    "side_by_side": '<path d="M3 5h18v14H3zM12 5v14"/>',
    "controls": '<path d="M4 7h9M19 7h1M4 17h1M11 17h9"/><circle cx="16" cy="7" r="3"/><circle cx="8" cy="17" r="3"/>',
    "fit": '<path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.1"/>',
    "enlarge": '<path d="M14 5h5v5M19 5l-5 5M10 19H5v-5M5 19l5-5"/>',
    "shrink": '<path d="M19 10h-5V5M20 4l-6 6M5 14h5v5M4 20l6-6"/>',
    "close": '<path d="m6 6 12 12M18 6 6 18"/>',
    "app": (
        '<rect x=".5" y=".5" width="23" height="23" rx="5" fill="#171c28" stroke="none"/>'
        '<path d="M3.5 19C14 19 10 5 20.5 5" stroke="#fff"/>'
        '<circle cx="6.5" cy="7.5" r="2.8" fill="#4fa3ff" stroke="none"/>'
        '<path d="m17.5 13 3.3 6h-6.6z" fill="#ff9d3b" stroke="none"/>'
    ),
}


def icon(name: str, theme: Theme, size: int = 72) -> QIcon:
    shape = _SHAPES[name].format(ink=theme.ink, zero=theme.classes[0], one=theme.classes[1])
    style = f'fill="none" stroke="{theme.ink}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(f'<svg viewBox="0 0 24 24"><g {style}>{shape}</g></svg>'.encode())).render(painter)
    return QIcon(pixmap)
