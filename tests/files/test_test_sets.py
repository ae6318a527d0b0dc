"""Test points from a rule or from a second file."""

from dataclasses import replace

import numpy as np
import pytest

from lrviz.core import Dataset, InputError, fit_gnb
from lrviz.files.choices import Selection
from lrviz.files.columns import load
from lrviz.files.export.tables import write_points
from lrviz.files.reader import read_table
from lrviz.files.second_file import read_test_set, with_test_set
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from tests.samples import read_scene, write_scene

YEARS = "Year,site,a,b,label\n2001,N,1,5,0\n2002,S,2,3,1\n2003,E,4,4,0\n2004,n,3,1,1\n2005,S,6,2,0\n2006,E,5,7,1\n"
TRAIN = "size,member,label\n1,no,cat\n2,yes,dog\n4,no,dog\n8,yes,cat\n"


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("Year>=2005", [4, 5]),
        ("year ≥ 2005", [4, 5]),
        ("Year>2005", [5]),
        ("Year<2002", [0]),
        ("Year<=2002", [0, 1]),
        ("Year=2003", [2]),
        ("site=N", [0, 3]),
        ("site ≠ E", [0, 1, 3, 4]),
    ],
)
def test_a_rule_picks_the_test_rows(rule, rows):
    data = load(read_table(YEARS), Selection("a", "b", "label", test_rows=rule)).data
    assert np.flatnonzero(data.test).tolist() == rows


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("Year", "not one comparison"),
        ("2001<Year<2004", "not one comparison"),
        ("Year>3000", "No row"),
        ("Year>0", "Every row"),
        ("Year>soon", "soon"),
        ("site<N", "holds words"),
        ("Month=1", "no column “Month”"),
        ("label=1", "training points of both classes"),
    ],
)
def test_a_bad_rule_is_refused(rule, cause):
    with pytest.raises(InputError, match=cause):
        load(read_table(YEARS), Selection("a", "b", "label", test_rows=rule))


def test_the_rules_column_is_no_feature_and_its_gaps_are_skipped():
    table = read_table("a,part,b,label\n1,p,5,0\n2,p,3,1\n4,,4,0\n3,q,1,1\n")
    loaded = load(table, Selection(test_rows="part!=p"))
    assert (loaded.data.feature_names, loaded.skipped, loaded.data.test.tolist()) == (("a", "b"), 1, [0, 0, 1])


@pytest.mark.parametrize("text", ["label,other,member,size\nDog,1,YES,3\ndog,2,yes,9\n", "3,yes,dog\n9,yes,dog\n"])
def test_a_second_file_is_read_as_the_first_was(text):
    data = with_test_set(load(read_table(TRAIN), Selection(positive="cat", log=("size",))), read_table(text)).data
    assert (data.test.tolist(), data.labels[4:].tolist()) == ([0, 0, 0, 0, 1, 1], [0, 0])
    np.testing.assert_allclose(data.points[4:], [[np.log(3), 1], [np.log(9), 1]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("size,member,label\n3,no,dog\n2,no,bird\n", "row 3, column “label”: “bird” is neither “cat” nor “dog”"),
        ("size,member,label\n3,no,dog\n2,maybe,cat\n", "“maybe” is neither “no” nor “yes”"),
        ("weight,member,label\n3,no,dog\n2,no,cat\n", "no column “size”"),
        ("7,3,no,dog\n8,2,no,cat\n", "as many columns"),
    ],
)
def test_a_second_file_that_does_not_match_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        with_test_set(load(read_table(TRAIN)), read_table(text))


@pytest.mark.parametrize(("negative", "labels"), [(None, [1, 0, 0]), ("v", [1, 0])])
def test_a_third_class_is_treated_as_in_training(negative, labels):
    table = read_table("a,b,label\n1,2,u\n2,1,v\n3,5,w\n")
    data = with_test_set(load(table, Selection(positive="u", negative=negative)), table).data
    assert data.labels[data.test].tolist() == labels


def test_points_without_their_table_are_matched_by_their_names():
    like = Dataset([[0, 1], [1, 0]], [0, 1], ("ln(size)", "age"), ("dog", "cat"))
    test = read_test_set(read_table("age,size,label\n5,1,cat\n6,1,dog\n"), like).data
    assert (test.points.tolist(), test.labels.tolist()) == ([[0, 5], [0, 6]], [1, 0])


@pytest.mark.parametrize("y", ["b", "none"])
def test_exports_and_workspaces_open_to_the_same_split(y, tmp_path):
    data = load(read_table(YEARS), Selection("a", y, "label", test_rows="Year>2004")).data
    for models in ([], [fit_gnb(data).logit] * 2):
        write_points(tmp_path / "points.csv", data, models)
        assert load(read_table(tmp_path / "points.csv")).data.equals(data)
    scene, probe = Scene.of(data, Origin()), tuple(data.points[0])
    write_scene(tmp_path / "w.lrviz", replace(scene, display=replace(scene.display, probe=probe)))
    again = read_scene(tmp_path / "w.lrviz")
    assert (again.data.equals(data), again.display.probe) == (True, probe)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (("not admitted", "admitted"), [0, 1]),
        (("waiting", "admitted"), [0, 1]),
        (("no", "yes"), None),
        (("not admitted", "admited"), None),
    ],
)
def test_not_x_is_all_the_others_only_beside_x(labels, expected):
    like = Dataset([[1, 2], [3, 4]], [0, 1], ["a", "b"], ["not admitted", "admitted"])
    table = read_table("a,b,label\n1,2,{}\n3,4,{}\n".format(*labels))
    if expected:
        assert read_test_set(table, like).data.labels.tolist() == expected
    else:
        with pytest.raises(InputError, match="neither"):
            read_test_set(table, like)
