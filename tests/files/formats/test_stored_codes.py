"""Stata and SPSS files, whose cells are codes with value labels."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from lrviz.core import InputError
from lrviz.files.choices import Reading, Selection
from lrviz.files.columns import load, suggestion
from lrviz.files.reader import read_table
from lrviz.files.second_file import with_test_set

AGES = [31.0, 45.0, 52.0, 38.0, 61.0, 27.0, 70.0, 49.0]
FRAME = pd.DataFrame({"age": AGES, "sex": [1, 2, 2, 1] * 2, "outcome": [0, 1] * 4})
LABELS = {"sex": {1: "male", 2: "female"}, "outcome": {0: "Healthy", 1: "Diabetic"}}


@pytest.fixture(params=[114, 117, 118, "SPSS"])
def save(request, tmp_path):
    def write(frame, labels=None, **stata):
        path = tmp_path / "survey"
        if request.param == "SPSS":
            pyreadstat.write_sav(frame, path, variable_value_labels=labels)
        else:
            stata = stata if request.param > 114 else {}
            frame.to_stata(path, write_index=False, value_labels=labels, version=request.param, **stata)
        return path

    return write


def test_the_codes_decide_the_positive_class_and_a_features_values(save):
    table = read_table(save(FRAME, LABELS))
    for selection in (Selection(), suggestion(table, Selection())):
        loaded = load(table, selection)
        assert (loaded.data.class_names, loaded.data.labels.tolist()) == (("Healthy", "Diabetic"), [0, 1] * 4)
        assert loaded.data.points[:, 1].tolist() == [1, 2, 2, 1] * 2
        assert "“sex” is 2 for “female” and 1 for “male”." in loaded.notices


@pytest.mark.parametrize(("positive", "rule"), [("0", "sex=2"), ("healthy", "sex=Female")])
def test_a_class_and_a_rule_take_a_code_or_its_label(save, positive, rule):
    data = load(read_table(save(FRAME, LABELS)), Selection(positive=positive, test_rows=rule)).data
    assert (data.class_names, data.test.tolist()) == (("Diabetic", "Healthy"), [0, 1, 1, 0] * 2)


@pytest.mark.parametrize("rows", ["40,female,Diabetic\n50,male,Healthy", "40,2,1\n50,1,0"])
def test_a_test_file_may_have_the_codes_or_the_labels(save, rows):
    data = with_test_set(load(read_table(save(FRAME, LABELS))), read_table(f"age,sex,outcome\n{rows}\n")).data
    assert (data.points[8:].tolist(), data.labels[8:].tolist()) == ([[40, 2], [50, 1]], [1, 0])


@pytest.mark.parametrize(
    ("code", "labels", "skipped"),
    [
        (999, {999: "refused"}, 1),
        (99, {98: "unsure", 99: "refused"}, 1),
        (-1, {-1: "refused"}, 1),
        (999, {27: "youngest", 999: "refused"}, 0),
        (71, {71: "71 or older"}, 0),
    ],
)
def test_a_far_value_that_alone_has_a_label_is_missing(save, code, labels, skipped):
    loaded = load(read_table(save(FRAME.assign(age=[code, *AGES[1:]]), LABELS | {"age": labels})))
    assert (loaded.skipped, code in loaded.data.points[:, 0]) == (skipped, not skipped)
    assert any(str(code) in notice for notice in loaded.notices) == (code != 71)


def test_a_bad_byte_in_an_unused_column_is_no_damage(save):
    for stata in ({}, {"convert_strl": ["remark"]}):
        path = save(FRAME.assign(remark="@@@@"), LABELS, **stata)
        path.write_bytes(path.read_bytes().replace(b"@@@@", b"\x81\xff\xe6 "))
        assert load(read_table(path), Selection("age", "sex", "outcome")).data.points[:, 0].tolist() == AGES
        has_long_strings = b"<strls>GSO" in path.read_bytes()
        assert any("left empty: remark" in notice for notice in read_table(path).notices) == has_long_strings


def test_an_encoding_can_be_named_and_a_guess_is_stated(save):
    path = save(FRAME, {"outcome": {0: "@" * 6, 1: "$" * 4}})
    raw = path.read_bytes().replace(b"@" * 6, "未通过".encode("gbk")).replace(b"$" * 4, "通过".encode("gbk"))
    path.write_bytes(raw)
    assert load(read_table(path, Reading(encoding="gbk"))).data.class_names == ("未通过", "通过")
    assert "--encoding" in load(read_table(path)).notices[0]
    with pytest.raises(InputError, match="not in the encoding klingon"):
        read_table(path, Reading(encoding="klingon"))


def test_declared_text_is_read_without_a_notice(tmp_path):
    frame, labels = FRAME.rename(columns={"age": "年龄"}), {"outcome": {0: "здоров", 1: "болен"}}
    pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels=labels)
    frame.assign(note="长").to_stata(
        tmp_path / "a.dta", write_index=False, value_labels=labels, version=118, convert_strl=["note"]
    )
    for path in tmp_path.iterdir():
        loaded = load(read_table(path), Selection("年龄", "none", "outcome"))
        assert (loaded.data.class_names, loaded.notices) == (("здоров", "болен"), [])


def test_single_precision_is_read_as_it_was_typed(tmp_path):
    typed = [0.1, 0.2, 1234.567, -7e-5, 0, 16777216, 0.3, 99.99]
    frame = FRAME.assign(age=typed).astype(np.float32)
    frame.to_stata(tmp_path / "a.dta", write_index=False)
    np.save(tmp_path / "a.npy", frame.to_numpy())
    for path in tmp_path.iterdir():
        assert load(read_table(path)).data.points[:, 0].tolist() == typed
