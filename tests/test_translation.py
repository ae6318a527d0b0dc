"""Every visible text is a whole marked template, and nothing that is stored depends on the language."""

import ast
import errno
import os
import re
import threading
from pathlib import Path
from string import Formatter

import numpy as np
import pytest

from lrviz.cli import main
from lrviz.core import EXAMPLES, Dataset, Run, Settings, generate
from lrviz.core.training.settings import OPTIONS
from lrviz.explain import captions, derivations, verdicts
from lrviz.explain.comparisons import describe_gap
from lrviz.explain.lessons import LESSONS
from lrviz.files.choices import DECIMALS, SEPARATORS
from lrviz.files.disk import cannot_open, cannot_write
from lrviz.i18n import _, column_title, speaking, untranslated
from lrviz.workspace.origin import Origin
from tests.pseudo import pseudo_language, unmarked

PACKAGE = Path(__file__).parents[1] / "lrviz"
SOURCES = sorted(PACKAGE.rglob("*.py"))
# For each function that marks text, which of its arguments are templates.
MARKERS = {"_": slice(1), "N_": slice(1), "ngettext": slice(2)}
each_source = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(PACKAGE).as_posix())


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def is_call(node, names):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in names


def is_bare(node):
    """Whether an expression is text that was written out, and not marked."""
    if isinstance(node, ast.BinOp):
        return is_bare(node.left) or is_bare(node.right)
    if isinstance(node, ast.IfExp):
        return is_bare(node.body) or is_bare(node.orelse)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format":
        return is_bare(node.func.value)
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def templates(node):
    arguments = node.args[MARKERS[node.func.id]] if is_call(node, MARKERS) else []
    return [argument.value for argument in arguments if isinstance(argument, ast.Constant)]


def fields(template):
    return {name for _text, name, _style, _conversion in Formatter().parse(template) if name is not None}


@each_source
def test_no_refusal_is_a_bare_text(path):
    refusals = [node for node in nodes(path) if is_call(node, ("InputError", "ChoiceNeeded"))]
    assert [node.lineno for node in refusals if any(map(is_bare, node.args))] == []


@each_source
def test_templates_are_whole_and_their_fields_are_named(path):
    for node in nodes(path):
        if is_call(node, MARKERS):
            built = [part for part in node.args if is_bare(part) and not isinstance(part, ast.Constant)]
            assert not built, f"line {node.lineno} puts its template together"
            assert all(name.isidentifier() for text in templates(node) for name in fields(text)), node.lineno


@each_source
def test_each_template_gets_just_its_fields(path):
    for node in nodes(path):
        is_format = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "format"
        if is_format and (texts := templates(node.func.value)):
            given = {keyword.arg for keyword in node.keywords}
            assert (node.args, given) == ([], set().union(*map(fields, texts))), f"line {node.lineno}"


def test_unmarked_finds_only_the_words_outside_brackets():
    assert unmarked("⟦a ⟦nested⟧ text⟧ θ₀ = ln x₁x₂ stray\n⟦two\nlines⟧ Ann", ["Ann"]) == ["stray"]


def test_untranslated_text_leaves_other_threads_alone():
    elsewhere = []
    with pseudo_language():
        with untranslated():
            thread = threading.Thread(target=lambda: elsewhere.append(_("Yes")))
            thread.start()
            thread.join()
            assert _("Yes") == "Yes"
        assert [_("Yes")] == elsewhere == ["⟦Yes⟧"]


@pytest.mark.parametrize("refusal", [cannot_open, cannot_write])
@pytest.mark.parametrize("code", [errno.ENOENT, errno.EACCES, errno.ENOSPC, errno.ELOOP, errno.EBUSY])
def test_a_system_error_is_one_marked_sentence(refusal, code):
    with pseudo_language():
        assert re.fullmatch(r"⟦Cannot \w+ a\.csv: [^⟦]+\.⟧", str(refusal("a.csv", OSError(code, os.strerror(code)))))


