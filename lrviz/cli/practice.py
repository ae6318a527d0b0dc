"""`lrviz practice`: exercises in the window, or sheets for a class."""

import secrets
from argparse import Namespace
from pathlib import Path

from lrviz.cli.streams import progress_line
from lrviz.core.basics import InputError
from lrviz.files.disk import refuse_overwriting, require_ending
from lrviz.files.printed import read_text
from lrviz.files.sheets import KEY_ENDINGS, make_sheets, students_in, write_key
from lrviz.i18n import _
from lrviz.workspace.practice import sheet


def practice(arguments: Namespace) -> int:
    if arguments.students is None and not (arguments.out or arguments.key):
        from lrviz.ui.launch import open_window

        usual_seed = 0 if arguments.student else secrets.randbits(32)
        contents = sheet(arguments.kinds, usual_seed if arguments.seed is None else arguments.seed, arguments.student)
        return open_window([], arguments.language, contents=contents)
    if arguments.students is None or not (arguments.out or arguments.key):
        raise InputError(_("For a class, give --students, and --out for the sheets or --key for their answers."))
    names = None if arguments.students.isdecimal() else Path(arguments.students)
    for path, endings in ((arguments.out, (".pdf",)), (arguments.key, KEY_ENDINGS)):
        if path:
            require_ending(path, *endings)
            refuse_overwriting(path, filter(None, [names]))
    students, seed = students_in(read_text(names) if names else arguments.students), arguments.seed or 0
    with progress_line(_("Writing {share:4.0%} (Ctrl+C cancels)")) as progress:
        sheets = make_sheets(students, arguments.kinds, seed, progress)
        if arguments.out:
            from lrviz.ui.qt import start_qt

            start_qt(headless=True)
            from lrviz.ui.export.pictures import write_picture
            from lrviz.ui.export.sheets import as_pdf

            write_picture(arguments.out, as_pdf(sheets, seed, progress, lambda call: call()))
    if arguments.key:
        write_key(arguments.key, sheets)
    return 0
