"""Rows of text as the table that another program takes. The first row is the header, and names stay text."""

import re
from collections.abc import Sequence
from html import escape

Rows = Sequence[Sequence[str]]


def as_html(rows: Rows) -> str:
    lines = (
        "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
        if any(row)
    )
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def as_markdown(rows: Rows) -> str:
    width = max(map(len, rows), default=1)
    cells = [[re.sub(r"[\\|*_`<\[$~&]", r"\\\g<0>", cell) for cell in row] + [""] * (width - len(row)) for row in rows]
    cells.insert(1, [":--", *["--:"] * (width - 1)])
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)
