"""The Chinese catalogue is whole and current, and the command line speaks it."""

import json
import re
import runpy
from pathlib import Path
from string import Formatter
from types import SimpleNamespace

import pytest

from lrviz import i18n
from lrviz.cli import main
from lrviz.core.numerals import parse_number, parse_numbers, parse_whole

ROOT = Path(__file__).parents[1]
MARKS = str(ROOT / "assets" / "marks.csv")
messages = SimpleNamespace(**runpy.run_path(str(ROOT / "packaging" / "messages.py")))
CATALOGUE = messages.catalogue()
ADVICE = "run `python packaging/messages.py`, and translate what it lists"


def pairs():
    for message in CATALOGUE:
        if message.id:
            yield (message.id[1], message.string[0]) if message.pluralizable else (message.id, message.string)


def fields(template):
    return {(name, form) for _, name, form, _ in Formatter().parse(template) if name is not None}


def test_no_message_is_missing_or_stale():
    marked, listed = ({(each.id, each.context) for each in them} for them in (messages.marked_messages(), CATALOGUE))
    assert marked == listed, ADVICE
    assert [english for english, chinese in pairs() if not chinese] == [], ADVICE
    assert [message.id for message in CATALOGUE if message.id and message.fuzzy] == []


def test_the_compiled_catalogue_is_current():
    assert messages.COMPILED.read_bytes() == messages.compiled(CATALOGUE), ADVICE


def test_every_translation_has_its_messages_fields_flags_and_accelerator():
    def marks(text):
        return fields(text), set(re.findall(r"--[a-z][a-z0-9-]*", text)), bool(re.search(r"&[A-Za-z0-9]", text))

    assert [english for english, chinese in pairs() if marks(english) != marks(chinese)] == []


@pytest.mark.parametrize(("system", "flags"), [("zh_CN", []), ("en_GB", ["--language", "zh"])])
def test_the_command_line_speaks_chinese_and_its_json_does_not(system, flags, monkeypatch, capsys):
    main(["fit", MARKS, "--json"])
    english = capsys.readouterr().out
    monkeypatch.setenv("LANGUAGE", system)
    assert main([*flags, "fit", MARKS]) == 0
    assert "逻辑回归" in capsys.readouterr().out
    assert main(["fit", MARKS, "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(english)
    assert main(["fit", MARKS, *flags, "--steps", "many"]) == 2
    assert "数" in capsys.readouterr().err
    assert i18n.current_language() == "en"


def test_the_flag_overrides_a_chinese_system(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    main(["fit", MARKS, "--language=en"])
    assert "intercept" in capsys.readouterr().out


def test_numbers_may_be_typed_in_full_width():
    assert [parse_number(text) for text in ("－０．５", "０。５", "１ｅ－３", "—２")] == [-0.5, 0.5, 0.001, -2]
    assert {parse_whole(text) for text in ("１０００", "１，０００")} == {1000}
    assert {parse_numbers(text) for text in ("４５，８５", "（４５，８５）", "４５、８５", "【４５；８５】")} == {
        (45, 85)
    }


@pytest.mark.parametrize("unwanted", ["原始特征", "固定训练", "共用", "惩罚", "您", "。 ", r"column \d"])
def test_the_chinese_keeps_to_one_term_for_each_thing(unwanted):
    assert [chinese for _english, chinese in pairs() if re.search(unwanted, chinese)] == []


def test_sentences_are_joined_with_a_space_only_in_english():
    assert i18n.paragraph(["One.", "", "Two."]) == "One. Two."
    assert i18n.paragraph(["一。", "二？", "J = 1."]) == "一。二？J = 1."


def test_an_unnamed_column_is_chinese_on_screen_and_english_in_files(tmp_path, capsys):
    table = tmp_path / "wide.csv"
    table.write_text("".join(f"{row * 7 % 5}.5,{row * 3 % 7}.25,{row % 4}.1,{row % 2}\n" for row in range(30)))
    command = ["fit", str(table), "--x", "column 1", "--y", "column 2", "--label", "column 4", "--language", "zh"]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert ("第 1 列" in printed, "column" in printed, "。 " in printed) == (True, False, False)
    assert main([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["features"] == ["column 1", "column 2"]
