"""One moment as a PNG, an SVG or a PDF. The window and `lrviz render` both come here."""

from pathlib import Path

from lrviz.core.basics import Progress
from lrviz.ui.export.offstage import InUiThread, Offstage
from lrviz.ui.export.pictures import Size, draw, write_picture


def write_still(offstage: Offstage, path: Path, size: Size, progress: Progress, in_ui_thread: InUiThread) -> None:
    offstage.wait(progress, in_ui_thread)
    title = offstage.page.title or " · ".join(offstage.page.titles)
    write_picture(path, in_ui_thread(lambda: draw(offstage.page, title, size, path.suffix.lower())))
