"""The surface beside matplotlib's mplot3d."""

from itertools import cycle

import numpy as np
from PySide6.QtWidgets import QApplication

from lrviz.core import Dataset
from lrviz.core.basics import sample_indices
from lrviz.ui.views.surface import MODE, TURN
from lrviz.workspace import editing, running
from tests.benchmarks.drawing import FRAME, settle, window_on
from tests.benchmarks.timing import faster, heading, line, medians, ordinary


def run():
    heading("A frame of the surface")
    for count in (200, 1_000_000):
        with window_on(Dataset(*ordinary(count))) as window:
            store = window.store
            window.store.do(editing.show, second="surface")
            settle(window)
            view = window.view("surface")
            assert view.isVisible()
            logits = cycle([store.state.run.seek(index).logit for index in range(1, 7)])

            def ours(store=store, logits=logits):
                store.do(running.reach, store.state.run, store.state.step, next(logits))
                QApplication.processEvents()

            redraw, blit = _mplot3d_frames(store.state, view.size(), logits)
            both, mine, theirs = medians(ours, view.repaint, blit)
            faster(f"{count:,} points, playing", mine, "mplot3d, blitting", theirs, 3)
            line(f"{count:,} points, with the canvas", f"{both:9.3f} ms", target="one frame", met=both < FRAME)
            store.do(editing.adjust, TURN, 40)
            mine, theirs = medians(view.repaint, redraw)
            faster(f"{count:,} points, turning", mine, "mplot3d", theirs, 3)
            store.do(editing.adjust, MODE, "hills")
            (hills,) = medians(view.repaint)
            line(f"{count:,} points, the hills", f"{hills:9.3f} ms", target="one frame", met=hills < FRAME)


def _mplot3d_frames(state, size, logits):
    """The same grid and the same sample of the points: drawn whole, and with all but the surface kept as an image."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasAgg(Figure((size.width() / 100, size.height() / 100), dpi=100))
    region, sample = state.display.region, state.data.take(sample_indices(len(state.data), 300))
    axes = canvas.figure.add_subplot(projection="3d")
    axes.scatter(*sample.columns, sample.labels, c=sample.labels, s=9)
    xs, ys = np.meshgrid(np.linspace(*region[:2], 49), np.linspace(*region[2:], 49))
    axes.set(xlim=region[:2], ylim=region[2:], zlim=(0, 1))
    canvas.draw()
    background = canvas.copy_from_bbox(canvas.figure.bbox)

    def next_surface():
        return axes.plot_surface(xs, ys, next(logits).probability(np.dstack([xs, ys])), cmap="RdBu")

    def redraw():
        surface = next_surface()
        canvas.draw()
        surface.remove()

    def blit():
        surface = next_surface()
        canvas.restore_region(background)
        surface.do_3d_projection()
        axes.draw_artist(surface)
        surface.remove()

    return redraw, blit
