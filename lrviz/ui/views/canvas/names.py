"""The names of the classes and the lines, on the canvas itself."""

from collections.abc import Callable
from weakref import ref

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from lrviz.core.basics import Array, sample_indices
from lrviz.ui.painting.lettering import Lettering, along, size_of, write
from lrviz.ui.painting.sheet import Sheet, plot_font
from lrviz.ui.views.canvas.cloud import Cloud
from lrviz.ui.views.canvas.key import class_title


class Names:
    """Remembers where each name stood, so that it stays there for as long as that place is clear."""

    def __init__(self) -> None:
        self._middles: dict[str, Array] = {}
        self._classes: list[tuple[str, str, QRectF]] = []
        self._placed_for: object = None

    def forget_lines(self) -> None:
        self._middles.clear()

    def name_classes(
        self, sheet: Sheet, lettering: Lettering, cloud: Cloud, fitted: object, at_rest: Callable[[], Lettering]
    ) -> None:
        """They avoid the picture `at_rest`, which is that of what is `fitted`, so no moving line pushes them about."""
        picture = ref(cloud), fitted and ref(fitted), sheet.width, sheet.height, sheet.theme
        if picture != self._placed_for:
            self._placed_for, self._classes = picture, _class_names(sheet, at_rest(), cloud)
        for text, colour, box in self._classes:
            lettering.avoid_box(box)
            write(sheet, box.topLeft(), [(text, colour)], bold=True)

    def name_line(
        self, sheet: Sheet, lettering: Lettering, text: str, colour: str, lines: list[Array], height: float
    ) -> None:
        """Beside the lines, given in pixels: near its last place, or at first near this share of the `height`."""
        phrase, whole = [(text, colour)], np.array([sheet.width, sheet.height])
        size = size_of(sheet, phrase, bold=True)
        half, found = np.array([size.width(), size.height()]) / 2, [np.empty((0, 2))]
        for spots in (along(line, 4 * sheet.scale) for line in lines):
            if len(spots) > 1:
                normals = np.gradient(spots, axis=0)[:, ::-1] * (1, -1)
                normals /= np.maximum(np.hypot(*normals.T), 1e-9)[:, None]
                aside = normals * (np.abs(normals) @ half + 8 * sheet.scale)[:, None]
                found += [spots + aside, spots - aside]
        middles = np.vstack(found)
        middles = middles[((middles > half) & (middles < whole - half)).all(axis=1)]
        if len(middles):
            last = self._middles.get(text, np.array([0.5, height])) * whole
            box = lettering.place(size, middles, np.hypot(*(middles - last).T))
            self._middles[text] = np.array([box.center().x(), box.center().y()]) / whole
            write(sheet, box.topLeft(), phrase, bold=True)


def _class_names(sheet: Sheet, lettering: Lettering, cloud: Cloud) -> list[tuple[str, str, QRectF]]:
    """Each stands near several points of its own class, and away from the other."""
    pixels, metrics = sheet.pixels(cloud.points), QFontMetricsF(plot_font(sheet.scale, bold=True))
    middles = np.array(np.meshgrid(np.linspace(0, sheet.width, 44), np.linspace(0, sheet.height, 40))).reshape(2, -1).T

    def distances(label: int) -> Array:
        own = pixels[cloud.labels == label]
        few = own[sample_indices(len(own), 60)]
        squared = (middles**2).sum(axis=1)[:, None] - 2 * middles @ few.T + (few**2).sum(axis=1)
        nearest = min(1 + len(own) // 5, 6)  # midway between a few points, it may stand by one of the other class
        return np.asarray(np.sqrt(np.abs(np.sort(squared)[:, :nearest])).sum(axis=1) / nearest)

    apart, names = [distances(0), distances(1)], []
    for label in np.unique(cloud.labels).tolist():
        title, colour = class_title(label, cloud.data.class_names[label]), sheet.theme.classes[label]
        text = metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, 0.45 * sheet.width)
        detours = apart[label] - 0.4 * np.minimum(apart[1 - label], 200 * sheet.scale)
        names.append((text, colour, lettering.place(size_of(sheet, [(text, colour)], bold=True), middles, detours)))
    return names
