"""Every format that is not a text table."""

import bz2
import gzip
import json
import lzma
import pickle
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt
from odf.opendocument import load as load_ods
from odf.table import Table, TableCell, TableRow
from odf.text import P
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from lrviz.core.basics import InputError
from lrviz.files.choices import Reading, Selection
from lrviz.files.columns import load
from lrviz.files.reader import read_table

X = np.random.default_rng(0).normal(size=(12, 2)).round(3)
X[0], X[3, 1] = 0, 0
Y = np.repeat([0, 1], [5, 7])
FRAME = pd.DataFrame({"age": X[:, 0], "score": X[:, 1], "result": np.array(["fail", "pass"])[Y]})
MORE_X, MORE_Y = np.tile(X + 1, (3, 1)), np.tile(Y, 3)


def assert_read(source, classes=("fail", "pass"), selection=None):
    loaded = load(read_table(source), selection)
    np.testing.assert_allclose(loaded.data.points, X, rtol=1e-14)
    np.testing.assert_array_equal(loaded.data.labels, Y)
    assert (loaded.data.class_names, loaded.skipped) == (classes, 0)


def test_a_hidden_sheet_is_read_only_when_chosen(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx", engine="openpyxl") as book:
        FRAME[2:].to_excel(book, sheet_name="old", index=False)
        FRAME.to_excel(book, sheet_name="new", index=False)
        book.sheets["old"].sheet_state = "hidden"
    assert_read(path)
    assert len(read_table(path, Reading(sheet="old")).row_numbers) == 10


def test_a_sheet_of_settings_does_not_beat_the_table(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx", engine="openpyxl") as book:
        pd.DataFrame({"year": [2020, 2021], "size": [5, 7]}).to_excel(book, sheet_name="about", index=False)
        FRAME.to_excel(book, sheet_name="marks", index=False)
    assert_read(path)


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_merged_label_applies_to_all_its_rows(tmp_path, engine):
    FRAME.set_index(["result", "age"]).to_excel(path := tmp_path / "book", engine=engine, merge_cells=True)
    assert_read(path)


def far_xlsx(path, row=1_048_576, column=16_384, value="note"):
    FRAME.to_excel(path, index=False, engine="openpyxl")
    book = openpyxl.load_workbook(path)
    book.active.cell(row, column, value).number_format = "0.0"
    book.save(path)


def far_ods(path):
    FRAME.to_excel(path, index=False, engine="odf")
    book, row, note = load_ods(path), TableRow(), TableCell(valuetype="string")
    note.addElement(P(text="note"))
    row.addElement(TableCell(numbercolumnsrepeated=1000))
    row.addElement(note)
    for element in (TableRow(numberrowsrepeated=1_000_000), row):
        book.getElementsByType(Table)[0].addElement(element)
    book.save(path)


def far_xls(path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("marks")
    sheet.write(0, 0, "age")
    sheet.write(20_000, 100, "note")
    book.save(str(path))


@pytest.mark.parametrize(("ending", "write"), [("xlsx", far_xlsx), ("ods", far_ods), ("xls", far_xls)])
def test_a_far_cell_is_named_as_the_cause(tmp_path, ending, write):
    write(path := tmp_path / f"book.{ending}")
    with pytest.raises(InputError, match="a cell far from its table"):
        read_table(path)


def test_a_far_cell_that_is_only_formatted_does_no_harm(tmp_path):
    far_xlsx(path := tmp_path / "book.xlsx", 5000, 5000, None)
    assert_read(path)


@pytest.mark.parametrize("save", [savemat, lambda path, arrays: np.savez(path, **arrays)], ids=["mat", "npz"])
@pytest.mark.parametrize(
    ("arrays", "passed_over"),
    [
        ({"Xtest": MORE_X, "ytest": MORE_Y, "Xtrain": X, "ytrain": Y}, "Xtest, ytest"),
        ({"X": X, "y": Y, "Xval": X + 1, "yval": Y}, "Xval, yval"),
        ({"train_data": X, "train_labels": Y, "test_data": X + 1, "test_labels": Y}, "test_data, test_labels"),
        ({"train": np.c_[X, Y], "test": np.c_[MORE_X, MORE_Y]}, "test"),
        ({"test1": X[:, 0], "test2": X[:, 1], "passed": Y}, None),
        ({"x1": X[:, 0], "x2": X[:, 1], "y": Y, "sigma": np.eye(2)}, "sigma"),
        ({"X": X.T, "y": Y}, None),
        ({"data": np.c_[X, Y].T}, None),
        ({"X": np.c_[X, np.random.default_rng(1).normal(size=(12, 30))].T, "y": Y}, None),
        ({"X": np.c_[X, np.random.default_rng(1).normal(size=(12, 30))], "y": Y}, None),
    ],
)
def test_the_training_set_is_read_whichever_way_round(tmp_path, save, arrays, passed_over):
    with (path := tmp_path / "arrays").open("wb") as file:
        save(file, arrays)
    table = read_table(path)
    assert_read(path, ("0", "1"), Selection(1, 2, len(table.columns)))
    assert [notice.split("passed over ")[1] for notice in table.notices] == ([f"{passed_over}."] if passed_over else [])


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_each_matrix_is_a_class(tmp_path, turn):
    savemat(path := tmp_path / "classes.mat", {"cats": turn(X[:5]), "dogs": turn(X[5:])})
    assert_read(path, ("cats", "dogs"))


@pytest.mark.parametrize("options", [{}, {"zero_based": False, "comment": "by hand", "query_id": Y + 1}])
def test_libsvm(tmp_path, options):
    dump_svmlight_file(X, 2 * Y - 1, str(path := tmp_path / "points"), **options)
    assert_read(path, ("-1", "1"))
    assert_read(path.read_text().replace("\n", " # a remark\n\n"), ("-1", "1"))


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "values"])
def test_json_as_pandas_writes_it(orient):
    assert_read(FRAME.to_json(orient=orient))


def test_other_json():
    assert_read(FRAME.to_json(orient="records", lines=True))
    assert_read(json.dumps({"title": "marks", "rows": FRAME.to_dict("records")}, indent=2))
    assert_read(json.dumps({"X": X.tolist(), "y": Y.astype(bool).tolist()}), ("FALSE", "TRUE"))
    assert load(read_table(json.dumps([*FRAME.to_dict("records"), {"age": 1, "score": None}]))).skipped == 1


@pytest.mark.parametrize(
    "write",
    [
        lambda frame, path, labels: frame.to_stata(path, write_index=False, value_labels=labels, version=114),
        lambda frame, path, labels: frame.to_stata(path, write_index=False, value_labels=labels, version=118),
        lambda frame, path, labels: pyreadstat.write_sav(frame, path, variable_value_labels=labels),
    ],
    ids=["old Stata", "Stata", "SPSS"],
)
def test_value_labels_name_the_classes_and_leave_features_numbers(tmp_path, write):
    labels = {"result": {0: "fail", 1: "pass"}, "age": {0: "newborn"}, "mood": {0: "low", 1: "fair", 2: "high"}}
    write(FRAME.assign(result=Y, mood=np.arange(12) % 3), path := tmp_path / "survey", labels)
    assert_read(path, selection=Selection("age", "score", "result"))
    assert read_table(path).columns[-1].numeric


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (gzip.compress(b"RDX3\nX\n\0\0\0\3"), "R data file.*write.csv"),
        (bz2.compress(b"RDX2\nX\n\0\0\0\2"), "R data file"),
        (lzma.compress(b"X\n\0\0\0\3\0\4"), "R data file"),
        (gzip.compress(b"1,2,0\n"), "unpack"),
        (b"MATLAB 5.0 MAT-file".ljust(512, b"\0") + b"\x89HDF\r\n", "7.3.*-v7"),
        (b"\x89HDF\r\n\x1a\n", "HDF5.*CSV"),
        (b"PAR1\x15\x04", "Parquet.*CSV"),
        (b"ARROW1\0\0", "Feather.*CSV"),
        (pickle.dumps([1]), "pickle"),
        (["META-INF/MANIFEST.MF", "xdata.json", "data.bin"], "jamovi.*CSV"),
        (["manifest.json", "analyses.json", "internal.sqlite"], "JASP.*CSV"),
        (["marks.csv"], "unpack"),
        (b'{"format": "lrviz-weights", "version": 1}', "holds weights"),
        (b'{"a": 1}', "is JSON, but not"),
        (b'[{"a": 1},\n{"a": }]', "row 2: this is not valid JSON"),
        (b"1 1:2 2:3\n0 1:x\n", "row 2: a LIBSVM row"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_refusal_names_the_format(tmp_path, content, words):
    path = tmp_path / "data"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with zipfile.ZipFile(path, "w") as archive:
            for member in content:
                archive.writestr(member, "")
    with pytest.raises(InputError, match=f"^data.*{words}"):
        read_table(path)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_json_is_decoded_like_any_other_text(tmp_path, encoding):
    frame = FRAME.set_axis(["密度", "含糖率", "好瓜"], axis=1)
    path = tmp_path / "melons.json"
    path.write_text(frame.to_json(orient="records", force_ascii=False), encoding=encoding)
    for reading in (Reading(), Reading(encoding=encoding)):
        data = load(read_table(path, reading)).data
        assert (data.feature_names, data.points.tolist()) == (("密度", "含糖率"), X.tolist())
