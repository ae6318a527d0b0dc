"""A class's practice sheets as a PDF, one student to a page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageSize

from lrviz.core.basics import Progress
from lrviz.explain.questions import TITLES, wording
from lrviz.files.sheets import Sheet
from lrviz.i18n import _
from lrviz.ui.export.offstage import InUiThread
from lrviz.ui.export.pdf import Pdf
from lrviz.ui.painting.prose import paint_text
from lrviz.ui.painting.question import QuestionText
from lrviz.ui.painting.sheet import plot_font
from lrviz.ui.theme import LIGHT

_PAGE, _MARGIN, _HEADER = QSizeF(790, 1117), 60, 60  # A4, in pixels


def as_pdf(sheets: Sequence[Sheet], seed: int, progress: Progress, in_ui_thread: InUiThread) -> bytes:
    pdf = in_ui_thread(partial(Pdf, _("Practice"), QPageSize.sizePoints(QPageSize.PageSizeId.A4)))
    try:
        for place, sheet in enumerate(sheets):
            progress(place / len(sheets))
            in_ui_thread(partial(_add_page, pdf, sheet, seed))
        return in_ui_thread(pdf.finish)
    finally:
        pdf.finish()


def _add_page(pdf: Pdf, sheet: Sheet, seed: int) -> None:
    painter, width = pdf.new_page(_PAGE.width()), _PAGE.width() - 2 * _MARGIN
    painter.translate(_MARGIN, _MARGIN)
    paint_text(painter, QRectF(0, 0, 0.65 * width, 36), sheet.student, plot_font(1, 22, True), LIGHT.ink)
    note = _("Seed {seed}. Answer to three decimals.").format(seed=seed)
    corner = QRectF(0.65 * width, 0, 0.35 * width, 36)
    paint_text(painter, corner, note, plot_font(1, 12), LIGHT.muted, Qt.AlignmentFlag.AlignRight)
    for place, exercise in enumerate(sheet.exercises):
        top = _HEADER + place * (_PAGE.height() - 2 * _MARGIN - _HEADER) / len(sheet.exercises)
        painter.fillRect(QRectF(0, top - 12, width, 1), QColor(LIGHT.rule))
        title = f"{place + 1}. {_(TITLES[exercise.asks])}"
        paint_text(painter, QRectF(0, top, width, 26), title, plot_font(1, 15, True), LIGHT.ink)
        QuestionText(wording(exercise), width, 14).draw(painter, QPointF(0, top + 28), LIGHT)
