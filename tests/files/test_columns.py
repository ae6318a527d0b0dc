"""The label, the positive class, and two files as one table."""

import numpy as np
import pytest

from lrviz.core import Dataset, InputError
from lrviz.files.choices import ChoiceNeeded, Selection
from lrviz.files.columns import load, suggestion
from lrviz.files.export.tables import write_points
from lrviz.files.joining import read_tables
from lrviz.files.reader import read_table
from tests.samples import exam

DATA = exam(24)
ROWS = [(x, y, label) for (x, y), label in zip(DATA.points.tolist(), DATA.labels.tolist(), strict=True)]


def lines(pattern, classes=(0, 1), only=(0, 1)):
    return "".join(
        pattern.format(n=n, x=x, y=y, c=classes[c], word=("healthy", "ill")[c], flag=n % 2, sex="fm"[n % 2]) + "\n"
        for n, (x, y, c) in enumerate(ROWS, 1)
        if c in only
    )


@pytest.fixture
def together(tmp_path):
    def open_files(**contents):
        for name, content in contents.items():
            (tmp_path / f"{name}.txt").write_text(content, encoding="utf-8")
        return load(read_tables([tmp_path / f"{name}.txt" for name in contents]))

    return open_files


@pytest.mark.parametrize(
    ("header", "pattern", "label"),
    [
        *((f"{name},age,smoker", "{c},{x},{flag}", name) for name in ("label", "Class", "y", "类别", "true_label")),
        ("age,Outcome,smoker", "{x},{c},{flag}", "Outcome"),
        ("target,age,class", "{c},{x},{flag}", "target"),
        ("state,age,smoker", "{word},{x},{flag}", "state"),
        ("x,y,label", "{x},{flag},{c}", "label"),
        ("x,y,kind", "{x},{flag},{c}", "kind"),
        ("smoker,age,ill", "{flag},{x},{c}", "ill"),
        ("sex,age,score,label", "{sex},{x},{y},{c}", "label"),
    ],
)
def test_a_label_among_several_is_chosen_and_stated(header, pattern, label):
    table = read_table(f"{header}\n{lines(pattern)}")
    loaded = load(table)
    assert np.array_equal(loaded.data.labels, DATA.labels)
    assert f"“{label}” for the label" in loaded.notices[0]
    assert suggestion(table, Selection()).label == loaded.selection.label


def test_a_formats_mark_beats_a_header():
    table = read_table("ill,age,label\n" + lines("{c},{x},{flag}"))
    table.columns[0].is_marked_label = True
    assert np.array_equal(load(table).data.labels, DATA.labels)


def test_only_a_choice_among_several_is_stated():
    assert load(read_table("id,x,y,label\n" + lines("{n},{x},{y},{c}"))).notices == []
    assert load(read_table(lines("{n},{x},{y},{c}"))).notices == ["Took “column 1” for a row number."]
    loaded = load(read_table("sex,a,b,c\n" + lines("{sex},{x},{y},{c}")), Selection(label="c"))
    assert loaded.notices == ["Took “a” and “b” for the features."]


def test_a_label_is_found_in_a_long_sorted_file():
    content = "label,age,smoker\n" + "".join(f"{n // 1500},{n}.5,{n % 2}\n" for n in range(2000))
    assert load(read_table(content)).data.class_counts == (1500, 500)


def test_a_block_of_columns_for_each_class_is_refused_by_name():
    table = read_table("height_f,weight_f,height_m,weight_m\n" + lines("{x},{y},{y},{x}"))
    with pytest.raises(ChoiceNeeded) as refusal:
        load(table, suggestion(table, Selection()))
    assert "block of columns for each class, save each block" in refusal.value.question
    assert "--" not in refusal.value.question
    assert str(refusal.value).startswith(f"{refusal.value.question} Choose with --x")


SAY_YES = "-/+ 负/正 阴性/阳性 反例/正例 不及格/及格 未录取/已录取 非会员/会员 无/有"
SAY_YES += " 无病/有病 考试未通过/考试通过 HIV-/HIV+ ×/√"
SAY_YES += " non-smoker/smoker unpaid/paid inactive/active NotFraud/Fraud rejected/admitted nein/ja no/yes fail/pass"
SAY_NOTHING = "female/male 亚洲/非洲 无锡/苏州 DK/NO cat/unicorn benign/malignant -1/1"
PAIRS = [tuple(pair.split("/")) for pair in f"{SAY_YES} {SAY_NOTHING}".split()]
PAIRS += [("not admitted", "admitted"), ("did not buy", "bought")]


@pytest.mark.parametrize("classes", PAIRS, ids=range(len(PAIRS)))
def test_the_class_that_says_yes_is_positive_and_exports_keep_either_order(classes, tmp_path):
    table = read_table("a,b,c\n" + lines("{x},{y},{c}", classes))
    offered = suggestion(table, Selection())
    assert load(table).data.class_names == (offered.negative, offered.positive) == classes
    assert load(table, Selection(negative=classes[1])).data.class_names == classes[::-1]
    for names in (classes[::-1], classes):
        write_points(tmp_path / "out.csv", Dataset(DATA.points, DATA.labels, ("a", "b"), names))
        again = load(read_table(tmp_path / "out.csv")).data
        assert np.array_equal(again.labels, DATA.labels)
    assert again.class_names == classes


@pytest.mark.parametrize(
    ("features", "labels"),
    [
        (lines("{x} {y}"), lines("{c}")),
        (lines("{x} {y}"), lines("{word}")),
        ("a,b\n" + lines("{x},{y}"), "state\n" + lines("{word}")),
        ("id,a,b\n" + lines("{n},{x},{y}"), "id,state\n" + lines("{n},{c}")),
        (lines("{x} {y}"), lines("{c}").replace("\n", " ")),
    ],
    ids=["numbers", "words", "headers", "ids", "one row"],
)
def test_features_and_labels_apart_in_either_order(together, features, labels):
    for loaded in (together(x=features, y=labels), together(y=labels, x=features)):
        assert np.array_equal(loaded.data.points, DATA.points)
        assert np.array_equal(loaded.data.labels, DATA.labels)


def test_one_file_for_each_class_is_matched_by_column_names(together):
    data = together(sold="a,b\n" + lines("{x},{y}", only=[1]), unsold="b,a\n" + lines("{y},{x}", only=[0])).data
    assert (data.class_names, data.feature_names) == (("unsold", "sold"), ("a", "b"))
    for label in (0, 1):
        assert np.array_equal(data.points[data.labels == label], DATA.points[DATA.labels == label])


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (lines("{x},{y}"), lines("{c}") + "1\n", r"\(24\).*\(25\)"),
        (lines("{x},{y}"), lines("{x},{y},{x}"), "same columns"),
        ("a,b\n" + lines("{x},{y}"), "a,d\n" + lines("{x},{y}"), "same columns"),
        ("id,a,b\n" + lines("{n},{x},{y}"), "id,c\n" + lines("1{n},{c}"), "“id” differs"),
        ("a,b,label\n" + lines("{x},{y},{word}"), "a,b,label\n" + lines("{y},{x},{word}"), "labels of their own"),
    ],
    ids=["rows", "columns", "names", "ids", "two whole tables"],
)
def test_files_that_do_not_go_together_are_refused(together, first, second, cause):
    with pytest.raises(InputError, match=cause):
        together(first=first, second=second)
