"""Which action stands where in the menu bar. An empty name is a separator."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QMenuBar

from lrviz.explain.lessons import LESSONS
from lrviz.i18n import LANGUAGES, _
from lrviz.ui.shell.menu.actions import Actions
from lrviz.ui.views.registry import TOPICS, views_of

Filler = Callable[[QMenu], None]


def build_menus(bar: QMenuBar, actions: Actions, fill_recent: Filler, fill_unsaved: Filler) -> None:
    menu = actions.add_menu
    recent, unsaved = menu("recent", _("Open &recent")), menu("unsaved", _("&Unsaved work"))
    menu("tables", _("Export a &table"), "export_points", "export_probabilities", "export_steps", "export_curves")
    opening = (
        "open",
        "recent",
        "unsaved",
        "columns",
        "add_test_set",
        "remove_test_set",
        "import_weights",
        "check_weights",
    )
    exporting = "export_weights", "export_picture", "export_film", "export_handout", "tables"
    file = menu("file", _("&File"), "new_workspace", *opening, "", "save", "save_as", "", *exporting, "", "quit")
    file.aboutToShow.connect(partial(fill_recent, recent))
    file.aboutToShow.connect(partial(fill_unsaved, unsaved))

    copies = "copy_logistic_text", "copy_logistic_latex", "copy_gnb_text", "copy_gnb_latex"
    menu("copies", _("&Copy the equation"), *copies)
    tools = "class0", "class1", "spray", "erase", "flip"
    edit = menu(
        "edit",
        _("&Edit"),
        "undo",
        "redo",
        "",
        "copies",
        "paste",
        "rename",
        "",
        *tools,
        "",
        "new_sample",
        "clear",
        "one_feature",
        "two_features",
    )

    pages = [name for topic in TOPICS for name in ("", *(f"view_{view}" for view in views_of(topic)))]
    menu("pages", _("Second &view"), *pages[1:])
    menu("text_sizes", _("Te&xt size"), "text_larger", "text_smaller", "text_automatic")
    menu("themes", _("&Theme"), "theme_system", "theme_light", "theme_dark")
    menu("languages", _("L&anguage / 语言"), "language_system", *(f"language_{each}" for each in LANGUAGES))
    zooming = "fit", "zoom_in", "zoom_out", "equal_axes"
    parts = "pages", "fill_canvas", "fill_second", "controls"
    window = "present", "text_sizes", "themes", "languages", "reset_layout"
    view = menu("view", _("&View"), "layers", "side_by_side", "", *zooming, "", *parts, "", *window)

    run = menu("run", _("&Run"), "play", "step", "back", "end", "reset", "speeds", "", "pin", "unpin", "", "defaults")
    turning = "next_slide", "previous_slide", "first_slide"
    arranging = (
        "add_slide",
        "replace_slide",
        "edit_title",
        "edit_caption",
        "parts",
        "questions",
        "slide_plays",
        "slide_earlier",
        "slide_later",
    )
    slides = menu("slides", _("&Slides"), "present", "blank", *turning, "", *arranging, "delete_slide")
    lessons = menu("lessons", _("&Lessons"), *(f"lesson_{name}" for name in LESSONS), "", "practice")
    for each in (file, edit, view, run, slides, lessons, menu("help", _("&Help"), "shortcuts", "about")):
        bar.addMenu(each)
    bar.insertAction(lessons.menuAction(), actions["examples"])
