"""Tables that would fit without complaint if they were read wrongly."""

import pandas as pd
import pytest

from lrviz.core import InputError
from lrviz.files.choices import LabelledFiles, Selection
from lrviz.files.columns import load, suggestion
from lrviz.files.joining import read_tables
from lrviz.files.reader import read_table
from lrviz.files.second_file import with_test_set

TALLY = "dose,outcome,{}\n1,no,3\n1,yes,1\n2,no,0\n2,yes,2\n"
WORDS = [("yes", "no", "pass"), ("yes", "yes", "fail"), ("no", "yes", "fail"), ("no", "no", "pass")] * 2


@pytest.mark.parametrize(
    ("name", "count"), [("Freq", None), ("count", None), ("频数", None), ("n", None), ("mice", "mice"), ("mice", 3)]
)
def test_each_row_is_repeated_by_its_count(name, count):
    loaded = load(read_table(TALLY.format(name)), Selection(count=count))
    assert (loaded.data.columns.tolist(), loaded.data.labels.tolist()) == ([[1, 1, 1, 1, 2, 2]], [0, 0, 0, 1, 1, 1])
    assert (loaded.skipped, f"“{name}”" in loaded.notices[-1]) == (0, True)


@pytest.mark.parametrize(
    ("text", "selection"),
    [
        (TALLY.format("Freq"), Selection(count="none")),
        (TALLY.format("Freq"), Selection(y="Freq")),
        ("size,label,freq\n1,0,0.5\n2,1,1.5\n3,0,2.5\n4,1,2\n", Selection()),
        ("recency,frequency,label\n1,5,0\n2,3,1\n3,8,0\n4,2,1\n", Selection()),
        ("size,count,label\n1,5,0\n2,3,1\n3,8,0\n4,2,1\n", Selection()),
    ],
)
def test_a_feature_is_not_taken_for_counts(text, selection):
    assert load(read_table(text), selection).data.points.shape == (4, 2)


@pytest.mark.parametrize(
    ("count", "cause"),
    [("-1", "row 6.*-1 is not a count"), ("2.5", "2.5 is not a count"), ("x", "not a number"), ("1e30", "limit")],
)
def test_a_bad_count_is_refused(count, cause):
    with pytest.raises(InputError, match=cause):
        load(read_table(TALLY.format("Freq") + f"3,no,{count}\n"))


def test_a_tallys_row_numbers_and_remarks_are_no_features():
    text = '"",dose,outcome,Freq,remark\n1,1,no,3,ok\n2,1,yes,1,ok\n3,2,no,0,ok\n4,2,yes,2,ok\n'
    assert load(read_table(text)).data.columns.tolist() == [[1, 1, 1, 1, 2, 2]]


def test_counts_reach_test_points_and_a_missing_one_skips_its_row():
    table = read_table(TALLY.format("Freq") + "3,no,NA\n")
    loaded = load(table, Selection(test_rows="dose>1"))
    assert (loaded.skipped, loaded.data.test.tolist()) == (1, [0, 0, 0, 0, 1, 1])
    assert with_test_set(load(table), table).data.test_count == 6
    assert with_test_set(load(table), read_table("dose,outcome\n1,no\n2,yes\n3,yes\n")).data.test_count == 3


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ([999, 999], "999 in rows 12, 13 "),
        ([-99], "-99 in row 12 "),
        ([9999, 999], "999 / 9999 in rows 12, 13 "),
        ([9], None),
        ([-1], None),
    ],
)
def test_the_rows_of_a_far_code_are_named(extra, said):
    hours = [*(n * 0.8 for n in range(10)), *extra]
    notices = load(read_table("hours,label\n" + "".join(f"{x},{n % 2}\n" for n, x in enumerate(hours)))).notices
    assert [said in notice for notice in notices] == ([True] if said else [])


@pytest.mark.parametrize("above", ["", "light,noise,result\n", "Survey, 2024\n\nlight,noise,result\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_table_of_words_is_read(above, separator):
    text = above.replace("light,noise,", f"light{separator}noise{separator}")
    data = load(read_table(text + "".join(separator.join(row) + "\n" for row in WORDS))).data
    assert (data.points.tolist(), data.labels.tolist()) == ([[1, 0], [1, 1], [0, 1], [0, 0]] * 2, [1, 0, 0, 1] * 2)


def test_rows_of_words_with_an_empty_last_cell_are_no_notes():
    text = "light,noise,result,remark\n" + "".join(",".join(row) + ",\n" for row in WORDS)
    assert load(read_table(text)).data.labels.tolist() == [1, 0, 0, 1] * 2


def test_a_sheet_of_words_is_read(tmp_path):
    pd.DataFrame(WORDS, columns=["light", "noise", "result"]).to_excel(tmp_path / "a.xlsx", index=False)
    assert load(read_table(tmp_path / "a.xlsx")).data.labels.tolist() == [1, 0, 0, 1] * 2


@pytest.mark.parametrize("name", ["result", "verdict"])
def test_a_rule_on_the_label_does_not_make_another_column_the_label(name):
    table = read_table(f"hours,smoker,{name}\n1,0,fail\n2,1,pass\n3,1,fail\n4,0,pass\n")
    with pytest.raises(InputError, match=f"splits by the label, “{name}”"):
        load(table, Selection(test_rows=f"{name}=pass"))
    assert load(table, Selection(label="smoker", test_rows=f"{name}=pass")).data.test_count == 2


def test_the_first_offer_keeps_every_class_and_one_left_out_is_named():
    table = read_table("a,b,kind\n" + "".join(f"{n}.5,{n % 4},{'uvw'[n % 3]}\n" for n in range(9)))
    assert load(table, suggestion(table, Selection())).data.class_counts == (6, 3)
    assert load(table, Selection(positive="u", negative="v")).notices == ["Left out 3 rows of neither class: w."]


@pytest.mark.parametrize(
    ("header", "pattern", "selection"),
    [
        ("a,b,passed\n", "{x},{y},{c}", Selection("a", "b", "passed")),
        ("a,b,passed\n", "{x},{y},{c}", Selection("a", "b")),
        ("a,b,passed\n", "{x},{y},{c}", Selection()),
        ("a,passed\n", "{x},{c}", Selection()),
        ("", "{x},{y},{c}", Selection()),
    ],
)
def test_two_files_with_both_classes_are_joined_by_class_only_on_request(header, pattern, selection, tmp_path):
    paths = [tmp_path / "one.csv", tmp_path / "two.csv"]
    for start, path in enumerate(paths):
        path.write_text(header + "".join(pattern.format(x=n + 0.5, y=n * n, c=n % 2) + "\n" for n in range(start, 7)))
    table = read_tables(paths)
    for attempt in (load, suggestion):
        with pytest.raises(LabelledFiles, match="--test"):
            attempt(table, selection)
    assert load(table, Selection(1, 2, "file")).data.class_counts == (7, 6)
