from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeySequence, QPainter, QPdfWriter, QShortcut
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from lrviz.explain.derivations import Formula, Numbers, Prose, Worked
from lrviz.ui.jobs import Jobs
from lrviz.ui.painting.typeset import TypesetPage
from lrviz.ui.theme import DARK, LIGHT

FRACTION = Formula(r"\sigma(z) = \frac{1}{1 + e^{-z}}")
CONTROL = Qt.KeyboardModifier.ControlModifier


def blocks(value="0.25"):
    table = Numbers([["", "w", "g"], ["<b>", value, "2"]])
    return [Prose("Heading", heading=True), FRACTION, Worked(f"h = {value}"), table, Prose("age<b years &amp;\nmore")]


@pytest.fixture
def jobs(qapp):
    jobs = Jobs()
    yield jobs
    jobs.close()


@pytest.fixture
def page(qtbot, jobs):
    window, page = QWidget(), TypesetPage(jobs)
    QVBoxLayout(window).addWidget(page)
    qtbot.addWidget(window)
    window.resize(500, 380)
    with qtbot.waitActive(window):
        window.show()
    page.setFocus()
    yield page


def where(image, colour):
    """The rows and columns of the pixels of this colour."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    return np.nonzero(pixels == QColor(colour).rgb())


def test_everything_copies_as_it_was_written(page, qtbot):
    page.show_blocks(blocks("1"), LIGHT)
    page.show_blocks(blocks(), LIGHT)
    QShortcut(QKeySequence.StandardKey.Copy, page.window())
    qtbot.keyClick(page, Qt.Key.Key_A, CONTROL)
    qtbot.keyClick(page, Qt.Key.Key_C, CONTROL)
    lines = ["Heading", f"${FRACTION.latex}$", "h = 0.25", "\tw\tg", "<b>\t0.25\t2", "age<b years &amp;", "more"]
    assert QApplication.clipboard().text().split("\n") == lines


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_formula_arrives_from_the_background_in_the_themes_ink(page, jobs, theme):
    page.show_blocks([FRACTION], replace(theme, scale=3))
    assert len(where(page.viewport().grab().toImage(), theme.ink)[0]) == 0
    jobs.wait_for_all()
    image = page.viewport().grab().toImage()
    assert len(where(image, theme.ink)[0]) > 100
    assert image.pixelColor(2, 2).name() == theme.paper
    page.show_blocks([Prose("Again"), FRACTION], LIGHT)
    assert not jobs.active


def test_a_long_formula_shrinks_to_the_width(page, jobs):
    page.show_blocks([Formula(" + ".join(["x"] * 60))], LIGHT)
    jobs.wait_for_all()
    assert 0.9 * page.width() < page.document().idealWidth() <= page.viewport().width()


def test_type_grows_with_the_width_and_the_scale(page, qtbot):
    page.show_blocks(blocks(), LIGHT)
    assert page.document().defaultFont().pixelSize() == 14
    page.window().resize(1200, 380)
    qtbot.waitUntil(lambda: page.document().defaultFont().pixelSize() == 21)
    page.show_blocks(blocks(), replace(LIGHT, scale=2))
    assert (
        page.document().defaultFont().pixelSize() == 28
    )  # a page that is wide because everything is larger doesn't grow twice


def test_new_numbers_keep_the_selection_and_equal_ones_change_nothing(page, qtbot):
    page.show_blocks(blocks(), LIGHT)
    qtbot.mouseDClick(page.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(30, 22))
    with qtbot.assertNotEmitted(page.document().contentsChanged):
        page.show_blocks(blocks(), LIGHT)
    page.show_blocks(blocks("7"), LIGHT)
    assert page.textCursor().selectedText() == "Heading"


def test_the_scroll_position_is_kept(page, jobs, qapp):
    page.show_blocks(blocks() * 8, LIGHT)
    jobs.wait_for_all()
    page.verticalScrollBar().setValue(300)
    for shown, theme in ((blocks("7") * 8, LIGHT), (blocks() * 9, LIGHT), (blocks() * 9, DARK)):
        page.show_blocks(shown, theme)
        qapp.processEvents()
        assert page.verticalScrollBar().value() == 300


@pytest.mark.parametrize("name", ["Space", "End", "Home", "Left", "Right", "Up", "Down"])
def test_the_window_keeps_its_keys(page, qtbot, name):
    page.show_blocks(blocks() * 8, LIGHT)
    key = Qt.Key[f"Key_{name}"]
    qtbot.keyClick(page, key)
    assert page.verticalScrollBar().value() == 0
    with qtbot.waitSignal(QShortcut(QKeySequence(key), page.window()).activated):
        qtbot.keyClick(page, key)


def test_a_page_may_close_while_it_is_typeset(jobs):
    page = TypesetPage(jobs)
    page.show_blocks([FRACTION], LIGHT)
    page.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    jobs.wait_for_all()
    assert not jobs.active


def test_an_export_shrinks_into_its_target(page):
    page.show_blocks(blocks() * 4, replace(LIGHT, scale=2))
    image = QImage(900, 900, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        page.paint_onto(painter, QRectF(50, 100, 800, 700))
    rows, columns = where(image, LIGHT.ink)
    assert 100 < rows.min() < 140
    assert 700 < rows.max() < 800
    assert columns.min() > 50


@pytest.mark.parametrize("resolution", [72, 300])
def test_svg_has_real_text_and_vector_formulas(page, tmp_path, resolution):
    page.show_blocks(blocks(), LIGHT)
    svg = QSvgGenerator()
    svg.setFileName(str(tmp_path / "page.svg"))
    svg.setResolution(resolution)
    with QPainter(svg) as painter:
        page.paint_onto(painter, QRectF(0, 0, 600, 400))
    root = ElementTree.parse(tmp_path / "page.svg")
    texts = {text.text: text.get("font-size") for text in root.findall(".//{*}text")}
    assert (texts["Heading"], texts["<b>"]) == ("14", "14")
    assert len(root.findall(".//{*}path")) >= 10
    assert not root.findall(".//{*}image")


def test_pdf_has_fonts_and_no_bitmap(page, tmp_path):
    page.show_blocks(blocks(), LIGHT)
    pdf = QPdfWriter(str(tmp_path / "page.pdf"))
    with QPainter(pdf) as painter:
        page.paint_onto(painter, QRectF(0, 0, pdf.width(), pdf.height()))
    written = (tmp_path / "page.pdf").read_bytes()
    assert b"/FontFile" in written
    assert b"/Subtype /Image" not in written


def test_a_number_that_grows_is_not_broken_over_lines(page):
    for value in ("1", "−0.00585254"):
        page.show_blocks([Numbers([["", *"abcdef"], ["z", *[value] * 6]])], LIGHT)
        page.grab()
        assert page.document().find(value).block().layout().lineCount() == 1


@pytest.mark.parametrize("size", [(1200, 700), (400, 200), (900, 380)])
def test_a_page_with_a_scroll_bar_is_written_once_when_it_is_resized(page, jobs, qapp, size):
    page.show_blocks(blocks() * 8, LIGHT)
    jobs.wait_for_all()
    qapp.processEvents()
    page.window().resize(*size)
    qapp.processEvents()
    assert page.toPlainText().count("Heading") == 8
    page.window().setStyleSheet("QScrollBar:vertical { width: 30px; }")
    page.show_blocks(blocks() * 8, replace(LIGHT, scale=2))
    qapp.processEvents()
    assert page.toPlainText().count("Heading") == 8
