"""One feature, yes/no columns and logarithms."""

import pytest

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
