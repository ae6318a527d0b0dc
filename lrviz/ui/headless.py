"""Drawing without a display. Qt is imported only once it is known to start."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from lrviz.core.basics import InputError, Progress
from lrviz.core.training.optimizers import Step
from lrviz.core.training.run import Run
from lrviz.i18n import _
from lrviz.ui.qt import start_qt
from lrviz.workspace.slides import Slide
from lrviz.workspace.snapshot import Snapshot


def render_headless(
    slide: Slide,
    views: Sequence[str] | None,
    out: Path,
    size: tuple[int, int] | None,
    theme: str,
    as_saved: bool,
    bare: bool,
    progress: Progress,
) -> tuple[Run, Step] | None:
    """Draw the scene's step if it is to be `as_saved`, and otherwise the end of its run, which is returned.

    Without `views`, the slide's own parts are drawn.
    """
    start_qt(headless=True)
    from lrviz.ui.export import film, pictures
    from lrviz.ui.export.offstage import Offstage, check_views
    from lrviz.ui.export.still import write_still
    from lrviz.ui.theme import THEMES
    from lrviz.ui.views.registry import shown_views

    with_figures = views is None
    views = shown_views(slide.scene.display) if views is None else views
    check_views(views)
    ending = out.suffix.lower()
    if not views and (bare or ending == ".gif"):
        raise InputError(_("This slide shows no view; name one with --view."))
    size = size or pictures.widened(film.FILM_SIZE if ending == ".gif" else pictures.PICTURE_SIZE, views)
    pictures.check_size(size, ending)
    if ending == ".gif":
        offstage, write = Offstage.from_the_start(slide, THEMES[theme], views, bare), film.write_film
    else:
        shown = slide if as_saved else slide.at_the_end()
        offstage, write = Offstage(Snapshot.of(shown, progress), THEMES[theme], views, with_figures, bare), write_still
    with closing(offstage):
        write(offstage, out, size, progress, lambda call: call())
        run = offstage.feed.state.run
    return (run, run.head) if run and not as_saved else None


def render_handout(slides: Sequence[Slide], out: Path, progress: Progress) -> None:
    start_qt(headless=True)
    from lrviz.ui.export.handout import Handout

    with closing(Handout(out.stem, slides)) as handout:
        handout.write(out, progress, lambda call: call())
