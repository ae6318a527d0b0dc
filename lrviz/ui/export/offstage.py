"""Views that are never on screen, so that exporting leaves the window alone."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lrviz.core.basics import InputError, Progress
from lrviz.explain.slides import words_of
from lrviz.i18n import _
from lrviz.ui.export.page import Page
from lrviz.ui.export.pictures import Paintable
from lrviz.ui.feed import Feed
from lrviz.ui.theme import Theme
from lrviz.ui.views.likelihood import climb_title
from lrviz.ui.views.registry import VIEWS
from lrviz.ui.views.summary import Summary
from lrviz.workspace.scene import Display
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot

InUiThread = Callable[[Callable[[], Any]], Any]  # makes a call where widgets may be used, and gives its result


def check_views(views: Sequence[str]) -> None:
    for view in views:
        if view not in VIEWS:
            refusal = _("There is no view “{name}”; the views are {views}.")
            raise InputError(refusal.format(name=view, views=", ".join(VIEWS)))
    if len(views) > 2:
        raise InputError(_("A picture holds one view or two, not {count}.").format(count=len(views)))


def _title(view: str, state: Snapshot) -> str:
    return climb_title(state.settings) if view == "likelihood" else _(VIEWS[view].title)


def _showing(display: Display, views: Sequence[str]) -> Display:
    """A view draws what belongs to the one beside it, such as the cut, so it must know which that is here."""
    display = replace(display, figures=display.key_figures)
    if tuple(views) == display.views:
        return display
    if not views:
        return replace(display, filled="words")
    return replace(display, first=views[0], second=views[-1], filled="" if len(views) > 1 else "canvas")


class Offstage:
    """`page` paints the views with the slide's words, the step and any key figures, or `bare`. `view` owns them."""

    def __init__(
        self,
        state: Snapshot,
        theme: Theme,
        views: Sequence[str] = ("canvas",),
        with_figures: bool = False,
        bare: bool = False,
    ) -> None:
        self.view = QWidget()
        state = state.with_scene(display=_showing(state.display, views))
        self.feed = Feed(state, replace(theme, scale=1), self.view)
        figures = state.display.key_figures if with_figures and not bare else frozenset()
        title, caption = ("", "") if bare else words_of(state, theme.for_audience)
        self.page = Page(
            self.feed,
            [self._add(VIEWS[view].build) for view in views],
            [_title(view, state) for view in views],
            summary=self._add(Summary) if figures - {"curve"} else None,
            curve=self._add(VIEWS["likelihood"].build) if "curve" in figures and state.shows("logistic") else None,
            title=title,
            caption=caption,
            bare=bare,
        )
        self.view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.view.setUpdatesEnabled(False)
        self.view.show()

    @classmethod
    def from_the_start(cls, slide: Slide, theme: Theme, views: Sequence[str], bare: bool = False) -> "Offstage":
        """With a run of its own, which another thread may compute."""
        slide.scene.data.require_both_classes()
        run = slide.scene.run()
        return cls(Snapshot(slide, run=run, verdict=slide.scene.checked()).at(run.first), theme, views, bare=bare)

    def wait(self, progress: Progress, in_ui_thread: InUiThread) -> None:
        """For all that the views compute in the background. There may be no event loop to deliver it."""
        while not in_ui_thread(self._fetch_results):
            progress(math.nan)
            time.sleep(0.01)

    def close(self) -> None:
        self.feed.jobs.close()
        self.view.close()
        # The views refer to each other, so they would keep the run until the garbage collector next came by.
        self.feed.publish(Snapshot(self.feed.state.screen))
        self.view.deleteLater()

    def _add(self, build: Callable[[Feed], QWidget]) -> Paintable:
        view = build(self.feed)
        view.setParent(self.view)
        view.resize(640, 480)
        assert isinstance(view, Paintable)
        return view

    def _fetch_results(self) -> bool:
        """Returns whether all have arrived."""
        for job in self.feed.jobs.active:
            self.feed.jobs.wait(job.key, 0)
        return not self.feed.jobs.active
