"""Any number of features, and categories."""

import numpy as np
import pytest

from lrviz.core import InputError, fit_gnb
from lrviz.files.choices import Selection
from lrviz.files.columns import load
from lrviz.files.export.tables import write_points
from lrviz.files.reader import read_table
from lrviz.files.second_file import read_test_set, with_test_set

TABLE = """id,"size, cm",colour,rank,paid,note,label
1,1.5,red,10,no,one,0
2,2.5,Blue,2,yes,two,1
3,4,green,2,no,three,0
4,3,RED,3,yes,four,1
5,6,,3,no,five,0
6,5,Blue,10,no,six,1
"""


def loaded(text=TABLE, **selection):
    return load(read_table(text), Selection(**selection))


def test_features_come_in_the_order_given_and_categories_without_their_reference():
    found = loaded(use="rank,size, cm,colour,5", categorical=("rank",), log=("size, cm",))
    assert found.data.feature_names == ("rank=3", "rank=10", "ln(size, cm)", "colour=green", "colour=red", "paid")
    assert found.data.points[[0, 1]].tolist() == [[0, 1, np.log(1.5), 0, 1, 0], [0, 0, np.log(2.5), 0, 0, 1]]
    assert found.skipped == 1
    assert "“colour” is categorical: its reference level is “Blue”, and 0/1 columns mark green, red." in found.notices
    assert load(read_table(TABLE), found.selection).data.equals(found.data)


def test_all_says_what_it_leaves_out_and_its_export_reopens(tmp_path):
    found = loaded(use="all", test_rows="id=6")
    assert found.data.feature_names == ("size, cm", "colour=green", "colour=red", "rank", "paid")
    assert "Left out ids, counts, free text and the like: id, note." in found.notices
    write_points(tmp_path / "points.csv", found.data, [fit_gnb(found.data).logit] * 2)
    assert load(read_table(tmp_path / "points.csv")).data.equals(found.data)
    assert np.array_equal(read_test_set(read_table(tmp_path / "points.csv"), found.data).data.points, found.data.points)


def test_all_repeats_a_tally_by_its_counts():
    data = loaded("dose,sex,outcome,Freq\nlow,1,no,2\nmid,1,yes,1\nhigh,2,no,1\nlow,2,yes,3\n", use="all").data
    assert (data.feature_names, data.points.sum(axis=0).tolist()) == (("dose=low", "dose=mid", "sex"), [5, 1, 11])


def test_a_level_that_only_a_skipped_row_has_gives_no_column():
    assert loaded(TABLE.replace("4,green", "NA,green"), use=(2, 3)).data.feature_names == ("size, cm", "colour=red")


def test_a_test_file_takes_the_training_levels():
    found = loaded(use="colour,rank")
    data = with_test_set(found, read_table("rank,colour,label\n7,Red,1\n8,blue,0\n")).data
    assert data.points[data.test].tolist() == [[0, 1, 7], [0, 0, 8]]
    with pytest.raises(InputError, match=r"row 3, column “colour”: this test row has “pink”, .* only Blue, green, red"):
        with_test_set(found, read_table("rank,colour,label\n7,red,1\n8,pink,0\n"))


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"use": "colour,rank", "test_rows": "id=3"}, "row 4, column “colour”: this test row has “green”"),
        ({"use": "rank,note"}, "“one” is not a number, and ids or free text cannot be categories"),
        ({"use": "id", "categorical": ("id",)}, "too many different values to be categorical"),
        ({"use": "colour", "categorical": ("rank",)}, "not among the features"),
        ({"use": "colour", "log": ("colour",)}, "has no logarithm"),
        ({"use": "rank,rank"}, "must be different columns"),
        ({"use": "rank", "x": "paid"}, "not both"),
        ({"use": ""}, "at least one feature"),
    ],
)
def test_refusals(selection, cause):
    with pytest.raises(InputError, match=cause):
        loaded(**selection)


def test_too_many_terms_are_refused_with_the_widest_category():
    text = "a,b,label\n" + "".join(f"u{n % 600},v{n % 500},{n % 2}\n" for n in range(1200))
    with pytest.raises(InputError, match=r"1,099 terms .* limit of 1,000. “a” has 600 levels"):
        loaded(text, use="a,b")
