"""One feature, yes/no columns and logarithms."""

import numpy as np
import pytest

from lrviz.core import InputError
from lrviz.files.choices import Selection
from lrviz.files.columns import load, suggestion
from lrviz.files.reader import read_table


@pytest.mark.parametrize(
    ("text", "selection", "name"),
    [
        ("hours,pass\n1.5,0\n2.5,1\n4,0\n", Selection(), "hours"),
        ("no,1.5\nyes,2.5\nno,4\n", Selection(), "x1"),
        ("a,hours,pass\n7,1.5,0\n9,2.5,1\n8,4,0\n", Selection(x="hours", y="none", label="pass"), "hours"),
        ("hours,label,p_logistic,p_generative\n1.5,0,.1,.2\n2.5,1,.3,.4\n4,0,.5,.6\n", Selection(), "hours"),
    ],
)
def test_one_feature(text, selection, name):
    table = read_table(text)
    for way in (selection, suggestion(table, selection), load(table, selection).selection):
        data = load(table, way).data
        assert (data.feature_names, data.points.tolist()) == ((name,), [[1.5], [2.5], [4]])
        assert data.labels.tolist() == [0, 1, 0]


def test_a_yes_no_column_is_coded_and_the_coding_stated():
    loaded = load(read_table("paid,age,label\nunpaid,1.5,0\nPAID,2.5,1\nNA,3,1\nunpaid,4,1\n"))
    assert (loaded.data.columns[0].tolist(), loaded.skipped) == ([0, 1, 0], 1)
    assert "“paid” is 1 for “PAID” and 0 for “unpaid”." in loaded.notices


def test_a_logarithm_replaces_its_feature():
    data = load(read_table("a,b,label\n-1,2,0\n3,8,1\n,0,1\n"), Selection(log=("b",))).data
    assert data.feature_names == ("a", "ln(b)")
    np.testing.assert_allclose(data.points, [[-1, np.log(2)], [3, np.log(8)]])


@pytest.mark.parametrize(
    ("column", "cause"), [("a", "row 4, column “a”: -3 has no logarithm"), ("label", "not among the features")]
)
def test_what_has_no_logarithm_is_named(column, cause):
    with pytest.raises(InputError, match=cause):
        load(read_table("a,b,label\n1,,0\n2,2,0\n-3,8,1\n"), Selection(log=(column,)))