@pytest.fixture
def lrviz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    rows = [f"{n * 7 % 11}.5,{n * 5 % 13}.5" for n in range(30)]
    two = "".join(f"{row},{n % 2}\n" for n, row in enumerate(rows))
    files = {
        "two.csv": "a,b,c\n" + two,
        "untidy.csv": "a,b,c\n" + two + ",1,0\nTotal,3,4\n",
        "three.csv": "".join(f"{row},{n % 3},{n * 3 % 17}.5\n" for n, row in enumerate(rows)),
        "flat.csv": "a,b,c\n" + "".join(f"{n}.5,7,{n // 5}\n" for n in range(10)),
        "narrow.csv": "a,b\n" + "\n".join(rows),
        "labels.csv": "c\n" + "0\n1\n" * 15,
        "one.csv": "a,b,c\n" + "".join(f"{row},1\n" for row in rows),
        "typo.csv": "a,b,c\n" + two + "1.5,2.x,0\n" + two,
        "paper.pdf": "%PDF-1.4",
        "empty.csv": "",
    }
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")

    def call(line):
        try:
            status = main(line.split())
        except SystemExit as ending:  # the help
            status = ending.code
        return status, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize(
    "line", ["--help", "fit --help", "check --help", "generate --help", "render --help", "two.csv --help"]
)
def test_the_help_is_marked(lrviz, line):
    choices = [choice for option in OPTIONS.values() for choice in option.choices]
    typed = [
        "lrviz fit check generate render lesson practice en zh light dark all weights.json",
        *LESSONS,
        *EXAMPLES,
        *SEPARATORS,
        *DECIMALS,
        *choices,
    ]
    with pseudo_language():
        status, text = lrviz(line)
    assert (status, unmarked(re.sub(r"--[\w-]+", "", text), typed)) == (0, [])


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("fit two.csv", 0),
        ("fit two.csv --l2 1 --holdout 0.3 --predict 1,2 --generative qda --learning-rate 1 --batch-size 2", 0),
        ("fit two.csv --optimizer gradient --steps 1 --features quadratic", 0),
        ("fit two.csv --optimizer gradient --learning-rate 1000", 1),
        ("fit untidy.csv", 0),
        ("fit flat.csv", 0),
        ("fit narrow.csv labels.csv", 0),
        ("fit narrow.csv", 2),
        ("fit three.csv", 2),
        ("fit one.csv", 2),
        ("fit typo.csv", 2),
        ("fit paper.pdf", 2),
        ("fit empty.csv", 2),
        ("fit nothing.csv", 2),
        ("fit two.csv --x weight", 2),
        ("fit two.csv --positive 7", 2),
        ("fit two.csv --out w.xml", 2),
        ("fit two.csv --out two.csv", 2),
        ("fit two.csv --out nowhere/w.json", 2),
    ],
)
def test_reports_notices_and_refusals_are_marked(lrviz, line, status):
    with pseudo_language():
        ended, text = lrviz(line)
    assert (ended, unmarked(text, ["lrviz"])) == (status, [])


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("fit", "The command is missing ⟦FILE⟧;"),
        ("fit two.csv --fast", "The command does not take --fast;"),
        ("fit two.csv --out", "--out needs a value;"),
        ("fit two.csv --json=yes", "--json takes no value;"),
        ("fit two.csv --decimal dot", "not “dot”;"),
        ("render two.csv --out p.png --size big", "--size: ⟦“big” is not a size"),
    ],
)
def test_the_refusals_of_argparse_are_in_our_words(lrviz, line, sentence):
    with pseudo_language():
        status, text = lrviz(line)
    assert (status, unmarked(text, ["lrviz"])) == (2, [])
    assert sentence in text


@pytest.mark.parametrize("ending", [".json", ".csv", ".py"])
def test_stored_files_are_the_same_in_every_language(lrviz, ending):
    line = "fit three.csv --x 1 --y 2 --label 3 --positive 2 --out {0}" + ending + " --trace {0}-steps.csv"
    assert lrviz(line.format("english"))[0] == 0
    with pseudo_language():
        assert lrviz(line.format("pseudo"))[0] == 0
    for name in ("{}" + ending, "{}-steps.csv"):
        assert Path(name.format("pseudo")).read_bytes() == Path(name.format("english")).read_bytes()


def shown(block):
    if isinstance(block, derivations.Numbers):
        return " ".join(cell for row in block.rows for cell in row)
    return "" if isinstance(block, derivations.Formula) else block.text


@pytest.mark.parametrize("example", ["matched", "separable"])
@pytest.mark.parametrize(
    "options",
    [
        *({"optimizer": name, "l2": l2} for name in OPTIONS["optimizer"].choices for l2 in (0, 1)),
        *({"generative": name, "features": "quadratic"} for name in OPTIONS["generative"].choices),
        *({"optimizer": "gradient", "learning_rate": rate, "l2": l2} for rate in (30, 1000) for l2 in (0, 1)),
        {"optimizer": "gradient", "raw": True, "sum": True},
    ],
    ids=str,
)
def test_verdicts_and_derivations_are_marked(example, options):
    run = Run(generate(EXAMPLES[example].recipe), Settings(steps=40, **options))
    other = run.problem.generative
    with pseudo_language():
        texts = [
            derivations.steps_key(run.settings),
            *map(shown, derivations.page_of(derivations.generative_derivation(run.problem))),
        ]
        for step in (run.first, run.finish()):
            texts += [verdicts.verdict(run, step), verdicts.commentary(run, step), derivations.share_rule(step)]
            texts += map(shown, derivations.page_of(derivations.ascent_derivation(run, step)))
            texts.append(describe_gap(step.logit, other.logit, other.gaussians, run.data))
    assert unmarked(" ".join(texts)) == []


@pytest.mark.parametrize("count", [0, 1, 2, 6])
@pytest.mark.parametrize("features", ["linear", "quadratic"])
def test_captions_are_marked(count, features):
    data = Dataset(np.outer(np.arange(count), [1.0, 2.0]), np.arange(count) % 2, ("a", "b"), ("no", "yes"))
    run = Run(data, Settings(holdout=0.01, features=features)) if data.has_both_classes else None
    with pseudo_language():
        texts = [captions.census(data), *map(captions.example_caption, EXAMPLES)]
        texts.append(captions.data_remarks(Origin("a.csv", skipped=3), run) if run else captions.what_is_missing(data))
    assert all(texts)
    assert unmarked(" ".join(texts)) == []


def test_an_unnamed_category_is_named_in_the_readers_language():
    with speaking("zh"):
        assert column_title("column 3=red") == column_title("column 3") + "=red" != "column 3=red"
