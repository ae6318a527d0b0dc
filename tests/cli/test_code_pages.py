import io
import json
import sys
from pathlib import Path

import pytest

from lrviz.cli import main, stand_ins


@pytest.fixture
def piped(tmp_path, monkeypatch):
    """Runs a command on a table with Chinese names, and gives the bytes that it writes in a code page."""
    monkeypatch.chdir(tmp_path)
    Path("marks.csv").write_text(
        "成绩,x²,y\n1,2,0\n2,1,1\n3,5,0\n4,3,1\n2,4,1\n3,2,0\n5,5,1\n1,1,0\n", encoding="utf-8"
    )

    def run(line, encoding):
        pipe = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", pipe)
            assert main(line.split()) == 0
        return pipe.buffer.getvalue()

    return run


@pytest.mark.parametrize("page", ["cp936", "cp1252", "cp437", "ascii"])
def test_piped_json_is_the_same_in_any_code_page(piped, page):
    escaped, plain = piped("fit marks.csv --json", page), piped("fit marks.csv --json", "utf-8")
    assert (escaped.isascii(), "成绩" in plain.decode()) == (True, True)
    assert json.loads(escaped) == json.loads(plain)


@pytest.mark.parametrize(
    ("page", "language", "words"),
    [
        ("cp936", "zh", ["逻辑回归", "x1 (成绩)", "x2 (x^2)"]),
        ("cp1252", "en", ["mean mu", "covariance Sigma", "x2 (x²)", r"x1 (\u6210\u7ee9)"]),
        ("utf-8", "en", ["mean μ", "x1 (成绩)", "x2 (x²)"]),
    ],
)
def test_piped_text_is_readable_in_the_code_page(piped, page, language, words):
    text = piped(f"fit marks.csv --language {language}", page).decode(page)
    assert ([word for word in words if word not in text], "?" in text) == ([], False)


def test_stand_ins_keep_a_table_aligned(piped):
    lines = piped("fit marks.csv", "cp1252").decode("cp1252").splitlines()
    rows = [line for line in lines if line.startswith(("prior", "mean", "deviation", "covariance"))]
    assert (len(rows), len(set(map(len, rows)))) == (4, 1)


@pytest.mark.parametrize(
    ("page", "expected"),
    [("cp1252", "l(theta0) ~ -2 × 10^-7, lambda >= 0, é"), ("cp936", "l(θ0) ≈ -2 × 10^-7, λ ≥ 0, é")],
)
def test_only_what_a_page_lacks_is_replaced(page, expected):
    assert "ℓ(θ₀) ≈ −2 × 10⁻⁷, λ ≥ 0, é".encode(page, stand_ins.ERRORS).decode(page) == expected


@pytest.mark.usefixtures("piped")
def test_a_launcher_without_a_console_has_no_streams(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        statuses = main(["fit", "marks.csv", "--out", "w.json"]), main(["fit", "nothing.csv"])
    assert (statuses, Path("w.json").exists()) == ((0, 2), True)
