import numpy as np
import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from lrviz.core.data.sources import generate


def copy(user, view, form=None):
    user.menu(f"view_{view}")
    table = user.control(f"{view}_table")
    table.setFocus()
    if form:
        table.findChild(QAction, f"copy_{form}").trigger()
    else:
        user.press("Ctrl+A", "Ctrl+C")
    user.settle()
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def test_the_points_are_copied_with_every_digit(user):
    header, *rows = copy(user, "points", "exact")
    assert user.notice == "Copied 300 rows."
    cells = np.array(rows, dtype=float)
    assert header[:5] == ["row", "x₁", "x₂", "y", "h"]
    assert np.array_equal(cells[:, 1:3], user.state.data.points)
    assert cells[:, 5] == pytest.approx(cells[:, 3] - cells[:, 4])


def test_a_table_is_copied_as_shown_for_a_spreadsheet_word_and_markdown(user):
    _header, *rows = copy(user, "points")
    model = user.control("points_table").model()
    shown = [[model.data(model.index(row, column)) for column in range(model.columnCount())] for row in range(300)]
    assert [[cell.replace("-", "−") for cell in row[1:]] for row in rows] == shown
    assert np.array(rows, dtype=float).min() < 0
    assert f"<tr><td>{'</td><td>'.join(rows[0])}</td></tr>" in QApplication.clipboard().mimeData().html()
    assert copy(user, "points", "markdown")[2] == [f"| {' | '.join(rows[0])} |"]


def test_the_steps_so_far_are_copied(user):
    user.press("Right", "Right")
    header, *rows = copy(user, "steps", "exact")
    assert (header[:4], [row[0] for row in rows]) == (["step", "ℓ", "J", "θ₀"], ["0", "1", "2"])
    assert float(rows[2][header.index("ℓ")]) == user.state.step.log_likelihood


def test_the_whole_table_is_marked_until_another_key(user):
    user.menu("view_points")
    table = user.control("points_table")
    table.setFocus()
    before = user.pixels(table.viewport())
    user.press("Ctrl+A")
    assert (user.pixels(table.viewport()) != before).any(axis=2).mean() > 0.9
    user.press("Down")
    assert (user.pixels(table.viewport()) != before).any(axis=2).mean() < 0.2


def test_too_long_a_table_leaves_the_clipboard_alone(user):
    user.given(generate(count=100_001))
    QApplication.clipboard().setText("kept")
    assert copy(user, "points") == [["kept"]]
    assert "At most 100,000 rows" in user.notice
